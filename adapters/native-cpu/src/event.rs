//! Events: a caller's view of a task.

use crate::NativeCpu;
use crate::graph::Capture;
use crate::queue::Queue;
use crate::task::{Stage, Task};
use std::sync::Arc;
use ur_adapter::query::{EventInfo, ProfilingInfo};
use ur_adapter::types::{Command as Kind, EventCallback, EventStatus, ExecutionInfo, QueueFlags};
use ur_adapter::{Answered, Code, Error, Ref, Result, api};

pub struct Event {
    pub queue: Ref<Queue>,
    pub kind: Kind,
    pub task: Arc<Task>,
    /// The capture that its command went into.
    pub capture: Option<Arc<Capture>>,
}

impl api::Event for NativeCpu {
    fn wait(events: &[Ref<Event>]) -> Result<()> {
        events.iter().for_each(|event| event.task.wait());
        Ok(())
    }

    fn get_info(event: &Ref<Event>, query: EventInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            EventInfo::CommandQueue(reply) => reply.set(&event.queue),
            EventInfo::Context(reply) => reply.set(&event.queue.context),
            EventInfo::CommandType(reply) => reply.set(event.kind),
            EventInfo::CommandExecutionStatus(reply) => reply.set(match event.task.stage() {
                Stage::Waiting => EventStatus::SUBMITTED,
                Stage::Running => EventStatus::RUNNING,
                Stage::Ended => EventStatus::COMPLETE,
            }),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn get_profiling_info(event: &Ref<Event>, query: ProfilingInfo<'_>) -> Result<Answered> {
        use ProfilingInfo::{CommandComplete, CommandEnd, CommandQueued, CommandStart, CommandSubmit};
        let is_timestamp = event.kind == Kind::TIMESTAMP_RECORDING_EXP;
        if !is_timestamp && !event.queue.flags.contains(QueueFlags::PROFILING_ENABLE) {
            return Err(Error::new(Code::ERROR_PROFILING_INFO_NOT_AVAILABLE, "the queue does not profile"));
        }
        let (reply, stage) = match query {
            CommandQueued(reply) | CommandSubmit(reply) => (reply, Stage::Waiting),
            CommandStart(reply) if !is_timestamp => (reply, Stage::Running),
            CommandStart(reply) | CommandEnd(reply) | CommandComplete(reply) => (reply, Stage::Ended),
            _ => return Err(Error::unsupported_query()),
        };
        Ok(reply.set(event.task.time_of(stage)))
    }

    fn set_callback(event: &Ref<Event>, step: ExecutionInfo, callback: EventCallback) -> Result<()> {
        let stage = match step {
            ExecutionInfo::SUBMITTED => Stage::Waiting,
            ExecutionInfo::RUNNING => Stage::Running,
            ExecutionInfo::COMPLETE => Stage::Ended,
            _ => {
                return Err(Error::new(
                    Code::ERROR_UNSUPPORTED_ENUMERATION,
                    format!("no callback runs at {step:?}"),
                ));
            }
        };
        let kept = event.clone();
        event.task.observe(stage, Box::new(move || callback.call::<Self>(&kept, step)));
        Ok(())
    }
}
