//! Ending the layers of a process that exits without a teardown.

use crate::layer::guard;
use crate::library;
use crate::trace::Tracer;
use crate::validation::Validator;
use std::ffi::{c_int, c_void};
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Release};

static TRACER: AtomicPtr<Tracer> = AtomicPtr::new(ptr::null_mut());
static VALIDATOR: AtomicPtr<Validator> = AtomicPtr::new(ptr::null_mut());

/// Makes the process end its trace at exit, after the finalisers of the libraries that link this one.
pub fn end_trace(tracer: &'static Tracer) {
    library::pin_own();
    TRACER.store(ptr::from_ref(tracer).cast_mut(), Release);
}

/// Makes the process report its leaks at exit, after the finalisers of all libraries, which may release handles.
pub fn report_leaks(validator: &'static Validator) {
    library::pin_own();
    VALIDATOR.store(ptr::from_ref(validator).cast_mut(), Release);
}

/// Both of those, for a library that is preloaded, and so needs no pin.
#[cfg(feature = "interposer")]
pub(crate) fn end_preloaded(tracer: &'static Tracer, validator: &'static Validator) {
    TRACER.store(ptr::from_ref(tracer).cast_mut(), Release);
    VALIDATOR.store(ptr::from_ref(validator).cast_mut(), Release);
}

#[used]
#[unsafe(link_section = ".fini_array")]
static FINALISER: extern "C" fn() = finalise;

unsafe extern "C" {
    // A handler from `atexit` would be run by this library's own finalisers.
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), data: *mut c_void) -> c_int;
}

extern "C" fn finalise() {
    // SAFETY: it is null, or came from a reference that lives for good.
    if let Some(tracer) = unsafe { TRACER.load(Acquire).as_ref() } {
        guard("tracing", "exit", (), || tracer.exit());
    }
    let validator = VALIDATOR.load(Acquire);
    if !validator.is_null() {
        // SAFETY: the library is pinned, so the handler stays. One that a finaliser adds runs after all of them.
        unsafe { on_exit(stop_validation, validator.cast()) };
    }
}

extern "C" fn stop_validation(_: c_int, validator: *mut c_void) {
    // SAFETY: `finalise` passes a validator that lives for good.
    guard("validation", "exit", (), || unsafe { &*validator.cast::<Validator>() }.stop());
}
