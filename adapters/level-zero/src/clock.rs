//! A device's timer as a count of nanoseconds that never wraps.
//!
//! The driver gives only the timer's low bits, which wrap within minutes. The host's clock tells which lap a
//! reading belongs to.

use crate::driver::{Handle, Status, ze};
use parking_lot::Mutex;
use std::time::Duration;
use tenon_runtime::trace::now;
use ze_sys::*;

const SECOND: u128 = 1_000_000_000;
/// Asking the driver is slow, so its answer serves for this long.
const FRESH: Duration = Duration::from_millis(100);

pub struct Clock {
    device: Handle<ze_device_handle_t_>,
    /// A tick need not be a whole number of nanoseconds.
    ticks_per_second: u64,
    global_bits: u32,
    kernel_bits: u32,
    /// The host's time at the latest reading, and the whole count then.
    latest: Mutex<Option<(u64, u64)>>,
}

impl Clock {
    pub fn new(device: Handle<ze_device_handle_t_>, properties: &ze_device_properties_t) -> Self {
        let resolution = properties.timerResolution.max(1);
        let is_rate = properties.stype == ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2;
        // Of a wider timer, 40 bits serve. The count starts a lap in, and a `double` must hold its nanoseconds.
        let bits = |valid: u32| valid.clamp(16, 40);
        Self {
            device,
            ticks_per_second: if is_rate { resolution } else { (SECOND as u64 / resolution).max(1) },
            global_bits: bits(properties.timestampValidBits),
            kernel_bits: bits(properties.kernelTimestampValidBits.min(properties.timestampValidBits)),
            latest: Mutex::default(),
        }
    }

    pub fn nanoseconds(&self, ticks: u64) -> u64 {
        (u128::from(ticks) * SECOND / u128::from(self.ticks_per_second)) as u64
    }

    pub fn read(&self) -> Status<u64> {
        let mut latest = self.latest.lock();
        let mut ticks = 0;
        // SAFETY: devices are never destroyed.
        unsafe { ze!(zeDeviceGetGlobalTimestamps(self.device.0, &mut 0, &mut ticks)) }?;
        let host = now();
        let lap = 1 << self.global_bits;
        // The count starts in its second lap, so that a little can always be taken from it.
        let earliest = latest.map_or(lap, |latest| self.advanced(latest, host).saturating_sub(lap / 2));
        let count = first_from(earliest, ticks, self.global_bits);
        *latest = Some((host, count));
        Ok(count)
    }

    /// About what [`Self::read`] would give.
    pub fn estimate(&self) -> Status<u64> {
        let latest = *self.latest.lock();
        let host = now();
        match latest {
            Some(latest @ (then, _)) if host - then < FRESH.as_nanos() as u64 => {
                Ok(self.advanced(latest, host))
            }
            _ => self.read(),
        }
    }

    /// The whole count for an event's timestamp, which was taken after about `estimate`.
    pub fn after(&self, estimate: u64, timestamp: u64) -> u64 {
        first_from(estimate.saturating_sub(1 << (self.kernel_bits - 4)), timestamp, self.kernel_bits)
    }

    fn advanced(&self, (then, count): (u64, u64), host: u64) -> u64 {
        count + (u128::from(host - then) * u128::from(self.ticks_per_second) / SECOND) as u64
    }
}

/// The first count from `earliest` on whose low `bits` are those of `reading`.
fn first_from(earliest: u64, reading: u64, bits: u32) -> u64 {
    earliest + reading.wrapping_sub(earliest) % (1 << bits)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reading_is_placed_in_its_lap() {
        assert_eq!(
            [0xf8, 0xff, 0x00, 0x7f7].map(|reading| first_from(0x3f8, reading, 8)),
            [0x3f8, 0x3ff, 0x400, 0x4f7]
        );
    }
}
