//! The facts that a lock of format 1 lacks, from the spec that was committed with it.

use super::history;
use crate::abi::lock::Lock;
use crate::abi::{Impact, compare};
use crate::diagnostic::Diagnostics;
use crate::source::Sources;
use crate::{check, model, read};
use std::path::Path;

/// `committed` with the facts of the committed spec in `folder`. `None` if that spec does not go with it.
pub fn with_facts(committed: &Lock, folder: &Path) -> Option<Lock> {
    let copy = tempfile::tempdir().ok()?;
    history::copy_committed_spec(folder, copy.path()).ok()?;

    let mut diagnostics = Diagnostics::default();
    let mut spec = read::spec(copy.path(), &mut Sources::default(), &mut diagnostics)?;
    spec.assigned = committed.assigned();
    let mut api = model::resolve(&spec, &mut diagnostics)?;
    api.released = committed.released();
    check::run(&api, &mut diagnostics);
    if diagnostics.has_errors() {
        return None;
    }
    let then = Lock::of(&api);
    if compare(committed, &then).iter().any(|change| change.impact == Impact::Breaking) {
        return None;
    }
    let Lock { api, results, other_ids, macros, presets, formulas, facts, .. } = then;
    Some(Lock { api, results, other_ids, macros, presets, formulas, facts, ..committed.clone() })
}
