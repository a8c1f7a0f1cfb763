//! What a spec is held to. In Git that is its lock as the latest commit has it, so that whatever came after can
//! be corrected freely. Anywhere else it is the lock on disk.

mod draft;
mod git;
mod history;
mod revision;
mod upgrade;

pub use revision::Revision;

use super::compare::and_more;
use super::enforce::report_breaks;
use super::lock::{FILE_NAME, Lock};
use super::{Change, Impact, compare};
use crate::diagnostic::Diagnostics;
use crate::model::{Api, Released};
use crate::read::files;
use crate::read::syntax::{Assigned, Spec};
use crate::source::{FileId, Sources};
use history::History;
use std::collections::HashSet;
use std::path::Path;

#[derive(Default)]
pub struct Baseline {
    on_disk: Option<(Lock, FileId)>,
    frozen: Option<Frozen>,
    /// What the user should know of how far the spec could be checked.
    pub notes: Vec<String>,
}

struct Frozen {
    lock: Lock,
    file: FileId,
    /// It comes from a commit, and stays what it is when the lock on disk is written.
    is_committed: bool,
    /// It lacks facts, or has them from a spec that may have been edited since it was written.
    may_miss_edits: bool,
}

impl Baseline {
    /// For the spec in `folder`. `None` after a fault in its lock has been reported.
    pub fn of_spec(folder: &Path, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Option<Self> {
        let path = folder.join(FILE_NAME);
        let on_disk = match path.symlink_metadata() {
            Ok(_) => Some(Lock::read(&path, sources, diagnostics)?),
            Err(_) => None,
        };
        let written = on_disk.as_ref().map(|(lock, file)| (lock, sources[*file].text.as_str()));
        let history = history::of_lock(folder, written);
        let mut baseline = Self { on_disk, ..Self::default() };
        let path = path.display();
        match history {
            Ok(History::Uncommitted) => {}
            Ok(History::Untold) => baseline.frozen = baseline.as_on_disk(),
            Ok(History::Committed(text)) => {
                baseline.frozen = committed(folder, &text, baseline.on_disk.as_ref(), sources);
                if baseline.frozen.is_none() {
                    baseline.fall_back(format!("the committed `{path}` is no lock"));
                }
            }
            Err(error) => baseline.fall_back(format!("`git` cannot tell if `{path}` is committed ({error})")),
        }
        if baseline.frozen.as_ref().is_some_and(|frozen| frozen.may_miss_edits) {
            baseline.notes.push(format!(
                "`{path}` was frozen with C's declarations only, so an edit to anything else, such as a rule or a \
                 query's type, goes unseen; `tenon diff` with the released spec's folder shows those"
            ));
        }
        Some(baseline)
    }

    fn fall_back(&mut self, cause: String) {
        self.frozen = self.as_on_disk();
        self.notes.push(format!("{cause}, so all that the lock on disk has is frozen"));
    }

    /// The lock on disk, with the facts of the committed spec if it is the committed lock and lacks them.
    pub fn into_lock_on_disk(self) -> Option<Lock> {
        let (on_disk, _) = self.on_disk?;
        match self.frozen {
            Some(frozen) if !on_disk.has_facts() && frozen.lock.without_facts() == on_disk => {
                Some(frozen.lock)
            }
            _ => Some(on_disk),
        }
    }

    /// Holds the spec to its lock even if no commit has that, as a comparison with another ABI must.
    pub fn freeze_draft(&mut self) {
        if self.frozen.is_none() {
            self.frozen = self.as_on_disk();
        }
    }

    fn as_on_disk(&self) -> Option<Frozen> {
        let (lock, file) = self.on_disk.clone()?;
        Some(Frozen { may_miss_edits: !lock.has_facts(), lock, file, is_committed: false })
    }

    /// The numbers, slots and names that `spec` must keep. `None` if it has no lock.
    pub fn given_out(&self, spec: &Spec) -> Option<(Assigned, Released)> {
        let Some(Frozen { lock: frozen, .. }) = &self.frozen else {
            return Some(draft::kept(&self.on_disk.as_ref()?.0, spec));
        };
        let mut assigned = frozen.assigned();
        // `generate` never adds a slot. A lock that has was put here on purpose, as by a new import.
        if let Some((on_disk, _)) = &self.on_disk
            && has_other_slots(on_disk, frozen)
        {
            let newer = on_disk.assigned();
            assigned.function_ids.extend(newer.function_ids);
            assigned.retired_ids.extend(newer.retired_ids);
            assigned.values.extend(newer.values);
            assigned.tables = newer.tables;
        }
        Some((assigned, frozen.released()))
    }

    /// Whether there is a lock, of which nothing is frozen yet.
    pub fn is_draft(&self) -> bool {
        self.frozen.is_none() && self.on_disk.is_some()
    }

    /// Whether the lock on disk lacks facts, and is otherwise `now`.
    pub fn lacks_only_facts(&self, now: &Lock) -> bool {
        self.on_disk
            .as_ref()
            .is_some_and(|(lock, _)| !lock.has_facts() && lock.without_facts() == now.without_facts())
    }

    /// Reports each break in `now`, the lock of `api`, that has not been allowed, and notes the others in `now`.
    pub fn enforce(
        &mut self,
        api: &Api,
        now: &mut Lock,
        allow_breaking: bool,
        sources: &Sources,
        diagnostics: &mut Diagnostics,
    ) {
        let Some(frozen) = &self.frozen else { return self.note_breaks_of_draft(now, sources) };
        let (mut breaks, others): (Vec<_>, Vec<_>) =
            compare(&frozen.lock, now).into_iter().partition(|change| change.impact == Impact::Breaking);
        self.notes.extend(others.into_iter().filter(Change::is_displacement).map(|change| change.change));

        now.allowed_breaks = frozen.lock.allowed_breaks.clone();
        if frozen.is_committed && !breaks.is_empty() {
            // Until the next commit, each run finds the same breaks. So the lock says which were allowed.
            let fingerprint = fingerprint(&sources[frozen.file].text);
            let entry = |change: &Change| format!("{fingerprint:08x} {}", change.change);
            now.allowed_breaks = breaks.iter().map(entry).collect();
            if let Some((on_disk, _)) = &self.on_disk {
                breaks.retain(|change| !on_disk.allowed_breaks.contains(&entry(change)));
            }
        }
        if !allow_breaking {
            report_breaks(api, &breaks, frozen.file, sources, diagnostics);
        }
    }

    /// A lock that its owner never thought of committing would otherwise let every break pass without a word.
    fn note_breaks_of_draft(&mut self, now: &Lock, sources: &Sources) {
        let Some((draft, file)) = &self.on_disk else { return };
        let changes = compare(draft, now);
        let mut breaks = changes.iter().filter(|change| change.impact == Impact::Breaking);
        if let Some(first) = breaks.next() {
            let (path, others) = (sources[*file].path.display(), and_more(breaks.count()));
            self.notes
                .push(format!("no commit holds `{path}`, so this is accepted: {}{others}", first.change));
        }
    }
}

/// The lock that was committed as `text`. `None` if that is no lock, as after a bad merge.
fn committed(
    folder: &Path,
    text: &str,
    on_disk: Option<&(Lock, FileId)>,
    sources: &mut Sources,
) -> Option<Frozen> {
    let file = files::add(&folder.join(format!("{FILE_NAME} (as committed)")), text, sources);
    let (mut lock, file) = match on_disk {
        Some((lock, same)) if sources[*same].text == sources[file].text => (lock.clone(), *same),
        _ => (Lock::parse(file, sources, &mut Diagnostics::default())?, file),
    };
    let mut may_miss_edits = !lock.has_facts();
    if !lock.has_facts()
        && let Some(upgraded) = upgrade::with_facts(&lock, folder)
    {
        lock = upgraded.lock;
        may_miss_edits = !upgraded.is_exact;
    }
    Some(Frozen { lock, file, is_committed: true, may_miss_edits })
}

fn has_other_slots(lock: &Lock, frozen: &Lock) -> bool {
    let known: HashSet<_> = frozen.tables.values().flatten().collect();
    lock.tables.values().flatten().any(|function| !known.contains(function))
}

/// FNV-1a, which is the same in every release.
fn fingerprint(text: &str) -> u32 {
    text.bytes().fold(0x811c_9dc5, |hash, byte| (hash ^ u32::from(byte)).wrapping_mul(0x0100_0193))
}
