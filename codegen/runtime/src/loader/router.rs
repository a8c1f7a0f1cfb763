//! From a handle to its adapter's function.
//!
//! An entry point takes the direct path if it can: through the table that the handle points to. All else
//! (no init yet, a layer, a null handle, another layout, an empty slot) goes to the top of the layer chain,
//! at the bottom of which [`Router::route`] looks the adapter up.

use super::{Adapter, Index, Nullable, Slot, slot};
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicUsize};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// Tables past this many are still routed, by a search on each call.
const KNOWN_TABLES: usize = 32;

const OPEN: usize = 0;
const CLOSED: usize = usize::MAX;

type Table = *const *mut ();

/// Why a call reaches no adapter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Refusal {
    Uninitialized,
    NullHandle,
    /// The handle is of no loaded adapter.
    UnknownHandle,
    Unsupported,
}

#[repr(C, align(64))]
pub struct Router {
    /// Only a handle above this takes the direct path, so one comparison also turns a null one away.
    gate: AtomicUsize,
    /// Address bits that no table of a Tenon adapter has, and each table of another layout does.
    /// With no other layout loaded there are none.
    foreign_bits: AtomicUsize,
    routes: [Route; KNOWN_TABLES],
    adapters: Mutex<Option<Arc<[Adapter]>>>,
}

struct Route {
    table: AtomicPtr<*mut ()>,
    adapter: AtomicPtr<Adapter>,
}

impl Router {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self {
            gate: AtomicUsize::new(CLOSED),
            foreign_bits: AtomicUsize::new(0),
            routes: [const {
                Route { table: AtomicPtr::new(ptr::null_mut()), adapter: AtomicPtr::new(ptr::null_mut()) }
            }; KNOWN_TABLES],
            adapters: Mutex::new(None),
        }
    }

    /// Begins to route calls to `adapters`. None takes the direct path until [`Self::bypass_layers`].
    pub fn start(&self, adapters: Vec<Adapter>) {
        let own_tables =
            adapters.iter().filter_map(Adapter::handshake).map(|handshake| handshake.table.addr());
        let own_bits = own_tables.fold(0, |bits, table| bits | table);
        self.foreign_bits.store(if adapters.iter().all(Adapter::is_native) { 0 } else { !own_bits }, Relaxed);
        *self.lock() = Some(adapters.into());
    }

    /// Opens the direct path.
    pub fn bypass_layers(&self) {
        self.gate.store(OPEN, Release);
    }

    /// Refuses all further calls, and closes the adapters' libraries.
    ///
    /// # Safety
    /// No call may be in progress.
    pub unsafe fn stop(&self) {
        self.gate.store(CLOSED, Release);
        let mut adapters = self.lock();
        self.routes.iter().for_each(|route| route.table.store(ptr::null_mut(), Release));
        let closing = adapters.take();
        // A library's destructors may call back in.
        drop(adapters);
        drop(closing);
    }

    /// The adapters in load order, or `None` before a start.
    pub fn adapters(&self) -> Option<Arc<[Adapter]>> {
        self.lock().clone()
    }

    /// Asks each adapter for its first handles, and gives the total. `list` takes the room in an array and
    /// the array or null, and gives the adapter's count. An adapter for which it fails is passed over.
    ///
    /// # Safety
    /// `handles` must be null or have room for `capacity`; `list` must give live handles of that adapter.
    pub unsafe fn gather<H>(
        &self,
        capacity: usize,
        handles: *mut *mut H,
        mut list: impl FnMut(&Adapter, usize, *mut *mut H) -> Option<usize>,
    ) -> Result<usize, Refusal> {
        let capacity = if handles.is_null() { 0 } else { capacity };
        let mut total = 0;
        for adapter in self.adapters().ok_or(Refusal::Uninitialized)?.iter() {
            let Some(count) = list(adapter, 0, ptr::null_mut()) else { continue };
            // Not the caller's array, which an adapter that fails must leave as it was.
            let mut found = vec![ptr::null_mut(); capacity.saturating_sub(total).min(count)];
            if !found.is_empty() && list(adapter, found.len(), found.as_mut_ptr()).is_none() {
                continue;
            }
            let missing = found.extract_if(.., |handle| handle.is_null()).count();
            let _lock = self.lock();
            for (&handle, place) in found.iter().zip(total..) {
                // SAFETY: a handle starts with its table, and `found` is no longer than the room that is left.
                unsafe {
                    self.remember(handle.cast::<Table>().read(), adapter);
                    handles.add(place).write(handle);
                }
            }
            total += count - missing;
        }
        Ok(total)
    }

    /// Where an entry point jumps to.
    ///
    /// # Safety
    /// `index` must be of a function of the frozen tables; `handle` must be null or live, unless a layer is on.
    #[inline(always)]
    pub unsafe fn enter<H, P: Nullable>(
        &self,
        handle: *mut H,
        index: Index<P>,
        top: &Slot<P>,
    ) -> P::Function {
        if handle.addr() > self.gate.load(Acquire) {
            // SAFETY: a handle starts with its table, and without a foreign bit that has our layout.
            unsafe {
                let table = handle.cast::<Table>().read();
                if table.addr() & self.foreign_bits.load(Relaxed) == 0 {
                    let function = table.add(index.0).read();
                    if !function.is_null() {
                        return slot::restore(function);
                    }
                }
            }
        }
        std::hint::cold_path();
        top.get()
    }

    /// The function of the adapter that `handle` belongs to.
    ///
    /// # Safety
    /// While the router is started, `handle` must be null or live.
    #[inline(always)]
    pub unsafe fn route<H, P: Nullable>(
        &self,
        handle: *mut H,
        index: Index<P>,
    ) -> Result<P::Function, Refusal> {
        // SAFETY: the caller's promise.
        unsafe { self.adapter_of(handle) }?.get(index).ok_or(Refusal::Unsupported)
    }

    /// As [`Self::route`] for the first adapter's handles, and otherwise `routed`. It calls nothing, so a layer
    /// that uses it needs no frame of its own.
    ///
    /// # Safety
    /// As for [`Self::route`].
    #[inline(always)]
    pub unsafe fn shortcut<H, P: Nullable>(
        &self,
        handle: *mut H,
        index: Index<P>,
        routed: P::Function,
    ) -> P::Function {
        // SAFETY: the caller's promise.
        unsafe { self.first_adapter_of(handle) }.and_then(|adapter| adapter.get(index)).unwrap_or(routed)
    }

    /// For a function that takes no handle: that of the first adapter that has it.
    pub fn route_to_first<P: Nullable>(&self, index: Index<P>) -> Result<P::Function, Refusal> {
        let adapters = self.adapters().ok_or(Refusal::Uninitialized)?;
        let adapter = adapters.iter().find(|adapter| !adapter.address(index.0).is_null());
        adapter.and_then(|adapter| adapter.get(index)).ok_or(Refusal::Unsupported)
    }

    /// # Safety
    /// As for [`Self::route`], and the adapter must not be used after a stop.
    #[inline(always)]
    pub unsafe fn adapter_of<H>(&self, handle: *mut H) -> Result<&Adapter, Refusal> {
        // SAFETY: the caller's promise.
        unsafe { self.first_adapter_of(handle).map_or_else(|| self.search(handle.cast()), Ok) }
    }

    #[inline(always)]
    unsafe fn first_adapter_of<H>(&self, handle: *mut H) -> Option<&Adapter> {
        let first = self.routes[0].table.load(Acquire);
        // SAFETY: a route exists only while the router is started, so the handle is live, and a route's
        // adapter is stored before its table.
        unsafe {
            (!first.is_null() && !handle.is_null() && handle.cast::<Table>().read() == first)
                .then(|| &*self.routes[0].adapter.load(Relaxed))
        }
    }

    #[inline(never)]
    unsafe fn search(&self, handle: *mut Table) -> Result<&Adapter, Refusal> {
        let known = self.routes.iter().map(|route| (route.table.load(Acquire).cast_const(), &route.adapter));
        for (table, adapter) in known.take_while(|(table, _)| !table.is_null() && !handle.is_null()) {
            // SAFETY: as in `first_adapter_of`.
            unsafe {
                if handle.read() == table {
                    return Ok(&*adapter.load(Relaxed));
                }
            }
        }
        // SAFETY: the caller's promise.
        unsafe { self.learn(handle) }
    }

    #[cold]
    unsafe fn learn(&self, handle: *mut Table) -> Result<&Adapter, Refusal> {
        let adapters = self.lock();
        let adapters = adapters.as_ref().ok_or(Refusal::Uninitialized)?;
        // SAFETY: the router is started, so the handle is null or live. The adapters stay until it stops.
        unsafe {
            let table = *handle.as_ref().ok_or(Refusal::NullHandle)?;
            let owner = adapters.iter().find(|adapter| !table.is_null() && adapter.owns(table));
            let owner = owner.ok_or(Refusal::UnknownHandle)?;
            self.remember(table, owner);
            Ok(&*ptr::from_ref(owner))
        }
    }

    /// The caller holds the lock.
    fn remember(&self, table: Table, adapter: &Adapter) {
        if !adapter.is_native() && table.addr() & self.foreign_bits.load(Relaxed) == 0 {
            self.gate.store(CLOSED, Release);
        }
        let is_free = |route: &&Route| [ptr::null(), table].contains(&route.table.load(Relaxed).cast_const());
        if let Some(route) = self.routes.iter().find(is_free) {
            route.adapter.store(ptr::from_ref(adapter).cast_mut(), Relaxed);
            route.table.store(table.cast_mut(), Release);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Arc<[Adapter]>>> {
        self.adapters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
