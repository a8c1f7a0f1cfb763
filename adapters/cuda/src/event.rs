//! Events. A queue keeps those that have been released, with the driver's events in them, to use again.

use crate::Cuda;
use crate::clock::{Anchor, Clock};
use crate::context::Context;
use crate::driver::{Signal, Status, Stream};
use crate::graph::Graph;
use crate::queue::Queue;
use parking_lot::Mutex;
use std::sync::Arc;
use tenon_runtime::trace::now;
use ur_adapter::query::{EventInfo, ProfilingInfo};
use ur_adapter::types::{
    Command as Kind, EventCallback, EventNativeProperties, EventStatus, ExecutionInfo, NativeHandle,
};
use ur_adapter::{Answered, Code, Error, Ref, Result, WeakRef, api};
use ur_adapter_kit::watcher;

/// The most that a queue keeps of each sort.
const MOST_SPARES: usize = 4096;

pub struct Event {
    pub kind: Kind,
    pub end: Signal,
    /// Only a timed event has one.
    start: Option<Signal>,
    /// Its anchor, and the host's time when it was enqueued.
    timing: Option<(Arc<Anchor>, u64)>,
    /// The graph that its command went into. The driver must not be asked about such an event.
    pub capture: Option<WeakRef<Graph>>,
    pub origin: Origin,
}

pub enum Origin {
    /// With the command's lane, and its number there.
    Queue {
        queue: Ref<Queue>,
        lane: usize,
        number: u64,
    },
    /// It was imported, or recorded into a command buffer.
    Context(Ref<Context>),
    Spare,
}

/// The untimed ones, and the timed ones.
#[derive(Default)]
pub struct Spares([Mutex<Vec<Ref<Event>>>; 2]);

impl Spares {
    /// An event that nothing else points to. The queue's context must be current.
    #[inline]
    pub fn take(&self, is_timed: bool) -> Status<Ref<Event>> {
        let spare = self.0[usize::from(is_timed)].lock().pop();
        spare.map_or_else(
            || {
                let start = is_timed.then(|| Signal::new(true)).transpose()?;
                Ok(Ref::new(Event {
                    start,
                    ..Event::of(Signal::new(is_timed)?, Kind::EVENTS_WAIT, Origin::Spare)
                }))
            },
            Ok,
        )
    }
}

impl Event {
    pub fn of(end: Signal, kind: Kind, origin: Origin) -> Self {
        Self { kind, end, start: None, timing: None, capture: None, origin }
    }

    #[inline]
    pub fn is_in(&self, wanted: &Ref<Queue>, index: usize) -> bool {
        matches!(&self.origin, Origin::Queue { queue, lane, .. } if queue == wanted && *lane == index)
    }

    #[inline]
    pub fn start_timing(&mut self, clock: &Clock, stream: &Stream, kind: Kind) -> Status {
        let enqueued = now();
        self.timing = Some((clock.anchor(enqueued)?, enqueued));
        self.start
            .iter()
            .filter(|_| kind != Kind::TIMESTAMP_RECORDING_EXP)
            .try_for_each(|start| stream.record(start))
    }

    fn signal(&self) -> Result<&Signal> {
        let captured =
            || Error::new(Code::ERROR_GRAPH_INTERNAL_EVENT, "the event's command was captured, not run");
        self.capture.is_none().then_some(&self.end).ok_or_else(captured)
    }

    fn status(&self) -> Result<EventStatus> {
        Ok(match self.signal()?.is_reached() {
            Ok(true) => EventStatus::COMPLETE,
            Ok(false) => EventStatus::SUBMITTED,
            Err(failure) if failure.is_shutdown() => EventStatus::COMPLETE,
            Err(failure) if failure.is_final() => EventStatus::ERROR,
            Err(failure) if failure.is_for_now() => EventStatus::SUBMITTED,
            Err(failure) => return Err(failure.into()),
        })
    }
}

impl api::Event for Cuda {
    fn wait(events: &[Ref<Event>]) -> Result<()> {
        for event in events {
            if let Origin::Queue { queue, .. } = &event.origin {
                queue.gpu.context.offer();
            }
            event.signal()?.wait()?;
        }
        Ok(())
    }

    #[inline]
    fn release(mut event: Ref<Event>) -> Result<()> {
        let Some(unused) = Ref::get_mut(&mut event) else { return Ok(()) };
        (unused.timing, unused.capture) = (None, None);
        if let Origin::Queue { queue, .. } = std::mem::replace(&mut unused.origin, Origin::Spare) {
            let mut spares = queue.spares.0[usize::from(event.start.is_some())].lock();
            if spares.len() < MOST_SPARES {
                spares.push(event);
            }
        }
        Ok(())
    }

    fn get_info(event: &Ref<Event>, query: EventInfo<'_, Self>) -> Result<Answered> {
        Ok(match (query, &event.origin) {
            (EventInfo::CommandQueue(reply), Origin::Queue { queue, .. }) => reply.set(queue),
            (EventInfo::CommandQueue(reply), _) => reply.set_optional(None),
            (EventInfo::Context(reply), Origin::Queue { queue, .. }) => reply.set(&queue.context),
            (EventInfo::Context(reply), Origin::Context(context)) => reply.set(context),
            (EventInfo::CommandType(reply), _) => reply.set(event.kind),
            (EventInfo::CommandExecutionStatus(reply), _) => reply.set(event.status()?),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn get_profiling_info(event: &Ref<Event>, query: ProfilingInfo<'_>) -> Result<Answered> {
        let untimed = || Error::new(Code::ERROR_PROFILING_INFO_NOT_AVAILABLE, "the command was not timed");
        let (anchor, enqueued) = event.timing.as_ref().ok_or_else(untimed)?;
        let start = event
            .start
            .as_ref()
            .filter(|_| event.kind != Kind::TIMESTAMP_RECORDING_EXP)
            .unwrap_or(&event.end);
        Ok(match query {
            // The anchor was reached a little after it was recorded, so this estimate can be late.
            ProfilingInfo::CommandQueued(reply) | ProfilingInfo::CommandSubmit(reply) => reply
                .set((anchor.time()? + enqueued).saturating_sub(anchor.recorded).min(anchor.time_of(start)?)),
            ProfilingInfo::CommandStart(reply) => reply.set(anchor.time_of(start)?),
            ProfilingInfo::CommandEnd(reply) => reply.set(anchor.time_of(&event.end)?),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn set_callback(event: &Ref<Event>, step: ExecutionInfo, callback: EventCallback) -> Result<()> {
        // An event that the driver will never answer for is refused, since its callback could not run.
        event.status()?;
        watcher::call_back::<Self>(event, step, callback, |event| match event.end.is_reached() {
            Ok(is_reached) => is_reached,
            // The caller's code may be gone by the time that the driver shuts down.
            Err(failure) => failure.is_final() && !failure.is_shutdown(),
        })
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
        let signal = unsafe {
            Signal::from_native(native, properties.is_some_and(EventNativeProperties::is_native_handle_owned))
        };
        Ok(Ref::new(Event::of(signal, Kind::EVENTS_WAIT, Origin::Context(context.clone()))))
    }
}
