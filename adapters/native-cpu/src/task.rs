//! Work that runs on the device's threads once the tasks before it have ended.

use crate::host;
use parking_lot::{Condvar, Mutex};
use std::mem;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use ur_adapter::{Code, Error, Result};
use ur_adapter_kit::host_task::HostTask;
use ur_adapter_kit::order::{Progress, Signal};
use ur_adapter_kit::workers::{self, Workers};

/// A kernel may spin until another has run, so there can be more threads than cores.
const SPARE_THREADS: usize = 64;

/// They run kernels, copies and fills, and never a callback or a host task.
pub static THREADS: Workers = Workers::new("ur-native-cpu", || host::cores() + SPARE_THREADS);

/// What a command does. A command buffer or a graph does it again with each run.
pub type Job = Arc<dyn Fn() + Send + Sync>;

/// One job that does all of `jobs`.
pub fn sequence<'a>(jobs: impl Iterator<Item = &'a Job>) -> Job {
    let jobs: Vec<_> = jobs.cloned().collect();
    Arc::new(move || {
        for job in &jobs {
            job();
        }
    })
}

#[derive(Default)]
pub enum Work {
    #[default]
    None,
    Device(Job),
    Host(HostTask),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    Waiting,
    Running,
    Ended,
}

pub struct Task {
    /// The tasks that it still waits for, and one more until it has been submitted.
    blockers: AtomicUsize,
    /// A copy of whether its stage is the last, to be read without the lock.
    has_ended: AtomicBool,
    state: Mutex<State>,
    ended: Condvar,
}

struct State {
    stage: Stage,
    work: Work,
    followers: Vec<Arc<Task>>,
    observers: Vec<(Stage, workers::Job)>,
    /// When it reached each stage, on the host's clock.
    times: [u64; 3],
}

impl Task {
    /// A task that does not run before [`Self::submit`].
    pub fn new() -> Self {
        let state = State {
            stage: Stage::Waiting,
            work: Work::None,
            followers: Vec::new(),
            observers: Vec::new(),
            times: [host::now(), 0, 0],
        };
        Self {
            blockers: AtomicUsize::new(1),
            has_ended: AtomicBool::new(false),
            state: Mutex::new(state),
            ended: Condvar::new(),
        }
    }

    /// Makes it wait for `earlier`. Only a task that has not been submitted can.
    pub fn follow(self: &Arc<Self>, earlier: &Self) {
        let mut state = earlier.state.lock();
        if state.stage != Stage::Ended {
            self.blockers.fetch_add(1, Ordering::Relaxed);
            state.followers.push(self.clone());
        }
    }

    pub fn submit(self: &Arc<Self>, work: Work) -> Result<()> {
        let has_work = !matches!(work, Work::None);
        self.state.lock().work = work;
        if !self.unblock() {
            return Ok(());
        }
        if !has_work {
            self.clone().run_chain();
            return Ok(());
        }
        let task = self.clone();
        match THREADS.run(Box::new(move || task.run_chain())) {
            Ok(()) => Ok(()),
            Err(_) => {
                Err(Error::new(Code::ERROR_OUT_OF_RESOURCES, "no thread can be started to run the command"))
            }
        }
    }

    /// When it reached `stage`. For any but the first, this waits until the task has ended.
    pub fn time_of(&self, stage: Stage) -> u64 {
        if stage != Stage::Waiting {
            self.wait_until_ended();
        }
        self.state.lock().times[stage as usize]
    }

    /// Has `observer` called when the task reaches `stage`, or calls it at once if it has.
    pub fn observe(&self, stage: Stage, observer: workers::Job) {
        let mut state = self.state.lock();
        if state.stage < stage {
            state.observers.push((stage, observer));
        } else {
            drop(state);
            workers::run_here(observer);
        }
    }

    fn wait_until_ended(&self) {
        self.ended.wait_while(&mut self.state.lock(), |state| state.stage != Stage::Ended);
    }

    /// Whether that was the last thing that it waited for.
    fn unblock(&self) -> bool {
        self.blockers.fetch_sub(1, Ordering::AcqRel) == 1
    }

    /// Runs it, and then for as long as there is one a follower, which saves waking another thread.
    fn run_chain(self: Arc<Self>) {
        let mut next = Some(self);
        while let Some(task) = next {
            next = task.run();
        }
    }

    fn run(self: Arc<Self>) -> Option<Arc<Self>> {
        self.enter(Stage::Running);
        let work = mem::take(&mut self.state.lock().work);
        match work {
            Work::None => {}
            // A panic must not leave its waiters blocked for ever. The panic hook has reported it.
            Work::Device(job) => _ = catch_unwind(AssertUnwindSafe(move || job())),
            Work::Host(task) => {
                task.start(move || self.end().into_iter().for_each(Self::spawn));
                return None;
            }
        }
        let mut ready = self.end().into_iter();
        let next = ready.next();
        ready.for_each(Self::spawn);
        next
    }

    /// Returns the followers that are now ready.
    fn end(&self) -> Vec<Arc<Self>> {
        self.enter(Stage::Ended);
        self.ended.notify_all();
        let mut followers = mem::take(&mut self.state.lock().followers);
        followers.retain(|follower| follower.unblock());
        followers
    }

    fn spawn(self: Arc<Self>) {
        if let Err(job) = THREADS.run(Box::new(move || self.run_chain())) {
            // With no thread to be had, running late would mean never.
            job();
        }
    }

    fn enter(&self, stage: Stage) {
        let mut state = self.state.lock();
        state.stage = stage;
        state.times[stage as usize] = host::now();
        self.has_ended.store(stage == Stage::Ended, Ordering::Release);
        let due: Vec<_> = state.observers.extract_if(.., |(due, _)| *due <= stage).collect();
        drop(state);
        for (_, observer) in due {
            workers::run_apart(observer);
        }
    }
}

impl Signal for Task {
    fn was_reached(&self) -> bool {
        self.has_ended.load(Ordering::Acquire)
    }

    fn progress(&self) -> Result<Progress> {
        Ok(match self.state.lock().stage {
            Stage::Waiting => Progress::Pending,
            Stage::Running => Progress::Running,
            Stage::Ended => Progress::Reached,
        })
    }

    fn wait(&self) -> Result<()> {
        self.wait_until_ended();
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.was_reached()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn a_long_chain_runs_in_order_without_recursion() {
        let seen = Arc::new(AtomicUsize::new(0));
        let first = Arc::new(Task::new());
        let mut last = first.clone();
        for index in 0..100_000 {
            let seen = seen.clone();
            let step =
                move || _ = seen.compare_exchange(index, index + 1, Ordering::Relaxed, Ordering::Relaxed);
            let task = Arc::new(Task::new());
            task.follow(&last);
            task.submit(Work::Device(Arc::new(step))).unwrap();
            last = task;
        }
        assert_eq!(last.progress().unwrap(), Progress::Pending);
        first.submit(Work::None).unwrap();
        last.wait().unwrap();
        assert_eq!(seen.load(Ordering::Relaxed), 100_000);
    }

    #[test]
    fn more_kernels_than_cores_can_wait_for_each_other() {
        let count = host::cores() + 2;
        let barrier = Arc::new(Barrier::new(count));
        let tasks: Vec<_> = (0..count).map(|_| Arc::new(Task::new())).collect();
        for task in &tasks {
            let barrier = barrier.clone();
            task.submit(Work::Device(Arc::new(move || _ = barrier.wait()))).unwrap();
        }
        for task in tasks {
            assert!(task.time_of(Stage::Running) <= task.time_of(Stage::Ended));
        }
    }
}
