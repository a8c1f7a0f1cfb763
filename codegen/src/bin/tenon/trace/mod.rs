//! `tenon trace`

mod cache;

use crate::shared::{Format, folder};
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_codegen::Generator;
use tenon_runtime::command::anyhow::anyhow;
use tenon_runtime::command::{Library, LibraryOptions, Runner, trace_library};

const RUNNER: Runner = Runner { name: "tenon trace", prefix: "", silence: "" };

#[derive(clap::Args)]
pub struct Args {
    /// The folder that holds `api.yml`, which names a `library`.
    #[arg(value_parser = folder, required = true)]
    spec: Option<PathBuf>,
    #[command(flatten)]
    options: LibraryOptions,
}

pub fn run(Args { spec, options }: &Args) -> ExitCode {
    // Only `--mend` goes without one.
    let Some(spec) = spec else { return RUNNER.run(&options.common, |_, _| Ok(())) };
    // Nothing is released by this, so the lock has no say.
    let checked = match Generator::new(spec).allow_breaking(true).check() {
        Ok(checked) => checked,
        Err(error) => return Format::Text.fail(&error, None),
    };
    let api = checked.api();
    let Some(soname) = &api.library else {
        return RUNNER.fail(&anyhow!(
            "{} names no `library`: an API with adapters is traced by its own loader, through `{}trace`",
            spec.join("api.yml").display(),
            api.prefix
        ));
    };
    let library = Library { soname, prefix: &api.prefix };
    trace_library(RUNNER.name, library, options, || cache::tracer(RUNNER, api))
}
