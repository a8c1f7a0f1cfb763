//! What a C or C++ build needs to find a release tree. Each file goes below its `lib`, and names no other place.

use super::{Job, text};
use crate::model::{Api, Version};
use serde::Serialize;

const PKG_CONFIG: &str = include_str!("../../templates/package/package.pc.tera");
const CMAKE: &str = include_str!("../../templates/package/config.cmake.tera");
const CMAKE_VERSION: &str = include_str!("../../templates/package/config-version.cmake.tera");

#[derive(Serialize)]
struct Package<'a> {
    name: String,
    /// What pkg-config calls it.
    module: String,
    prefix: &'a str,
    major: u16,
    minor: u16,
    /// The existing library that serves the API, if one does.
    library: Option<&'a str>,
    /// What tells the linker of that library.
    link: Option<String>,
}

impl<'a> Package<'a> {
    fn new(api: &'a Api) -> Self {
        let library = api.library.as_deref();
        // An existing library may have a module of its own, which ours must not hide.
        let module =
            if library.is_some() { api.crate_name("api") } else { format!("lib{}_loader", api.prefix) };
        // By its soname, since a system with no headers for it has no other name either.
        let link =
            library.map(|file| if file.contains('/') { file.to_owned() } else { format!("-l:{file}") });
        let Version { major, minor } = api.version;
        Self { name: api.project_name(), module, prefix: &api.prefix, major, minor, library, link }
    }
}

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let (Package { name, module, .. }, view) = (Package::new(api), || Package::new(api));
    vec![
        text::file(format!("package/pkgconfig/{module}.pc"), PKG_CONFIG, view),
        text::file(format!("package/cmake/{name}/{name}-config.cmake"), CMAKE, view),
        text::file(format!("package/cmake/{name}/{name}-config-version.cmake"), CMAKE_VERSION, view),
    ]
}
