use super::Kit;
use crate::objects::Event;
use crate::order::{Progress, Signal};
use crate::{Driver, watcher};
use ur_adapter::query::EventInfo;
use ur_adapter::types::{EventCallback, EventStatus, ExecutionInfo};
use ur_adapter::{Answered, Error, Ref, Result, base};

impl<D: Driver> base::Event<D> for Kit {
    fn wait(events: &[Ref<Event<D>>]) -> Result<()> {
        for event in events {
            event.wait()?;
        }
        Ok(())
    }

    #[inline]
    fn release(event: Ref<Event<D>>) -> Result<()> {
        Event::release(event);
        Ok(())
    }

    fn get_info(event: &Ref<Event<D>>, query: EventInfo<'_, D>) -> Result<Answered> {
        Ok(match query {
            EventInfo::CommandQueue(reply) => reply.set_optional(event.queue()),
            EventInfo::Context(reply) => reply.set_optional(event.context()),
            EventInfo::CommandType(reply) => reply.set(event.command_type),
            EventInfo::CommandExecutionStatus(reply) => reply.set(match event.progress()? {
                Progress::Pending => EventStatus::SUBMITTED,
                Progress::Running => EventStatus::RUNNING,
                Progress::Reached | Progress::ShutDown => EventStatus::COMPLETE,
                Progress::Failed => EventStatus::ERROR,
            }),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn set_callback(event: &Ref<Event<D>>, step: ExecutionInfo, callback: EventCallback) -> Result<()> {
        // An event that the driver will never answer for is refused, since its callback could not run.
        event.progress()?;
        // The caller's code may be gone by the time that the driver shuts down.
        watcher::call_back::<D>(event, step, callback, |event| {
            matches!(event.signal().progress(), Ok(Progress::Reached | Progress::Failed))
        })
    }
}
