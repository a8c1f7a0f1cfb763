//! The tables that handles have been seen to point to, each with its adapter. It is read with no lock.

use super::adapter::Adapter;
use crate::fork::Lock;
use std::ptr::{self, null_mut};
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// Tables past this many are still routed, by a search on each call.
const KNOWN_TABLES: usize = 32;

/// The first word of a handle.
pub type TablePointer = *const *mut ();

#[repr(C)]
pub struct Routes {
    /// Those in use come first. There are none unless the router is started.
    routes: [Route; KNOWN_TABLES],
    adding: Lock<()>,
}

struct Route {
    /// Null in a vacant route. It is stored last.
    table: AtomicPtr<*mut ()>,
    adapter: AtomicPtr<Adapter>,
    /// The adapter's, to save each call a step.
    functions: AtomicPtr<*mut ()>,
}

impl Routes {
    pub const fn new() -> Self {
        Self { routes: [const { Route::vacant() }; _], adding: Lock::new(()) }
    }

    /// The adapter's function if `handle` takes the first route, and otherwise null.
    ///
    /// # Safety
    /// As for [`Self::find`], and `index` must be that of one of the API's functions.
    #[inline(always)]
    pub unsafe fn function_of_first(&self, handle: *const TablePointer, index: usize) -> *mut () {
        let first = &self.routes[0];
        // SAFETY: the caller's promise, and an adapter has a place for each of the API's functions.
        unsafe {
            if first.serves(handle) { first.functions.load(Relaxed).add(index).read() } else { null_mut() }
        }
    }

    /// # Safety
    /// While there is any route, `handle` must be null or live.
    #[inline]
    pub unsafe fn find(&self, handle: *const TablePointer) -> Option<&Adapter> {
        for route in &self.routes {
            // SAFETY: the caller's promise, and a route in use has its adapter.
            unsafe {
                if route.serves(handle) {
                    return Some(&*route.adapter.load(Relaxed));
                }
            }
            if route.table.load(Relaxed).is_null() {
                break;
            }
        }
        None
    }

    /// # Safety
    /// `adapter` must last until [`Self::clear`].
    pub unsafe fn add(&self, table: TablePointer, adapter: &Adapter) {
        let _alone = self.adding.write();
        for route in &self.routes {
            let known = route.table.load(Relaxed).cast_const();
            if known.is_null() || known == table {
                route.adapter.store(ptr::from_ref(adapter).cast_mut(), Relaxed);
                route.functions.store(adapter.functions().as_ptr().cast_mut(), Relaxed);
                route.table.store(table.cast_mut(), Release);
                return;
            }
        }
    }

    pub fn clear(&self) {
        for route in &self.routes {
            route.table.store(null_mut(), Release);
        }
    }
}

impl Route {
    const fn vacant() -> Self {
        Self {
            table: AtomicPtr::new(null_mut()),
            adapter: AtomicPtr::new(null_mut()),
            functions: AtomicPtr::new(null_mut()),
        }
    }

    /// # Safety
    /// If the route is in use, `handle` must be null or live.
    #[inline(always)]
    unsafe fn serves(&self, handle: *const TablePointer) -> bool {
        let table = self.table.load(Acquire);
        // SAFETY: the handle is read only if the route is in use.
        !table.is_null() && !handle.is_null() && unsafe { handle.read() } == table
    }
}
