//! Finding libraries by their file names, and loading the adapters among them.

use super::adapter::Adapter;
use super::layout::Description;
use crate::env;
use crate::library::{Library, own_path};
use crate::log::Logger;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

/// The name of the mock adapter, which is loaded only on request.
pub const MOCK: &str = "mock";

/// The name in `<prefix><name>.so`, which may be followed by a version.
pub fn adapter_name<'a>(path: &'a Path, prefix: &str) -> Option<&'a str> {
    let (name, version) = path.file_name()?.to_str()?.strip_prefix(prefix)?.split_once(".so")?;
    let is_version = version.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit());
    (is_version && !name.is_empty()).then_some(name)
}

/// The libraries whose names start with `prefix`: for each name, one from each folder that has it,
/// in the order of `folders`. Within a folder `.so.0` is preferred, then the shortest name.
pub fn scan(folders: &[impl AsRef<Path>], prefix: &str) -> BTreeMap<String, Vec<PathBuf>> {
    let mut found = BTreeMap::<String, Vec<PathBuf>>::new();
    for folder in folders {
        for (name, path) in libraries_in(folder.as_ref(), prefix) {
            let paths = found.entry(name).or_default();
            if !paths.iter().any(|earlier| earlier.parent() == path.parent()) {
                paths.push(path);
            }
        }
    }
    found
}

/// Each library in `folder` with its name, the preferred ones first.
fn libraries_in(folder: &Path, prefix: &str) -> Vec<(String, PathBuf)> {
    let mut libraries = Vec::new();
    let Ok(entries) = folder.read_dir() else { return libraries };
    for entry in entries.flatten() {
        let path = entry.path();
        if let Some(name) = adapter_name(&path, prefix) {
            libraries.push((name.to_owned(), path));
        }
    }
    libraries.sort_by_cached_key(|(_, path)| (path.extension() != Some("0".as_ref()), path.clone()));
    libraries
}

/// Loads the first usable library of each name, from the folders that `variable` lists and then from the
/// loader's own. `log` is told of each that is skipped.
/// If `mock_variable` is true, the mock takes their place.
///
/// # Safety
/// Libraries whose names start with `prefix` must be adapters of this API, or export none of its names.
pub unsafe fn load_all(
    api: &'static Description,
    prefix: &str,
    variable: &str,
    mock_variable: &str,
    log: &Logger,
) -> Vec<Adapter> {
    let is_mocking = env::flag(mock_variable) == Some(true);
    let mut folders = listed_folders(variable, log);
    folders.extend(own_folder());
    let mut adapters = Vec::new();
    for (name, paths) in scan(&folders, prefix) {
        if (name == MOCK) != is_mocking {
            continue;
        }
        for path in paths {
            // SAFETY: the caller's promise.
            let loaded =
                unsafe { Library::open(&path, false).and_then(|it| Adapter::new(api, &name, it, None)) };
            match loaded.and_then(|adapter| unless_loaded(adapter, &adapters)) {
                Ok(adapter) => {
                    adapters.push(adapter);
                    break;
                }
                Err(reason) => log.warning(format_args!("{} is skipped: {reason}", path.display())),
            }
        }
    }
    adapters
}

/// The folders that `variable` lists. `log` is told if it is malformed, and of each that cannot be read.
pub fn listed_folders(variable: &str, log: &Logger) -> Vec<PathBuf> {
    let listed = env::list(variable).inspect_err(|complaint| log.error(complaint)).unwrap_or_default();
    let folders: Vec<_> = listed.into_iter().map(PathBuf::from).collect();
    for folder in &folders {
        check_folder(variable, folder, log);
    }
    folders
}

/// Tells `log` if `folder`, which `variable` names, cannot be read.
pub fn check_folder(variable: &str, folder: &Path, log: &Logger) {
    if let Err(error) = folder.read_dir() {
        log.warning(format_args!("{variable}: cannot read the folder {}: {error}", folder.display()));
    }
}

/// The folder that the loader is in.
pub fn own_folder() -> Option<PathBuf> {
    Some(own_path()?.parent()?.to_owned())
}

/// `adapter`, unless it is one of `loaded` under another name.
pub fn unless_loaded(adapter: Adapter, loaded: &[Adapter]) -> Result<Adapter, String> {
    match loaded.iter().find(|earlier| earlier.is_same(&adapter)) {
        Some(earlier) => Err(format!("it is the adapter {} under another name", earlier.name())),
        None => Ok(adapter),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_shared_libraries_with_the_prefix_have_a_name() {
        let name = |file| adapter_name(Path::new(file), "libx_");
        assert_eq!(["/a/libx_gpu_v2.so", "libx_gpu_v2.so.0.12.0"].map(name), [Some("gpu_v2"); 2]);
        assert_eq!(
            ["libx_gpu.a", "libx_gpu.so.0.bak", "libx_.so", "liby_gpu.so", "libx_gpu.so-gdb.py"].map(name),
            [None; 5]
        );
    }
}
