//! `urtrace`: runs an unmodified program over this loader, with tracing or validation on.

mod child;
mod environment;
mod output;
mod summary;
#[expect(dead_code, reason = "the loader reads more of them than this sets")]
#[path = "../../variables.rs"]
mod variables;

use anyhow::{Context, Result};
use child::HeldSignals;
use clap::{Parser, ValueEnum};
use output::Output;
use std::ffi::{OsStr, OsString};
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};
use tenon_runtime::trace::ranked;

/// Traces a program's Unified Runtime calls and its device work. The program needs no change: it can be SYCL
/// from any current oneAPI release, Python, or linked to a loader. Its exit status is passed on.
#[derive(Parser)]
#[command(name = "urtrace", version, after_help = "Open the trace at ui.perfetto.dev.")]
pub struct Options {
    /// Where the trace goes [default: trace.json, or with --text the standard error].
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Check every call too, and report leaks.
    #[arg(long)]
    validate: bool,
    /// Trace only the functions that match a shell pattern, such as 'urEnqueue*'. Can be repeated.
    #[arg(long, value_name = "PATTERN")]
    filter: Vec<String>,
    /// Leave out the functions that match a shell pattern. Can be repeated.
    #[arg(long, value_name = "PATTERN")]
    exclude: Vec<String>,
    /// Write each call as lines of text, in place of a JSON trace.
    #[arg(long)]
    text: bool,
    /// Trace nothing: only run the program over this loader and its adapters.
    #[arg(long, conflicts_with_all = ["output", "text", "filter", "exclude"])]
    off: bool,
    /// The oneAPI release that the program was built with [default: each process finds its own].
    #[arg(long, alias = "oneapi", value_name = "VERSION")]
    release: Option<Release>,
    /// Run nothing: close a trace that was cut off when its process died, and sum it up.
    #[arg(long, value_name = "FILE", exclusive = true)]
    mend: Option<PathBuf>,
    /// The program and its arguments.
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Release {
    #[value(name = "2025.3", aliases = ["2025", "2025.3.0", "2025.3.1", "2025.3.2", "oneapi-2025.3"])]
    Of2025,
    #[value(name = "2026", aliases = ["2026.0", "2026.1", "2026.1.0", "2026.1.2", "2026.2", "2026.2.1"])]
    Of2026,
}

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

/// The terminal may be gone, as after a hang-up, and the work must still be finished.
fn say(message: impl Display) {
    let _ = writeln!(io::stderr(), "urtrace: {message}");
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
