//! Which handles keep which others alive. A handle is only its address, so that a slice of them is a C array, and
//! so this is kept beside them.

use crate::Handle;
use std::any::{Any, TypeId};
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ptr::NonNull;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// The live objects of one kind, by their addresses. One that has no entry has one owner and keeps nothing.
pub struct Ledger(Mutex<BTreeMap<usize, Entry>>);

struct Entry {
    /// How many values in Rust stand for the object.
    owners: usize,
    parents: Vec<Held>,
}

#[derive(Clone)]
struct Held {
    key: (TypeId, usize),
    parent: Arc<dyn Any>,
}

// SAFETY: only the owners of its child reach a parent, and a child is `Send` only if its parents are `Sync` too.
unsafe impl Send for Held {}

/// A kind of handle that keeps others alive.
pub trait Child: Handle + 'static {
    fn ledger() -> &'static Ledger;
}

/// A kind of handle that others keep alive.
pub trait Parent: Handle + 'static {
    /// Another owner of the same object.
    fn second_owner(&self) -> Self;
}

/// What a handle that is dropped holds until it has been released.
pub struct Outliving {
    pub was_last: bool,
    parents: Vec<Held>,
}

impl Ledger {
    pub const fn new() -> Self {
        Self(Mutex::new(BTreeMap::new()))
    }

    fn lock(&self) -> MutexGuard<'_, BTreeMap<usize, Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// For a counted handle, each reference of which comes here.
    pub fn add_reference(&self, handle: NonNull<c_void>) {
        self.lock().entry(handle.addr().get()).or_insert(Entry { owners: 0, parents: Vec::new() }).owners += 1;
    }

    /// For a handle that C gives to one owner, who has not come here.
    pub fn add_owner(&self, handle: NonNull<c_void>) {
        self.lock().entry(handle.addr().get()).or_insert(Entry { owners: 1, parents: Vec::new() }).owners += 1;
    }

    pub fn leave(&self, handle: NonNull<c_void>) -> Outliving {
        let (address, mut entries) = (handle.addr().get(), self.lock());
        match entries.get_mut(&address) {
            Some(entry) if entry.owners > 1 => {
                entry.owners -= 1;
                // Another thread may drop the last owner before this one has released its reference.
                Outliving { was_last: false, parents: entry.parents.clone() }
            }
            _ => Outliving { was_last: true, parents: entries.remove(&address).map_or(Vec::new(), |it| it.parents) },
        }
    }
}

/// Keeps each of `parents` alive for as long as `child` is.
pub fn keep<'a, C: Child, P: Parent>(child: &C, parents: impl IntoIterator<Item = &'a P>) {
    for parent in parents {
        let held = Held { key: (TypeId::of::<P>(), parent.address()), parent: Arc::new(parent.second_owner()) };
        let mut entries = C::ledger().lock();
        let entry = entries.entry(child.address()).or_insert(Entry { owners: 1, parents: Vec::new() });
        let is_itself = held.key == (TypeId::of::<C>(), child.address());
        if !is_itself && entry.parents.iter().all(|known| known.key != held.key) {
            entry.parents.push(held.clone());
        }
    }
}

/// What `ask` learns from the first parent of the kind `P` that `child` keeps alive.
pub fn ask_parent<C: Child, P: Parent, T>(child: &C, ask: impl FnOnce(&P) -> Option<T>) -> Option<T> {
    let parents = C::ledger().lock().get(&child.address())?.parents.clone();
    ask(parents.iter().find_map(|held| held.parent.downcast_ref())?)
}
