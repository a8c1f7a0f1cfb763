//! Asking one adapter for its first handles: those that a program gets without having any.

use super::adapter::Adapter;
use std::cell::Cell;
use std::ptr;

thread_local! {
    /// The adapter that this thread is asking, or null.
    static ASKED: Cell<*const Adapter> = const { Cell::new(ptr::null()) };
}

pub struct Listing<H> {
    /// As many as there was room for.
    pub handles: Vec<*mut H>,
    /// How many the adapter has.
    pub total: usize,
}

/// Whether this thread is inside an adapter that it is asking. If so, the adapter is noted as at fault.
pub fn is_asked_back() -> bool {
    // SAFETY: it is null, or an adapter that a call further up this stack holds.
    let Some(adapter) = (unsafe { ASKED.get().as_ref() }) else { return false };
    adapter
        .note_trouble("it answers by asking the loader, which would ask it again; link it with -Bsymbolic");
    true
}

/// `list` takes the room in an array and the array or null, and gives the adapter's count. `None` if it fails.
pub fn ask<H>(
    adapter: &Adapter,
    room: usize,
    list: &mut impl FnMut(&Adapter, usize, *mut *mut H) -> Option<usize>,
) -> Option<Listing<H>> {
    let mut list = |room, handles| {
        ASKED.set(adapter);
        let count = list(adapter, room, handles);
        ASKED.set(ptr::null());
        count
    };
    let count = list(0, ptr::null_mut())?;
    // Not the caller's array, which an adapter that fails must leave as it was.
    let wanted = room.min(count);
    let mut handles = vec![ptr::null_mut(); wanted];
    if wanted > 0 {
        list(wanted, handles.as_mut_ptr())?;
    }
    handles.retain(|handle| !handle.is_null());
    let missing = wanted - handles.len();
    Some(Listing { handles, total: count - missing })
}
