//! A device's clock, in nanoseconds.
//!
//! The driver gives only the time between two of its events, as a 32-bit float. So each time is measured from
//! an anchor that was recorded just before its command, and each anchor from the one before it.

use crate::driver::{CudaContext, CudaEvent, Status, Stream};
use once_cell::sync::OnceCell;
use parking_lot::Mutex;
use std::sync::Arc;
use tenon_runtime::trace::now;

/// Within this span a float of milliseconds is exact to 32 ns, as the device's timer is.
const ANCHOR_LIFE: u64 = 500_000_000;
/// The driver can put the clock's stream behind another's work, which a reading must not wait for.
const READING_PATIENCE: u64 = 200_000;

pub struct Clock {
    context: CudaContext,
    stream: OnceCell<Stream>,
    anchor: Mutex<Option<Arc<Anchor>>>,
    /// The latest reading, less the host's time then.
    lead: Mutex<u64>,
}

pub struct Anchor {
    signal: CudaEvent,
    /// The host's time when it was recorded.
    pub recorded: u64,
    time: Mutex<Time>,
}

/// What a timed command's times are measured from.
pub struct Timing {
    pub anchor: Arc<Anchor>,
    /// The host's time when it was enqueued.
    pub enqueued: u64,
}

enum Time {
    Known(u64),
    After(Arc<Anchor>),
}

impl Clock {
    pub fn new(context: CudaContext) -> Self {
        Self { context, stream: OnceCell::new(), anchor: Mutex::default(), lead: Mutex::default() }
    }

    /// The anchor for a command that is enqueued at `host_time`. It never waits for the device.
    #[inline]
    pub fn anchor(&self, host_time: u64) -> Status<Arc<Anchor>> {
        let mut current = self.anchor.lock();
        match &*current {
            Some(anchor) if host_time < anchor.recorded + ANCHOR_LIFE => Ok(anchor.clone()),
            _ => self.renew(&mut current),
        }
    }

    /// The time now.
    pub fn read(&self) -> Status<u64> {
        let began = now();
        let anchor = self.anchor(began)?;
        let signal = self.tick()?;
        let deadline = now() + READING_PATIENCE;
        while !signal.is_reached()? {
            if now() > deadline {
                return Ok(began.wrapping_add(*self.lead.lock()));
            }
        }
        let time = anchor.time_of(&signal)?;
        *self.lead.lock() = time.wrapping_sub(now());
        Ok(time)
    }

    #[cold]
    fn renew(&self, current: &mut Option<Arc<Anchor>>) -> Status<Arc<Anchor>> {
        let signal = self.tick()?;
        let recorded = now();
        // This lets go of the anchors before it.
        if let Some(previous) = current.as_ref()
            && previous.signal.is_reached() == Ok(true)
        {
            previous.time()?;
        }
        let time = Mutex::new(match current.take() {
            Some(previous) => Time::After(previous),
            None => Time::Known(recorded),
        });
        Ok(current.insert(Arc::new(Anchor { signal, recorded, time })).clone())
    }

    fn tick(&self) -> Status<CudaEvent> {
        CudaEvent::after(self.stream.get_or_try_init(|| Stream::new(self.context, false, i32::MIN))?, true)
    }
}

impl Anchor {
    /// Waits for a timed signal, and gives the time when it was reached.
    pub fn time_of(&self, signal: &CudaEvent) -> Status<u64> {
        signal.wait()?;
        Ok(self.time()?.saturating_add_signed(signal.since(&self.signal)?))
    }

    pub fn time(&self) -> Status<u64> {
        self.signal.wait()?;
        let mut time = self.time.lock();
        let known = match &*time {
            Time::Known(time) => *time,
            Time::After(previous) => previous.time_of(&self.signal)?,
        };
        *time = Time::Known(known);
        Ok(known)
    }
}
