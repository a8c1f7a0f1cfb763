//! A queue's part in capturing a graph. While it does, it uses only its first lane.

use super::Queue;
use crate::driver::Status;
use crate::graph::Graph;
use std::sync::atomic::Ordering::Relaxed;
use ur_adapter::{Ref, Result};
use ur_adapter_kit::graph::{already_capturing, has_commands, no_capture_to_end};

impl Queue {
    /// The graph that its commands go into.
    #[inline]
    pub fn capturing(&self) -> Status<Option<Ref<Graph>>> {
        if self.lane(0)?.may_capture.load(Relaxed) { self.ask_driver() } else { Ok(None) }
    }

    /// Another queue may have ended the capture that this one joined.
    #[cold]
    fn ask_driver(&self) -> Status<Option<Ref<Graph>>> {
        let (lane, mut capture) = (self.lane(0)?, self.capture.lock());
        if !self.gpu.context.with(|| lane.stream.is_capturing())? {
            lane.may_capture.store(false, Relaxed);
            *capture = None;
        }
        Ok(capture.clone())
    }

    /// For when its first lane is about to become part of a capture.
    pub(super) fn join(&self, graph: Ref<Graph>) -> Status {
        let lane = self.lane(0)?;
        // Memory that is freed meanwhile must wait for the work before the capture.
        lane.end()?;
        *self.capture.lock() = Some(graph);
        lane.may_capture.store(true, Relaxed);
        Ok(())
    }

    pub(super) fn begin_capture(&self, graph: Ref<Graph>) -> Result<()> {
        if self.capturing()?.is_some() {
            return Err(already_capturing());
        }
        if !graph.cuda.is_empty()? {
            return Err(has_commands());
        }
        self.join(graph.clone())?;
        // SAFETY: the queue keeps the graph until the capture has ended.
        Ok(unsafe { graph.begin_capture(&self.lane(0)?.stream, self.gpu.context) }?)
    }

    pub(super) fn end_capture(&self) -> Result<Ref<Graph>> {
        let graph = self.capturing()?.ok_or_else(no_capture_to_end)?;
        let ended = graph.cuda.end_capture(&self.lane(0)?.stream);
        self.ask_driver()?;
        Ok(ended.map(|()| graph)?)
    }
}
