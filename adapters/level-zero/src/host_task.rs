//! Host tasks. The list signals that it has arrived at the task, and waits until the host signals back.

use crate::driver::{Link, report};
use crate::lane::append;
use crate::queue::Queue;
use crate::signal::{Purpose, Signal};
use crate::{LOG, LevelZero};
use parking_lot::Mutex;
use std::sync::Arc;
use ur_adapter::args::Command;
use ur_adapter::types::{Command as CommandType, ExpHostTaskFunction};
use ur_adapter::{Ref, Result};
use ur_adapter_kit::host_task::HostTask;
use ur_adapter_kit::objects::{Plan, submit};
use ur_adapter_kit::order::Signal as _;
use ur_adapter_kit::{process, watcher};

/// The event that the host signals back. The lock keeps it from being used again while that call is under way.
type Done = Arc<Mutex<Option<Signal>>>;

/// The list's share of the event. It takes the event with it, so that the task's thread keeps no context alive.
struct Kept(Done);

impl Drop for Kept {
    fn drop(&mut self) {
        self.0.lock().take();
    }
}

/// Holds a list back until it is dropped, which happens whether or not the task could be run.
struct Hold(Done);

impl Drop for Hold {
    fn drop(&mut self) {
        if let Some(done) = &*self.0.lock() {
            report(done.reach());
        }
    }
}

pub fn enqueue(
    queue: &Ref<Queue>,
    function: ExpHostTaskFunction,
    command: Command<'_, LevelZero>,
) -> Result<()> {
    process::refuse_forked_child()?;
    let task = HostTask::new(move || function.call());
    let signals = &queue.context.driver.signals;
    let mut arrival = Arc::new(signals.take(Purpose::Order)?);
    let done = signals.take(Purpose::Host)?;
    let awaited = [done.handle.0];
    let hold = Hold(Arc::new(Mutex::new(Some(done))));

    let plan = Plan { has_several_steps: true, ..Plan::of(CommandType::HOST_TASK_EXP) };
    let submitted = submit(queue, plan, command, |turn| {
        // The start of a timed command is the same moment.
        if let Some(start) = turn.start {
            arrival = start.clone();
        }
        append(turn, 2, |step, link| {
            let link = match step {
                0 => Link { signal: arrival.handle.0, ..link },
                _ => Link { waits: &awaited, ..link },
            };
            // SAFETY: the list is alive, and the events are retired.
            Ok(unsafe { link.barrier() }?)
        })
    });
    queue.context.retire((arrival.clone(), Kept(hold.0.clone())));
    submitted?;
    let watched = arrival.clone();
    watcher::when(move || watched.has_ended(), move || run(task, arrival, hold))
}

fn run(task: HostTask, arrival: Arc<Signal>, hold: Hold) {
    if !arrival.was_reached() {
        if !process::is_exiting() {
            LOG.error("a host task has been left out: the commands before it have failed");
        }
        return;
    }
    drop(arrival);
    task.start(move || process::when_unpaused(|| drop(hold)));
}
