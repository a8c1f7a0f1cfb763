//! Work for the host that takes its turn among a queue's commands.

use crate::workers::{self, Job};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_millis(2);
/// How long a task and a free give way to each other.
pub(crate) const PATIENCE: Duration = Duration::from_secs(2);

/// The counts of the tasks that have not ended: all of them, and those that are the caller's code.
static ALL: AtomicUsize = AtomicUsize::new(0);
static CALLERS: AtomicUsize = AtomicUsize::new(0);
/// The count of [`KeptOut`]s.
static KEEPING_OUT: AtomicUsize = AtomicUsize::new(0);
static HAS_BEEN_USED: AtomicBool = AtomicBool::new(false);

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
        if !HAS_BEEN_USED.swap(true, SeqCst) {
            // A call that has just found no task, and so keeps none out, gets into its lane meanwhile.
            std::thread::sleep(FIRST_PAUSE);
        }
        wait_briefly_while(|| KEEPING_OUT.load(SeqCst) > 0);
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

/// Whether the caller has ever enqueued a task. Until then, a hot path need not [`keep_out`] any.
#[inline]
pub fn has_been_used() -> bool {
    HAS_BEEN_USED.load(SeqCst)
}

/// While it lives, none of the caller's tasks is pending, unless it lives for seconds.
pub struct KeptOut(#[expect(dead_code, reason = "it counts until it is dropped")] Pending);

/// `None` if one of the caller's tasks is pending.
///
/// Some of NVIDIA's calls wait for earlier work, and hold up other threads' calls while they do. On no thread is such a
/// call safe behind a task, which may be waiting for one of those.
pub fn keep_out() -> Option<KeptOut> {
    let kept_out = KeptOut(Pending::new(&KEEPING_OUT));
    if any_of_callers_pending() { None } else { Some(kept_out) }
}

/// Runs `free` with the caller's tasks kept out, unless one is pending. Says whether it ran.
pub(crate) fn unless_callers_pending(free: impl FnOnce()) -> bool {
    let Some(_kept_out) = keep_out() else { return false };
    free();
    true
}

fn wait_briefly_while(holds: impl Fn() -> bool) {
    let mut deadline = None;
    while holds() && Instant::now() < *deadline.get_or_insert_with(|| Instant::now() + PATIENCE) {
        std::thread::sleep(Duration::from_micros(100));
    }
}
