//! From a handle to its adapter's function.
//!
//! An entry point takes the direct path if it can: through the table that the handle points to. All else
//! (no init yet, a layer, a null handle, another layout, an empty slot) goes to the top of the layer chain,
//! at the bottom of which [`Router::route`] looks the adapter up.

use super::routes::{Routes, Table};
use super::{Adapter, Index, Nullable, Slot, slot};
use std::cell::Cell;
use std::ptr;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const OPEN: usize = 0;
const CLOSED: usize = usize::MAX;

thread_local! {
    /// The adapter that this thread is asking for its first handles, or null.
    static ASKED: Cell<*const Adapter> = const { Cell::new(ptr::null()) };
}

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
    routes: Routes,
    adapters: Mutex<Option<Arc<[Adapter]>>>,
}

impl Router {
    #[expect(clippy::new_without_default, reason = "it is only ever a static")]
    pub const fn new() -> Self {
        Self {
            gate: AtomicUsize::new(CLOSED),
            foreign_bits: AtomicUsize::new(0),
            routes: Routes::new(),
            adapters: Mutex::new(None),
        }
    }

    /// Begins to route calls to `adapters`. None takes the direct path until [`Self::bypass_layers`].
    pub fn start(&self, adapters: Vec<Adapter>) {
        let mut own_bits = 0;
        for handshake in adapters.iter().filter_map(Adapter::handshake) {
            own_bits |= handshake.table.addr();
        }
        let foreign_bits = if adapters.iter().all(Adapter::is_native) { 0 } else { !own_bits };
        self.foreign_bits.store(foreign_bits, Relaxed);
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
        self.routes.clear();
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
        // SAFETY: it is null, or an adapter that a call further up this stack holds.
        if let Some(adapter) = unsafe { ASKED.get().as_ref() } {
            adapter.note_trouble(
                "it answers by asking the loader, which would ask it again; link it with -Bsymbolic",
            );
            return Err(Refusal::Uninitialized);
        }
        let capacity = if handles.is_null() { 0 } else { capacity };
        let mut total = 0;
        for adapter in self.adapters().ok_or(Refusal::Uninitialized)?.iter() {
            let Some((found, count)) = first_handles(adapter, capacity.saturating_sub(total), &mut list)
            else {
                continue;
            };
            let _lock = self.lock();
            for (index, &handle) in found.iter().enumerate() {
                // SAFETY: a handle starts with its table, the lock is held, and `found` fits the room that is left.
                unsafe {
                    self.remember(handle.cast::<Table>().read(), adapter);
                    handles.add(total + index).write(handle);
                }
            }
            total += count;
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
        unsafe { self.routes.first(handle.cast()) }.and_then(|adapter| adapter.get(index)).unwrap_or(routed)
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
        unsafe {
            match self.routes.first(handle.cast()) {
                Some(adapter) => Ok(adapter),
                None => self.search(handle.cast()),
            }
        }
    }

    #[inline(never)]
    unsafe fn search(&self, handle: *const Table) -> Result<&Adapter, Refusal> {
        // SAFETY: the caller's promise.
        unsafe {
            match self.routes.find(handle) {
                Some(adapter) => Ok(adapter),
                None => self.learn(handle),
            }
        }
    }

    #[cold]
    unsafe fn learn(&self, handle: *const Table) -> Result<&Adapter, Refusal> {
        let adapters = self.lock();
        let adapters = adapters.as_ref().ok_or(Refusal::Uninitialized)?;
        // SAFETY: the router is started, so the handle is null or live. The adapters stay until it stops.
        unsafe {
            let table = *handle.as_ref().ok_or(Refusal::NullHandle)?;
            if table.is_null() {
                return Err(Refusal::UnknownHandle);
            }
            let owner = adapters.iter().find(|adapter| adapter.owns(table)).ok_or(Refusal::UnknownHandle)?;
            self.remember(table, owner);
            Ok(&*ptr::from_ref(owner))
        }
    }

    /// # Safety
    /// The caller must hold the lock, and `table` be null or that of `adapter`, which is one of the router's.
    unsafe fn remember(&self, table: Table, adapter: &Adapter) {
        if table.is_null() {
            return;
        }
        let would_go_direct = table.addr() & self.foreign_bits.load(Relaxed) == 0;
        // SAFETY: the caller's promise.
        unsafe {
            if would_go_direct && !adapter.can_be_called_through(table) {
                self.gate.store(CLOSED, Release);
            }
            self.routes.add(table, adapter);
        }
    }

    fn lock(&self) -> MutexGuard<'_, Option<Arc<[Adapter]>>> {
        self.adapters.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// As many of an adapter's first handles as there is `room` for, and how many it has. `None` if `list` fails.
fn first_handles<H>(
    adapter: &Adapter,
    room: usize,
    list: &mut impl FnMut(&Adapter, usize, *mut *mut H) -> Option<usize>,
) -> Option<(Vec<*mut H>, usize)> {
    let mut ask = |room, handles| {
        ASKED.set(adapter);
        let count = list(adapter, room, handles);
        ASKED.set(ptr::null());
        count
    };
    let count = ask(0, ptr::null_mut())?;
    // Not the caller's array, which an adapter that fails must leave as it was.
    let wanted = room.min(count);
    let mut found = vec![ptr::null_mut(); wanted];
    if wanted > 0 {
        ask(wanted, found.as_mut_ptr())?;
    }
    found.retain(|handle| !handle.is_null());
    let missing = wanted - found.len();
    Some((found, count - missing))
}
