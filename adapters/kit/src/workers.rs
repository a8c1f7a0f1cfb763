//! Threads that run jobs, and end when they have had none for a while.

use crate::process;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::cell::Cell;
use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread;
use std::time::Duration;

/// A program whose last thread has ended by `pthread_exit` exits after this long.
const IDLE_TIME: Duration = Duration::from_millis(100);
/// As much as a thread that a C program starts has. Kernels keep their private memory there.
const STACK_BYTES: usize = 8 << 20;

pub type Job = Box<dyn FnOnce() + Send>;

/// The threads for the caller's code: callbacks and host tasks. Any of that may wait for any other, so there is no limit.
static FOR_CALLERS: Workers = Workers::new("ur-callback", || usize::MAX);

thread_local!(static IS_WORKER: Cell<bool> = const { Cell::new(false) });

/// Runs `job` on a thread where it may block for as long as it likes. With no thread to be had, it runs here.
pub fn run_apart(job: impl FnOnce() + Send + 'static) {
    if let Err(job) = FOR_CALLERS.run(Box::new(job)) {
        run_here(job);
    }
}

/// Runs a callback on this thread, which counts as one of the adapter's meanwhile.
pub fn run_here(job: impl FnOnce()) {
    let was_worker = IS_WORKER.replace(true);
    job();
    IS_WORKER.set(was_worker);
}

/// Whether this thread is one of the adapter's, which commands may be waiting for.
pub fn is_worker() -> bool {
    IS_WORKER.get()
}

/// A job may block until another has run, so a thread is added whenever all are taken.
pub struct Workers {
    name: &'static str,
    most_threads: fn() -> usize,
    state: Mutex<State>,
    job_added: Condvar,
}

struct State {
    jobs: VecDeque<Job>,
    threads: usize,
    idle: usize,
    /// Threads start one at a time, so that a burst of short jobs does not get a thread each.
    is_starting: bool,
}

impl Workers {
    pub const fn new(name: &'static str, most_threads: fn() -> usize) -> Self {
        let state = State { jobs: VecDeque::new(), threads: 0, idle: 0, is_starting: false };
        Self { name, most_threads, state: Mutex::new(state), job_added: Condvar::new() }
    }

    /// Gives the job back if there is no thread, and none can be started.
    pub fn run(&'static self, job: Job) -> Result<(), Job> {
        let mut state = self.state.lock();
        state.jobs.push_back(job);
        self.job_added.notify_one();
        self.grow_if_short(&mut state);
        if state.threads == 0
            && let Some(job) = state.jobs.pop_back()
        {
            return Err(job);
        }
        Ok(())
    }

    fn grow_if_short(&'static self, state: &mut State) {
        if state.jobs.len() <= state.idle || state.is_starting || state.threads >= (self.most_threads)() {
            return;
        }
        process::pin_library();
        // If it fails, the threads that there are take the jobs in turn.
        if thread::Builder::new().name(self.name.into()).stack_size(STACK_BYTES).spawn(|| self.work()).is_ok()
        {
            state.threads += 1;
            state.is_starting = true;
        }
    }

    fn work(&'static self) {
        IS_WORKER.set(true);
        let mut state = self.state.lock();
        state.is_starting = false;
        loop {
            if let Some(job) = state.jobs.pop_front() {
                self.grow_if_short(&mut state);
                // The panic hook has reported a panic, and the other jobs must go on.
                MutexGuard::unlocked(&mut state, || _ = catch_unwind(AssertUnwindSafe(job)));
                continue;
            }
            state.idle += 1;
            let has_timed_out = self.job_added.wait_for(&mut state, IDLE_TIME).timed_out();
            state.idle -= 1;
            if has_timed_out && state.jobs.is_empty() {
                state.threads -= 1;
                return;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::{Arc, Barrier};

    #[test]
    fn hundreds_of_jobs_that_wait_for_each_other_all_run() {
        const JOBS: usize = 300;
        let barrier = Arc::new(Barrier::new(JOBS + 1));
        for _ in 0..JOBS {
            let barrier = barrier.clone();
            run_apart(move || _ = barrier.wait());
        }
        barrier.wait();
        assert!(!is_worker());
    }
}
