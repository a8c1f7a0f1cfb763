//! `tenon verify`

use crate::header::{HeaderArgs, counted};
use crate::shared::{Format, folder, note};
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_codegen::Generator;
use tenon_codegen::import::{Verified, verify};

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds `api.yml`, or upstream's `config.ini`.
    #[arg(value_parser = folder)]
    spec: PathBuf,
    /// The C header.
    #[arg(value_name = "HEADER")]
    path: PathBuf,
    /// How to print differences: for people on standard error, or as JSON on standard output.
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Also fail on differences that leave the ABI the same, such as a macro that the spec lacks.
    #[arg(long)]
    deny_warnings: bool,
    #[command(flatten)]
    header: HeaderArgs,
}

pub fn run(args: &Args) -> ExitCode {
    let options = match args.header.options(&args.path, false) {
        Ok(options) => options,
        Err(status) => return status,
    };
    // What the lock has frozen is `check`'s concern.
    let checked = Generator::new(&args.spec).allow_breaking(true).check();
    let Verified { warnings, left_out } =
        match checked.and_then(|it| verify(&it, &args.spec, &args.path, &options)) {
            Ok(verified) => verified,
            Err(error) => return args.format.fail(&error, None),
        };
    args.format.print(&warnings);
    if args.format == Format::Text {
        let but = format!(", but for {} in left-out.txt", counted(left_out, "declaration"));
        note(format!("the spec and the header declare the same ABI{}", if left_out > 0 { &but } else { "" }));
    }
    if args.deny_warnings && !warnings.diagnostics().is_empty() {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
