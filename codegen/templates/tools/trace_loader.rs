//! Runs an unmodified program over the release tree's loader, with its layers on.

use facts::{LIBRARY, PREFIX};
use std::process::ExitCode;
use tenon_runtime::command::anyhow::Context;
use tenon_runtime::command::{Options, Runner, extend_variable, preloadable};

const COMMAND: &str = env!("CARGO_BIN_NAME");

fn main() -> ExitCode {
    let options = Options::from_command_line(COMMAND, "Runs a program, and traces or checks its calls to the API.");
    let silence = format!("no call came through the layers of {LIBRARY}, which `install_from_environment` starts");
    let prefix = PREFIX.to_uppercase();
    Runner { name: COMMAND, prefix: &prefix, silence: &silence }.run(&options, |program, scratch| {
        let loader = facts::in_tree(LIBRARY).with_context(|| format!("cannot find ../lib/{LIBRARY}"))?;
        extend_variable(program, "LD_PRELOAD", ":", preloadable(&loader, scratch)?);
        Ok(())
    })
}
