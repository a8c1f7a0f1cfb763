//! Work for the host that takes its turn among a queue's commands.

use crate::workers::{self, Job};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::{Duration, Instant};

/// How long a task and a free give way to each other.
pub(crate) const PATIENCE: Duration = Duration::from_secs(2);

/// The counts of the tasks that have not ended: all of them, and those that are the caller's code.
static ALL: AtomicUsize = AtomicUsize::new(0);
static CALLERS: AtomicUsize = AtomicUsize::new(0);
/// The threads that are in [`unless_callers_pending`].
static FREEING: AtomicUsize = AtomicUsize::new(0);

/// The adapter holds its queue back, calls [`Self::start`] when the queue has got that far, and lets it go afterwards.
pub struct HostTask {
    work: Job,
    _pending: [Option<Pending>; 2],
}

struct Pending(&'static AtomicUsize);

impl Pending {
    fn new(count: &'static AtomicUsize) -> Self {
        count.fetch_add(1, SeqCst);
        Self(count)
    }
}

impl Drop for Pending {
    fn drop(&mut self) {
        self.0.fetch_sub(1, SeqCst);
    }
}

impl HostTask {
    /// The caller's code, which may wait for anything.
    pub fn new(work: impl FnOnce() + Send + 'static) -> Self {
        let pending = [Some(Pending::new(&ALL)), Some(Pending::new(&CALLERS))];
        wait_briefly_while(|| FREEING.load(SeqCst) > 0);
        Self { work: Box::new(work), _pending: pending }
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
    ALL.load(SeqCst) > 0
}

/// Whether one of the caller's has yet to end. It may be waiting for something that the caller does next.
#[inline]
pub fn any_of_callers_pending() -> bool {
    CALLERS.load(SeqCst) > 0
}

/// Whether a call that the API does not describe as waiting may wait for commands here, with no risk of a deadlock.
pub fn may_wait() -> bool {
    !any_of_callers_pending() && !workers::is_worker()
}

/// Gives the caller's tasks a little time to end, for a call that will fail unless it may wait.
pub(crate) fn wait_briefly() {
    if !workers::is_worker() {
        wait_briefly_while(any_of_callers_pending);
    }
}

/// Runs `free` unless one of the caller's tasks is pending, and keeps new ones out meanwhile. Says whether it ran.
///
/// NVIDIA's free waits for the whole device, and holds up other threads' calls while it does. So on no thread is it
/// safe behind a task that waits for such a call.
pub(crate) fn unless_callers_pending(free: impl FnOnce()) -> bool {
    let _freeing = Pending::new(&FREEING);
    let runs = CALLERS.load(SeqCst) == 0;
    if runs {
        free();
    }
    runs
}

fn wait_briefly_while(holds: impl Fn() -> bool) {
    let mut deadline = None;
    while holds() && Instant::now() < *deadline.get_or_insert_with(|| Instant::now() + PATIENCE) {
        std::thread::sleep(Duration::from_micros(100));
    }
}
