//! Reading an adapter's functions, from its handshake or through its table getters.

use super::exports::Exports;
use super::layout::{self, Description, Layout, Probe};
use super::slot;
use crate::handshake::{self, Handshake};
use crate::library::{Library, holder};
use std::collections::HashMap;
use std::ptr;

/// The room that a getter is given: far more than any known table takes, so that a newer and longer one
/// is noticed and harms nothing.
const PROBE_SLOTS: usize = 1024;

type Getter = unsafe extern "C" fn(version: u32, table: *mut *mut ()) -> u32;

pub struct Tables {
    /// By [`Index`](super::Index); null for a function that the adapter lacks.
    pub functions: Box<[*mut ()]>,
    /// The layouts that it may have.
    pub layouts: Vec<&'static Layout>,
    pub handshake: Option<&'static Handshake>,
    /// The first word of the table that its handles point to, by which they are recognised.
    pub first_slot: *mut (),
    /// The export that all this was read from, which is the same under any name of the library.
    pub source: *mut (),
    /// The functions for which its own table holds a loader's.
    pub captured: Vec<&'static str>,
}

impl Tables {
    /// # Safety
    /// What `library` exports under the API's names must be the API's functions.
    pub unsafe fn read(
        api: &'static Description,
        library: &Library,
        layout: Option<&'static Layout>,
    ) -> Result<Self, String> {
        let mut exports = Exports::new(api, library);
        let mut tables = api.layouts().flat_map(|layout| layout.tables);
        let getter = tables.find_map(|table| exports.own(table.getter));
        // A handshake that is not beside the getters is that of another adapter, which this one links.
        if let Some(entry) = exports.own(api.handshake)
            && getter.is_none_or(|getter| holder(getter) == holder(entry))
            // SAFETY: the caller's promise. The library is pinned below, so the handshake lives for good.
            && let Some(handshake) = unsafe { Handshake::read(slot::restore::<handshake::Entry>(entry)()) }?
        {
            // Its threads and thread-locals may outlive a teardown.
            library.pin();
            // SAFETY: the caller's promise.
            return unsafe { Self::from_handshake(api, handshake, entry) };
        }
        if getter.is_none() && exports.has_met_loader() {
            return Err("it is a loader, or links one and has no table getter of its own".to_owned());
        }
        // SAFETY: the caller's promise.
        let probes = unsafe { probe(api, &mut exports) }?;
        let layouts = match layout {
            Some(layout) => vec![layout],
            None => api.place(&probes)?,
        };
        Ok(Self::from_probes(api, &probes, layouts, &mut exports, getter.unwrap_or_default()))
    }

    unsafe fn from_handshake(
        api: &'static Description,
        handshake: &'static Handshake,
        source: *mut (),
    ) -> Result<Self, String> {
        if handshake.layout != api.fingerprint {
            return Err("it was built for another table layout".to_owned());
        }
        // SAFETY: the fingerprints are equal, so its table has these slots.
        let frozen =
            unsafe { std::slice::from_raw_parts(handshake.table.cast::<*mut ()>(), api.layout.slot_count()) };
        let later =
            api.functions[frozen.len()..].iter().map(|&(_, id)| (handshake.find)(id).cast_mut().cast());
        Ok(Self {
            functions: frozen.iter().copied().chain(later).collect(),
            layouts: vec![&api.layout],
            handshake: Some(handshake),
            first_slot: frozen.first().copied().unwrap_or_default(),
            source,
            captured: Vec::new(),
        })
    }

    fn from_probes(
        api: &Description,
        probes: &[Probe],
        layouts: Vec<&'static Layout>,
        exports: &mut Exports<'_>,
        source: *mut (),
    ) -> Self {
        let (mut by_name, mut captured) = (HashMap::new(), Vec::new());
        for probe in probes {
            for (slot, &address) in probe.slots.iter().enumerate() {
                if address.is_null() {
                    continue;
                }
                let Some(name) = layout::agreed_function(&layouts, probe.getter, slot) else { continue };
                let meant = exports.meant_by(address, name);
                if meant != address {
                    captured.push(name);
                }
                by_name.insert(name, meant);
            }
        }
        let functions = api.functions.iter().map(|(name, _)| by_name.get(name).copied().unwrap_or_default());
        let first_slot = probes.first().and_then(|probe| probe.slots.first().copied()).unwrap_or_default();
        Self { functions: functions.collect(), layouts, handshake: None, first_slot, source, captured }
    }
}

/// Calls each getter that the library has, of any known layout.
unsafe fn probe(api: &'static Description, exports: &mut Exports<'_>) -> Result<Vec<Probe>, String> {
    let mut probes = Vec::<Probe>::new();
    for table in api.layouts().flat_map(|layout| layout.tables) {
        if probes.iter().any(|probe| probe.getter == table.getter) {
            continue;
        }
        let Some(getter) = exports.own(table.getter) else { continue };
        let mut slots = [ptr::null_mut(); PROBE_SLOTS];
        // SAFETY: this is a getter's type, and there is room for any table.
        let result = unsafe { slot::restore::<Getter>(getter)(api.version, slots.as_mut_ptr()) };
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
