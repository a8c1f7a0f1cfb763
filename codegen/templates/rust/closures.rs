//! Closures as the user data of C callbacks. Each takes its arguments as one tuple.

use crate::given::Destructor;
use std::any::Any;
use std::cell::Cell;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::panic::{self, AssertUnwindSafe};
use std::ptr;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

thread_local! {
    static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread is running a closure that the API has called, and may be waiting for.
pub fn is_in_callback() -> bool {
    IS_INSIDE.get()
}

/// Runs the body of a callback, which gives zero to C if it panics or cannot call its closure.
pub fn guard<R: Default>(body: impl FnOnce() -> Option<R>) -> R {
    let was_inside = IS_INSIDE.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(body));
    IS_INSIDE.set(was_inside);
    outcome.ok().flatten().unwrap_or_default()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// One way to keep a closure that takes `A` and gives `R`.
pub trait Holder<A, R> {
    fn into_data(self) -> *mut c_void;

    /// Without `arguments` the closure is not called, though one that had only this chance is dropped.
    ///
    /// # Safety
    /// `data` came from [`Self::into_data`], and the API uses it as the spec says.
    unsafe fn call(data: *mut c_void, arguments: Option<A>) -> Option<R>;
}

/// It is dropped when it is called, and otherwise never.
pub struct Once<F>(pub F);

impl<A, R, F: FnOnce(A) -> R + Send + 'static> Holder<A, R> for Once<F> {
    fn into_data(self) -> *mut c_void {
        Box::into_raw(Box::new(self.0)).cast()
    }

    unsafe fn call(data: *mut c_void, arguments: Option<A>) -> Option<R> {
        // SAFETY: the API calls it at most once.
        let function = unsafe { Box::from_raw(data.cast::<F>()) };
        arguments.map(function)
    }
}

/// As [`Once`], for a struct, which may be passed to the API many times. Only the first call finds the closure.
pub struct Registered<F>(pub F);

static REGISTERED: Mutex<BTreeMap<usize, Box<dyn Any + Send>>> = Mutex::new(BTreeMap::new());

impl<A, R, F: FnOnce(A) -> R + Send + 'static> Holder<A, R> for Registered<F> {
    fn into_data(self) -> *mut c_void {
        static NEXT: AtomicUsize = AtomicUsize::new(1);
        let number = NEXT.fetch_add(1, Ordering::Relaxed);
        lock(&REGISTERED).insert(number, Box::new(self.0));
        ptr::without_provenance_mut(number)
    }

    unsafe fn call(data: *mut c_void, arguments: Option<A>) -> Option<R> {
        let function = lock(&REGISTERED).remove(&data.addr())?;
        arguments.map(function.downcast::<F>().ok()?)
    }
}

/// It is dropped when the API calls its destructor, and without one never.
pub struct Lasting<F>(pub F);

impl<A, R, F: Fn(A) -> R + Send + Sync + 'static> Holder<A, R> for Lasting<F> {
    fn into_data(self) -> *mut c_void {
        Arc::into_raw(Arc::new(self.0)).cast_mut().cast()
    }

    unsafe fn call(data: *mut c_void, arguments: Option<A>) -> Option<R> {
        // SAFETY: the API has not destroyed it. The call has a reference of its own, in case it leads to that.
        let function = unsafe {
            Arc::increment_strong_count(data.cast::<F>());
            Arc::from_raw(data.cast::<F>())
        };
        arguments.map(&*function)
    }
}

pub fn destructor<F>(holder: &Option<Lasting<F>>) -> Destructor {
    unsafe extern "C" fn destroy<F>(data: *mut c_void) {
        guard(|| {
            // SAFETY: the API calls this once, with the data that `into_data` gave.
            drop(unsafe { Arc::from_raw(data.cast::<F>()) });
            Some(())
        });
    }
    if holder.is_some() { Some(destroy::<F>) } else { None }
}

/// It is called only before the function returns, though perhaps by several threads.
pub struct Scoped<F>(Mutex<Result<F, Box<dyn Any + Send>>>);

impl<F> Scoped<F> {
    pub fn new(function: F) -> Self {
        Self(Mutex::new(Ok(function)))
    }
}

impl<A, R, F: FnMut(A) -> R + Send> Holder<A, R> for &Scoped<F> {
    fn into_data(self) -> *mut c_void {
        ptr::from_ref(self).cast_mut().cast()
    }

    unsafe fn call(data: *mut c_void, arguments: Option<A>) -> Option<R> {
        // SAFETY: the function that it was given to has not returned.
        let mut state = lock(unsafe { &(*data.cast::<Scoped<F>>()).0 });
        let function = state.as_mut().ok()?;
        match panic::catch_unwind(AssertUnwindSafe(|| arguments.map(function))) {
            Ok(returned) => returned,
            Err(panic) => {
                *state = Err(panic);
                None
            }
        }
    }
}

/// Goes on with the closure's panic, now that there is no C in the way.
pub fn resume<F>(scoped: Option<Scoped<F>>) {
    if let Some(Ok(Err(panic))) = scoped.map(|scoped| scoped.0.into_inner()) {
        panic::resume_unwind(panic);
    }
}
