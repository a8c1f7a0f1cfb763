//! `tenon upgrade`

use crate::shared::{Format, ProjectArgs, note};
use std::process::ExitCode;
use tenon_codegen::Error;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    project: ProjectArgs,
}

pub fn run(Args { project }: &Args) -> ExitCode {
    upgrade(project).map_or_else(|error| Format::Text.fail(&error, None), |()| ExitCode::SUCCESS)
}

fn upgrade(project: &ProjectArgs) -> Result<(), Error> {
    let checked = tenon_codegen::Generator::new(project.spec()).check()?;
    let changes = checked.upgrade(project.generated())?;
    Format::Text.print_passed(&checked, &[]);
    changes.notes.iter().for_each(note);
    eprintln!("{}: {changes}", project.root().display());
    Ok(())
}
