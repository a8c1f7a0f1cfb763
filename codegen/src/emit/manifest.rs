//! The `Cargo.toml` of a generated package.

use super::{BANNER, Job};
use crate::model::Api;

pub enum Dependency {
    /// Another generated package, by its folder.
    Sibling(&'static str),
    /// `tenon-runtime`. The workspace says where it is, so the output does not depend on its own place.
    /// It comes with these features, beyond what an adapter needs.
    Runtime(&'static [&'static str]),
    /// A crate of the registry, as its whole line.
    Published(&'static str),
}

/// The manifest of the package in the folder `part`.
pub fn package<'a>(api: &'a Api, part: impl Into<String>, dependencies: &'a [Dependency]) -> Job<'a> {
    let part = part.into();
    Job::new(format!("{part}/Cargo.toml"), move || text(api, &part, "", dependencies))
}

/// As [`package`], for an adapter, which is a shared library too.
pub fn adapter<'a>(api: &'a Api, part: &'static str, dependencies: &'a [Dependency]) -> Job<'a> {
    Job::new(format!("{part}/Cargo.toml"), move || {
        text(api, &format!("adapter-{part}"), "crate-type = [\"cdylib\", \"rlib\"]\n", dependencies)
    })
}

/// As [`package`], for a library that another language opens.
pub fn extension<'a>(api: &'a Api, part: &'static str, dependencies: &'a [Dependency]) -> Job<'a> {
    Job::new(format!("{part}/Cargo.toml"), move || {
        text(api, part, "crate-type = [\"cdylib\"]\n", dependencies)
    })
}

fn text(api: &Api, name: &str, settings: &str, dependencies: &[Dependency]) -> String {
    let line = |dependency: &Dependency| match dependency {
        Dependency::Sibling(part) => format!("{} = {{ path = \"../{part}\" }}\n", api.package_name(part)),
        Dependency::Runtime([]) => "tenon-runtime.workspace = true\n".to_owned(),
        Dependency::Runtime(features) => {
            format!("tenon-runtime = {{ workspace = true, features = {features:?} }}\n")
        }
        Dependency::Published(line) => format!("{line}\n"),
    };
    format!(
        "# {BANNER}\n\n[package]\nname = \"{}\"\nversion = \"{}.0\"\nedition = \"2024\"\npublish = false\n\n\
         [lib]\n{settings}test = false\ndoctest = false\n\n[dependencies]\n{}",
        api.package_name(name),
        api.version,
        dependencies.iter().map(line).collect::<String>(),
    )
}
