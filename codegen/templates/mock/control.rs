//! Steering the mock from Rust.

use crate::{Function, PREFIX, Stage, Status};
use std::ffi::{CString, c_void};
use std::path::Path;
use tenon_runtime::library::Library;
use tenon_runtime::mock::Hook;

/// A function's parameter block, which points to each argument.
///
/// # Safety
/// `ID` must be that function's.
pub unsafe trait Block {
    const ID: u32;
}

/// The mock's library. A loader that opens the same file shares its state.
pub struct Control(Library);

impl Control {
    /// # Safety
    /// `path` must be this API's mock adapter.
    pub unsafe fn open(path: &Path) -> Result<Self, String> {
        let library = Library::open(path, false)?;
        library.pin();
        Ok(Self(library))
    }

    /// Has `hook` called at one stage of each call of the function whose block it takes. A result other
    /// than success ends the call. The hook is never dropped, and a panic in it aborts.
    pub fn hook<B: Block, F: Fn(&B) -> Status + Sync + 'static>(&self, stage: Stage, hook: F) {
        unsafe extern "C" fn call<B, F: Fn(&B) -> Status>(block: *mut c_void, hook: *mut c_void) -> u32 {
            (*hook.cast::<F>())(&*block.cast()).0 as _
        }
        let (call, hook): (Hook, *mut c_void) = (call::<B, F>, Box::into_raw(Box::new(hook)).cast());
        // SAFETY: this is its type, and the mock passes `call` the block of that function.
        unsafe { self.get::<unsafe extern "C" fn(u32, Stage, Hook, *mut c_void) -> u32>("SetHook")(B::ID, stage, call, hook) };
    }

    /// Makes each call of `function` return `result` and do nothing. Success undoes that.
    pub fn fail(&self, function: Function, result: Status) {
        // SAFETY: this is its type.
        unsafe { self.get::<extern "C" fn(Function, Status)>("Fail")(function, result) }
    }

    /// How often `function` has been called since the last reset.
    pub fn calls(&self, function: Function) -> u64 {
        // SAFETY: this is its type.
        unsafe { self.get::<extern "C" fn(Function) -> u64>("CallCount")(function) }
    }

    /// How many handles still have a reference.
    pub fn live_handles(&self) -> usize {
        // SAFETY: this is its type.
        unsafe { self.get::<extern "C" fn() -> usize>("LiveHandles")() }
    }

    /// A handle with one reference, for a hook to give out.
    pub fn new_handle<H>(&self) -> *mut H {
        // SAFETY: this is its type.
        unsafe { self.get::<extern "C" fn() -> *mut H>("NewHandle")() }
    }

    /// Forgets every hook, failure and count of calls.
    pub fn reset(&self) {
        // SAFETY: this is its type.
        unsafe { self.get::<extern "C" fn()>("Reset")() }
    }

    unsafe fn get<F: Copy>(&self, name: &str) -> F {
        let name = CString::new(format!("{PREFIX}Mock{name}")).unwrap_or_default();
        self.0.require(&name).expect("the library is the mock")
    }
}
