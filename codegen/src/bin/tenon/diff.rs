//! `tenon diff`

use crate::shared;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use tenon_codegen::Error;
use tenon_codegen::diff::{Diff, Revision};

#[derive(clap::Args)]
pub struct Args {
    /// The earlier ABI: a spec's folder in either dialect, a lock file, a Git revision of NEW, or REVISION:PATH.
    old: PathBuf,
    /// The later one [default: `spec`, or this folder if it is a spec's].
    new: Option<PathBuf>,
    /// A file of breaks that do not fail the command, one a line: a change as it is printed, or an item's C name.
    #[arg(long, value_name = "FILE", value_parser = existing)]
    accept: Vec<PathBuf>,
    /// Fail if an entry of that file matches no break.
    #[arg(long, requires = "accept")]
    deny_warnings: bool,
    /// How to print the changes.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Clone, Copy, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    #[value(alias = "md")]
    Markdown,
    Json,
}

pub fn run(args: &Args) -> ExitCode {
    let diff = match (compare(args), args.format) {
        (Ok(diff), _) => diff,
        (Err(error), Format::Json) => return shared::Format::Json.fail(&error, None),
        (Err(error), _) => return shared::Format::Text.fail(&error, None),
    };
    let text = match args.format {
        Format::Text => diff.to_text(),
        Format::Markdown => diff.to_markdown(),
        Format::Json => diff.to_json(),
    };
    if !diff.is_complete() {
        shared::note(
            "a lock has C's declarations only, so nothing else is compared; give its spec's folder instead",
        );
    }
    // The verdict stands even if the reader, such as `head`, has gone.
    for entry in diff.unmatched() {
        let (file, line) = (&entry.file, entry.line);
        let _ = writeln!(io::stderr(), "warning: {file}:{line}: this matches no break: {}", entry.text);
    }
    let _ = writeln!(io::stdout(), "{text}");
    let is_denied = args.deny_warnings && !diff.unmatched().is_empty();
    if diff.is_breaking() || is_denied { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn compare(args: &Args) -> Result<Diff, Error> {
    let here = Path::new(if shared::is_spec(Path::new(".")) { "." } else { "spec" });
    let new = args.new.as_deref().unwrap_or(here);
    // A revision alone is of the other side's path.
    let today = [new, &args.old].into_iter().find(|side| side.exists()).unwrap_or(here);
    let revision = |side: &Path| {
        if side.exists() { Ok(None) } else { Revision::new(&side.to_string_lossy(), today).map(Some) }
    };
    let (then, now) = (revision(&args.old)?, revision(new)?);
    let mut diff =
        Diff::new(then.as_ref().map_or(&args.old, Revision::path), now.as_ref().map_or(new, Revision::path))?;
    for list in &args.accept {
        diff = diff.accepting(list)?;
    }
    Ok(diff)
}

fn existing(path: &str) -> io::Result<PathBuf> {
    std::fs::metadata(path).map(|_| path.into())
}
