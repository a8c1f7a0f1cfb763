//! Runs an unmodified program with the API's layers on.

use facts::{HAS_ADAPTERS, LAYERS, LIBRARY, PREFIX};
use std::process::ExitCode;
use tenon_runtime::command::anyhow::Context;
use tenon_runtime::command::{Options, Runner, extend_variable, preloadable};

const COMMAND: &str = env!("CARGO_BIN_NAME");

fn main() -> ExitCode {
    let options = Options::from_command_line(COMMAND, "Runs a program, and traces or checks its calls to the API.");
    let silence = if HAS_ADAPTERS {
        format!("no call came through the layers of {LIBRARY}, which `install_from_environment` starts")
    } else {
        format!("the program made no call to {LIBRARY}")
    };
    Runner { name: COMMAND, prefix: PREFIX, silence: &silence }.run(&options, |program, scratch| {
        let layers = facts::in_tree(LAYERS).with_context(|| format!("cannot find ../lib/{LAYERS}"))?;
        extend_variable(program, "LD_PRELOAD", ":", preloadable(&layers, scratch)?);
        Ok(())
    })
}
