//! Events: a caller's view of a task.

use crate::NativeCpu;
use crate::task::Stage;
use ur_adapter::query::ProfilingInfo;
use ur_adapter::types::{Command as CommandType, EventCallback, ExecutionInfo};
use ur_adapter::{Answered, Error, Ref, Result, api};
use ur_adapter_kit::process;
use ur_adapter_kit::watcher::no_callback_at;

pub type Event = ur_adapter_kit::objects::Event<NativeCpu>;

impl api::Event for NativeCpu {
    fn get_profiling_info(event: &Ref<Event>, query: ProfilingInfo<'_>) -> Result<Answered> {
        use ProfilingInfo::{CommandComplete, CommandEnd, CommandQueued, CommandStart, CommandSubmit};
        let task = event.timed()?.end;
        let is_timestamp = event.command_type == CommandType::TIMESTAMP_RECORDING_EXP;
        let (reply, stage) = match query {
            CommandQueued(reply) | CommandSubmit(reply) => (reply, Stage::Waiting),
            CommandStart(reply) if !is_timestamp => (reply, Stage::Running),
            CommandStart(reply) | CommandEnd(reply) | CommandComplete(reply) => (reply, Stage::Ended),
            _ => return Err(Error::unsupported_query()),
        };
        Ok(reply.set(task.time_of(stage)))
    }

    /// A task tells its observers itself, so nothing has to poll it.
    fn set_callback(event: &Ref<Event>, step: ExecutionInfo, callback: EventCallback) -> Result<()> {
        process::refuse_forked_child()?;
        let stage = match step {
            ExecutionInfo::SUBMITTED => Stage::Waiting,
            ExecutionInfo::RUNNING => Stage::Running,
            ExecutionInfo::COMPLETE => Stage::Ended,
            _ => return Err(no_callback_at(step)),
        };
        let kept = event.clone();
        event.signal().observe(stage, Box::new(move || callback.call::<Self>(&kept, step)));
        Ok(())
    }
}
