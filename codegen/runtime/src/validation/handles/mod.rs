//! Which handles are valid.
//!
//! A handle is *held* while the program has a reference to it. It stays valid beyond that while a held one
//! keeps it alive. Only the child records that, so making one writes nothing that other threads read, and
//! the search for such a child is left to the rare call that needs it.

mod table;

use super::origin::Origin;
use crate::fork;
use std::collections::HashSet;
use std::ptr;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use table::{Details, Entry};

/// One of the API's types of handle.
pub struct Kind {
    pub name: &'static str,
    /// Its own among the API's kinds, from 1. Zero for a kind whose handles can reach the program unseen,
    /// so that none can be refused.
    pub number: u32,
    /// The result for one that is not valid.
    pub invalid: u32,
}

// An entry's state has the kind's number above these.
const REFERENCES: u64 = u32::MAX as u64;
const PERMANENT: u64 = 1 << 32;
/// A callback may be given it at any time.
const PINNED: u64 = 1 << 33;
/// Some handle has kept it alive.
const KEPT: u64 = 1 << 34;
const HELD: u64 = REFERENCES | PERMANENT | PINNED;
const KIND_SHIFT: u32 = 40;

impl Kind {
    #[inline]
    fn matches(&self, state: u64) -> bool {
        state >> KIND_SHIFT == u64::from(self.number)
    }
}

#[inline]
pub fn is_held(handle: usize, kind: &Kind) -> bool {
    let state = table::find(handle).map_or(0, |entry| entry.state.load(Acquire));
    kind.matches(state) && state & HELD != 0
}

/// Why `handle` is not valid, as the end of a sentence, if it is not.
pub fn fault(handle: usize, kind: &Kind) -> Option<String> {
    if kind.number == 0 {
        return None;
    }
    let Some(entry) = table::find(handle).filter(|entry| entry.state.load(Acquire) != 0) else {
        return Some(format!("which is no live {}", kind.name));
    };
    let state = entry.state.load(Acquire);
    if kind.matches(state) && (state & HELD != 0 || (state & KEPT != 0 && is_kept_alive(entry))) {
        return None;
    }
    let Details { kind_name, origin, .. } = &*entry.details.read();
    Some(match kind.matches(state) {
        true => format!("which is no longer alive; it was {origin}"),
        false => format!("which is no {} but a {kind_name} {origin}", kind.name),
    })
}

fn is_kept_alive(target: &'static Entry) -> bool {
    let is_held = |entry: &Entry| entry.state.load(Acquire) & HELD != 0;
    let Details { witness, witness_births, .. } = *target.details.read();
    if witness.is_some_and(|root| is_held(root) && root.births.load(Relaxed) == witness_births) {
        return true;
    }
    let mut seen = HashSet::new();
    let mut pending = Vec::new();
    for root in table::entries().into_iter().filter(|entry| is_held(entry)) {
        let births = root.births.load(Relaxed);
        pending.push(root);
        while let Some(entry) = pending.pop() {
            if ptr::eq(entry, target) {
                let mut details = target.details.write();
                (details.witness, details.witness_births) = (Some(root), births);
                return true;
            }
            for &kept in &entry.details.read().keeps {
                if seen.insert(ptr::from_ref(kept)) {
                    pending.push(kept);
                }
            }
        }
    }
    false
}

/// Changes the state of `handle` to what `change` makes of it. Where that is `None`, or the entry is of
/// another kind, the address stands for a new object, whose state is `fresh`.
#[inline]
fn arrive(
    handle: usize,
    kind: &Kind,
    origin: Origin,
    fresh: u64,
    change: impl Fn(u64) -> Option<u64>,
) -> &'static Entry {
    let (entry, mut details) = table::claim(handle, |state| state & (HELD | KEPT) == 0);
    let change = |state| if kind.matches(state) { change(state) } else { None };
    if let Err(earlier) = entry.state.fetch_update(AcqRel, Acquire, change) {
        // An adapter may hand out again an object that its children have kept alive.
        let kept = if kind.matches(earlier) { earlier & KEPT } else { 0 };
        (details.kind_name, details.origin, details.witness) = (kind.name, origin, None);
        details.keeps.clear();
        entry.births.store(entry.births.load(Relaxed).wrapping_add(1), Relaxed);
        entry.generation.store(fork::generation(), Relaxed);
        entry.state.store(u64::from(kind.number) << KIND_SHIFT | kept | fresh, Release);
    }
    entry
}

/// The program has received a reference.
pub fn create(handle: usize, kind: &Kind, origin: Origin) {
    if kind.number != 0 {
        arrive(handle, kind, origin, 1, |state| (state & REFERENCES != 0).then(|| one_more(state)));
    }
}

pub fn make_permanent(handle: usize, kind: &Kind, function: &'static str) {
    if kind.number != 0 {
        let origin = Origin { function, backtrace: None };
        arrive(handle, kind, origin, PERMANENT, |state| Some(state & !REFERENCES | PERMANENT));
    }
}

/// The program has received a handle with no reference, from `owner`. One that is first met as part of a
/// permanent object is permanent too.
pub fn lend(handle: usize, kind: &Kind, owner: usize, function: &'static str) {
    if kind.number == 0 {
        return;
    }
    let owner = table::find(owner);
    let is_permanent = owner.is_none_or(|owner| owner.state.load(Acquire) & PERMANENT != 0);
    let fresh = if is_permanent { PERMANENT } else { KEPT };
    let known = table::find(handle).filter(|entry| kind.matches(entry.state.load(Acquire)));
    let lent =
        known.unwrap_or_else(|| arrive(handle, kind, Origin { function, backtrace: None }, fresh, Some));
    if let Some(owner) = owner {
        link(owner, lent);
    }
}

/// `child` keeps `parent` alive.
pub fn keep(child: usize, parent: usize) {
    if let (Some(child), Some(parent)) = (table::find(child), table::find(parent)) {
        link(child, parent);
    }
}

#[inline]
fn link(keeper: &'static Entry, kept: &'static Entry) {
    if kept.state.load(Acquire) & (KEPT | PERMANENT) == 0 {
        kept.state.fetch_or(KEPT, AcqRel);
    }
    let keeps = &mut keeper.details.write().keeps;
    if let Err(place) = keeps.binary_search_by_key(&ptr::from_ref(kept), |entry| ptr::from_ref(*entry)) {
        keeps.insert(place, kept);
    }
}

pub fn pin(handle: usize, kind: &Kind) {
    update(handle, kind, |state| Some(state | PINNED));
}

/// One of its references is never given back, and is left out of the report.
pub fn excuse(handle: usize) {
    if let Some(entry) = table::find(handle) {
        entry.details.write().excused += 1;
    }
}

/// False if there is no such handle.
#[inline]
pub fn retain(handle: usize, kind: &Kind) -> bool {
    update(handle, kind, |state| Some(one_more(state)))
}

/// False if the program has no reference to give back.
#[inline]
pub fn release(handle: usize, kind: &Kind) -> bool {
    update(handle, kind, |state| (state & REFERENCES != 0).then(|| state - 1))
}

#[inline]
fn one_more(state: u64) -> u64 {
    state + u64::from(state & REFERENCES != REFERENCES)
}

/// A permanent handle is left as it is.
#[inline]
fn update(handle: usize, kind: &Kind, change: impl Fn(u64) -> Option<u64>) -> bool {
    if kind.number == 0 {
        return true;
    }
    let Some(entry) = table::find(handle) else { return false };
    let change = |state| if kind.matches(state) && state & PERMANENT == 0 { change(state) } else { None };
    match entry.state.fetch_update(AcqRel, Acquire, change) {
        Ok(_) => true,
        Err(state) => kind.matches(state) && state & PERMANENT != 0,
    }
}

/// Forgets every handle, and describes each that this process has made and still has references to.
pub fn drain() -> Vec<String> {
    let mut leaks = Vec::new();
    for entry in table::entries() {
        let Details { kind_name, origin, excused, .. } = std::mem::take(&mut *entry.details.write());
        let (references, handle) = (entry.state.swap(0, AcqRel) & REFERENCES, entry.address());
        let references = references.saturating_sub(excused.into());
        if references != 0 && entry.generation.load(Relaxed) == fork::generation() {
            leaks.push(format!(
                "Retained {references} reference(s) to handle {handle:#x}, a {kind_name} {origin}"
            ));
        }
    }
    leaks
}

#[cfg(test)]
mod tests {
    use super::*;

    static PARENT: Kind = Kind { name: "parent", number: 1, invalid: 0 };
    static CHILD: Kind = Kind { name: "child", number: 2, invalid: 0 };

    fn make(handle: usize, kind: &Kind) {
        create(handle, kind, Origin { function: "make", backtrace: None });
    }

    #[test]
    fn an_address_that_is_used_again_keeps_nothing_of_the_old_object_alive() {
        let (parent, child) = (0x1000, 0x1010);
        make(parent, &PARENT);
        make(child, &CHILD);
        keep(child, parent);
        assert!(release(parent, &PARENT));
        assert_eq!(fault(parent, &PARENT), None);
        assert!(release(child, &CHILD));
        make(child, &CHILD);
        assert_eq!(fault(parent, &PARENT).unwrap(), "which is no longer alive; it was made by make");
    }

    #[test]
    fn handles_that_only_keep_each_other_are_dead() {
        let (first, second) = (0x2000, 0x2010);
        make(first, &PARENT);
        lend(second, &CHILD, first, "query");
        lend(first, &PARENT, second, "query");
        assert_eq!(fault(second, &CHILD), None);
        assert!(release(first, &PARENT));
        assert!(fault(first, &PARENT).is_some() && fault(second, &CHILD).is_some());
    }

    #[test]
    fn threads_that_never_use_an_address_twice_neither_disturb_each_other_nor_fill_memory() {
        const EACH: usize = 100_000;
        std::thread::scope(|scope| {
            for thread in 1..=3 {
                scope.spawn(move || {
                    let lasting = thread << 32;
                    make(lasting, &PARENT);
                    for handle in (1..=EACH).map(|index| lasting + 16 * index) {
                        make(handle, &CHILD);
                        assert!(is_held(lasting, &PARENT) && release(handle, &CHILD));
                        assert!(!is_held(handle, &CHILD));
                    }
                });
            }
        });
        assert!(table::entries().len() < 140_000);
    }
}
