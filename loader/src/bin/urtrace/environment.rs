//! The variables that bring a program's calls to this loader, and turn its layers on.

use crate::options::{Options, Release};
use crate::variables;
use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_runtime::env::join_list;

const SONAME: &str = "libur_loader.so.0";

/// Opens both ways in, so that it need not be known which one the program, or a child of it, takes. One that
/// links a loader gets ours in its place, and one with Intel's built in gets ours as its only adapter.
pub fn put_loader_in(command: &mut Command, release: Option<Release>, scratch: &Path) -> Result<()> {
    let main = env::current_exe()?.with_file_name("../lib").join(SONAME);
    let main = main.canonicalize().with_context(|| format!("cannot find {}", main.display()))?;
    let lib = folder_to_preload_from(&main, scratch)?;
    let of_2025 = lib.join("oneapi-2025.3").join(SONAME);
    let mut preloaded = lib.join(main.file_name().unwrap_or_default());
    command.env_remove(variables::PRELOAD_FOR_2025);
    match release {
        None => _ = command.env(variables::PRELOAD_FOR_2025, of_2025),
        Some(Release::Of2025) => {
            ensure!(of_2025.exists(), "cannot find {}", of_2025.display());
            preloaded = of_2025;
        }
        Some(Release::Of2026) => {}
    }
    command.env("LD_PRELOAD", extended("LD_PRELOAD", ":", preloaded.as_os_str()));
    if let Some(forced) = set_value(variables::FORCE_LOAD)
        && set_value(variables::OWN_FORCE_LOAD).is_none()
    {
        command.env(variables::OWN_FORCE_LOAD, forced);
    }
    command.env(variables::FORCE_LOAD, join_list([main])).env_remove(variables::INTERCEPT);
    Ok(())
}

/// The dynamic linker splits `LD_PRELOAD` at spaces and colons, and has no way to quote them.
fn folder_to_preload_from(loader: &Path, scratch: &Path) -> Result<PathBuf> {
    let folder = loader.parent().context("the loader is in no folder")?;
    if !folder.as_os_str().as_bytes().iter().any(|byte| b" :".contains(byte)) {
        return Ok(folder.to_owned());
    }
    let link = scratch.join("lib");
    std::os::unix::fs::symlink(folder, &link)?;
    Ok(link)
}

/// `file` is where the trace or the text log goes.
pub fn turn_layers_on(command: &mut Command, options: &Options, file: Option<&Path>) {
    command.env_remove(variables::TRACE).env_remove(variables::TEXT_FILE);
    let mut layers = Vec::new();
    if options.validate {
        layers.push("UR_LAYER_FULL_VALIDATION");
    }
    match file {
        Some(file) if options.text => _ = command.env(variables::TEXT_FILE, file),
        Some(file) => _ = command.env(variables::TRACE, file),
        None if options.text => {
            layers.push("UR_LAYER_TRACING");
            command.env("UR_LOG_TRACING", "level:info");
        }
        None => {}
    }
    if !layers.is_empty() {
        command.env(variables::OWN_LAYERS, extended(variables::OWN_LAYERS, ",", &join_list(layers)));
    }
    let excluded = options.exclude.iter().map(|pattern| format!("!{pattern}"));
    let patterns: Vec<_> = options.filter.iter().cloned().chain(excluded).collect();
    if !patterns.is_empty() {
        command.env(variables::TRACE_FILTER, patterns.join(","));
    }
}

fn set_value(variable: &str) -> Option<OsString> {
    env::var_os(variable).filter(|value| !value.is_empty())
}

fn extended(variable: &str, separator: &str, item: &OsStr) -> OsString {
    let items: Vec<_> = set_value(variable).into_iter().chain([item.to_owned()]).collect();
    items.join(separator.as_ref())
}
