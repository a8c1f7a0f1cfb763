//! Work for the host that takes its turn among a queue's commands.

use crate::workers::{self, Job};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};
use std::time::{Duration, Instant};

/// How long [`wait_briefly`] waits.
const PATIENCE: Duration = Duration::from_secs(2);

/// The counts of the tasks that have not ended: all of them, and those that are the caller's code.
static ALL: AtomicUsize = AtomicUsize::new(0);
static CALLERS: AtomicUsize = AtomicUsize::new(0);

/// The adapter holds its queue back, calls [`Self::start`] when the queue has got that far, and lets it go afterwards.
pub struct HostTask {
    work: Job,
    _pending: [Option<Pending>; 2],
}

struct Pending(&'static AtomicUsize);

impl Pending {
    fn new(count: &'static AtomicUsize) -> Self {
        count.fetch_add(1, Release);
        Self(count)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.fetch_sub(1, Release);
    }
}

impl HostTask {
    /// The caller's code, which may wait for anything.
    pub fn new(work: impl FnOnce() + Send + 'static) -> Self {
        Self { work: Box::new(work), _pending: [Some(Pending::new(&ALL)), Some(Pending::new(&CALLERS))] }
    }

    /// The adapter's own work, which waits for nothing.
    pub fn own(work: impl FnOnce() + Send + 'static) -> Self {
        Self { work: Box::new(work), _pending: [Some(Pending::new(&ALL)), None] }
    }

    /// Runs it on a thread where it may block, and after it `then`.
    pub fn start(self, then: impl FnOnce() + Send + 'static) {
        workers::run_apart(move || {
            let Self { work, _pending: pending } = self;
            // The panic hook has reported a panic, and the queue must go on.
            let _ = catch_unwind(AssertUnwindSafe(work));
            drop(pending);
            then();
        });
    }
}

/// Whether any host task has yet to end, so that the host's memory may change behind a queue's back.
#[inline]
pub fn any_pending() -> bool {
    ALL.load(Acquire) > 0
}

/// Whether one of the caller's has yet to end. It may be waiting for something that the caller does next.
#[inline]
pub fn any_of_callers_pending() -> bool {
    CALLERS.load(Acquire) > 0
}

/// Whether a call that the API does not describe as waiting may wait for commands here, with no risk of a deadlock.
pub fn may_wait() -> bool {
    !any_of_callers_pending() && !workers::is_worker()
}

/// Gives the caller's tasks a little time to end, for a call that will fail unless it may wait.
pub(crate) fn wait_briefly() {
    let deadline = Instant::now() + PATIENCE;
    while any_of_callers_pending() && !workers::is_worker() && Instant::now() < deadline {
        std::thread::sleep(Duration::from_millis(1));
    }
}
