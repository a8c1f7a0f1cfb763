//! The trace command of an API that an existing library serves.

use super::{Options, Runner, extend_variable, preloadable};
use crate::variables::Variables;
use anyhow::{Result, anyhow};
use std::path::PathBuf;
use std::process::ExitCode;

/// With an auditor, the dynamic linker sets thread-local memory aside before it has seen the program's libraries.
/// Its default is too little for some, such as jemalloc. Each thread's stack pays for it, so it is not more.
const ROOM_FOR_THREAD_LOCALS: (&str, u32) = ("glibc.rtld.optional_static_tls", 4096);

#[derive(clap::Args)]
#[group(skip)]
pub struct LibraryOptions {
    /// Also trace the calls that the library makes of its own exports.
    #[arg(long, conflicts_with = "off")]
    pub inner_calls: bool,
    #[command(flatten)]
    pub common: Options,
}

/// The library whose calls are traced.
#[derive(Clone, Copy)]
pub struct Library<'a> {
    /// Such as `libz.so.1`.
    pub soname: &'a str,
    /// Its API's, as the spec has it.
    pub prefix: &'a str,
}

/// Runs the command called `name`. `interposer` gives the shared library of the generated `trace` package.
pub fn trace_library(
    name: &str,
    library: Library<'_>,
    options: &LibraryOptions,
    interposer: impl FnOnce() -> Result<PathBuf>,
) -> ExitCode {
    let prefix = Variables::prefix_for_library(library.prefix);
    let silence = format!(
        "no call came through {}: the program may have that library linked in statically, or load it by another name",
        library.soname
    );
    let runner = Runner { name, prefix: &prefix, silence: &silence };
    if options.common.mend.is_some() {
        return runner.run(&options.common, |_, _| Ok(()));
    }
    if library.soname.rsplit('/').next().is_some_and(|name| name.starts_with("libc.so")) {
        return runner
            .fail(&anyhow!("{} cannot be traced, since the layers call it themselves", library.soname));
    }
    // This may take long, so it comes before the runner holds signals back.
    let interposer = match interposer().and_then(|path| Ok(std::path::absolute(path)?)) {
        Ok(interposer) => interposer,
        Err(error) => return runner.fail(&error),
    };
    runner.run(&options.common, |command, scratch| {
        let interposer = preloadable(&interposer, scratch)?;
        extend_variable(command, "LD_PRELOAD", ":", &interposer);
        extend_variable(command, "LD_AUDIT", ":", &interposer);
        let (tunable, bytes) = ROOM_FOR_THREAD_LOCALS;
        if !std::env::var("GLIBC_TUNABLES").is_ok_and(|tunables| tunables.contains(tunable)) {
            extend_variable(command, "GLIBC_TUNABLES", ":", format!("{tunable}={bytes}"));
        }
        if options.inner_calls {
            command.env(Variables::new(&prefix).inner_calls, "1");
        }
        Ok(())
    })
}
