//! Table layouts, and how to tell which of them an adapter has.

use std::ffi::CStr;

/// What a loader knows of its API.
pub struct Description {
    /// The version that table getters are given.
    pub version: u32,
    /// The result code for success.
    pub success: u32,
    pub handshake: &'static CStr,
    /// The fingerprint of `layout`, as a handshake gives it.
    pub fingerprint: u64,
    /// The name and id of each function that adapters have: first those of `layout`, in its order.
    pub functions: &'static [(&'static str, u32)],
    pub layout: Layout,
    /// The layouts of other releases.
    pub recorded: &'static [Layout],
}

pub struct Layout {
    pub name: &'static str,
    /// In the order of the whole table.
    pub tables: &'static [TableLayout],
}

pub struct TableLayout {
    pub getter: &'static CStr,
    /// Function names. A release whose adapters are only recognised, never called, records none.
    pub slots: &'static [&'static str],
}

/// What one of an adapter's getters wrote, up to its last function.
pub(super) struct Probe {
    pub getter: &'static CStr,
    pub slots: Vec<*mut ()>,
}

impl Description {
    pub fn layouts(&self) -> impl Iterator<Item = &Layout> {
        std::iter::once(&self.layout).chain(self.recorded)
    }

    /// The layouts that an adapter with these tables may have, or why none can be used.
    pub(super) fn place(&self, probes: &[Probe]) -> Result<Vec<&Layout>, String> {
        if probes.is_empty() {
            return Err("it exports no table getter".to_owned());
        }
        let mut candidates = self.layouts_with_getters(probes);
        if let Some(first) = candidates.first()
            && !candidates.iter().any(|layout| layout.is_callable())
        {
            return Err(format!(
                "its tables are those of {} or older, whose adapters cannot be used",
                first.name
            ));
        }
        for probe in probes {
            if !candidates.iter().any(|layout| layout.has_room_for(probe)) {
                return Err(format!(
                    "its table layout is unknown: {} fills {} slots, more than that table has",
                    probe.getter.to_string_lossy(),
                    probe.slots.len()
                ));
            }
        }
        candidates.retain(|layout| layout.is_callable() && probes.iter().all(|it| layout.has_room_for(it)));
        if candidates.is_empty() {
            return Err("its table layout is unknown: it mixes the tables of several releases".to_owned());
        }
        Ok(candidates)
    }

    /// The layouts that explain which getters an adapter has.
    fn layouts_with_getters(&self, probes: &[Probe]) -> Vec<&Layout> {
        let has_getters = |layout: &&Layout| probes.iter().all(|probe| layout.table(probe.getter).is_some());
        let mut candidates: Vec<_> = self.layouts().filter(has_getters).collect();
        // A release's adapters export all of its getters, so the fewest tables that explain them decide.
        // An adapter with only a few was written by hand, against any header.
        let fewest = candidates.iter().map(|layout| layout.tables.len()).min().unwrap_or(0);
        if probes.len() * 2 > fewest {
            candidates.retain(|layout| layout.tables.len() == fewest);
        }
        candidates
    }
}

impl Layout {
    pub fn is_callable(&self) -> bool {
        self.tables.iter().all(|table| !table.slots.is_empty())
    }

    pub(super) fn table(&self, getter: &CStr) -> Option<&TableLayout> {
        self.tables.iter().find(|table| table.getter == getter)
    }

    fn has_room_for(&self, probe: &Probe) -> bool {
        self.table(probe.getter).is_some_and(|table| probe.slots.len() <= table.slots.len())
    }

    pub(super) fn slot_count(&self) -> usize {
        self.tables.iter().map(|table| table.slots.len()).sum()
    }
}

/// The function in a slot, if all of `layouts` put the same one there.
pub(super) fn agreed_function(layouts: &[&Layout], getter: &CStr, slot: usize) -> Option<&'static str> {
    let name_in = |layout: &Layout| layout.table(getter)?.slots.get(slot).copied();
    let name = name_in(layouts.first()?);
    if layouts.iter().all(|layout| name_in(layout) == name) { name } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn table(getter: &'static CStr, slots: &'static [&'static str]) -> TableLayout {
        TableLayout { getter, slots }
    }

    const API: Description = Description {
        version: 1,
        success: 0,
        handshake: c"",
        fingerprint: 0,
        functions: &[],
        layout: Layout {
            name: "own",
            tables: &[
                table(c"A", &["a"]),
                table(c"B", &["b"]),
                table(c"C", &["x", "y", "z"]),
                table(c"D", &["d"]),
            ],
        },
        recorded: &[
            Layout { name: "1", tables: &[table(c"A", &[]), table(c"B", &[])] },
            Layout {
                name: "2",
                tables: &[table(c"A", &["a"]), table(c"B", &["b"]), table(c"C", &["x", "z"])],
            },
            Layout {
                name: "3",
                tables: &[table(c"A", &["a"]), table(c"B", &["b"]), table(c"C", &["x", "y", "z"])],
            },
        ],
    };

    fn place(filled: &[usize]) -> Result<Vec<&'static str>, String> {
        let probe = |(getter, &count)| Probe { getter, slots: vec![std::ptr::dangling_mut(); count] };
        let probes: Vec<_> = [c"A", c"B", c"C", c"D"].into_iter().zip(filled).map(probe).collect();
        Ok(API.place(&probes)?.iter().map(|layout| layout.name).collect())
    }

    #[test]
    fn getters_and_fill_narrow_the_layouts() {
        assert_eq!(place(&[1, 1, 0, 0]).unwrap(), ["own"]);
        assert_eq!(place(&[1, 1, 3]).unwrap(), ["3"]);
        assert_eq!(place(&[1, 1, 2]).unwrap(), ["2", "3"]);
        assert_eq!(place(&[1]).unwrap(), ["own", "2", "3"]);
    }

    #[test]
    fn what_cannot_be_placed_is_refused_with_the_reason() {
        assert_eq!(place(&[]).unwrap_err(), "it exports no table getter");
        assert!(place(&[1, 1]).unwrap_err().contains("those of 1 or older"));
        assert!(place(&[1, 1, 4, 1]).unwrap_err().contains("C fills 4 slots"));
    }

    #[test]
    fn only_slots_on_which_all_layouts_agree_are_named() {
        let both = [&API.recorded[1], &API.recorded[2]];
        assert_eq!([0, 1, 2].map(|slot| agreed_function(&both, c"C", slot)), [Some("x"), None, None]);
    }
}
