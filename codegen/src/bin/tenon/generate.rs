//! `tenon generate`

use crate::shared::{Format, SpecArgs, note};
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_codegen::Error;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// The folder to write to. Headers go to its `include`.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Write nothing, and fail if anything would change.
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> ExitCode {
    generate(args).map_or_else(
        |error| {
            let fix = format!("tenon generate {} --out {}", args.spec.spec.display(), args.out.display());
            args.spec.format.fail(&error, Some(fix))
        },
        |()| ExitCode::SUCCESS,
    )
}

fn generate(Args { spec, out, check }: &Args) -> Result<(), Error> {
    let checked = spec.generator().check()?.with_runtime(crate::new::runtime());
    let changes = if *check { checked.verify(out).map(|()| None) } else { checked.write(out).map(Some) }?;
    spec.format.print_passed(&checked, &checked.left_out());
    changes.iter().flat_map(|changes| &changes.notes).for_each(note);
    if let Some(changes) = changes.filter(|_| spec.format == Format::Text) {
        eprintln!("{}: {changes}", out.display());
    }
    // The process is about to end, and taking the model apart would add 3% to its time.
    std::mem::forget(checked);
    Ok(())
}
