//! `tenon check`

use crate::header::counted;
use crate::shared::{SpecArgs, note};
use std::io::{self, Write};
use std::process::ExitCode;
use tenon_codegen::import::todos;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    spec: SpecArgs,
    /// List each `todo` of an imported spec, with its place.
    #[arg(long, conflicts_with = "format")]
    todo: bool,
}

pub fn run(Args { spec, todo }: &Args) -> ExitCode {
    let checked = match spec.generator().check() {
        Ok(checked) => checked,
        Err(error) => return spec.format.fail(&error, None),
    };
    spec.format.print_passed(&checked, &[]);
    let todos = todos(&checked);
    if *todo {
        let list: String = todos.iter().map(|todo| format!("{todo}\n")).collect();
        let _ = io::stdout().write_all(list.as_bytes());
    } else if !todos.is_empty() {
        note(format!("the spec has {} to fill in, which `--todo` lists", counted(todos.len(), "fact")));
    }
    ExitCode::SUCCESS
}
