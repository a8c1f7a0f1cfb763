//! Which queues are capturing their commands into a graph.

use super::{Driver, Event, Queue};
use crate::graph::{already_capturing, no_capture_to_end};
use parking_lot::Mutex;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use ur_adapter::{Code, Error, Ref, Result};

/// One capture, shared by the queues and events that take part in it. It has its graph until it ends.
pub(super) struct Capture<D: Driver>(Mutex<Option<Ref<D::ExpGraph>>>);

/// A capture that has not ended.
pub(super) struct Underway<D: Driver> {
    pub capture: Arc<Capture<D>>,
    pub graph: Ref<D::ExpGraph>,
}

struct Part<D: Driver> {
    capture: Arc<Capture<D>>,
    /// The queue began it, and did not join it by waiting for one of its events.
    is_origin: bool,
}

/// A queue's part in its latest capture.
pub(super) struct Capturing<D: Driver> {
    has_part: AtomicBool,
    part: Mutex<Option<Part<D>>>,
}

impl<D: Driver> Default for Capturing<D> {
    fn default() -> Self {
        Self { has_part: AtomicBool::new(false), part: Mutex::new(None) }
    }
}

impl<D: Driver> Capture<D> {
    fn underway(self: &Arc<Self>) -> Option<Underway<D>> {
        Some(Underway { capture: self.clone(), graph: self.0.lock().clone()? })
    }
}

impl<D: Driver> Capturing<D> {
    /// False if a command with these waits is certainly not captured.
    #[inline(always)]
    pub(super) fn may_capture(&self, waits: &[Ref<Event<D>>]) -> bool {
        self.has_part.load(Relaxed) || waits.iter().any(|event| event.capture.is_some())
    }

    fn underway(&self) -> Option<Underway<D>> {
        if !self.has_part.load(Relaxed) {
            return None;
        }
        let mut part = self.part.lock();
        let underway = part.as_ref()?.capture.underway();
        if underway.is_none() {
            *part = None;
            self.has_part.store(false, Relaxed);
        }
        underway
    }

    fn take_part(&self, capture: Arc<Capture<D>>, is_origin: bool) {
        *self.part.lock() = Some(Part { capture, is_origin });
        self.has_part.store(true, Relaxed);
    }
}

impl<D: Driver> Queue<D> {
    /// The graph that its commands go into.
    pub fn capturing(&self) -> Option<Ref<D::ExpGraph>> {
        Some(self.capturing.underway()?.graph)
    }

    /// Its commands go into `graph` from now on, through its first lane, if `start` succeeds.
    pub fn begin_capture(&self, graph: &Ref<D::ExpGraph>, start: impl FnOnce() -> Result<()>) -> Result<()> {
        if self.capturing().is_some() {
            return Err(already_capturing());
        }
        self.schedule.mark_first_lane()?;
        start()?;
        self.capturing.take_part(Arc::new(Capture(Mutex::new(Some(graph.clone())))), true);
        Ok(())
    }

    /// Ends the capture for every queue in it. If `stop` fails, only the queue that began the capture can end it.
    pub fn end_capture(&self, stop: impl FnOnce(&D::ExpGraph) -> Result<()>) -> Result<Ref<D::ExpGraph>> {
        let Underway { capture, graph } = self.capturing.underway().ok_or_else(no_capture_to_end)?;
        let stopped = stop(&graph);
        let is_origin = self.capturing.part.lock().as_ref().is_some_and(|part| part.is_origin);
        if stopped.is_ok() || is_origin {
            *capture.0.lock() = None;
        }
        stopped.map(|()| graph)
    }

    /// The capture that a command with these waits would go into.
    pub(super) fn capture_for(&self, waits: &[Ref<Event<D>>]) -> Result<Option<Underway<D>>> {
        let mut found = self.capturing.underway();
        for event in waits {
            let Some(awaited) = event.capture.as_ref().and_then(Capture::underway) else { continue };
            match &found {
                None => found = Some(awaited),
                Some(own) if own.graph == awaited.graph => {}
                Some(_) => {
                    let message = "the command waits for an event of another capture";
                    return Err(Error::new(Code::ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT, message));
                }
            }
        }
        Ok(found)
    }

    /// Makes it part of a capture, unless it is already.
    pub(super) fn join(&self, capture: &Arc<Capture<D>>) -> Result<()> {
        if self.capturing().is_none() {
            self.schedule.mark_first_lane()?;
            self.capturing.take_part(capture.clone(), false);
        }
        Ok(())
    }
}
