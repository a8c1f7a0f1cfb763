//! What a C or C++ build needs to find a release tree. Each file goes below its `lib`, and names no other place.

use super::{Job, text};
use crate::model::Api;
use serde::Serialize;

const PKG_CONFIG: &str = include_str!("../../templates/package/loader.pc.tera");
const CMAKE: &str = include_str!("../../templates/package/config.cmake.tera");
const CMAKE_VERSION: &str = include_str!("../../templates/package/config-version.cmake.tera");

#[derive(Serialize)]
struct Package<'a> {
    name: String,
    prefix: &'a str,
    major: u16,
    minor: u16,
}

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let (name, prefix, version) = (api.project_name(), api.prefix.as_str(), api.version);
    let view =
        move || Package { name: api.project_name(), prefix, major: version.major, minor: version.minor };
    vec![
        text::file(format!("package/pkgconfig/lib{prefix}_loader.pc"), PKG_CONFIG, view),
        text::file(format!("package/cmake/{name}/{name}-config.cmake"), CMAKE, view),
        text::file(format!("package/cmake/{name}/{name}-config-version.cmake"), CMAKE_VERSION, view),
    ]
}
