//! From a handle's address to its entry, with no lock and no write.
//!
//! Entries are never freed, so a reader needs no protection. That of a dead handle is used again instead.

use crate::fork::{Lock, WriteGuard};
use crate::validation::origin::Origin;
use std::ptr;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicPtr, AtomicU32, AtomicU64, AtomicUsize};

const BUCKET_BITS: u32 = 16;

/// A bucket of this many entries gives a dead one to a new address before it grows.
const KEPT_IN_A_BUCKET: usize = 2;

static BUCKETS: [AtomicPtr<Entry>; 1 << BUCKET_BITS] = [const { AtomicPtr::new(ptr::null_mut()) }; _];

/// Every entry. Its lock is held to give an address its entry.
static ENTRIES: Lock<Entries> = Lock::new(Entries(Vec::new()));

struct Entries(Vec<&'static Entry>);

/// A child of `fork` that has lost the list finds the entries in their buckets.
impl Default for Entries {
    fn default() -> Self {
        Self(BUCKETS.iter().flat_map(entries_in).collect())
    }
}

/// Aligned so that threads which count different handles share no cache line.
#[repr(C, align(128))]
#[derive(Default)]
pub struct Entry {
    address: AtomicUsize,
    next: Option<&'static Entry>,
    pub state: AtomicU64,
    /// How many objects it has stood for.
    pub births: AtomicU32,
    /// The [`generation`](crate::fork::generation) of the process that made its object.
    pub generation: AtomicU32,
    pub details: Lock<Details>,
}

const _: () = assert!(size_of::<Entry>() == align_of::<Entry>(), "an entry has outgrown its cache lines");

#[derive(Default)]
pub struct Details {
    pub kind_name: &'static str,
    pub origin: Origin,
    /// How many of its references are kept on purpose.
    pub excused: u32,
    /// What it keeps alive, by the entries' own addresses.
    pub keeps: Vec<&'static Entry>,
    /// The held handle that last proved to keep it alive.
    pub witness: Option<&'static Entry>,
    /// The witness's `births` at that time.
    pub witness_births: u32,
}

impl Entry {
    pub fn address(&self) -> usize {
        self.address.load(Relaxed)
    }
}

#[inline]
fn bucket(address: usize) -> &'static AtomicPtr<Entry> {
    &BUCKETS[((address as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - BUCKET_BITS)) as usize]
}

#[inline]
fn first_in(bucket: &AtomicPtr<Entry>) -> Option<&'static Entry> {
    // SAFETY: a bucket is null, or holds an entry that was leaked before it was stored.
    unsafe { bucket.load(Acquire).as_ref() }
}

fn entries_in(bucket: &AtomicPtr<Entry>) -> impl Iterator<Item = &'static Entry> {
    std::iter::successors(first_in(bucket), |entry| entry.next)
}

#[inline]
pub fn find(address: usize) -> Option<&'static Entry> {
    let mut entry = first_in(bucket(address))?;
    while entry.address.load(Acquire) != address {
        entry = entry.next?;
    }
    Some(entry)
}

/// The entry of `address`, locked. One that is new to it has the state 0.
/// `is_spare` says whether an entry of this state may be given to another address.
#[inline(always)]
pub fn claim(address: usize, is_spare: fn(u64) -> bool) -> (&'static Entry, WriteGuard<'static, Details>) {
    loop {
        if let Some(entry) = find(address) {
            let details = entry.details.write();
            if entry.address() == address {
                return (entry, details);
            }
        } else if let Some(claimed) = insert(address, is_spare) {
            return claimed;
        }
    }
}

/// `None` if another thread has just done it.
#[cold]
fn insert(
    address: usize,
    is_spare: fn(u64) -> bool,
) -> Option<(&'static Entry, WriteGuard<'static, Details>)> {
    let mut entries = ENTRIES.write();
    if find(address).is_some() {
        return None;
    }
    if entries_in(bucket(address)).count() >= KEPT_IN_A_BUCKET {
        for entry in entries_in(bucket(address)).filter(|entry| is_spare(entry.state.load(Acquire))) {
            let details = entry.details.write();
            if entry.state.fetch_update(Release, Acquire, |state| is_spare(state).then_some(0)).is_ok() {
                entry.address.store(address, Release);
                return Some((entry, details));
            }
        }
    }
    let entry: &Entry = Box::leak(Box::new(Entry {
        address: address.into(),
        next: first_in(bucket(address)),
        ..Entry::default()
    }));
    let details = entry.details.write();
    entries.0.push(entry);
    bucket(address).store(ptr::from_ref(entry).cast_mut(), Release);
    Some((entry, details))
}

pub fn entries() -> Vec<&'static Entry> {
    ENTRIES.read().0.clone()
}
