//! `libur_loader.so.0`: what Unified Runtime's loader does itself.
//!
//! The exports and the routing of calls are generated, in `ur-dispatch`.

mod ask;
mod config;
mod discovery;
mod exports;
mod layers;
mod lifetime;
mod oneapi;
mod private;
mod restart;
mod selector;
mod tracing;
mod validation;
mod variables;

use std::fmt::Display;
use std::io::Write;
use tenon_runtime::log::{Level, Logger};

static LOG: Logger = Logger::new("UR_LOG_LOADER", "LOADER").with_default(Level::Warning);

/// Reports a fault in how the user has set things up, even with the log off.
#[track_caller]
fn complain(message: impl Display) {
    if LOG.enabled(Level::Error) {
        LOG.error(message);
    } else {
        let _ = writeln!(std::io::stderr(), "<LOADER>[ERROR]: {message}");
    }
}

/// The items of a variable that holds a list. A malformed one has none.
fn list(variable: &str) -> Vec<std::ffi::OsString> {
    tenon_runtime::env::list(variable).inspect_err(|complaint| complain(complaint)).unwrap_or_default()
}
