//! The loader's own log.

use std::fmt::Display;
use tenon_runtime::log::{Level, Logger};
use tenon_runtime::user;

pub static LOG: Logger = Logger::new("UR_LOG_LOADER", "LOADER").with_default(Level::Warning);

/// Reports a fault in how the user has set things up, even with the log off.
#[track_caller]
pub fn complain(message: impl Display) {
    if LOG.enabled(Level::Error) {
        LOG.error(message);
    } else {
        user::tell(format_args!("<LOADER>[ERROR]: {message}"));
    }
}
