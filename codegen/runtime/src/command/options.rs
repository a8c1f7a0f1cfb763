//! The options that every trace command has.

use clap::{Args, FromArgMatches};
use std::ffi::OsString;
use std::path::PathBuf;

#[derive(Args)]
#[group(skip)]
#[command(after_help = "Open the trace at ui.perfetto.dev.")]
pub struct Options {
    /// Where the trace goes [default: trace.json, or with --text the standard error].
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Check every call too, and report leaks.
    #[arg(long)]
    pub validate: bool,
    /// Trace only the functions that match a shell pattern, such as '*Enqueue*'. Can be repeated.
    #[arg(long, value_name = "PATTERN")]
    pub filter: Vec<String>,
    /// Leave out the functions that match a shell pattern. Can be repeated.
    #[arg(long, value_name = "PATTERN")]
    pub exclude: Vec<String>,
    /// Write each call as lines of text, in place of a JSON trace.
    #[arg(long)]
    pub text: bool,
    /// Trace nothing: only run the program, with validation if that is asked for.
    #[arg(long, conflicts_with_all = ["output", "text", "filter", "exclude"])]
    pub off: bool,
    /// Run nothing: close a trace that was cut off when its process died, and sum it up.
    #[arg(long, value_name = "FILE", exclusive = true)]
    pub mend: Option<PathBuf>,
    /// The program and its arguments.
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

impl Options {
    /// Those of a command that has no others. A wrong call ends the process.
    pub fn from_command_line(name: &'static str, about: &'static str) -> Self {
        from_command_line(name, about)
    }
}

/// As [`Options::from_command_line`], for any set of options.
pub fn from_command_line<T: Args + FromArgMatches>(name: &'static str, about: &'static str) -> T {
    let matches = T::augment_args(clap::Command::new(name)).about(about).get_matches();
    T::from_arg_matches(&matches).unwrap_or_else(|error| error.exit())
}
