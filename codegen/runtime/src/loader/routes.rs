//! The tables that handles have been seen to point to, each with its adapter. It is read with no lock.

use super::Adapter;
use std::ptr;
use std::sync::atomic::AtomicPtr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// Tables past this many are still routed, by a search on each call.
const KNOWN_TABLES: usize = 32;

/// The first word of a handle.
pub type Table = *const *mut ();

/// The routes in use come first. There are none unless the router is started.
pub struct Routes([Route; KNOWN_TABLES]);

struct Route {
    /// Null in a vacant route. It is stored after the adapter.
    table: AtomicPtr<*mut ()>,
    adapter: AtomicPtr<Adapter>,
}

impl Routes {
    pub const fn new() -> Self {
        Self(
            [const { Route { table: AtomicPtr::new(ptr::null_mut()), adapter: AtomicPtr::new(ptr::null_mut()) } };
                _],
        )
    }

    /// As [`Self::find`], among the first route alone.
    #[inline(always)]
    pub unsafe fn first(&self, handle: *const Table) -> Option<&Adapter> {
        // SAFETY: the caller's promise.
        unsafe { self.0[0].adapter_of(handle) }
    }

    /// # Safety
    /// While there is any route, `handle` must be null or live.
    pub unsafe fn find(&self, handle: *const Table) -> Option<&Adapter> {
        let mut in_use = self.0.iter().take_while(|route| !route.table.load(Relaxed).is_null());
        // SAFETY: the caller's promise.
        in_use.find_map(|route| unsafe { route.adapter_of(handle) })
    }

    /// # Safety
    /// Only one thread may add at a time, and `adapter` must last until [`Self::clear`].
    pub unsafe fn add(&self, table: Table, adapter: &Adapter) {
        for route in &self.0 {
            let known = route.table.load(Relaxed).cast_const();
            if known.is_null() || known == table {
                route.adapter.store(ptr::from_ref(adapter).cast_mut(), Relaxed);
                route.table.store(table.cast_mut(), Release);
                return;
            }
        }
    }

    pub fn clear(&self) {
        self.0.iter().for_each(|route| route.table.store(ptr::null_mut(), Release));
    }
}

impl Route {
    #[inline(always)]
    unsafe fn adapter_of(&self, handle: *const Table) -> Option<&Adapter> {
        let table = self.table.load(Acquire);
        // SAFETY: the handle is read only if the route is in use, and then it is live.
        if table.is_null() || handle.is_null() || unsafe { handle.read() } != table {
            return None;
        }
        // SAFETY: a route in use has its adapter.
        Some(unsafe { &*self.adapter.load(Relaxed) })
    }
}
