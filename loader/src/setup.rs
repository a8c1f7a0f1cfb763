//! What a program and its environment ask of the loader before it starts.

use std::collections::BTreeSet;
use std::ffi::c_void;
use tenon_runtime::loader::Layer;
use ur_sys::ur_code_location_t;

#[derive(Clone, Default)]
pub struct Setup {
    /// The names of the layers that are part of the loader.
    pub built_in: BTreeSet<&'static str>,
    /// The layers that are libraries, from the program downward.
    pub libraries: Vec<Layer>,
    pub code_location: Option<CodeLocation>,
    /// The mock takes the place of all adapters.
    pub mock: bool,
}

/// How to ask the program where in its source the current call was made.
#[derive(Clone, Copy)]
pub struct CodeLocation {
    pub callback: unsafe extern "C" fn(*mut c_void) -> ur_code_location_t,
    pub data: *mut c_void,
}

// SAFETY: the API lets any thread that makes a call use the callback and its data.
unsafe impl Send for CodeLocation {}
// SAFETY: as for `Send`.
unsafe impl Sync for CodeLocation {}

impl Setup {
    pub const fn new() -> Self {
        Self { built_in: BTreeSet::new(), libraries: Vec::new(), code_location: None, mock: false }
    }

    /// Whether the built-in layer of this name is asked for.
    pub fn enabled(&self, name: &str) -> bool {
        self.built_in.contains(name)
    }
}
