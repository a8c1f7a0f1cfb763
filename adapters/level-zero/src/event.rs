//! Events.

use crate::LevelZero;
use crate::context::Context;
use crate::queue::Queue;
use crate::signal::Signal;
use std::sync::Arc;
use ur_adapter::query::{EventInfo, ProfilingInfo};
use ur_adapter::types::{
    Command as Kind, EventCallback, EventNativeProperties, EventStatus, ExecutionInfo, NativeHandle,
};
use ur_adapter::{Answered, Code, Error, Ref, Result, api};
use ur_adapter_kit::watcher;

pub struct Event {
    pub kind: Kind,
    /// Of the first step, if there are several.
    pub start: Option<Arc<Signal>>,
    pub end: Arc<Signal>,
    /// If it is timed, the device's ticks when it was enqueued.
    pub enqueued: Option<u64>,
    pub origin: Origin,
}

pub enum Origin {
    Queue(Ref<Queue>),
    Imported(Ref<Context>),
}

impl api::Event for LevelZero {
    fn wait(events: &[Ref<Event>]) -> Result<()> {
        Ok(events.iter().try_for_each(|event| event.end.wait())?)
    }

    fn get_info(event: &Ref<Event>, query: EventInfo<'_, Self>) -> Result<Answered> {
        Ok(match (query, &event.origin) {
            (EventInfo::CommandQueue(reply), Origin::Queue(queue)) => reply.set(queue),
            (EventInfo::CommandQueue(reply), _) => reply.set_optional(None),
            (EventInfo::Context(reply), Origin::Queue(queue)) => reply.set(&queue.context),
            (EventInfo::Context(reply), Origin::Imported(context)) => reply.set(context),
            (EventInfo::CommandType(reply), _) => reply.set(event.kind),
            (EventInfo::CommandExecutionStatus(reply), _) => reply.set(match event.end.is_reached() {
                Ok(true) => EventStatus::COMPLETE,
                Ok(false) => EventStatus::SUBMITTED,
                Err(failure) if failure.has_stopped_work() => EventStatus::ERROR,
                Err(failure) => return Err(failure.into()),
            }),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn get_profiling_info(event: &Ref<Event>, query: ProfilingInfo<'_>) -> Result<Answered> {
        let (Some(enqueued), Origin::Queue(queue)) = (event.enqueued, &event.origin) else {
            return Err(Error::new(Code::ERROR_PROFILING_INFO_NOT_AVAILABLE, "the command was not timed"));
        };
        let clock = &queue.device.clock;
        let start = || -> Result<u64> {
            let times = event.start.as_ref().unwrap_or(&event.end).times()?;
            let is_moment = event.kind == Kind::TIMESTAMP_RECORDING_EXP;
            Ok(clock.after(enqueued, if is_moment { times.kernelEnd } else { times.kernelStart }))
        };
        let (reply, ticks) = match query {
            // The estimate can be a little late.
            ProfilingInfo::CommandQueued(reply) | ProfilingInfo::CommandSubmit(reply) => {
                (reply, enqueued.min(start()?))
            }
            ProfilingInfo::CommandStart(reply) => (reply, start()?),
            ProfilingInfo::CommandEnd(reply) => (reply, clock.after(start()?, event.end.times()?.kernelEnd)),
            _ => return Err(Error::unsupported_query()),
        };
        Ok(reply.set(clock.nanoseconds(ticks)))
    }

    fn set_callback(event: &Ref<Event>, step: ExecutionInfo, callback: EventCallback) -> Result<()> {
        watcher::call_back::<Self>(event, step, callback, |event| event.end.has_ended())
    }

    fn get_native_handle(event: &Ref<Event>) -> Result<NativeHandle> {
        Ok(event.end.handle.to_native())
    }

    fn create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        properties: Option<&EventNativeProperties>,
    ) -> Result<Ref<Event>> {
        // SAFETY: the caller vouches for the handle.
        let end = unsafe {
            context
                .signals
                .adopt(native, properties.is_some_and(EventNativeProperties::is_native_handle_owned))
        };
        let origin = Origin::Imported(context.clone());
        Ok(Ref::new(Event { kind: Kind::EVENTS_WAIT, start: None, end, enqueued: None, origin }))
    }
}
