//! A loaded adapter, with its functions in the loader's own order.

use super::layout::{self, Probe};
use super::{Description, Index, Layout, Library, Nullable, slot};
use crate::handshake::{self, Handshake};
use std::collections::HashMap;
use std::ffi::CStr;
use std::ptr;

/// The room that a getter is given: far more than any known table takes, so that a newer and longer one
/// is noticed and harms nothing.
const PROBE_SLOTS: usize = 1024;

type Getter = unsafe extern "C" fn(version: u32, table: *mut *mut ()) -> u32;

pub struct Adapter {
    name: String,
    /// By [`Index`]; null for a function that it lacks.
    functions: Box<[*mut ()]>,
    layouts: Vec<&'static Layout>,
    /// Its handles point to a table of the loader's own layout.
    is_native: bool,
    /// The first word of its whole table, by which its handles are recognised.
    first_slot: *mut (),
    handshake: Option<&'static Handshake>,
    library: Library,
}

// SAFETY: the pointers are to functions, which any thread may call.
unsafe impl Send for Adapter {}
// SAFETY: as for `Send`, and nothing changes after it is made.
unsafe impl Sync for Adapter {}

impl Adapter {
    /// Reads the tables of `library`. Unless it has a handshake, they are taken to be in `layout`, or
    /// without one in the layout that its getters suggest.
    ///
    /// # Errors
    /// Why it cannot be used.
    ///
    /// # Safety
    /// What `library` exports under the API's names must be the API's functions.
    pub unsafe fn new(
        api: &'static Description,
        name: &str,
        library: Library,
        layout: Option<&'static Layout>,
    ) -> Result<Self, String> {
        // SAFETY: the caller's promise. The library is pinned below, so the handshake lives for good.
        let handshake =
            unsafe { library.symbol::<handshake::Entry>(api.handshake).and_then(|get| get().as_ref()) };
        let (functions, layouts, first_slot) = if let Some(handshake) = handshake {
            // Its threads and thread-locals may outlive a teardown.
            library.pin();
            // SAFETY: the caller's promise.
            let functions = unsafe { from_handshake(api, handshake) }?;
            let first_slot = functions.first().copied();
            (functions, vec![&api.layout], first_slot)
        } else {
            // SAFETY: the caller's promise.
            let probes = unsafe { probe(api, &library) }?;
            let layouts = layout.map_or_else(|| api.place(&probes), |layout| Ok(vec![layout]))?;
            let first_slot = probes.first().and_then(|probe| probe.slots.first().copied());
            (from_probes(api, &probes, &layouts), layouts, first_slot)
        };
        let is_native = matches!(layouts[..], [only] if ptr::eq(only, &api.layout));
        let first_slot = first_slot.unwrap_or_default();
        Ok(Self { name: name.to_owned(), functions, layouts, is_native, first_slot, handshake, library })
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn library(&self) -> &Library {
        &self.library
    }

    /// The layouts that it may have, in words. Only the functions on which they agree are used.
    pub fn layout_names(&self) -> String {
        self.layouts.iter().map(|layout| layout.name).collect::<Vec<_>>().join(" or ")
    }

    pub fn handshake(&self) -> Option<&'static Handshake> {
        self.handshake
    }

    /// Why it has found no device, if it has said.
    pub fn absence(&self) -> Option<&CStr> {
        let reason = (self.handshake?.absence)();
        // SAFETY: the handshake keeps the text while the library is loaded.
        (!reason.is_null()).then(|| unsafe { CStr::from_ptr(reason) })
    }

    #[inline]
    pub fn get<P: Nullable>(&self, index: Index<P>) -> Option<P::Function> {
        let address = self.address(index.0);
        // SAFETY: an index says the type of its function.
        (!address.is_null()).then(|| unsafe { slot::restore(address) })
    }

    #[inline]
    pub(super) fn address(&self, index: usize) -> *mut () {
        self.functions.get(index).copied().unwrap_or_default()
    }

    pub(super) fn is_native(&self) -> bool {
        self.is_native
    }

    /// Whether `table` is the one that its handles point to.
    ///
    /// # Safety
    /// `table` must be some adapter's.
    pub(super) unsafe fn owns(&self, table: *const *mut ()) -> bool {
        match self.handshake {
            Some(handshake) => ptr::eq(handshake.table.cast(), table),
            // SAFETY: no table is empty.
            None => !self.first_slot.is_null() && unsafe { table.read() } == self.first_slot,
        }
    }
}

unsafe fn from_handshake(api: &Description, handshake: &Handshake) -> Result<Box<[*mut ()]>, String> {
    if handshake.version != handshake::VERSION || (handshake.size as usize) < size_of::<Handshake>() {
        return Err(format!("its handshake has version {}, not {}", handshake.version, handshake::VERSION));
    }
    if handshake.layout != api.fingerprint {
        return Err("it was built for another table layout".to_owned());
    }
    // SAFETY: the fingerprints are equal, so its table has these slots.
    let frozen =
        unsafe { std::slice::from_raw_parts(handshake.table.cast::<*mut ()>(), api.layout.slot_count()) };
    let later = api.functions[frozen.len()..].iter().map(|&(_, id)| (handshake.find)(id).cast_mut().cast());
    Ok(frozen.iter().copied().chain(later).collect())
}

/// Calls each getter that the library has, of any known layout.
unsafe fn probe(api: &'static Description, library: &Library) -> Result<Vec<Probe>, String> {
    let mut probes = Vec::<Probe>::new();
    for table in api.layouts().flat_map(|layout| layout.tables) {
        if probes.iter().any(|probe| probe.getter == table.getter) {
            continue;
        }
        // SAFETY: this is a getter's type.
        let Some(getter) = (unsafe { library.symbol::<Getter>(table.getter) }) else { continue };
        let mut slots = [ptr::null_mut(); PROBE_SLOTS];
        // SAFETY: there is room for any table.
        let result = unsafe { getter(api.version, slots.as_mut_ptr()) };
        if result != api.success {
            let (getter, major, minor) =
                (table.getter.to_string_lossy(), api.version >> 16, api.version & 0xffff);
            return Err(format!("{getter} refuses version {major}.{minor}, with result {result}"));
        }
        let filled = slots.iter().rposition(|slot| !slot.is_null()).map_or(0, |last| last + 1);
        probes.push(Probe { getter: table.getter, slots: slots[..filled].to_vec() });
    }
    Ok(probes)
}

fn from_probes(api: &Description, probes: &[Probe], layouts: &[&Layout]) -> Box<[*mut ()]> {
    let mut by_name = HashMap::new();
    for probe in probes {
        for (slot, &address) in probe.slots.iter().enumerate() {
            by_name.extend(layout::agreed_function(layouts, probe.getter, slot).map(|name| (name, address)));
        }
    }
    api.functions.iter().map(|(name, _)| by_name.get(name).copied().unwrap_or_default()).collect()
}
