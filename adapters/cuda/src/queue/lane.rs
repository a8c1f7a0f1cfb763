//! One stream of a queue, and the places in it that something waits for.

use crate::driver::{Signal, Status, Stream};
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed};
use std::sync::atomic::{AtomicBool, AtomicU64};
use ur_adapter_kit::usm;

pub struct Lane {
    pub stream: Stream,
    commands: AtomicU64,
    /// The caller has the stream too, and may put work into it unseen.
    pub is_shared: AtomicBool,
    /// It has been part of a capture, and may still be.
    pub may_capture: AtomicBool,
    /// The latest point, and the number of commands before it.
    latest: Mutex<(Option<Arc<Point>>, u64)>,
}

pub struct Point {
    pub signal: Signal,
    is_reached: AtomicBool,
}

/// The ends of some lanes.
pub struct Fence(pub SmallVec<[Arc<Point>; 2]>);

impl Lane {
    pub fn new(stream: Stream, is_shared: bool) -> Arc<Self> {
        let (commands, may_capture, latest) = Default::default();
        Arc::new(Self { stream, commands, is_shared: is_shared.into(), may_capture, latest })
    }

    /// Counts a command that has been put into the stream, and gives its number.
    #[inline]
    pub fn count(&self) -> u64 {
        self.commands.fetch_add(1, AcqRel) + 1
    }

    pub fn commands(&self) -> u64 {
        self.commands.load(Acquire)
    }

    /// A point after all its work, unless that is known to have ended. Captured commands are no work.
    pub fn end(&self) -> Status<Option<Arc<Point>>> {
        let (point, before) = &mut *self.latest.lock();
        let (commands, is_shared) = (self.commands(), self.is_shared.load(Relaxed));
        if commands != *before || is_shared {
            let _current = self.stream.context.enter()?;
            if !((is_shared || self.may_capture.load(Relaxed)) && self.stream.is_capturing()?) {
                let unused = point.take().and_then(Arc::into_inner).map(|point| point.signal);
                let signal = unused.map_or_else(|| Signal::new(false), Ok)?;
                self.stream.record(&signal)?;
                (*point, *before) = (Some(Arc::new(Point { signal, is_reached: false.into() })), commands);
            }
        }
        Ok(point.clone().filter(|point| !point.is_reached.load(Acquire)))
    }
}

/// A signal that cannot be asked belongs to a context that has failed, where nothing runs any more.
impl usm::Fence for Fence {
    fn has_passed(&self) -> bool {
        self.0.iter().all(|point| {
            let is_reached = point.is_reached.load(Acquire) || point.signal.is_reached().unwrap_or(true);
            point.is_reached.fetch_or(is_reached, AcqRel) || is_reached
        })
    }

    fn wait(&self) {
        self.0.iter().for_each(|point| _ = point.signal.wait());
    }
}
