//! `tenon record`

use crate::shared::{Format, folder};
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_codegen::abi::releases::{Recording, record};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    release: Recording,
    /// The folder that holds `api.yml`.
    #[arg(long, default_value = "spec", value_parser = folder)]
    spec: PathBuf,
}

pub fn run(args: &Args) -> ExitCode {
    match record(&args.spec, &args.release) {
        Ok(path) => {
            println!("{}", path.display());
            ExitCode::SUCCESS
        }
        Err(error) => Format::Text.fail(&error, None),
    }
}
