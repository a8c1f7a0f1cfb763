//! The API-neutral half of a mock adapter: dummy objects, and the hooks by which a test steers it.

mod freed;

use crate::fork::Lock;
use crate::print::Shape;
use std::collections::BTreeMap;
use std::ffi::c_void;

/// Gets the call's parameter block, whose arguments it may change, and its own data.
pub type Hook = unsafe extern "C" fn(block: *mut c_void, data: *mut c_void) -> u32;

/// When a hook runs. A result other than success ends the call.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(u32)]
pub enum Stage {
    Before,
    /// In place of what the mock would do.
    Replace,
    After,
}

/// What a test has asked of one function.
#[derive(Clone, Copy, Default)]
struct Script {
    hooks: [Option<(Hook, usize)>; 3],
    failure: Option<u32>,
    calls: u64,
}

#[derive(Default)]
struct State {
    scripts: BTreeMap<u32, Script>,
    /// Each counted handle, with its references.
    references: BTreeMap<usize, u32>,
    /// The one handle of each kind that is never freed.
    permanent: BTreeMap<&'static str, usize>,
    /// Each allocation, with its size.
    allocations: BTreeMap<usize, usize>,
}

pub struct Mock {
    /// Gives what the first word of each handle points to.
    table: fn() -> *const c_void,
    success: u32,
    state: Lock<Option<State>>,
}

pub struct Call<'a> {
    hooks: [Option<(Hook, usize)>; 3],
    block: &'a [*mut c_void],
    success: u32,
    result: u32,
}

impl Call<'_> {
    /// Whether the mock is to do what it does by default.
    pub fn is_default(&self) -> bool {
        self.result == self.success && self.hooks[Stage::Replace as usize].is_none()
    }

    pub fn leave(mut self) -> u32 {
        self.run(Stage::After);
        self.result
    }

    fn run(&mut self, stage: Stage) {
        if self.result == self.success
            && let Some((hook, data)) = self.hooks[stage as usize]
        {
            let (block, data) = (self.block.as_ptr().cast_mut(), std::ptr::with_exposed_provenance_mut(data));
            // SAFETY: the promises made to `enter` and to `set_hook`.
            self.result = unsafe { hook(block.cast(), data) };
        }
    }
}

impl Mock {
    pub const fn new(table: fn() -> *const c_void, success: u32) -> Self {
        Self { table, success, state: Lock::new(None) }
    }

    fn with<R>(&self, work: impl FnOnce(&mut State) -> R) -> R {
        work(self.state.write().get_or_insert_default())
    }

    /// # Safety
    /// `hook` must be safe to call with the function's parameter block and `data`, until it is replaced.
    pub unsafe fn set_hook(&self, function: u32, stage: u32, hook: Option<Hook>, data: *mut c_void) -> bool {
        let hook = hook.map(|hook| (hook, data.expose_provenance()));
        self.with(|state| {
            let hooks = &mut state.scripts.entry(function).or_default().hooks;
            hooks.get_mut(stage as usize).map(|place| *place = hook).is_some()
        })
    }

    pub fn fail(&self, function: u32, result: u32) {
        let failure = (result != self.success).then_some(result);
        self.with(|state| state.scripts.entry(function).or_default().failure = failure);
    }

    pub fn calls(&self, function: u32) -> u64 {
        self.with(|state| state.scripts.get(&function).map_or(0, |script| script.calls))
    }

    pub fn live_handles(&self) -> usize {
        self.with(|state| state.references.len())
    }

    pub fn reset(&self) {
        self.with(|state| state.scripts.clear());
    }

    /// Begins a call, and runs the hooks that come before what the mock does itself.
    ///
    /// # Safety
    /// `block` must be the function's parameter block.
    pub unsafe fn enter<'a>(&self, function: u32, block: &'a [*mut c_void]) -> Call<'a> {
        let Script { hooks, failure, .. } = self.with(|state| {
            let script = state.scripts.entry(function).or_default();
            script.calls += 1;
            *script
        });
        let mut call = Call { hooks, block, success: self.success, result: failure.unwrap_or(self.success) };
        call.run(Stage::Before);
        call.run(Stage::Replace);
        call
    }

    fn object(&self) -> usize {
        Box::into_raw(Box::new((self.table)())).expose_provenance()
    }

    /// A handle with one reference.
    pub fn new_handle<H>(&self) -> *mut H {
        let handle = self.object();
        self.with(|state| state.references.insert(handle, 1));
        std::ptr::with_exposed_provenance_mut(handle)
    }

    pub fn permanent_handle<H>(&self, kind: &'static str) -> *mut H {
        let handle = self.with(|state| *state.permanent.entry(kind).or_insert_with(|| self.object()));
        std::ptr::with_exposed_provenance_mut(handle)
    }

    pub fn retain<H>(&self, handle: *mut H) {
        self.with(|state| state.references.get_mut(&handle.addr()).map(|count| *count += 1));
    }

    pub fn release<H>(&self, handle: *mut H) {
        self.with(|state| match state.references.get_mut(&handle.addr()) {
            Some(1) => {
                state.references.remove(&handle.addr());
                // SAFETY: it was in the table, so `object` made it and nothing has freed it.
                drop(unsafe { Box::from_raw(handle.cast::<*const c_void>()) });
            }
            Some(count) => *count -= 1,
            None => {}
        });
    }

    pub fn references<H>(&self, handle: *mut H) -> u64 {
        self.with(|state| state.references.get(&handle.addr()).map_or(1, |count| u64::from(*count)))
    }

    /// Zeroed host memory, or null.
    pub fn allocate(&self, size: usize) -> *mut c_void {
        // SAFETY: it has no precondition.
        let memory = unsafe { libc::calloc(size.max(1), 1) };
        self.with(|state| state.allocations.insert(memory.expose_provenance(), size.max(1)));
        memory
    }

    pub fn free(&self, memory: *const c_void) {
        if let Some(size) = self.with(|state| state.allocations.remove(&memory.addr())) {
            // SAFETY: it was in the table, so `allocate` made it and nothing has freed it.
            unsafe { freed::keep(memory.addr(), size) };
        }
    }
}

/// Writes `value` to an output, unless that is null.
///
/// # Safety
/// `output` must be null or writable.
pub unsafe fn put<T>(output: *mut T, value: impl FnOnce() -> T) {
    if !output.is_null() {
        // SAFETY: the caller's promise.
        unsafe { output.write_unaligned(value()) }
    }
}

/// Answers a query with `value`, padded with zeros, and gives the answer's size. A list is empty, and so
/// is a text.
///
/// # Safety
/// `output` must be null or writable for `capacity` bytes.
pub unsafe fn answer(shape: Option<Shape>, value: u64, output: *mut c_void, capacity: usize) -> usize {
    let size = match shape {
        Some(Shape::List(Shape::Char)) => 1,
        shape => shape.map_or(0, Shape::size),
    };
    if !output.is_null() {
        // SAFETY: the caller's promise.
        let output = unsafe { std::slice::from_raw_parts_mut(output.cast::<u8>(), size.min(capacity)) };
        output.fill(0);
        for (place, byte) in output.iter_mut().zip(value.to_le_bytes()) {
            *place = byte;
        }
    }
    size
}
