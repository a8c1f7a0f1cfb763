//! The facts that a lock of format 1 lacks, from the spec that was committed with it.

use super::history::Snapshot;
use crate::abi::lock::Lock;
use crate::abi::{Impact, compare};
use crate::diagnostic::Diagnostics;
use crate::source::Sources;
use crate::{check, read, resolve};
use std::path::Path;

pub struct Upgraded {
    pub lock: Lock,
    /// The facts are of the spec that the lock was written for. A later spec may have been edited since.
    pub is_exact: bool,
}

/// `committed` with the facts of the spec in `folder`, as the last commit that changed the lock has it, or else
/// as the latest has.
pub fn with_facts(committed: &Lock, folder: &Path) -> Option<Upgraded> {
    if let Some(then) = Snapshot::latest(folder)?.at_last_change_of_lock()
        && let Some(lock) = with_facts_of(committed, &then)
    {
        return Some(Upgraded { lock, is_exact: then.has_its_past() });
    }
    let lock = with_facts_of(committed, &Snapshot::latest(folder)?)?;
    Some(Upgraded { lock, is_exact: false })
}

/// `None` if the spec in `snapshot` does not go with `committed`.
fn with_facts_of(committed: &Lock, snapshot: &Snapshot) -> Option<Lock> {
    let copy = tempfile::tempdir().ok()?;
    snapshot.copy_spec(copy.path()).ok()?;

    let mut diagnostics = Diagnostics::default();
    let mut spec = read::spec(copy.path(), &mut Sources::default(), &mut diagnostics)?;
    spec.assigned = committed.assigned();
    let mut api = resolve::resolve(&spec, &mut diagnostics)?;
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
