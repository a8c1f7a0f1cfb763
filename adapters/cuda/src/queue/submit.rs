//! The one way by which every command gets into a stream.

use super::lane::{Lane, Point};
use super::{LANES, Queue};
use crate::Cuda;
use crate::driver::{Status, Stream};
use crate::event::{Event, Origin};
use crate::graph::Graph;
use std::sync::Arc;
use ur_adapter::args::Command;
use ur_adapter::types::{Command as Kind, QueueFlags};
use ur_adapter::{Ref, Result};
use ur_adapter_kit::commands;
use ur_adapter_kit::graph::cannot_capture;

/// What an out-of-order queue knows of its lanes.
#[derive(Default)]
pub struct Order {
    next: usize,
    /// For each lane, the barrier that it has yet to wait for.
    barriers: [Option<Arc<Point>>; LANES],
}

/// Puts `work` into one of the queue's streams, whose context is current meanwhile.
#[inline(always)]
pub fn submit(
    queue: &Ref<Queue>,
    kind: Kind,
    blocking: bool,
    command: Command<'_, Cuda>,
    work: impl FnOnce(&Stream) -> Result<()>,
) -> Result<()> {
    let _current = queue.gpu.context.enter()?;
    let waits = command.event_wait_list;
    let graph = capture_of(queue, blocking, waits)?;
    let is_timed = command.event.wanted()
        && graph.is_none()
        && (queue.flags.contains(QueueFlags::PROFILING_ENABLE) || kind == Kind::TIMESTAMP_RECORDING_EXP);
    let is_spread = queue.is_out_of_order && graph.is_none();
    let place = commands::Order::of(kind, !waits.is_empty());

    let mut order = (is_spread || is_timed).then(|| queue.order.lock());
    let index = match order.as_mut().filter(|_| is_spread) {
        Some(order) => order.choose(queue, kind, waits, place.follows_all)?,
        None => 0,
    };
    // No other thread's command may come between a timed one's start and end, or slip past a barrier.
    order.take_if(|_| !is_timed && !place.holds_back);
    let lane = queue.lane(index)?;
    for event in waits.iter().filter(|event| !event.is_in(queue, index)) {
        wait_for(lane, event, graph.as_ref())?;
    }

    let mut event = command.event.wanted().then(|| queue.spares.take(is_timed)).transpose()?;
    let mut details = event.as_mut().and_then(Ref::get_mut);
    if let Some(event) = details.as_mut().filter(|_| is_timed) {
        event.start_timing(&queue.gpu.clock, &lane.stream, kind)?;
    }
    let worked = work(&lane.stream);
    let number = lane.count();
    worked?;
    if let Some(event) = details {
        lane.stream.record(&event.end)?;
        event.kind = kind;
        event.origin = Origin::Queue { queue: queue.clone(), lane: index, number };
        event.capture = graph.as_ref().map(Ref::downgrade);
    }
    if let Some(mut order) = order.filter(|_| is_spread && place.holds_back) {
        let point = lane.end()?;
        order.barriers = std::array::from_fn(|other| point.clone().filter(|_| other != index));
    }
    if blocking {
        lane.stream.synchronize()?;
    }
    event.into_iter().zip([command.event]).for_each(|(event, output)| output.set(event));
    Ok(())
}

/// The graph that the command goes into. A queue joins a capture by waiting for one of its events.
#[inline(always)]
fn capture_of(queue: &Queue, blocking: bool, waits: &[Ref<Event>]) -> Result<Option<Ref<Graph>>> {
    let own = queue.capturing()?;
    let joined =
        own.is_none().then(|| waits.iter().find_map(|event| event.capture.as_ref()?.upgrade())).flatten();
    if blocking && (own.is_some() || joined.is_some()) {
        return Err(cannot_capture("a blocking command"));
    }
    joined.iter().try_for_each(|graph| queue.join(graph.clone()))?;
    Ok(own.or(joined))
}

#[inline]
fn wait_for(lane: &Lane, event: &Ref<Event>, graph: Option<&Ref<Graph>>) -> Status {
    let Some(graph) = graph.filter(|_| event.capture.is_none()) else {
        return lane.stream.wait_for(&event.end);
    };
    graph.awaited.lock().push(event.clone());
    // SAFETY: the graph keeps the event, and its executables keep the graph.
    unsafe { lane.stream.wait_for_external(&event.end) }
}

impl Order {
    /// Picks a lane, and makes it wait for what the queue's order demands.
    #[inline]
    fn choose(
        &mut self,
        queue: &Ref<Queue>,
        kind: Kind,
        waits: &[Ref<Event>],
        follows_all: bool,
    ) -> Status<usize> {
        let continued = waits.iter().find_map(|event| match &event.origin {
            Origin::Queue { queue: its, lane, number } if its == queue => {
                (queue.lane(*lane).ok()?.commands() == *number).then_some(*lane)
            }
            _ => None,
        });
        let index = match continued {
            // It is the stream that `urQueueGetNativeHandle` gives.
            _ if kind == Kind::ENQUEUE_NATIVE_EXP => 0,
            Some(lane) => lane,
            None => {
                self.next = (self.next + 1) % LANES;
                self.next
            }
        };
        let lane = queue.lane(index)?;
        self.barriers[index].take().iter().try_for_each(|point| lane.stream.wait_for(&point.signal))?;
        if follows_all {
            let others = queue.lanes.iter().enumerate().filter(|(other, _)| *other != index);
            for other in others.filter_map(|(_, other)| other.get()) {
                other.end()?.iter().try_for_each(|point| lane.stream.wait_for(&point.signal))?;
            }
        }
        Ok(index)
    }
}
