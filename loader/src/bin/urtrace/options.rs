//! The command line.

use clap::{Parser, ValueEnum};
use std::ffi::OsString;
use std::path::PathBuf;

/// Traces a program's Unified Runtime calls and its device work. The program needs no change: it can be SYCL
/// from any current oneAPI release, Python, or linked to a loader. Its exit status is passed on.
#[derive(Parser)]
#[command(name = "urtrace", version, after_help = "Open the trace at ui.perfetto.dev.")]
pub struct Options {
    /// Where the trace goes [default: trace.json, or with --text the standard error].
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Check every call too, and report leaks.
    #[arg(long)]
    pub validate: bool,
    /// Trace only the functions that match a shell pattern, such as 'urEnqueue*'. Can be repeated.
    #[arg(long, value_name = "PATTERN")]
    pub filter: Vec<String>,
    /// Leave out the functions that match a shell pattern. Can be repeated.
    #[arg(long, value_name = "PATTERN")]
    pub exclude: Vec<String>,
    /// Write each call as lines of text, in place of a JSON trace.
    #[arg(long)]
    pub text: bool,
    /// Trace nothing: only run the program over this loader and its adapters.
    #[arg(long, conflicts_with_all = ["output", "text", "filter", "exclude"])]
    pub off: bool,
    /// The oneAPI release that the program was built with [default: each process finds its own].
    #[arg(long, alias = "oneapi", value_name = "VERSION")]
    pub release: Option<Release>,
    /// Run nothing: close a trace that was cut off when its process died, and sum it up.
    #[arg(long, value_name = "FILE", exclusive = true)]
    pub mend: Option<PathBuf>,
    /// The program and its arguments.
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Release {
    #[value(name = "2025.3", aliases = ["2025", "2025.3.0", "2025.3.1", "2025.3.2", "oneapi-2025.3"])]
    Of2025,
    #[value(name = "2026", aliases = ["2026.0", "2026.1", "2026.1.0", "2026.1.2", "2026.2", "2026.2.1"])]
    Of2026,
}
