//! The shell patterns that choose which functions are traced.

use crate::{environment, variables};
use std::cell::RefCell;
use std::ffi::{CStr, CString};
use std::os::unix::ffi::OsStringExt;
use tenon_runtime::trace::{complain, is_selected};

pub struct Filter {
    patterns: Vec<CString>,
    /// The functions that it has been asked about.
    functions: RefCell<Vec<CString>>,
}

impl Filter {
    pub fn from_environment() -> Self {
        let patterns = environment::list(variables::TRACE_FILTER).into_iter();
        let patterns = patterns.filter_map(|pattern| CString::new(pattern.into_vec()).ok()).collect();
        Self { patterns, functions: RefCell::default() }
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
            return complain(format_args!("the filter {:?} lets no function through", self.patterns));
        }
        for pattern in &self.patterns {
            let start = usize::from(pattern.as_bytes().starts_with(b"!"));
            if !selects_any(&[pattern.as_c_str()[start..].to_owned()]) {
                complain(format_args!("the filter's pattern {pattern:?} matches no function"));
            }
        }
    }
}
