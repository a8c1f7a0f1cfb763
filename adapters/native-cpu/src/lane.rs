//! The device's side of ordering. A lane is nothing, since each command is a task that waits for its signals alone.

use crate::NativeCpu;
use crate::graph::Graph;
use crate::task::{Job, Task, Work};
use ur_adapter::args::Command;
use ur_adapter::{Ref, Result};
use ur_adapter_kit::objects::{Plan, Queue, submit};
use ur_adapter_kit::order::{Lanes, Turn};

impl Lanes for NativeCpu {
    type Lane = ();
    type Signal = Task;
    type Graph = Graph;

    fn keeps_order((): &()) -> bool {
        false
    }

    fn new_signal((): &(), _: bool) -> Result<Task> {
        Ok(Task::new())
    }

    fn append_no_work(turn: &Turn<'_, Self>) -> Result<()> {
        append(turn, Work::None)
    }
}

pub fn append(turn: &Turn<'_, NativeCpu>, mut work: Work) -> Result<()> {
    if let Some(graph) = turn.graph
        && let Work::Device(job) = std::mem::take(&mut work)
    {
        graph.add(job);
    }
    // Only a captured command can be without one.
    let Some(task) = turn.end else { return Ok(()) };
    for earlier in turn.waits {
        task.follow(earlier);
    }
    task.submit(work)
}

pub fn enqueue(
    queue: &Ref<Queue<NativeCpu>>,
    plan: Plan<'_, NativeCpu>,
    job: Job,
    command: Command<'_, NativeCpu>,
) -> Result<()> {
    submit(queue, plan, command, |turn| append(turn, Work::Device(job)))
}
