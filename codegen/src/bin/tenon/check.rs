//! `tenon check`

use crate::shared::SpecArgs;
use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
}

pub fn run(Args { spec }: &Args) -> ExitCode {
    match spec.generator().check() {
        Ok(checked) => {
            spec.format.print_passed(&checked, &[]);
            ExitCode::SUCCESS
        }
        Err(error) => spec.format.fail(&error, None),
    }
}
