//! Queues, which decide what each command waits for.

use crate::NativeCpu;
use crate::context::Context;
use crate::device::{DEVICE, Device};
use crate::event::Event;
use crate::task::{Stage, Task, Work};
use parking_lot::Mutex;
use std::sync::Arc;
use ur_adapter::args::Command;
use ur_adapter::query::QueueInfo;
use ur_adapter::types::{Command as Kind, QueueFlags, QueueProperties};
use ur_adapter::{Answered, Code, Error, Ref, Result, api};

pub struct Queue {
    pub context: Ref<Context>,
    pub flags: QueueFlags,
    order: Mutex<Order>,
}

#[derive(Default)]
struct Order {
    /// What every later command waits for. In an in-order queue, each command is a barrier.
    barrier: Option<Arc<Task>>,
    /// The commands that no barrier has waited for, less some that have ended.
    loose: Vec<Arc<Task>>,
}

/// Enqueues `work`; a marker or a barrier has none.
pub fn enqueue(
    queue: &Ref<Queue>,
    kind: Kind,
    work: Option<Work>,
    command: Command<'_, NativeCpu>,
) -> Arc<Task> {
    let task = Task::new(work);
    command.event_wait_list.iter().for_each(|event| task.follow(&event.task));
    let in_order = !queue.flags.contains(QueueFlags::OUT_OF_ORDER_EXEC_MODE_ENABLE);
    let is_barrier = kind == Kind::EVENTS_WAIT_WITH_BARRIER;
    let is_marker = is_barrier || kind == Kind::EVENTS_WAIT || kind == Kind::TIMESTAMP_RECORDING_EXP;
    queue.order.lock().add(&task, is_marker && command.event_wait_list.is_empty(), in_order || is_barrier);
    task.submit();
    if command.event.wanted() {
        command.event.set(Ref::new(Event { queue: queue.clone(), kind, task: task.clone() }));
    }
    task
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
    /// Tasks that end only when all that is enqueued so far has.
    pub fn unfinished(&self) -> Vec<Arc<Task>> {
        let order = self.order.lock();
        order
            .barrier
            .iter()
            .chain(&order.loose)
            .filter(|task| task.stage() != Stage::Ended)
            .cloned()
            .collect()
    }
}

impl api::Queue for NativeCpu {
    fn create(
        context: &Ref<Context>,
        _: &Ref<Device>,
        properties: Option<&QueueProperties>,
    ) -> Result<Ref<Queue>> {
        let flags = properties.map(QueueProperties::flags).unwrap_or_default();
        if flags.intersects(QueueFlags::ON_DEVICE | QueueFlags::ON_DEVICE_DEFAULT) {
            return Err(Error::new(Code::ERROR_INVALID_QUEUE_PROPERTIES, "kernels cannot submit commands"));
        }
        let queue = Ref::new(Queue { context: context.clone(), flags, order: Mutex::default() });
        context.add_queue(&queue);
        Ok(queue)
    }

    /// It waits, so that no command outlives its context's memory.
    fn release(queue: Ref<Queue>) -> Result<()> {
        Self::finish(&queue)
    }

    fn get_info(queue: &Ref<Queue>, query: QueueInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            QueueInfo::Context(reply) => reply.set(&queue.context),
            QueueInfo::Device(reply) => reply.set(&DEVICE),
            QueueInfo::Flags(reply) => reply.set(queue.flags),
            QueueInfo::Empty(reply) => reply.set(queue.unfinished().is_empty()),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn finish(queue: &Ref<Queue>) -> Result<()> {
        queue.unfinished().iter().for_each(|task| task.wait());
        Ok(())
    }

    /// Commands are handed to the pool as soon as they can run.
    fn flush(_: &Ref<Queue>) -> Result<()> {
        Ok(())
    }
}
