//! Work that runs on the pool once the tasks before it have ended.

use crate::{host, pool};
use parking_lot::{Condvar, Mutex};
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

pub type Work = Box<dyn FnOnce() + Send>;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Waiting,
    Running,
    Ended,
}

pub struct Task {
    /// The tasks that it still waits for, and one more until it has been submitted.
    blockers: AtomicUsize,
    state: Mutex<State>,
    ended: Condvar,
}

struct State {
    stage: Stage,
    work: Option<Work>,
    followers: Vec<Arc<Task>>,
    observers: Vec<(Stage, Work)>,
    /// When it reached each stage, on the host's clock.
    times: [u64; 3],
}

impl Task {
    /// A task that does not run before [`Self::submit`].
    pub fn new(work: Option<Work>) -> Arc<Self> {
        let times = [host::now(), 0, 0];
        let state =
            State { stage: Stage::Waiting, work, followers: Vec::new(), observers: Vec::new(), times };
        Arc::new(Self { blockers: AtomicUsize::new(1), state: Mutex::new(state), ended: Condvar::new() })
    }

    /// Makes it wait for `earlier`. Only a task that has not been submitted can.
    pub fn follow(self: &Arc<Self>, earlier: &Self) {
        let mut state = earlier.state.lock();
        if state.stage != Stage::Ended {
            self.blockers.fetch_add(1, Ordering::Relaxed);
            state.followers.push(self.clone());
        }
    }

    pub fn submit(self: &Arc<Self>) {
        if self.unblock() {
            self.clone().spawn();
        }
    }

    pub fn stage(&self) -> Stage {
        self.state.lock().stage
    }

    pub fn wait(&self) {
        self.ended.wait_while(&mut self.state.lock(), |state| state.stage != Stage::Ended);
    }

    /// When it reached `stage`. For any but the first, this waits until the task has ended.
    pub fn time_of(&self, stage: Stage) -> u64 {
        if stage != Stage::Waiting {
            self.wait();
        }
        self.state.lock().times[stage as usize]
    }

    /// Calls `observer` when the task reaches `stage`, or at once if it has.
    pub fn observe(&self, stage: Stage, observer: Work) {
        let mut state = self.state.lock();
        if state.stage < stage {
            state.observers.push((stage, observer));
        } else {
            drop(state);
            observer();
        }
    }

    /// Whether that was the last thing that it waited for.
    fn unblock(&self) -> bool {
        self.blockers.fetch_sub(1, Ordering::AcqRel) == 1
    }

    fn spawn(self: Arc<Self>) {
        pool::spawn(move || {
            let mut next = Some(self);
            while let Some(task) = next {
                next = task.run();
            }
        });
    }

    /// Runs it, and returns a follower for this thread to go on with, which saves waking another.
    fn run(&self) -> Option<Arc<Self>> {
        let work = self.state.lock().work.take();
        for step in self.enter(Stage::Running).into_iter().chain(work) {
            run_guarded(step);
        }
        let observers = self.enter(Stage::Ended);
        self.ended.notify_all();

        let followers = mem::take(&mut self.state.lock().followers);
        let mut ready = followers.into_iter().filter(|follower| follower.unblock());
        // An observer is the caller's code, and may wait for a follower.
        let next = if observers.is_empty() { ready.next() } else { None };
        ready.for_each(Self::spawn);
        observers.into_iter().for_each(run_guarded);
        next
    }

    /// Returns the observers that are now due.
    fn enter(&self, stage: Stage) -> Vec<Work> {
        let mut state = self.state.lock();
        state.stage = stage;
        state.times[stage as usize] = host::now();
        state.observers.extract_if(.., |(due, _)| *due <= stage).map(|(_, observer)| observer).collect()
    }
}

/// A panic must not leave the task's waiters blocked for ever. The panic hook has reported it.
fn run_guarded(work: Work) {
    let _ = catch_unwind(AssertUnwindSafe(work));
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::mpsc::channel;

    #[test]
    fn a_long_chain_runs_in_order_without_recursion() {
        let seen = Arc::new(AtomicUsize::new(0));
        let first = Task::new(None);
        let last = (0..100_000).fold(first.clone(), |previous, index| {
            let seen = seen.clone();
            let step = move || {
                let _ = seen.compare_exchange(index, index + 1, Ordering::Relaxed, Ordering::Relaxed);
            };
            let task = Task::new(Some(Box::new(step)));
            task.follow(&previous);
            task.submit();
            task
        });
        assert_eq!(last.stage(), Stage::Waiting);
        first.submit();
        last.wait();
        assert_eq!(seen.load(Ordering::Relaxed), 100_000);
    }

    #[test]
    fn more_blocked_tasks_than_cores_do_not_starve_the_one_that_frees_them() {
        let (senders, blocked): (Vec<_>, Vec<_>) = (0..host::cores() + 2)
            .map(|_| {
                let (sender, receiver) = channel::<()>();
                let task = Task::new(Some(Box::new(move || receiver.iter().for_each(drop))));
                task.submit();
                (sender, task)
            })
            .unzip();
        Task::new(Some(Box::new(|| drop(senders)))).submit();
        for task in blocked {
            task.wait();
            assert!(task.time_of(Stage::Running) <= task.time_of(Stage::Ended));
        }
    }
}
