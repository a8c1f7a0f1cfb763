//! `urtrace`: runs an unmodified program over this loader, with tracing or validation on.

mod environment;
mod options;
#[expect(dead_code, reason = "the loader reads more of them than this sets")]
#[path = "../../variables.rs"]
mod variables;

use clap::Parser;
use options::Options;
use std::process::ExitCode;
use tenon_runtime::command::Runner;

const RUNNER: Runner =
    Runner { name: "urtrace", prefix: environment::PREFIX, silence: "no call came through Tenon's loader" };

fn main() -> ExitCode {
    let Options { common, release } = Options::parse();
    RUNNER.run(&common, |command, scratch| {
        environment::name_layers(command, &common);
        environment::put_loader_in(command, release, scratch)
    })
}
