//! What every trace command does: run an unmodified program with the layers on, and sum up its traces.

mod child;
mod library;
mod options;
mod output;
mod preload;
mod summary;

pub use library::{Library, LibraryOptions, trace_library};
pub use options::{Options, from_command_line};
pub use preload::{extend_variable, preloadable};
pub use {anyhow, clap};

use crate::trace_file::ranked;
use crate::variables::Variables;
use anyhow::{Context, Result};
use child::{HeldSignals, NotStarted};
use output::Output;
use std::ffi::OsStr;
use std::fmt::Display;
use std::fs;
use std::io::{self, Write};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode, ExitStatus};

/// One API's trace command.
#[derive(Clone, Copy)]
pub struct Runner<'a> {
    /// The command, with which each of its messages starts.
    pub name: &'a str,
    /// What the [`Variables`] of its layers start with.
    pub prefix: &'a str,
    /// What to say if the program never reached the layers.
    pub silence: &'a str,
}

impl Runner<'_> {
    /// Does what `options` ask. `prepare` brings the program's calls to the layers, and gets a folder that lasts
    /// as long as the run.
    ///
    /// Gives the program's exit status or, as a shell has it, 128 and the signal that ended it.
    pub fn run(self, options: &Options, prepare: impl FnOnce(&mut Command, &Path) -> Result<()>) -> ExitCode {
        let result = match &options.mend {
            Some(trace) => self.mend(trace),
            None => self.run_and_sum_up(options, prepare),
        };
        result.unwrap_or_else(|error| self.fail(&error))
    }

    /// Reports a failure of the command itself.
    pub fn fail(self, error: &anyhow::Error) -> ExitCode {
        self.say(format_args!("{error:#}"));
        ExitCode::from(if error.is::<NotStarted>() { 127 } else { 2 })
    }

    /// The terminal may be gone, as after a hang-up, and the work must still be finished.
    pub fn say(self, message: impl Display) {
        let _ = writeln!(io::stderr(), "{}: {message}", self.name);
    }

    fn mend(self, trace: &Path) -> Result<ExitCode> {
        let summary = summary::of(trace).with_context(|| format!("cannot mend {}", trace.display()))?;
        self.say(format_args!("{}: {summary}", trace.display()));
        Ok(ExitCode::SUCCESS)
    }

    fn run_and_sum_up(
        self,
        options: &Options,
        prepare: impl FnOnce(&mut Command, &Path) -> Result<()>,
    ) -> Result<ExitCode> {
        let (status, traces) = self.run_program(options, prepare)?;
        if status.signal().is_some() {
            self.say(format_args!("the program ended with {status}"));
        }
        match traces {
            None => self.say(self.silence),
            Some(traces) => {
                for trace in traces {
                    let summary =
                        summary::of(&trace).unwrap_or_else(|error| format!("cannot be read: {error}\n"));
                    self.say(format_args!("{}: {summary}", trace.display()));
                }
            }
        }
        let code = status.signal().map_or(status.code().unwrap_or(1), |signal| 128 + signal);
        Ok(ExitCode::from(code as u8))
    }

    /// How it ended, and the traces that it wrote if it started the layers at all.
    fn run_program(
        self,
        options: &Options,
        prepare: impl FnOnce(&mut Command, &Path) -> Result<()>,
    ) -> Result<(ExitStatus, Option<Vec<PathBuf>>)> {
        // It is dropped last, so no signal can strand the files below.
        let signals = HeldSignals::new();
        let scratch = tempfile::tempdir().context("cannot make a temporary folder")?;
        let witness = scratch.path().join("witness");
        let file = match &options.output {
            Some(file) => Some(std::path::absolute(file)?),
            None if options.off || options.text => None,
            None => Some(std::path::absolute("trace.json")?),
        };

        let (program, arguments) = options.command.split_first().context("no program is named")?;
        let (mut command, variables) = (Command::new(program), Variables::new(self.prefix));
        command.args(arguments).env(&variables.witness, &witness);
        turn_layers_on(&mut command, &variables, options, file.as_deref());
        prepare(&mut command, scratch.path())?;
        let _output = match &file {
            Some(file) if options.text => Some(Output::for_text(self, file)?),
            Some(file) => Some(Output::for_trace(self, &ranked(file))?),
            None => None,
        };
        let status = signals.run(&mut command)?;

        let traces = fs::read(&witness).ok().map(|list| {
            let paths = list.split(|byte| *byte == 0).filter(|path| !path.is_empty());
            paths.map(|path| PathBuf::from(OsStr::from_bytes(path))).collect()
        });
        Ok((status, traces))
    }
}

/// `file` is where the trace or the text log goes.
fn turn_layers_on(command: &mut Command, variables: &Variables, options: &Options, file: Option<&Path>) {
    command.env_remove(&variables.trace).env_remove(&variables.text_file);
    if options.validate {
        command.env(&variables.validate, "1");
    }
    match file {
        Some(file) if options.text => _ = command.env(&variables.text_file, file),
        Some(file) => _ = command.env(&variables.trace, file),
        None if options.text => _ = command.env(&variables.text_log, "level:info"),
        None => {}
    }
    let excluded = options.exclude.iter().map(|pattern| format!("!{pattern}"));
    let patterns: Vec<_> = options.filter.iter().cloned().chain(excluded).collect();
    if !patterns.is_empty() {
        command.env(&variables.filter, patterns.join(","));
    }
}
