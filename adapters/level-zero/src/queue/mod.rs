//! Queues, on immediate command lists.

mod stream;

pub use stream::{Ends, Stream, Waits};

use crate::context::Context;
use crate::device::{Device, Engine};
use crate::driver::{Link, List, Status};
use crate::event::{Event, Origin};
use crate::{LOG, LevelZero};
use parking_lot::Mutex;
use std::any::Any;
use std::sync::Arc;
use stream::Submission;
use ur_adapter::args::Command;
use ur_adapter::query::QueueInfo;
use ur_adapter::types::{
    Command as Kind, NativeHandle, QueueFlags, QueueNativeDesc, QueueNativeProperties, QueueProperties,
};
use ur_adapter::{Answered, Code, Error, Out, Ref, Result, api};
use ur_adapter_kit::commands::{Commands, Order, QueueFacts, queue_flags};
use ze_sys::*;

pub struct Queue {
    stream: Arc<Mutex<Stream>>,
    flags: QueueFlags,
    pub device: Ref<Device>,
    pub context: Ref<Context>,
}

/// What a queue must know of a command, beyond what the caller says.
pub struct Work {
    pub kind: Kind,
    /// How many of the driver's commands it takes.
    pub steps: usize,
    pub blocking: bool,
    pub suits_copy_engine: bool,
    /// It copies from memory that is not USM. Given no event to wait for, Intel's driver may read that at once.
    pub reads_ordinary_memory: bool,
    /// Its events are needed even if the caller wants none.
    pub needs_ends: bool,
    pub also_after: Waits,
    /// It is kept until the command has ended, and dropped under the queue's lock.
    pub kept: Option<Arc<dyn Any + Send + Sync>>,
}

impl Work {
    #[inline]
    pub fn of(kind: Kind) -> Self {
        Self {
            kind,
            steps: 1,
            blocking: false,
            suits_copy_engine: false,
            reads_ordinary_memory: false,
            needs_ends: false,
            also_after: Waits::new(),
            kept: None,
        }
    }
}

fn list_on(context: &Context, device: &Device, engine: Engine, flags: QueueFlags) -> Status<List> {
    let priority = match flags {
        _ if flags.contains(QueueFlags::PRIORITY_HIGH) => ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_HIGH,
        _ if flags.contains(QueueFlags::PRIORITY_LOW) => ZE_COMMAND_QUEUE_PRIORITY_PRIORITY_LOW,
        _ => ZE_COMMAND_QUEUE_PRIORITY_NORMAL,
    };
    let desc = ze_command_queue_desc_t {
        ordinal: engine.ordinal,
        mode: ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS,
        priority,
        ..Default::default()
    };
    List::immediate(&context.ze, device, desc, is_in_order(flags))
}

fn is_in_order(flags: QueueFlags) -> bool {
    !flags.contains(QueueFlags::OUT_OF_ORDER_EXEC_MODE_ENABLE)
}

impl Queue {
    fn new(
        context: &Ref<Context>,
        device: &Ref<Device>,
        flags: QueueFlags,
        list: List,
        is_shared: bool,
    ) -> Ref<Self> {
        let stream = Arc::new(Mutex::new(Stream::new(list, is_in_order(flags), is_shared, &context.signals)));
        context.add_stream(&stream);
        Ref::new(Self { stream, flags, device: device.clone(), context: context.clone() })
    }

    pub fn is_profiling(&self) -> bool {
        self.flags.contains(QueueFlags::PROFILING_ENABLE)
    }
}

/// The one way by which every command gets into a list. `append` is called for each of its steps.
#[inline]
pub fn submit(
    queue: &Ref<Queue>,
    work: Work,
    command: Command<'_, LevelZero>,
    append: impl FnMut(usize, Link<'_>) -> Result<()>,
) -> Result<Ends> {
    let Work { kind, steps, blocking, needs_ends, also_after: mut waits, kept, .. } = work;
    for Event { end, .. } in command.event_wait_list.iter().map(|event| &**event) {
        if !Arc::ptr_eq(&end.home, &queue.context.signals) {
            return Err(Error::new(
                Code::ERROR_INVALID_CONTEXT,
                "an event to wait for is of another context",
            ));
        }
        waits.push(end.clone());
    }
    let wants_event = command.event.wanted();
    let is_timed = wants_event && (queue.is_profiling() || kind == Kind::TIMESTAMP_RECORDING_EXP);
    let enqueued = is_timed.then(|| queue.device.clock.estimate()).transpose()?;

    let mut stream = queue.stream.lock();
    let copy_engine = queue.device.copy_engine.filter(|_| work.suits_copy_engine && !stream.is_shared);
    if let Some(engine) = copy_engine.filter(|_| stream.copy.is_none()) {
        stream.copy = Some(list_on(&queue.context, &queue.device, engine, queue.flags)?);
    }
    let submission = Submission {
        steps,
        is_copy: copy_engine.is_some(),
        names_its_waits: work.reads_ordinary_memory,
        order: Order::of(kind, !command.event_wait_list.is_empty()),
        waits,
        wants_start: is_timed || needs_ends,
        wants_end: wants_event || blocking || needs_ends,
        is_timed,
        kept,
    };
    let ends = stream.submit(submission, append)?;
    drop(stream);

    if let [start, Some(end)] = &ends {
        if blocking {
            end.wait()?;
        }
        if wants_event {
            let origin = Origin::Queue(queue.clone());
            command.event.set(Ref::new(Event {
                kind,
                start: start.clone(),
                end: end.clone(),
                enqueued,
                origin,
            }));
        }
    }
    Ok(ends)
}

impl Commands for LevelZero {
    fn describe(queue: &Queue) -> QueueFacts<'_, Self> {
        QueueFacts { context: &queue.context, device: &queue.device, flags: queue.flags }
    }

    fn mark(queue: &Ref<Queue>, kind: Kind, blocking: bool, command: Command<'_, Self>) -> Result<()> {
        // SAFETY: the queue keeps the list and the events.
        submit(queue, Work { blocking, ..Work::of(kind) }, command, |_, link| Ok(unsafe { link.barrier() }?))
            .map(drop)
    }
}

impl api::Queue for LevelZero {
    fn create(
        context: &Ref<Context>,
        device: &Ref<Device>,
        properties: Option<&QueueProperties>,
    ) -> Result<Ref<Queue>> {
        context.check_reach(device)?;
        let flags = queue_flags(properties)?;
        Ok(Queue::new(context, device, flags, list_on(context, device, device.compute_engine, flags)?, false))
    }

    /// It waits, so that no command outlives its context's memory. The release succeeds whatever the wait finds.
    fn release(queue: Ref<Queue>) -> Result<()> {
        if let Err(error) = Self::finish(&queue) {
            LOG.error(format_args!("a queue was released that cannot be finished: {}", error.message));
        }
        Ok(())
    }

    fn get_info(queue: &Ref<Queue>, query: QueueInfo<'_, Self>) -> Result<Answered> {
        Self::describe(queue).answer(query, || {
            let ends = queue.stream.lock().ends()?;
            ends.iter().try_fold(true, |is_idle, end| Ok(is_idle && end.is_reached()?))
        })
    }

    fn finish(queue: &Ref<Queue>) -> Result<()> {
        let mut stream = queue.stream.lock();
        let (ends, moment) = (stream.ends()?, stream.now());
        drop(stream);
        ends.iter().try_for_each(|end| end.wait())?;
        queue.stream.lock().settle(moment)?;
        queue.context.sweep();
        Ok(())
    }

    /// The driver has each command as soon as it is enqueued.
    fn flush(_: &Ref<Queue>) -> Result<()> {
        Ok(())
    }

    /// The native data is an `int32_t`, which is 1 for an immediate list and 0 for a command queue.
    fn get_native_handle(queue: &Ref<Queue>, desc: Option<&QueueNativeDesc>) -> Result<NativeHandle> {
        queue.stream.lock().is_shared = true;
        // What the caller appends must come after the copies too.
        Self::mark(
            queue,
            Kind::EVENTS_WAIT_WITH_BARRIER,
            false,
            Command { event_wait_list: &[], event: Out::new(false, &mut None) },
        )?;
        if let Some(is_immediate) = desc.and_then(QueueNativeDesc::native_data) {
            // SAFETY: the caller vouches for the place.
            unsafe { is_immediate.as_ptr::<i32>().write_unaligned(1) };
        }
        Ok(queue.stream.lock().compute.handle.to_native())
    }

    fn create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        device: Option<&Ref<Device>>,
        properties: Option<&QueueNativeProperties>,
    ) -> Result<Ref<Queue>> {
        let kind = properties.and_then(QueueNativeProperties::find).and_then(QueueNativeDesc::native_data);
        // SAFETY: the caller vouches for the place.
        if kind.is_some_and(|is_immediate| unsafe { is_immediate.as_ptr::<i32>().read_unaligned() } == 0) {
            return Err(Error::new(
                Code::ERROR_UNSUPPORTED_FEATURE,
                "a queue needs an immediate list, not a command queue",
            ));
        }
        let flags = queue_flags(properties.and_then(QueueNativeProperties::find))?;
        // SAFETY: the caller vouches for the handle.
        let list = unsafe {
            List::adopt(
                &context.ze,
                native,
                properties.is_some_and(QueueNativeProperties::is_native_handle_owned),
            )
        };
        Ok(Queue::new(context, device.unwrap_or(&context.devices[0]), flags, list, true))
    }
}
