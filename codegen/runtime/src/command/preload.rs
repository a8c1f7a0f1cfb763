//! Telling the dynamic linker of a library that the program does not ask for.

use anyhow::{Context, Result};
use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A path of `library` that `LD_PRELOAD` can hold. The dynamic linker splits that at spaces and colons, expands
/// what follows a `$`, and has no way to quote them, so such a folder is reached through a link in `scratch`.
pub fn preloadable(library: &Path, scratch: &Path) -> Result<PathBuf> {
    let (folder, name) = library.parent().zip(library.file_name()).context("the library is in no folder")?;
    if !folder.as_os_str().as_bytes().iter().any(|byte| b" :$".contains(byte)) {
        return Ok(library.to_owned());
    }
    let link = scratch.join("lib");
    std::os::unix::fs::symlink(folder, &link)?;
    Ok(link.join(name))
}

/// Gives the program this process's value of a list, with `item` at its end.
pub fn extend_variable(command: &mut Command, variable: &str, separator: &str, item: impl AsRef<OsStr>) {
    let mut value = std::env::var_os(variable).unwrap_or_default();
    if !value.is_empty() {
        value.push(separator);
    }
    value.push(item);
    command.env(variable, value);
}
