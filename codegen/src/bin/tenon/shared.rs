//! What the subcommands that read a spec have in common.

use serde_json::{Value, json};
use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tenon_codegen::diagnostic::Diagnostics;
use tenon_codegen::source::{Sources, Span};
use tenon_codegen::{Checked, Error, Generator, LeftOut, Report};

pub const WRONG_CALL: u8 = 2;

#[derive(clap::Args)]
pub struct SpecArgs {
    /// The folder that holds `api.yml`, or upstream's `config.ini`.
    #[arg(value_parser = folder)]
    pub spec: PathBuf,
    /// How to print faults: for people on standard error, or as JSON on standard output.
    #[arg(long, value_enum, default_value_t)]
    pub format: Format,
    /// Treat warnings as errors.
    #[arg(long)]
    deny_warnings: bool,
    /// Accept changes that break what `abi.lock` has frozen.
    #[arg(long)]
    allow_breaking: bool,
}

/// A project, laid out as `tenon new` lays it out.
#[derive(clap::Args)]
pub struct ProjectArgs {
    /// The project's folder, which holds `spec`; or a spec's own folder.
    #[arg(default_value = ".", value_parser = project)]
    project: PathBuf,
    /// The folder that `generate` writes to [default: `generated`, beside the spec's folder].
    #[arg(long, value_name = "DIR")]
    generated: Option<PathBuf>,
}

impl ProjectArgs {
    pub fn spec(&self) -> PathBuf {
        if is_spec(&self.project) { self.project.clone() } else { self.in_root("spec") }
    }

    /// The folder that holds the spec's.
    pub fn root(&self) -> PathBuf {
        if !is_spec(&self.project) {
            return self.project.clone();
        }
        match self.project.file_name().and(self.project.parent()) {
            Some(parent) if parent == Path::new("") => ".".into(),
            Some(parent) => parent.to_owned(),
            None => self.project.join(".."),
        }
    }

    pub fn generated(&self) -> PathBuf {
        self.generated.clone().unwrap_or_else(|| self.in_root("generated"))
    }

    pub fn in_root(&self, path: &str) -> PathBuf {
        let root = self.root();
        if root == Path::new(".") { path.into() } else { root.join(path) }
    }
}

pub fn is_spec(folder: &Path) -> bool {
    folder.join("api.yml").exists() || tenon_codegen::read::upstream::is_spec(folder)
}

fn project(path: &str) -> io::Result<PathBuf> {
    let folder = folder(path)?;
    if !is_spec(&folder) && !is_spec(&folder.join("spec")) {
        return Err(io::Error::other("it has neither `spec/api.yml` nor `api.yml`"));
    }
    Ok(folder)
}

#[derive(Clone, Copy, Default, PartialEq, clap::ValueEnum)]
pub enum Format {
    #[default]
    Text,
    Json,
}

impl SpecArgs {
    pub fn generator(&self) -> Generator {
        Generator::new(&self.spec).deny_warnings(self.deny_warnings).allow_breaking(self.allow_breaking)
    }
}

impl Format {
    pub fn print(self, report: &Report) {
        // A reader that has gone, such as `head`, is no fault of the spec's.
        let _ = match self {
            Self::Json => writeln!(io::stdout(), "{}", report.to_json()),
            Self::Text if report.diagnostics().is_empty() => Ok(()),
            Self::Text => {
                let colour = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
                writeln!(io::stderr(), "{}", report.to_text(colour))
            }
        };
    }

    /// Prints all that there is to say of a spec without errors.
    pub fn print_passed(self, checked: &Checked, left_out: &[LeftOut]) {
        if self == Self::Text {
            self.print(checked.warnings());
            checked.notes().iter().for_each(note);
            left_out.iter().for_each(note);
            return;
        }
        let mut json: Value = serde_json::from_str(&checked.warnings().to_json()).expect("a report is JSON");
        if !checked.notes().is_empty() {
            json["notes"] = json!(checked.notes());
        }
        if !left_out.is_empty() {
            json["left_out"] = json!(left_out);
        }
        let _ = writeln!(io::stdout(), "{json:#}");
    }

    /// Prints `error`. `fix` is the command that brings stale output up to date.
    pub fn fail(self, error: &Error, fix: Option<String>) -> ExitCode {
        if let Error::Spec(report) = error {
            self.print(report);
            return ExitCode::FAILURE;
        }
        let mut diagnostics = Diagnostics::default();
        if let Error::OutOfDate { paths } = error {
            for path in paths {
                diagnostics.error(
                    "out-of-date",
                    Span::NOWHERE,
                    format!("`{}` is out of date", path.display()),
                );
            }
            if let Some(last) = diagnostics.0.last_mut() {
                last.help = fix.map(|fix| format!("run `{fix}`"));
            }
        } else {
            diagnostics.error("output", Span::NOWHERE, error.to_string());
        }
        self.print(&Report::new(Sources::default(), diagnostics));
        if matches!(error, Error::NoSuchOutput { .. } | Error::NoSuchRevision { .. }) {
            ExitCode::from(WRONG_CALL)
        } else {
            ExitCode::FAILURE
        }
    }
}

pub fn note(text: impl Display) {
    let _ = writeln!(io::stderr(), "note: {text}");
}

/// A path that must be a folder, so that a slip in it is a wrong call.
pub fn folder(path: &str) -> io::Result<PathBuf> {
    std::fs::read_dir(path).map(|_| path.into())
}
