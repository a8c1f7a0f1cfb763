//! Choosing the functions that are traced.

use crate::user::warn_of_tracing;
use std::cell::RefCell;
use std::ffi::{CStr, CString, OsString};
use std::os::unix::ffi::OsStringExt;

pub struct Filter {
    patterns: Vec<CString>,
    /// The functions that it has been asked about.
    functions: RefCell<Vec<CString>>,
}

impl Filter {
    pub fn new(patterns: Vec<OsString>) -> Self {
        let patterns = patterns.into_iter().filter_map(|pattern| CString::new(pattern.into_vec()).ok());
        Self { patterns: patterns.collect(), functions: RefCell::default() }
    }

    pub fn lets_through(&self, function: &CStr) -> bool {
        self.functions.borrow_mut().push(function.to_owned());
        is_selected(&self.patterns, function)
    }

    /// For when it has been asked about every function.
    pub fn warn_of_mistakes(&self) {
        let functions = self.functions.borrow();
        let selects_any = |patterns: &[CString]| functions.iter().any(|name| is_selected(patterns, name));
        if !selects_any(&self.patterns) {
            return warn_of_tracing(format_args!("the filter {:?} lets no function through", self.patterns));
        }
        for pattern in &self.patterns {
            let start = usize::from(pattern.as_bytes().starts_with(b"!"));
            if !selects_any(&[pattern.as_c_str()[start..].to_owned()]) {
                warn_of_tracing(format_args!("the filter's pattern {pattern:?} matches no function"));
            }
        }
    }
}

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
