//! `urtrace`: runs an unmodified program over this loader, with tracing or validation on.

mod child;
mod environment;
mod summary;
#[expect(dead_code, reason = "the loader reads more of them than this sets")]
#[path = "../../variables.rs"]
mod variables;

use anyhow::{Context, Result, ensure};
use clap::Parser;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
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
    /// The program and its arguments.
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    command: Vec<OsString>,
}

fn main() -> ExitCode {
    run(&Options::parse()).unwrap_or_else(|error| {
        eprintln!("urtrace: {error:#}");
        let is_missing = error.downcast_ref::<child::NotStarted>().is_some();
        ExitCode::from(if is_missing { 127 } else { 2 })
    })
}

fn run(options: &Options) -> Result<ExitCode> {
    let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
    let witness = scratch.path().join("witness");
    let trace =
        (!options.off && !options.text).then(|| options.output.as_deref().unwrap_or("trace.json".as_ref()));
    let trace = trace.map(std::path::absolute).transpose()?;

    let mut command = Command::new(&options.command[0]);
    command.args(&options.command[1..]).env(variables::WITNESS, &witness);
    environment::put_loader_in(&mut command, scratch.path())?;
    environment::turn_layers_on(&mut command, options, trace.as_deref())?;
    let earlier = trace.as_deref().map(|trace| EarlierTrace::set_aside(ranked(trace))).transpose()?;
    let status = child::run(&mut command)?;
    drop(earlier);

    match fs::read(&witness) {
        Err(_) => eprintln!("urtrace: no call came through Tenon's loader"),
        Ok(traces) => {
            for trace in traces.split(|byte| *byte == 0).filter(|path| !path.is_empty()) {
                let trace = Path::new(OsStr::from_bytes(trace));
                let summary = summary::of(trace).unwrap_or_else(|error| format!("cannot be read: {error}\n"));
                eprint!("\nurtrace: {}: {summary}", trace.display());
            }
        }
    }
    Ok(status)
}

/// The file that a trace is to replace. It is put back if no trace is written.
struct EarlierTrace {
    path: PathBuf,
    aside: tempfile::TempPath,
    existed: bool,
}

impl EarlierTrace {
    fn set_aside(path: PathBuf) -> Result<Self> {
        let cannot = || format!("cannot write {}", path.display());
        let existed = path.exists();
        ensure!(!existed || path.is_file(), "{}: it is not a plain file", cannot());
        let folder = path.parent().with_context(cannot)?;
        let aside = tempfile::Builder::new().prefix(".urtrace-").tempfile_in(folder).with_context(cannot)?;
        let aside = aside.into_temp_path();
        if existed {
            fs::rename(&path, &aside).with_context(cannot)?;
        }
        Ok(Self { path, aside, existed })
    }
}

impl Drop for EarlierTrace {
    fn drop(&mut self) {
        if self.existed && !self.path.metadata().is_ok_and(|new| new.len() > 0) {
            let _ = fs::rename(&self.aside, &self.path);
        }
    }
}
