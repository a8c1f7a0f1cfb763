//! Shows which library serves the API, the objects that it lists, and their answers to each query.

mod report;
mod survey;

use facts::{FUNCTIONS, HAS_ADAPTERS, LIBRARY};
use report::Report;
use std::ffi::{CStr, c_void};
use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;
use tenon_runtime::command::clap::{Arg, ArgAction, Command, value_parser};
use tenon_runtime::library::{Library, holder};

const COMMAND: &str = env!("CARGO_BIN_NAME");

fn main() -> ExitCode {
    let json = Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print JSON");
    let library = Arg::new("library").long("library").value_name("FILE").value_parser(value_parser!(PathBuf));
    let arguments = Command::new(COMMAND)
        .about(format!("Shows what {} offers on this machine.", facts::NAME))
        .args([json, library.help(format!("Open this file in place of {LIBRARY}"))])
        .get_matches();

    match gather(arguments.get_one("library").cloned()) {
        Ok(report) => {
            let text = if arguments.get_flag("json") { report.to_json() } else { report.to_text() };
            // A reader that has gone, such as `head`, is no failure.
            let _ = writeln!(std::io::stdout(), "{text}");
            ExitCode::SUCCESS
        }
        Err(cause) => {
            eprintln!("{COMMAND}: {cause}");
            ExitCode::FAILURE
        }
    }
}

fn gather(path: Option<PathBuf>) -> Result<Report, String> {
    let path = match path {
        Some(path) => std::path::absolute(path).map_err(|cause| cause.to_string())?,
        None if HAS_ADAPTERS => facts::in_tree(LIBRARY).unwrap_or_else(|_| LIBRARY.into()),
        None => LIBRARY.into(),
    };
    // SAFETY: it is the API's library, or the user says so. No symbol is used but for its address.
    let library = unsafe { Library::open(&path, false) }?;
    // SAFETY: as above.
    let address = |name: &CStr| unsafe { library.symbol::<*const c_void>(name) };
    let Some(first) = FUNCTIONS.iter().find_map(|name| address(name)) else {
        return Err(format!("{} has no function of {}", path.display(), facts::NAME));
    };
    // SAFETY: as above.
    unsafe { survey::api::open(&path) }.map_err(|error| error.to_string())?;

    let missing = FUNCTIONS.iter().filter(|name| address(name).is_none());
    Ok(Report {
        library: holder(first.cast()).unwrap_or(path),
        missing: missing.map(|name| name.to_string_lossy().into_owned()).collect(),
        listings: survey::listings(),
    })
}
