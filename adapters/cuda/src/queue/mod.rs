//! Queues. An in-order one is a stream; an out-of-order one spreads its commands over several.

mod capture;
mod lane;
mod submit;

pub use lane::{Fence, Lane};
pub use submit::submit;

use crate::Cuda;
use crate::context::Context;
use crate::device::{Device, Gpu};
use crate::driver::{Status, Stream};
use crate::event::Spares;
use crate::graph::Graph;
use once_cell::sync::OnceCell;
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use ur_adapter::args::Command;
use ur_adapter::query::QueueInfo;
use ur_adapter::types::{
    Command as Kind, NativeHandle, QueueFlags, QueueNativeDesc, QueueNativeProperties, QueueProperties,
};
use ur_adapter::{Answered, Ref, Result, api};
use ur_adapter_kit::commands::{Commands, QueueFacts, queue_flags};
use ur_adapter_kit::graph::{cannot_capture, hand_over, not_capturing};

/// The driver has eight hardware queues for a whole context, so more streams would only wait for each other.
const LANES: usize = 4;

pub struct Queue {
    pub spares: Spares,
    /// The first always exists.
    lanes: [OnceCell<Arc<Lane>>; LANES],
    order: Mutex<submit::Order>,
    /// The graph of its latest capture.
    capture: Mutex<Option<Ref<Graph>>>,
    is_out_of_order: bool,
    pub flags: QueueFlags,
    pub gpu: Arc<Gpu>,
    pub device: Ref<Device>,
    pub context: Ref<Context>,
}

impl Queue {
    fn new(
        context: &Ref<Context>,
        device: &Ref<Device>,
        flags: QueueFlags,
        given: Option<Stream>,
    ) -> Result<Ref<Self>> {
        let queue = Self {
            spares: Spares::default(),
            lanes: [const { OnceCell::new() }; _],
            order: Mutex::default(),
            capture: Mutex::default(),
            is_out_of_order: given.is_none() && flags.contains(QueueFlags::OUT_OF_ORDER_EXEC_MODE_ENABLE),
            flags,
            gpu: context.gpu(device)?.clone(),
            device: device.clone(),
            context: context.clone(),
        };
        queue.lanes[0].get_or_try_init(|| queue.new_lane(given))?;
        Ok(Ref::new(queue))
    }

    #[inline(always)]
    fn lane(&self, index: usize) -> Status<&Lane> {
        self.lanes[index].get().map_or_else(|| self.open_lane(index), |lane| Ok(lane))
    }

    #[cold]
    fn open_lane(&self, index: usize) -> Status<&Lane> {
        self.lanes[index].get_or_try_init(|| self.new_lane(None)).map(|lane| &**lane)
    }

    fn new_lane(&self, given: Option<Stream>) -> Status<Arc<Lane>> {
        let is_ordered =
            self.flags.intersects(QueueFlags::USE_DEFAULT_STREAM | QueueFlags::SYNC_WITH_DEFAULT_STREAM);
        // The default is the lowest that there is.
        let priority = if self.flags.contains(QueueFlags::PRIORITY_HIGH) { i32::MIN } else { 0 };
        let lane = match given {
            Some(stream) => Lane::new(stream, true),
            None => Lane::new(Stream::new(self.gpu.context, is_ordered, priority)?, false),
        };
        self.context.add_lane(&lane);
        Ok(lane)
    }

    fn streams(&self) -> impl Iterator<Item = &Stream> {
        self.lanes.iter().filter_map(OnceCell::get).map(|lane| &lane.stream)
    }

    /// A stream that the caller has too may hold only the caller's own work, or be part of the caller's capture.
    fn may_wait_at_release(&self) -> bool {
        let Some(lane) = self.lanes[0].get().filter(|lane| lane.is_shared.load(Relaxed)) else { return true };
        if lane.stream.is_borrowed() && lane.commands() == 0 {
            return false;
        }
        !matches!(self.gpu.context.with(|| lane.stream.is_capturing()), Ok(true))
    }

    /// Asking the driver about a stream would spoil its capture.
    fn refuse_if_capturing(&self) -> Result<()> {
        self.capturing()?.map_or(Ok(()), |_| Err(cannot_capture("a wait for the queue")))
    }
}

impl Drop for Queue {
    fn drop(&mut self) {
        self.lanes.iter().filter_map(OnceCell::get).for_each(|lane| self.context.remove_lane(lane));
    }
}

impl Commands for Cuda {
    fn describe(queue: &Queue) -> QueueFacts<'_, Self> {
        QueueFacts { context: &queue.context, device: &queue.device, flags: queue.flags }
    }

    fn mark(queue: &Ref<Queue>, kind: Kind, blocking: bool, command: Command<'_, Self>) -> Result<()> {
        submit(queue, kind, blocking, command, |_| Ok(()))
    }
}

impl api::Queue for Cuda {
    fn create(
        context: &Ref<Context>,
        device: &Ref<Device>,
        properties: Option<&QueueProperties>,
    ) -> Result<Ref<Queue>> {
        Queue::new(context, device, queue_flags(properties)?, None)
    }

    /// It waits, so that no command outlives its context's memory. A fault has been reported, or never will be.
    fn release(queue: Ref<Queue>) -> Result<()> {
        if queue.may_wait_at_release() {
            let _ = Self::finish(&queue);
        }
        Ok(())
    }

    fn get_info(queue: &Ref<Queue>, query: QueueInfo<'_, Self>) -> Result<Answered> {
        Self::describe(queue).answer(query, || {
            queue.refuse_if_capturing()?;
            queue.streams().try_fold(true, |is_idle, stream| Ok(is_idle && stream.is_idle()?))
        })
    }

    fn finish(queue: &Ref<Queue>) -> Result<()> {
        queue.refuse_if_capturing()?;
        Ok(queue.streams().try_for_each(Stream::synchronize)?)
    }

    /// The driver has each command as soon as it is enqueued.
    fn flush(_: &Ref<Queue>) -> Result<()> {
        Ok(())
    }

    fn get_native_handle(queue: &Ref<Queue>, _: Option<&QueueNativeDesc>) -> Result<NativeHandle> {
        let lane = queue.lane(0)?;
        lane.is_shared.store(true, Relaxed);
        queue.gpu.context.offer();
        Ok(lane.stream.handle.to_native())
    }

    fn create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        device: Option<&Ref<Device>>,
        properties: Option<&QueueNativeProperties>,
    ) -> Result<Ref<Queue>> {
        let (device, flags) = (
            device.unwrap_or(&context.devices[0]),
            queue_flags(properties.and_then(QueueNativeProperties::find))?,
        );
        let is_owned = properties.is_some_and(QueueNativeProperties::is_native_handle_owned);
        // SAFETY: the caller vouches for the handle.
        let stream = unsafe { Stream::from_native(native, context.gpu(device)?.context, is_owned) };
        Queue::new(context, device, flags, Some(stream))
    }

    fn begin_graph_capture_exp(queue: &Ref<Queue>) -> Result<()> {
        queue.begin_capture(Graph::new(&queue.context)?)
    }

    fn begin_capture_into_graph_exp(queue: &Ref<Queue>, graph: &Ref<Graph>) -> Result<()> {
        queue.begin_capture(graph.clone())
    }

    fn end_graph_capture_exp(queue: &Ref<Queue>) -> Result<Ref<Graph>> {
        queue.end_capture().inspect(hand_over)
    }

    fn is_graph_capture_enabled_exp(queue: &Ref<Queue>) -> Result<bool> {
        Ok(queue.capturing()?.is_some())
    }

    fn get_graph_exp(queue: &Ref<Queue>) -> Result<Ref<Graph>> {
        queue.capturing()?.ok_or_else(not_capturing)
    }
}
