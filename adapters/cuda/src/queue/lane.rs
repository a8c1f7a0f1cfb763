//! One stream of a queue, and the places in it that something waits for.

use crate::driver::{Signal, Status, Stream};
use parking_lot::Mutex;
use smallvec::SmallVec;
use std::sync::Arc;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU64};
use ur_adapter_kit::usm;

pub struct Lane {
    pub stream: Stream,
    /// Threads that race may count as one, which only changes the choice of a lane.
    commands: AtomicU64,
    /// It has had a command since its latest point.
    has_grown: AtomicBool,
    /// The caller has the stream too, and may put work into it unseen.
    pub is_shared: AtomicBool,
    /// It has been part of a capture, and may still be.
    pub may_capture: AtomicBool,
    latest: Mutex<Option<Arc<Point>>>,
    /// It has a latest point, which was not known to be reached when last looked at.
    has_point: AtomicBool,
}

pub struct Point {
    pub signal: Signal,
    is_reached: AtomicBool,
}

/// The ends of some lanes.
pub struct Fence(pub SmallVec<[Arc<Point>; 2]>);

impl Lane {
    pub fn new(stream: Stream, is_shared: bool) -> Arc<Self> {
        let (commands, has_grown, may_capture, latest, has_point) = Default::default();
        Arc::new(Self {
            stream,
            commands,
            has_grown,
            is_shared: is_shared.into(),
            may_capture,
            latest,
            has_point,
        })
    }

    /// Counts a command that has been put into the stream, and gives its number.
    #[inline]
    pub fn count(&self) -> u64 {
        // No atomic addition: that would wait for the driver's writes to the device.
        let number = self.commands() + 1;
        self.commands.store(number, Relaxed);
        self.has_grown.store(true, Release);
        number
    }

    pub fn commands(&self) -> u64 {
        self.commands.load(Relaxed)
    }

    /// A point after all its work, unless that is known to have ended. Captured commands are no work.
    #[inline]
    pub fn end(&self) -> Status<Option<Arc<Point>>> {
        let is_shared = self.is_shared.load(Relaxed);
        let is_idle = !(is_shared || self.has_grown.load(Acquire) || self.has_point.load(Acquire));
        if is_idle { Ok(None) } else { self.mark_end(is_shared) }
    }

    fn mark_end(&self, is_shared: bool) -> Status<Option<Arc<Point>>> {
        let point = &mut *self.latest.lock();
        if is_shared || self.has_grown.load(Acquire) {
            let _current = self.stream.context.enter()?;
            if !((is_shared || self.may_capture.load(Relaxed)) && self.stream.is_capturing()?) {
                let unused = point.take().and_then(Arc::into_inner).map(|point| point.signal);
                let signal = unused.map_or_else(|| Signal::new(false), Ok)?;
                self.has_point.store(true, Release);
                self.has_grown.swap(false, AcqRel);
                if let Err(failure) = self.stream.record(&signal) {
                    self.has_grown.store(true, Release);
                    return Err(failure);
                }
                *point = Some(Arc::new(Point { signal, is_reached: false.into() }));
            }
        }
        let pending = point.clone().filter(|point| !point.is_reached.load(Acquire));
        self.has_point.store(pending.is_some(), Release);
        Ok(pending)
    }
}

impl Point {
    fn has_ended(&self) -> bool {
        if !self.is_reached.load(Acquire) && self.signal.has_ended() {
            self.is_reached.store(true, Release);
        }
        self.is_reached.load(Acquire)
    }
}

impl usm::Fence for Fence {
    fn has_passed(&self) -> bool {
        self.0.iter().all(|point| point.has_ended())
    }

    fn wait(&self) {
        self.0.iter().for_each(|point| point.signal.wait_until_ended());
    }
}
