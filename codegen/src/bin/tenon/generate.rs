//! `tenon generate`

use crate::shared::{Format, SpecArgs, note};
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_codegen::{Error, Output};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// The folder to write to. Headers go to its `include`.
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// Only these outputs, and what they depend on. The files of the others are left as they are.
    #[arg(long, value_name = "OUTPUTS", value_delimiter = ',')]
    only: Vec<Output>,
    /// Write nothing, and fail if anything would change.
    #[arg(long)]
    check: bool,
}

pub fn run(args: &Args) -> ExitCode {
    generate(args).map_or_else(
        |error| {
            let mut fix = format!("tenon generate {} --out {}", args.spec.spec.display(), args.out.display());
            if !args.only.is_empty() {
                fix += &format!(
                    " --only {}",
                    args.only.iter().map(Output::to_string).collect::<Vec<_>>().join(",")
                );
            }
            args.spec.format.fail(&error, Some(fix))
        },
        |()| ExitCode::SUCCESS,
    )
}

fn generate(Args { spec, out, only, check }: &Args) -> Result<(), Error> {
    let mut checked = spec.generator().check()?;
    let mut left_out = checked.left_out();
    if !only.is_empty() {
        checked = checked.only(only);
        left_out.retain(|it| it.languages.iter().any(|language| only.contains(&language.output())));
    }
    let changes = if *check { checked.verify(out).map(|()| None) } else { checked.write(out).map(Some) }?;
    spec.format.print_passed(&checked, &left_out);
    changes.iter().flat_map(|changes| &changes.notes).for_each(note);
    if let Some(changes) = changes.filter(|_| spec.format == Format::Text) {
        eprintln!("{}: {changes}", out.display());
    }
    // The process is about to end, and taking the model apart would add 3% to its time.
    std::mem::forget(checked);
    Ok(())
}
