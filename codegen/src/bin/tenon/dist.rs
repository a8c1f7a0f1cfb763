//! `tenon dist`

use crate::shared::{Format, ProjectArgs, note};
use std::process::ExitCode;
use tenon_codegen::{Error, Generator, dist};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
    #[command(flatten)]
    options: dist::Options,
}

pub fn run(args: &Args) -> ExitCode {
    build(args).map_or_else(|error| Format::Text.fail(&error, None), |()| ExitCode::SUCCESS)
}

fn build(Args { project, options }: &Args) -> Result<(), Error> {
    let checked = Generator::new(project.spec()).check()?;
    Format::Text.print_passed(&checked, &[]);
    let release = dist::build(&checked, &project.root(), &project.generated(), options)?;
    release.notes.iter().for_each(note);
    for path in [release.tree].iter().chain(&release.wheel) {
        println!("{}", path.display());
    }
    Ok(())
}
