//! Work for the host that takes its turn among a queue's commands.

use crate::workers::{self, Job};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Release};

static PENDING: AtomicUsize = AtomicUsize::new(0);

/// The adapter holds its queue back, calls [`Self::start`] when the queue has got that far, and lets it go afterwards.
pub struct HostTask {
    work: Job,
    _pending: Pending,
}

struct Pending;

impl Drop for Pending {
    fn drop(&mut self) {
        PENDING.fetch_sub(1, Release);
    }
}

impl HostTask {
    pub fn new(work: impl FnOnce() + Send + 'static) -> Self {
        PENDING.fetch_add(1, Release);
        Self { work: Box::new(work), _pending: Pending }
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

/// Whether any host task has yet to end. One may be waiting for something that the caller does next.
#[inline]
pub fn any_pending() -> bool {
    PENDING.load(Acquire) > 0
}

/// Whether a call that the API does not describe as waiting may wait for commands here, with no risk of a deadlock.
pub fn may_wait() -> bool {
    !any_pending() && !workers::is_worker()
}
