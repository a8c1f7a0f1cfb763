//! `tenon diff`

use crate::shared;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_codegen::diff::Diff;

#[derive(clap::Args)]
pub struct Args {
    /// The earlier ABI: a spec's folder in either dialect, or a lock file.
    #[arg(value_parser = existing)]
    old: PathBuf,
    /// The later one.
    #[arg(value_parser = existing)]
    new: PathBuf,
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
    let diff = match (Diff::new(&args.old, &args.new), args.format) {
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
    let _ = writeln!(io::stdout(), "{text}");
    if diff.is_breaking() { ExitCode::FAILURE } else { ExitCode::SUCCESS }
}

fn existing(path: &str) -> io::Result<PathBuf> {
    std::fs::metadata(path).map(|_| path.into())
}
