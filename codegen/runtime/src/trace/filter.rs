//! Choosing the functions that are traced.

use std::ffi::{CStr, CString};

/// Whether shell patterns let a function through. One that starts with `!` keeps it out; if there is any
/// other, the function must match one.
pub fn is_selected(patterns: &[CString], function: &CStr) -> bool {
    // SAFETY: both are strings.
    let matches = |pattern: &CStr| unsafe { libc::fnmatch(pattern.as_ptr(), function.as_ptr(), 0) == 0 };
    let (mut needs_match, mut has_match) = (false, false);
    for pattern in patterns {
        if !pattern.as_bytes().starts_with(b"!") {
            needs_match = true;
            has_match |= matches(pattern);
        } else if matches(&pattern.as_c_str()[1..]) {
            return false;
        }
    }
    has_match || !needs_match
}
