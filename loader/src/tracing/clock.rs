//! A device's clock, as the host's.

use crate::ask::BENEATH;
use std::ptr::null_mut;
use tenon_runtime::trace::now;
use ur_sys::{ur_device_handle_t, ur_result_t};

/// Clocks drift apart by some microseconds a second.
const STALE_AFTER: u64 = 500_000_000;
const READINGS: usize = 3;

#[derive(Default)]
pub struct Clock {
    /// What turns a device's time into the host's; `None` if the device cannot say.
    offset: Option<u64>,
    read_at: Option<u64>,
}

impl Clock {
    /// # Safety
    /// `device` must be live, and the same each time.
    pub unsafe fn offset(&mut self, device: ur_device_handle_t) -> Option<u64> {
        if self.read_at.is_none_or(|then| now() - then > STALE_AFTER) {
            // SAFETY: the caller's promise.
            let readings = (0..READINGS).filter_map(|_| unsafe { read(device) });
            self.offset = readings.min().map(|(_, offset)| offset);
            self.read_at = Some(now());
        }
        self.offset
    }
}

/// How long one reading took, which bounds its error, and the offset that it gives.
unsafe fn read(device: ur_device_handle_t) -> Option<(u64, u64)> {
    let (mut time, before) = (0, now());
    // SAFETY: the device is live, and the host's time is optional.
    let result = unsafe { BENEATH.urDeviceGetGlobalTimestamps.get()(device, &raw mut time, null_mut()) };
    let after = now();
    if result != ur_result_t::SUCCESS || time == 0 {
        return None;
    }
    Some((after - before, before.midpoint(after).wrapping_sub(time)))
}
