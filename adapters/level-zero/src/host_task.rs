//! Host tasks. The list signals that it is the task's turn, and waits until the host signals back.

use crate::driver::{Link, report};
use crate::queue::{Queue, Work, submit};
use crate::signal::{Purpose, Signal};
use crate::{LOG, LevelZero};
use parking_lot::Mutex;
use std::sync::Arc;
use ur_adapter::args::Command;
use ur_adapter::types::{Command as Kind, ExpHostTaskFunction};
use ur_adapter::{Ref, Result};
use ur_adapter_kit::watcher;

/// A context's host tasks that have not ended. Each holds a share of it.
#[derive(Default)]
pub struct PendingTasks(Arc<()>);

impl PendingTasks {
    #[inline]
    pub fn any(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }
}

/// The event that the host signals back. The lock keeps it from being used again while that call is under way.
type Done = Arc<Mutex<Option<Arc<Signal>>>>;

/// The queue's share of the event. It takes the event with it, so that the task's thread keeps no context alive.
struct Kept(Done);

impl Drop for Kept {
    fn drop(&mut self) {
        self.0.lock().take();
    }
}

/// Holds a queue back until it is dropped, which happens whether or not the task could be run.
struct Hold {
    done: Done,
    _pending: Arc<()>,
}

impl Drop for Hold {
    fn drop(&mut self) {
        if let Some(done) = &*self.done.lock() {
            report(done.reach());
        }
    }
}

pub fn enqueue(queue: &Ref<Queue>, task: ExpHostTaskFunction, command: Command<'_, LevelZero>) -> Result<()> {
    let done = queue.context.signals.take(Purpose::Host)?;
    let awaited = [done.handle.0];
    let hold = Hold { done: Arc::new(Mutex::new(Some(done))), _pending: queue.context.host_tasks.0.clone() };
    let kept = Arc::new(Kept(hold.done.clone()));
    let work = Work { steps: 2, needs_ends: true, kept: Some(kept), ..Work::of(Kind::HOST_TASK_EXP) };
    let [turn, _] = submit(queue, work, command, |step, link| {
        let link = if step == 0 { link } else { Link { waits: &awaited, ..link } };
        // SAFETY: the queue keeps the list and the events.
        Ok(unsafe { link.barrier() }?)
    })?;
    let turn = turn.expect("a command of two steps that needs its ends has a start");
    let watched = turn.clone();
    watcher::when(move || watched.has_ended(), move || run(task, turn, hold))
}

/// A task may block, so it gets a thread of its own.
fn run(task: ExpHostTaskFunction, turn: Arc<Signal>, hold: Hold) {
    if !turn.was_reached() {
        return LOG.error("a host task has been left out: the commands before it have failed");
    }
    drop(turn);
    let started = std::thread::Builder::new().name("ur-host-task".into()).spawn(move || {
        task.call();
        drop(hold);
    });
    if let Err(error) = started {
        LOG.error(format_args!("a host task has been left out: cannot start a thread: {error}"));
    }
}
