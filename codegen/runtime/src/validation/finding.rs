//! What is wrong with a call. All of this is off the path that a good call takes.

use super::checks::Checks;
use super::site::Site;
use super::validator::FAILED_HERE;
use crate::fork::Lock;
use crate::last_error;
use std::collections::BTreeSet;
use std::mem::ManuallyDrop;

/// Of several faults in one call, the one of the earliest stage is reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Stage {
    /// An existing library is given what has been released.
    Misuse,
    Pointer,
    Handle,
    Enumerator,
    Rule,
    /// A null that the spec gives a result of its own.
    Item,
    Lifetime,
    Bounds,
}

pub(super) struct Finding {
    pub stage: Stage,
    pub result: u32,
    /// The way to the value, such as `pArgs[2].type`. Empty for the call as a whole.
    pub place: String,
    /// The rest of the sentence that the place starts.
    pub text: String,
}

/// The fault to report so far. It is passed by value and has no destructor, so that it can stay in a
/// register; [`Self::report`] frees it.
#[derive(Default)]
pub(super) struct Worst(Option<ManuallyDrop<Box<Finding>>>);

impl Worst {
    #[inline]
    pub fn is_none(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn is_after(&self, stage: Stage) -> bool {
        self.0.as_ref().is_none_or(|finding| finding.stage > stage)
    }

    #[cold]
    pub fn with(self, checks: Checks, finding: Finding) -> Self {
        let is_wanted = finding.stage > Stage::Item || checks.any(Checks::PARAMETERS);
        if is_wanted { self.earliest(Some(Box::new(finding))) } else { self }
    }

    /// Takes in what was found inside the member `name`, or inside one item of it.
    #[cold]
    pub fn with_inner(self, inner: Self, name: &str, index: Option<usize>) -> Self {
        let mut inner = inner.into_finding();
        if let Some(Finding { place, .. }) = inner.as_deref_mut() {
            let outer = match index {
                Some(index) => format!("{name}[{index}]"),
                None => name.to_owned(),
            };
            let needs_dot = !outer.is_empty() && !place.is_empty() && !place.starts_with('[');
            *place = format!("{outer}{}{place}", if needs_dot { "." } else { "" });
        }
        self.earliest(inner)
    }

    /// Logs it, makes it the thread's last error, and gives its result.
    #[cold]
    pub fn report(self, site: Site) -> u32 {
        let Some(finding) = self.into_finding() else { return site.validator.results.success };
        let place = if finding.place.is_empty() { "the call" } else { &finding.place };
        let message = format!("{}: {place} {}", site.function, finding.text);
        if site.validator.is_of_library && (Stage::Pointer..=Stage::Enumerator).contains(&finding.stage) {
            warn_once(site, message);
            return finding.result;
        }
        site.validator.log.error(&message);
        last_error::set(format_args!("{message}"), finding.result.cast_signed());
        FAILED_HERE.set(true);
        site.validator.checks.fetch_or(Checks::HAS_REFUSED.0, std::sync::atomic::Ordering::Relaxed);
        finding.result
    }

    fn earliest(self, later: Option<Box<Finding>>) -> Self {
        let earliest = match (self.into_finding(), later) {
            (Some(known), Some(later)) if later.stage < known.stage => Some(later),
            (Some(known), _) => Some(known),
            (None, later) => later,
        };
        Self(earliest.map(ManuallyDrop::new))
    }

    fn into_finding(self) -> Option<Box<Finding>> {
        self.0.map(ManuallyDrop::into_inner)
    }
}

/// An existing library may take a null, or a value, that its spec does not know of. A right program would then
/// give the same report in every call.
fn warn_once(site: Site, message: String) {
    const MOST_REMEMBERED: usize = 4096;
    static SAID: Lock<BTreeSet<String>> = Lock::new(BTreeSet::new());
    if SAID.read().contains(&message) {
        return;
    }
    site.validator.log.warning(&message);
    let mut said = SAID.write();
    if said.len() < MOST_REMEMBERED {
        said.insert(message);
    }
}
