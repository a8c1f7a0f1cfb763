//! The layers' part of a call, which the program must not notice.
//!
//! None of it surrounds the call of the library itself, so an exception or a `longjmp` passes through.

use super::Interposer;
use crate::layer::guard;
use crate::trace::{self, Fact, Function, Work};
use crate::validation;
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::Ordering::Relaxed;

thread_local! {
    static IS_IN_A_LAYER: Cell<bool> = const { Cell::new(false) };
}

/// Runs a layer's own `work`, and leaves `errno` as it was. Gives `None` after a panic, and does nothing in a thread
/// that is doing such work already: a signal handler has interrupted that, and must not wait for its locks.
#[inline(always)]
pub fn aside<R>(work: impl FnOnce() -> R) -> Option<R> {
    IS_IN_A_LAYER.with(|is_in_a_layer| {
        if is_in_a_layer.replace(true) {
            return None;
        }
        // SAFETY: the C library gives the address of this thread's variable.
        let (errno, before) = unsafe { (libc::__errno_location(), *libc::__errno_location()) };
        let result = guard("a layer", "a call of the library", None, || Some(work()));
        // SAFETY: as above.
        unsafe { errno.write(before) };
        is_in_a_layer.set(false);
        result
    })
}

/// A call on its way through the tracing layer.
pub struct TracedCall<'a>(Option<trace::Call<'a>>);

impl Interposer {
    /// # Safety
    /// `block` must point to each argument of a call of `function`, for as long as the call lives.
    pub unsafe fn trace<'a>(&self, function: &'static Function, block: &'a [*mut c_void]) -> TracedCall<'a> {
        TracedCall(aside(|| {
            self.start();
            // SAFETY: the caller's promise.
            unsafe { self.tracer.enter(function, block) }
        }))
    }

    /// Opens a call's validation, unless it is to pass unchecked.
    pub fn check(&self, function: &'static str) -> Option<validation::Call<true>> {
        let call = aside(|| {
            self.start();
            self.validator.call::<true, false>(function)
        });
        if call.is_none() {
            validation::UNSEEN_CALLS.fetch_add(1, Relaxed);
        }
        call
    }
}

impl TracedCall<'_> {
    /// # Safety
    /// `returned` must be what the function has returned.
    pub unsafe fn leave<R>(self, returned: &R, succeeded: bool) {
        if let Some(call) = self.0 {
            // SAFETY: the caller's promise.
            aside(|| unsafe { call.leave(returned, succeeded) });
        }
    }

    /// # Safety
    /// As for [`trace::Call::leave_work`].
    pub unsafe fn leave_work<R, const N: usize>(
        self,
        returned: &R,
        succeeded: bool,
        work: impl FnOnce() -> (Work, [(&'static str, Fact); N]),
    ) {
        if let Some(call) = self.0 {
            // SAFETY: the caller's promise.
            aside(|| unsafe { call.leave_work(returned, succeeded, work) });
        }
    }
}
