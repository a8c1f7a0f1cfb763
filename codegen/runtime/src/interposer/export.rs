//! One of the library's functions, and the way from its layers to it.

use std::ffi::CStr;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

/// The auditing copy fills in the preloaded copy's, before any call.
pub struct Export {
    pub(super) name: &'static CStr,
    /// The tracing layer's function, which calls the library's.
    pub(super) traced: *const (),
    /// The validation layer's, which calls either.
    pub(super) checked: *const (),
    is_traced: AtomicBool,
    /// The library's function. Zero until `chooser` has been asked for it.
    own: AtomicUsize,
    /// For an indirect function, the one that gives its address, and that can run only once the library is relocated.
    chooser: AtomicUsize,
}

// SAFETY: its pointers are to functions.
unsafe impl Sync for Export {}

impl Export {
    pub const fn new(name: &'static CStr, traced: *const (), checked: *const ()) -> Self {
        Self {
            name,
            traced,
            checked,
            is_traced: AtomicBool::new(false),
            own: AtomicUsize::new(0),
            chooser: AtomicUsize::new(0),
        }
    }

    pub(super) fn connect(&self, address: usize, is_indirect: bool, is_traced: bool) {
        self.chooser.store(address, Relaxed);
        self.own.store(if is_indirect { 0 } else { address }, Relaxed);
        self.is_traced.store(is_traced, Relaxed);
    }

    /// The library's function.
    #[inline]
    pub fn own(&self) -> *const () {
        match self.own.load(Relaxed) {
            0 => self.choose(),
            address => std::ptr::with_exposed_provenance(address),
        }
    }

    #[inline]
    pub fn below_validation(&self) -> *const () {
        if self.is_traced.load(Relaxed) { self.traced } else { self.own() }
    }

    #[cold]
    fn choose(&self) -> *const () {
        // SAFETY: no call comes to a layer until `connect` has been given the address of such a function.
        let chosen = unsafe {
            let chooser: extern "C" fn() -> *const () = std::mem::transmute(self.chooser.load(Relaxed));
            chooser()
        };
        self.own.store(chosen.expose_provenance(), Relaxed);
        chosen
    }
}
