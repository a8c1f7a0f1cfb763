//! The crate that generated code calls, as this release has it.

use super::{BANNER, File};
use crate::model::Api;
use include_dir::{Dir, include_dir};
use std::path::Path;
use toml_edit::{DocumentMut, InlineTable, Item, Table};

pub const FOLDER: &str = "runtime";

const SOURCES: Dir = include_dir!("$CARGO_MANIFEST_DIR/runtime/src");
const MANIFEST: &str = include_str!("../../runtime/Cargo.toml");
const OUR_WORKSPACE: &str = include_str!("../../../Cargo.toml");

/// Each API's has its own name, since a workspace that holds two APIs can have only one package of a name.
pub fn package_name(api: &Api) -> String {
    api.package_name(FOLDER)
}

/// The files of the package `name`, with their paths below `folder`.
pub fn files(name: &str, folder: &Path) -> Vec<File> {
    let mut files = vec![File { path: folder.join("Cargo.toml"), text: manifest(name) }];
    add_sources(&SOURCES, &folder.join("src"), &mut files);
    files
}

fn add_sources(from: &Dir, to: &Path, files: &mut Vec<File>) {
    for file in from.files().filter(|file| file.path().extension().is_some_and(|end| end == "rs")) {
        let code = file.contents_utf8().expect("Rust is UTF-8").replace("\r\n", "\n");
        files.push(File { path: to.join(file.path()), text: format!("// {BANNER}\n\n{code}") });
    }
    for below in from.dirs() {
        add_sources(below, to, files);
    }
}

/// It inherits nothing, and its own tests do not run.
fn manifest(name: &str) -> String {
    let parse = |text: &str| text.parse::<DocumentMut>().expect("Cargo has read it");
    let (ours, workspace) = (parse(MANIFEST), parse(OUR_WORKSPACE));
    let mut dependencies = Table::new();
    for (name, used) in ours["dependencies"].as_table().into_iter().flatten() {
        let declared = workspace["workspace"]["dependencies"].get(name);
        dependencies[name] = dependency(used, declared).into();
    }
    format!(
        "# {BANNER}\n\n[package]\nname = \"{name}\"\ndescription = \"The part of Tenon that generated code calls\"\n\
         version = \"{}\"\nedition = \"2024\"\nlicense = \"{}\"\npublish = false\n\n\
         [lib]\ntest = false\ndoctest = false\n\n[features]\n{}\n[dependencies]\n{dependencies}",
        env!("CARGO_PKG_VERSION"),
        env!("CARGO_PKG_LICENSE"),
        ours["features"],
    )
}

/// What our workspace has `declared`, with what the runtime adds where it is `used`.
fn dependency(used: &Item, declared: Option<&Item>) -> InlineTable {
    let mut keys = InlineTable::new();
    for item in declared.into_iter().chain([used]) {
        if let Some(version) = item.as_str() {
            keys.insert("version", version.into());
        }
        for (key, value) in item.as_table_like().iter().flat_map(|table| table.iter()) {
            let Some(value) = value.as_value().filter(|_| key != "workspace") else { continue };
            match (keys.get_mut(key).and_then(|earlier| earlier.as_array_mut()), value.as_array()) {
                (Some(features), Some(more)) => features.extend(more.iter().cloned()),
                _ => _ = keys.insert(key, value.clone()),
            }
        }
    }
    keys.fmt();
    keys
}
