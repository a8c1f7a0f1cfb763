//! `urtrace`: runs an unmodified program over this loader, with tracing or validation on.

mod child;
mod environment;
mod messages;
mod options;
mod output;
mod summary;
#[expect(dead_code, reason = "the loader reads more of them than this sets")]
#[path = "../../variables.rs"]
mod variables;

use anyhow::{Context, Result};
use child::HeldSignals;
use clap::Parser;
use messages::say;
use options::Options;
use output::Output;
use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use tenon_runtime::trace::ranked;

fn main() -> ExitCode {
    let options = Options::parse();
    let result = match &options.mend {
        Some(trace) => mend(trace),
        None => run(&options),
    };
    result.unwrap_or_else(|error| {
        say(format_args!("{error:#}"));
        let is_missing = error.downcast_ref::<child::NotStarted>().is_some();
        ExitCode::from(if is_missing { 127 } else { 2 })
    })
}

fn mend(trace: &Path) -> Result<ExitCode> {
    let summary = summary::of(trace).with_context(|| format!("cannot mend {}", trace.display()))?;
    say(format_args!("{}: {summary}", trace.display()));
    Ok(ExitCode::SUCCESS)
}

/// Gives the program's exit status or, as a shell has it, 128 and the signal that ended it.
fn run(options: &Options) -> Result<ExitCode> {
    let (status, traces) = run_program(options)?;
    if status.signal().is_some() {
        say(format_args!("the program ended with {status}"));
    }
    match traces {
        None => say("no call came through Tenon's loader"),
        Some(traces) => {
            for trace in traces {
                let summary =
                    summary::of(&trace).unwrap_or_else(|error| format!("cannot be read: {error}\n"));
                say(format_args!("{}: {summary}", trace.display()));
            }
        }
    }
    let code = status.signal().map_or(status.code().unwrap_or(1), |signal| 128 + signal);
    Ok(ExitCode::from(code as u8))
}

/// How it ended, and the traces that it wrote if it started the loader at all.
fn run_program(options: &Options) -> Result<(ExitStatus, Option<Vec<PathBuf>>)> {
    // It is dropped last, so no signal can strand the files below.
    let signals = HeldSignals::new();
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let witness = scratch.path().join("witness");
    let file = match &options.output {
        Some(file) => Some(std::path::absolute(file)?),
        None if options.off || options.text => None,
        None => Some(std::path::absolute("trace.json")?),
    };

    let mut command = Command::new(&options.command[0]);
    command.args(&options.command[1..]).env(variables::WITNESS, &witness);
    environment::put_loader_in(&mut command, options.release, scratch.path())?;
    environment::turn_layers_on(&mut command, options, file.as_deref());
    let _output = match &file {
        Some(file) if options.text => Some(Output::for_text(file)?),
        Some(file) => Some(Output::for_trace(&ranked(file))?),
        None => None,
    };
    let status = signals.run(&mut command)?;

    let traces = fs::read(&witness).ok().map(|list| {
        let paths = list.split(|byte| *byte == 0).filter(|path| !path.is_empty());
        paths.map(|path| PathBuf::from(OsStr::from_bytes(path))).collect()
    });
    Ok((status, traces))
}
