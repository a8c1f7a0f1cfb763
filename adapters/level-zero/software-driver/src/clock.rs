//! The devices' timer, with the rate and widths of Intel's GPUs.

use crate::settings::{Settings, scramble};
use std::sync::LazyLock;

/// A tick is not a whole number of nanoseconds.
pub const TICKS_PER_SECOND: u64 = 19_200_000;

/// The bits of the timer as the host reads it.
pub fn global_bits(settings: &Settings) -> u32 {
    if settings.wide_timers { 64 } else { 36 }
}

/// The bits of the timer as an event records it.
pub fn kernel_bits(settings: &Settings) -> u32 {
    if settings.wide_timers { 64 } else { 32 }
}

pub fn host_nanoseconds() -> u64 {
    let mut now = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `now` is a place for the answer.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC_RAW, &mut now) };
    now.tv_sec as u64 * 1_000_000_000 + now.tv_nsec as u64
}

/// The low `bits` of the timer. Every width wraps within 50 ms of the first reading.
pub fn ticks(settings: &Settings, bits: fn(&Settings) -> u32) -> u64 {
    static START: LazyLock<u64> = LazyLock::new(host_nanoseconds);
    let start = *START;
    let elapsed = if settings.frozen { 0 } else { u128::from(host_nanoseconds() - start) };
    let elapsed = (elapsed * u128::from(TICKS_PER_SECOND) / 1_000_000_000) as u64;
    let until_wrap = 1 + scramble(settings.seed) % (TICKS_PER_SECOND / 20);
    elapsed.wrapping_add(settings.advance).wrapping_sub(until_wrap) & u64::MAX >> (64 - bits(settings))
}
