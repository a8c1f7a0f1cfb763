//! The threads that run commands.
//!
//! A command may block until another has run, so the pool grows past the number of cores when all of
//! its threads are taken, and shrinks again when they idle.

use crate::host;
use parking_lot::{Condvar, Mutex, MutexGuard};
use std::collections::VecDeque;
use std::sync::OnceLock;
use std::thread;
use std::time::Duration;
use ur_adapter::{Code, Error, Result};

const SPARE_THREADS: usize = 64;
/// A process whose main thread has called `pthread_exit` lives this long after its last command.
const IDLE_TIME: Duration = Duration::from_millis(100);
/// Kernels keep their private memory on the stack.
const STACK_BYTES: usize = 8 << 20;

struct Pool {
    jobs: VecDeque<Box<dyn FnOnce() + Send>>,
    threads: usize,
    idle: usize,
}

static POOL: Mutex<Pool> = Mutex::new(Pool { jobs: VecDeque::new(), threads: 0, idle: 0 });
static JOB_ADDED: Condvar = Condvar::new();

/// Refuses a child that was forked after the first command, since it has none of the threads.
pub fn check_process() -> Result<()> {
    static OWNER: OnceLock<u32> = OnceLock::new();
    let process = std::process::id();
    if process == *OWNER.get_or_init(|| process) {
        return Ok(());
    }
    let message =
        "this process was forked after the device had run a command; fork earlier, or start a new program";
    Err(Error::new(Code::ERROR_INVALID_OPERATION, message))
}

pub fn spawn(job: impl FnOnce() + Send + 'static) {
    let mut pool = POOL.lock();
    pool.jobs.push_back(Box::new(job));
    JOB_ADDED.notify_one();
    if pool.jobs.len() <= pool.idle || pool.threads >= host::cores() + SPARE_THREADS {
        return;
    }
    let started = thread::Builder::new().name("ur-native-cpu".into()).stack_size(STACK_BYTES).spawn(work);
    if started.is_ok() {
        pool.threads += 1;
        pool.idle += 1;
    } else if pool.threads == 0 {
        // With no thread to be had, running late would mean never.
        let job = pool.jobs.pop_back();
        drop(pool);
        job.into_iter().for_each(|job| job());
    }
}

fn work() {
    let mut pool = POOL.lock();
    loop {
        if let Some(job) = pool.jobs.pop_front() {
            pool.idle -= 1;
            MutexGuard::unlocked(&mut pool, job);
            pool.idle += 1;
        } else if JOB_ADDED.wait_for(&mut pool, IDLE_TIME).timed_out() && pool.jobs.is_empty() {
            pool.idle -= 1;
            pool.threads -= 1;
            return;
        }
    }
}
