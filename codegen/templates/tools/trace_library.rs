//! Runs an unmodified program with the release tree's layers in front of the API's library.

use facts::{INTERPOSER, LIBRARY, PREFIX};
use std::process::ExitCode;
use tenon_runtime::command::anyhow::Context;
use tenon_runtime::command::clap::{Args, Command, FromArgMatches};
use tenon_runtime::command::{Library, LibraryOptions, trace_library};

const COMMAND: &str = env!("CARGO_BIN_NAME");

fn main() -> ExitCode {
    let about = format!("Runs a program, and traces or checks its calls to {LIBRARY}.");
    let matches = LibraryOptions::augment_args(Command::new(COMMAND)).about(about).get_matches();
    let options = LibraryOptions::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    trace_library(COMMAND, Library { soname: LIBRARY, prefix: PREFIX }, &options, || {
        facts::in_tree(INTERPOSER).with_context(|| format!("cannot find ../lib/{INTERPOSER}"))
    })
}
