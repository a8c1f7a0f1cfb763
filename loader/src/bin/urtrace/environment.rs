//! The variables that bring a program's calls to this loader, and turn its layers on.

use crate::{Options, variables};
use anyhow::{Context, Result, ensure};
use std::env;
use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_runtime::env::join_list;

const SONAME: &str = "libur_loader.so.0";
/// The SYCL runtime of oneAPI 2025, whose calls need translating.
const OLD_SYCL: &str = "libsycl.so.8";

/// Opens both ways in, so that it need not be known which one the program, or a child of it, takes. One that
/// links a loader gets ours in its place, and one with Intel's built in gets ours as its only adapter.
pub fn put_loader_in(command: &mut Command, scratch: &Path) -> Result<()> {
    let lib = env::current_exe()?.with_file_name("../lib");
    let main = lib.join(SONAME);
    let main = main.canonicalize().with_context(|| format!("cannot find {}", main.display()))?;
    let is_old = which(command.get_program()).is_some_and(|program| uses_old_sycl(&program));
    let mut linked = if is_old { main.with_file_name("oneapi-2025.3").join(SONAME) } else { main.clone() };
    if linked.as_os_str().as_bytes().iter().any(|byte| b" :".contains(byte)) {
        // The dynamic linker splits the variable at these, and has no way to quote them.
        std::os::unix::fs::symlink(&linked, scratch.join(SONAME))?;
        linked = scratch.join(SONAME);
    }
    command.env("LD_PRELOAD", extended("LD_PRELOAD", ":", linked.as_os_str()));
    if let Some(forced) =
        set_value(variables::FORCE_LOAD).filter(|_| set_value(variables::OWN_FORCE_LOAD).is_none())
    {
        command.env(variables::OWN_FORCE_LOAD, forced);
    }
    command.env(variables::FORCE_LOAD, join_list([main])).env_remove(variables::INTERCEPT);
    Ok(())
}

pub fn turn_layers_on(command: &mut Command, options: &Options, trace: Option<&Path>) -> Result<()> {
    command.env(variables::TRACE, trace.unwrap_or("".as_ref()));
    let mut layers = Vec::new();
    if options.validate {
        layers.push("UR_LAYER_FULL_VALIDATION");
    }
    if options.text {
        layers.push("UR_LAYER_TRACING");
        let mut log = OsString::from("level:info");
        if let Some(file) = &options.output {
            ensure!(
                !file.as_os_str().as_bytes().contains(&b';'),
                "a text log's name cannot have a semicolon"
            );
            log.push(";output:file,");
            log.push(std::path::absolute(file)?);
        }
        command.env("UR_LOG_TRACING", log);
    }
    if !layers.is_empty() {
        command.env(variables::OWN_LAYERS, extended(variables::OWN_LAYERS, ",", &join_list(layers)));
    }
    let excluded = options.exclude.iter().map(|pattern| format!("!{pattern}"));
    let patterns: Vec<_> = options.filter.iter().cloned().chain(excluded).collect();
    if !patterns.is_empty() {
        command.env(variables::TRACE_FILTER, patterns.join(","));
    }
    Ok(())
}

fn set_value(variable: &str) -> Option<OsString> {
    env::var_os(variable).filter(|value| !value.is_empty())
}

fn extended(variable: &str, separator: &str, item: &OsStr) -> OsString {
    let items: Vec<_> = set_value(variable).into_iter().chain([item.to_owned()]).collect();
    items.join(separator.as_ref())
}

fn which(program: &OsStr) -> Option<PathBuf> {
    if program.as_bytes().contains(&b'/') {
        return Some(program.into());
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(|path| path.is_file())
}

/// By what the program links, or else by what its environment has installed.
fn uses_old_sycl(program: &Path) -> bool {
    let listed =
        Command::new("ldd").arg("--").arg(program).output().map(|ldd| ldd.stdout).unwrap_or_default();
    let listed = String::from_utf8_lossy(&listed);
    match listed.split_whitespace().find(|word| word.starts_with("libsycl.so.")) {
        Some(sycl) => sycl == OLD_SYCL,
        None => program.with_file_name("../lib").join(OLD_SYCL).exists(),
    }
}
