//! Queues, which decide what each command waits for.

use crate::NativeCpu;
use crate::context::Context;
use crate::device::{DEVICE, Device};
use crate::event::Event;
use crate::graph::{Capturing, Graph};
use crate::task::{Stage, Task, Work};
use parking_lot::Mutex;
use std::sync::Arc;
use ur_adapter::args::Command;
use ur_adapter::query::QueueInfo;
use ur_adapter::types::{Command as Kind, QueueFlags, QueueProperties};
use ur_adapter::{Answered, Ref, Result, WeakRef, api};
use ur_adapter_kit::commands::{self, Commands, QueueFacts};
use ur_adapter_kit::graph::{hand_over, not_capturing};
use ur_adapter_kit::usm::Fence;

pub struct Queue {
    pub context: Ref<Context>,
    pub flags: QueueFlags,
    pub capture: Capturing,
    order: Mutex<Order>,
}

#[derive(Default)]
struct Order {
    /// What every later command waits for. In an in-order queue, each command is a barrier.
    barrier: Option<Arc<Task>>,
    /// The commands that no barrier has waited for, less some that have ended.
    loose: Vec<Arc<Task>>,
}

/// What a command does. A command buffer or a graph does it again with each run.
pub type Job = Arc<dyn Fn() + Send + Sync>;

/// Every queue that may be alive.
static QUEUES: Mutex<Vec<WeakRef<Queue>>> = Mutex::new(Vec::new());

/// Tasks that end only when all that is enqueued so far on some queues has.
pub struct Unfinished(pub Vec<Arc<Task>>);

impl Fence for Unfinished {
    fn has_passed(&self) -> bool {
        self.0.iter().all(|task| task.stage() == Stage::Ended)
    }

    fn wait(&self) {
        self.0.iter().for_each(|task| task.wait());
    }
}

pub fn unfinished(is_wanted: impl Fn(&Queue) -> bool) -> Unfinished {
    let queues: Vec<_> = QUEUES.lock().iter().filter_map(WeakRef::upgrade).collect();
    Unfinished(
        queues.iter().filter(|queue| is_wanted(queue)).flat_map(|queue| queue.unfinished().0).collect(),
    )
}

/// A marker or a barrier has no job.
pub fn enqueue(
    queue: &Ref<Queue>,
    kind: Kind,
    job: Option<Job>,
    blocking: bool,
    command: Command<'_, NativeCpu>,
) -> Result<()> {
    crate::pool::check_process()?;
    let (job, capture) = queue.capture.divert(job, blocking, command.event_wait_list)?;
    let task = Task::new(job.map(|job| Box::new(move || job()) as Work));
    command.event_wait_list.iter().for_each(|event| task.follow(&event.task));
    let in_order = !queue.flags.contains(QueueFlags::OUT_OF_ORDER_EXEC_MODE_ENABLE);
    let order = commands::Order::of(kind, !command.event_wait_list.is_empty());
    queue.order.lock().add(&task, order.follows_all, in_order || order.holds_back);
    task.submit();
    if blocking {
        task.wait();
    }
    if command.event.wanted() {
        command.event.set(Ref::new(Event { queue: queue.clone(), kind, task, capture }));
    }
    Ok(())
}

impl Commands for NativeCpu {
    fn describe(queue: &Queue) -> QueueFacts<'_, Self> {
        QueueFacts { context: &queue.context, device: &DEVICE, flags: queue.flags }
    }

    fn mark(queue: &Ref<Queue>, kind: Kind, blocking: bool, command: Command<'_, Self>) -> Result<()> {
        enqueue(queue, kind, None, blocking, command)
    }
}

impl Order {
    fn add(&mut self, task: &Arc<Task>, follows_all: bool, holds_back: bool) {
        self.barrier.iter().for_each(|barrier| task.follow(barrier));
        if follows_all {
            self.loose.drain(..).for_each(|earlier| task.follow(&earlier));
        }
        if holds_back {
            self.barrier = Some(task.clone());
            return;
        }
        if self.loose.len() == self.loose.capacity() {
            // Room for as many again, so that the sweeps cost a constant for each command.
            self.loose.retain(|earlier| earlier.stage() != Stage::Ended);
            self.loose.reserve(self.loose.len());
        }
        self.loose.push(task.clone());
    }
}

impl Queue {
    fn unfinished(&self) -> Unfinished {
        let order = self.order.lock();
        let tasks = order.barrier.iter().chain(&order.loose);
        Unfinished(tasks.filter(|task| task.stage() != Stage::Ended).cloned().collect())
    }
}

impl api::Queue for NativeCpu {
    fn create(
        context: &Ref<Context>,
        _: &Ref<Device>,
        properties: Option<&QueueProperties>,
    ) -> Result<Ref<Queue>> {
        let flags = commands::queue_flags(properties)?;
        let queue = Ref::new(Queue {
            context: context.clone(),
            flags,
            capture: Capturing::default(),
            order: Mutex::default(),
        });
        let mut queues = QUEUES.lock();
        queues.push(Ref::downgrade(&queue));
        // Dropped after the lock, as a queue may be the last to hold its context.
        let alive: Vec<_> = queues.iter().filter_map(WeakRef::upgrade).collect();
        *queues = alive.iter().map(Ref::downgrade).collect();
        drop(queues);
        Ok(queue)
    }

    /// It waits, so that no command outlives its context's memory.
    fn release(queue: Ref<Queue>) -> Result<()> {
        Self::finish(&queue)
    }

    fn get_info(queue: &Ref<Queue>, query: QueueInfo<'_, Self>) -> Result<Answered> {
        Self::describe(queue).answer(query, || Ok(queue.unfinished().has_passed()))
    }

    fn finish(queue: &Ref<Queue>) -> Result<()> {
        queue.unfinished().wait();
        Ok(())
    }

    fn begin_graph_capture_exp(queue: &Ref<Queue>) -> Result<()> {
        queue.capture.begin(Graph::new())
    }

    fn begin_capture_into_graph_exp(queue: &Ref<Queue>, graph: &Ref<Graph>) -> Result<()> {
        queue.capture.begin(graph.clone())
    }

    fn end_graph_capture_exp(queue: &Ref<Queue>) -> Result<Ref<Graph>> {
        queue.capture.end().inspect(hand_over)
    }

    fn is_graph_capture_enabled_exp(queue: &Ref<Queue>) -> Result<bool> {
        Ok(queue.capture.graph().is_some())
    }

    fn get_graph_exp(queue: &Ref<Queue>) -> Result<Ref<Graph>> {
        queue.capture.graph().ok_or_else(not_capturing)
    }

    /// Commands are handed to the pool as soon as they can run.
    fn flush(_: &Ref<Queue>) -> Result<()> {
        Ok(())
    }
}
