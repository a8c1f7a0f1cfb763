//! `tenon import`

use crate::shared::{Format, folder};
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_codegen::import::import;
use tenon_codegen::read::upstream::Prose;

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds `config.ini`.
    #[arg(value_parser = folder)]
    spec: PathBuf,
    /// The folder to make, which must be missing or empty.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Keep the descriptions.
    #[arg(long)]
    with_docs: bool,
    /// How to print faults: for people on standard error, or as JSON on standard output.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub fn run(args: &Args) -> ExitCode {
    match import(&args.spec, &args.out, if args.with_docs { Prose::Keep } else { Prose::Drop }) {
        Ok(warnings) => {
            args.format.print(&warnings);
            ExitCode::SUCCESS
        }
        Err(error) => args.format.fail(&error, None),
    }
}
