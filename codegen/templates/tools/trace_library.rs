//! Runs an unmodified program with the release tree's layers in front of the API's library.

use facts::{INTERPOSER, LIBRARY, PREFIX};
use std::process::ExitCode;
use tenon_runtime::command::anyhow::Context;
use tenon_runtime::command::{Library, LibraryOptions, from_command_line, trace_library};

const COMMAND: &str = env!("CARGO_BIN_NAME");

fn main() -> ExitCode {
    let about = "Runs a program, and traces or checks its calls to the API's library.";
    let options: LibraryOptions = from_command_line(COMMAND, about);
    trace_library(COMMAND, Library { soname: LIBRARY, prefix: PREFIX }, &options, || {
        facts::in_tree(INTERPOSER).with_context(|| format!("cannot find ../lib/{INTERPOSER}"))
    })
}
