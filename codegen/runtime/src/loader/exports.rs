//! What an adapter's library exports, told apart from what a loader does under the same names.
//!
//! The dynamic linker mixes the two up in both directions. A search of a library that links a loader finds the
//! loader's functions, and a library's references to its own exports are bound to the loader's unless it was
//! linked with `-Bsymbolic`. A loader that called those would call itself for ever.

use super::layout::Description;
use crate::library::{Library, defines, global, holder};
use std::collections::HashMap;
use std::ffi::{CStr, CString};
use std::path::PathBuf;

pub struct Exports<'a> {
    library: &'a Library,
    /// The symbols that only a loader has, and the library that translates another release's calls for one.
    marks: [CString; 2],
    /// Whether each library that has been met is a loader.
    verdicts: HashMap<PathBuf, bool>,
    has_met_loader: bool,
}

impl<'a> Exports<'a> {
    pub fn new(api: &Description, library: &'a Library) -> Self {
        let handshake = api.handshake.to_string_lossy();
        let prefix = handshake.trim_end_matches("TenonHandshake");
        let mark = |role| CString::new(format!("{prefix}_tenon_{role}")).unwrap_or_default();
        let marks = ["loader", "translator"].map(mark);
        Self { library, marks, verdicts: HashMap::new(), has_met_loader: false }
    }

    /// The function of this name, unless it is a loader's.
    pub fn own(&mut self, name: &CStr) -> Option<*mut ()> {
        // SAFETY: it is only looked for.
        let address = unsafe { self.library.symbol::<*mut ()>(name) }?;
        if self.is_in_loader(address) { None } else { Some(address) }
    }

    /// What the library meant by putting `address` into its table as the function `name`: null if it has no
    /// such function of its own.
    pub fn meant_by(&mut self, address: *mut (), name: &str) -> *mut () {
        let name = CString::new(name).unwrap_or_default();
        // A program that takes a function's address may stand in for the loader's with a stub of its own.
        if self.is_in_loader(address) || global(&name) == Some(address) {
            return self.own(&name).unwrap_or_default();
        }
        address
    }

    /// Whether anything so far has turned out to be a loader's.
    pub fn has_met_loader(&self) -> bool {
        self.has_met_loader
    }

    fn is_in_loader(&mut self, address: *mut ()) -> bool {
        let Some(library) = holder(address) else { return false };
        let is_marked = |library: &PathBuf| self.marks.iter().any(|mark| defines(library, mark));
        let is_loader = *self.verdicts.entry(library).or_insert_with_key(is_marked);
        self.has_met_loader |= is_loader;
        is_loader
    }
}
