//! Reading a variable, with a complaint if it is malformed.

use crate::log::complain;
use std::ffi::OsString;

/// The items of a variable that holds a list. A malformed one has none.
pub fn list(variable: &str) -> Vec<OsString> {
    match tenon_runtime::env::list(variable) {
        Ok(items) => items,
        Err(complaint) => {
            complain(complaint);
            Vec::new()
        }
    }
}
