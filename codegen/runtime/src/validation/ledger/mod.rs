//! The handles and the memory that an existing library has given to the program.
//!
//! Unlike a loader, the layer sees only some of what such a library does: the spec may lack functions, and a
//! callback may be given anything. So the ledger knows nothing against an address that it has not seen made, and it
//! forgets a released one as soon as the library may have given the address out again unseen.

mod checks;

use super::origin::Origin;
use crate::fork::{self, Lock};
use std::collections::{BTreeMap, VecDeque};
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// How many releases are remembered.
const REMEMBERED_RELEASES: usize = 1 << 16;

/// Counts the calls whose effects the spec does not tell.
pub static UNSEEN_CALLS: AtomicU64 = AtomicU64::new(0);

static LEDGER: Lock<Ledger> =
    Lock::new(Ledger { objects: BTreeMap::new(), released: VecDeque::new(), births: 0 });

/// A type of handle that some function releases, or all the memory that some function frees.
pub struct Resource {
    /// The handle's type in C. Memory has none.
    pub name: Option<&'static str>,
    /// Its own among the API's resources.
    pub number: u32,
    /// One can reach the program unseen at any time, as in a struct, so a released one is never recognised.
    pub arrives_unseen: bool,
}

/// An address, and the number of its resource.
type Key = (usize, u32);

/// One of the objects that have had this key.
#[derive(Clone, Copy)]
struct Identity {
    key: Key,
    birth: u64,
}

#[derive(Default)]
struct Ledger {
    objects: BTreeMap<Key, Object>,
    /// The oldest first.
    released: VecDeque<Identity>,
    births: u64,
}

struct Object {
    resource: &'static Resource,
    origin: Origin,
    birth: u64,
    /// The [`fork::generation`] of the process that made it.
    generation: u32,
    /// The bytes of memory. Zero if they are not known.
    size: usize,
    references: u64,
    /// How many live objects keep it alive.
    keepers: u64,
    keeps: Vec<Identity>,
    /// A callback may be given it at any time.
    is_promised: bool,
    /// The function that took its latest reference, and the count of unseen calls at that time.
    release: (&'static str, u64),
}

impl Object {
    fn is_alive(&self) -> bool {
        self.references > 0 || self.keepers > 0
    }

    /// Whether the program surely has no reference to whatever lies at its address.
    fn is_surely_released(&self) -> bool {
        self.references == 0 && !self.resource.arrives_unseen && self.release.1 == UNSEEN_CALLS.load(Relaxed)
    }

    /// The end of a sentence.
    fn describe_release(&self) -> String {
        let verb = if self.resource.name.is_some() { "released" } else { "freed" };
        format!("which has been {verb} by {}; it was {}", self.release.0, self.origin)
    }
}

impl Ledger {
    fn find(&mut self, identity: Identity) -> Option<&mut Object> {
        self.objects.get_mut(&identity.key).filter(|object| object.birth == identity.birth)
    }

    /// Lets go of what the object kept alive, if it is no longer alive itself.
    fn bury_if_dead(&mut self, identity: Identity) {
        let mut pending = vec![identity];
        while let Some(identity) = pending.pop() {
            let Some(object) = self.find(identity).filter(|object| !object.is_alive()) else { continue };
            for kept in std::mem::take(&mut object.keeps) {
                if let Some(object) = self.find(kept) {
                    object.keepers -= 1;
                    pending.push(kept);
                }
            }
            self.remember_release(identity);
        }
    }

    fn remember_release(&mut self, identity: Identity) {
        self.released.push_back(identity);
        if self.released.len() > REMEMBERED_RELEASES
            && let Some(oldest) = self.released.pop_front()
            && self.find(oldest).is_some_and(|object| !object.is_alive())
        {
            self.objects.remove(&oldest.key);
        }
    }
}

/// The program has received a reference, or `size` bytes of memory.
fn create(address: usize, resource: &'static Resource, size: usize, origin: Origin) {
    let (mut ledger, key) = (LEDGER.write(), (address, resource.number));
    // Memory has one owner, so any that was known at this address has been freed unseen.
    if let Some(known) =
        ledger.objects.get_mut(&key).filter(|known| known.is_alive() && resource.name.is_some())
    {
        known.references += 1;
        return;
    }
    ledger.births += 1;
    let object = Object {
        resource,
        origin,
        birth: ledger.births,
        generation: fork::generation(),
        size,
        references: 1,
        keepers: 0,
        keeps: Vec::new(),
        is_promised: false,
        release: ("", 0),
    };
    ledger.objects.insert(key, object);
}

fn keep(keeper: Key, kept: Key) {
    let mut ledger = LEDGER.write();
    if keeper == kept || !ledger.objects.contains_key(&keeper) {
        return;
    }
    let Some(object) = ledger.objects.get_mut(&kept).filter(|object| object.is_alive()) else { return };
    object.keepers += 1;
    let kept = Identity { key: kept, birth: object.birth };
    ledger.objects.entry(keeper).and_modify(|keeper| keeper.keeps.push(kept));
}

fn retain(key: Key) {
    if let Some(object) = LEDGER.write().objects.get_mut(&key).filter(|object| object.is_alive()) {
        object.references += 1;
    }
}

fn promise(key: Key) {
    LEDGER.write().objects.entry(key).and_modify(|object| object.is_promised = true);
}

/// Takes one of the program's references. If it surely has none, gives the end of a sentence that says so.
fn release(key: Key, function: &'static str) -> Option<String> {
    let mut ledger = LEDGER.write();
    let object = ledger.objects.get_mut(&key)?;
    if object.references == 0 {
        return object.is_surely_released().then(|| object.describe_release());
    }
    object.references -= 1;
    object.release = (function, UNSEEN_CALLS.load(Relaxed));
    let birth = object.birth;
    ledger.bury_if_dead(Identity { key, birth });
    None
}

/// Why the object cannot be used, as the end of a sentence, if that is sure.
fn fault(key: Key) -> Option<String> {
    let ledger = LEDGER.read();
    let object = ledger.objects.get(&key)?;
    let is_dead = !object.is_alive() && !object.is_promised && object.is_surely_released();
    is_dead.then(|| object.describe_release())
}

/// The address may stand for a new object, of which nothing is known.
fn forget_if_released(key: Key) {
    let is_released = |ledger: &Ledger| ledger.objects.get(&key).is_some_and(|object| !object.is_alive());
    if !is_released(&LEDGER.read()) {
        return;
    }
    let mut ledger = LEDGER.write();
    if is_released(&ledger) {
        ledger.objects.remove(&key);
    }
}

fn forget(key: Key) {
    LEDGER.write().objects.remove(&key);
}

/// What is wrong with the `extent` bytes at `address`, if they overrun memory of a known size.
fn overrun(address: usize, extent: usize, memory: &Resource) -> Option<String> {
    let ledger = LEDGER.read();
    let (&(start, number), object) = ledger.objects.range(..=(address, memory.number)).next_back()?;
    let (offset, Object { size, origin, .. }) = (address - start, object);
    let is_overrun = number == memory.number && object.is_alive() && offset < *size && extent > size - offset;
    is_overrun
        .then(|| format!("{extent} bytes from offset {offset} overrun its allocation of {size}, {origin}"))
}

/// Forgets everything, and describes what this process has made and not given back, the oldest first.
pub(super) fn drain() -> Vec<String> {
    let mut left: Vec<_> = std::mem::take(&mut *LEDGER.write()).objects.into_iter().collect();
    left.retain(|(_, object)| object.references > 0 && object.generation == fork::generation());
    left.sort_by_key(|(_, object)| object.birth);
    let describe = |((address, _), Object { resource, origin, size, references, .. }): (Key, Object)| match (
        resource.name,
        size,
    ) {
        (Some(name), _) => {
            format!("Retained {references} reference(s) to handle {address:#x}, a {name} {origin}")
        }
        (None, 0) => format!("Leaked the allocation at {address:#x}, {origin}"),
        (None, _) => format!("Leaked {size} byte(s) at {address:#x}, {origin}"),
    };
    left.into_iter().map(describe).collect()
}
