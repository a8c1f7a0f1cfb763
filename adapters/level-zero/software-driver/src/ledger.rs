//! Which objects exist, which were made from which, and which the device is using.

use crate::Result;
use crate::report::{code, complain, require};
use std::collections::{BTreeMap, HashMap};

/// A handle's value, or an allocation's address. Handles are small, and never used twice.
pub type Id = usize;

struct Record {
    kind: &'static str,
    parent: Option<Id>,
    children: u32,
    /// The submitted commands that refer to it and have not finished.
    uses: u32,
}

#[derive(Default)]
pub struct Ledger(HashMap<Id, Record>);

impl Ledger {
    pub fn enter(&mut self, id: Id, kind: &'static str, parent: Option<Id>) {
        if let Some(parent) = parent.and_then(|parent| self.0.get_mut(&parent)) {
            parent.children += 1;
        }
        self.0.insert(id, Record { kind, parent, children: 0, uses: 0 });
    }

    /// Whether the host has memory for one more record, and for the small ones that go with it. Rust aborts without.
    pub fn has_room(&mut self) -> bool {
        let mut probe = Vec::<u8>::new();
        let has_room = self.0.try_reserve(1).is_ok() && probe.try_reserve_exact(64 << 10).is_ok();
        std::hint::black_box(probe);
        has_room
    }

    /// Strikes an object out, unless something still depends on it.
    pub fn strike(&mut self, id: Id) -> Result {
        self.require_idle(id)?;
        let &Record { kind, parent, children, .. } = self.record(id)?;
        require!(children == 0, IN_USE, "the {kind} still has {children} objects that were made from it");
        self.0.remove(&id);
        if let Some(parent) = parent.and_then(|parent| self.0.get_mut(&parent)) {
            parent.children -= 1;
        }
        Ok(())
    }

    pub fn require_live(&self, id: Id) -> Result {
        self.record(id).map(drop)
    }

    pub fn is_in_use(&self, id: Id) -> bool {
        self.0.get(&id).is_some_and(|record| record.uses > 0)
    }

    pub fn require_idle(&self, id: Id) -> Result {
        let &Record { kind, uses, .. } = self.record(id)?;
        require!(uses == 0, IN_USE, "the {kind} is in use by {uses} unfinished commands");
        Ok(())
    }

    pub fn require_same_context(&self, id: Id, other: Id) -> Result {
        let (kind, other_kind) = (self.record(id)?.kind, self.record(other)?.kind);
        let same = self.context_of(id) == self.context_of(other);
        require!(same, INVALID_ARGUMENT, "the {kind} and the {other_kind} are of different contexts");
        Ok(())
    }

    pub fn context_of(&self, id: Id) -> Id {
        self.0.get(&id).and_then(|record| record.parent).map_or(id, |parent| self.context_of(parent))
    }

    pub fn count_uses(&mut self, ids: &[Id], change: i32) {
        for id in ids {
            self.0.entry(*id).and_modify(|record| record.uses = record.uses.saturating_add_signed(change));
        }
    }

    /// How many objects there are of each kind.
    pub fn live(&self) -> BTreeMap<&'static str, u64> {
        let mut counts = BTreeMap::new();
        self.0.values().for_each(|record| *counts.entry(record.kind).or_default() += 1);
        counts
    }

    fn record(&self, id: Id) -> Result<&Record> {
        self.0.get(&id).ok_or_else(|| unknown("object", id))
    }
}

fn unknown(kind: &str, id: Id) -> u32 {
    complain(code::INVALID_ARGUMENT, format_args!("{id:#x} is no {kind}, or was destroyed"))
}

/// The objects of one kind, by their handles, which are `*mut H`.
pub struct Objects<H, T> {
    pub kind: &'static str,
    pub items: HashMap<*mut H, T>,
}

impl<H, T> Objects<H, T> {
    pub fn new(kind: &'static str) -> Self {
        Self { kind, items: HashMap::new() }
    }

    pub fn get(&self, handle: *mut H) -> Result<&T> {
        self.items.get(&handle).ok_or_else(|| unknown(self.kind, handle.addr()))
    }

    pub fn get_mut(&mut self, handle: *mut H) -> Result<&mut T> {
        self.items.get_mut(&handle).ok_or_else(|| unknown(self.kind, handle.addr()))
    }
}
