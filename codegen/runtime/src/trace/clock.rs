//! A quicker way to read the host's clock.

use crate::clock::now;
use std::cell::Cell;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

/// The longest that the counter is trusted without a look at the clock: about 100 µs.
const LONGEST_REACH: u64 = 1 << 18;
/// A look that took more ticks than this was interrupted.
const SLOWEST_LOOK: u64 = 400;
const RATE_SHIFT: u32 = 24;

/// The kernel chooses the counter only if it is steady, and the same on all cores.
fn is_counter_sound() -> bool {
    const UNKNOWN: u8 = 2;
    // Not a `LazyLock`, which a child of `fork` may inherit held.
    static VERDICT: AtomicU8 = AtomicU8::new(UNKNOWN);
    if VERDICT.load(Relaxed) == UNKNOWN {
        let source = std::fs::read("/sys/devices/system/clocksource/clocksource0/current_clocksource");
        let is_sound = cfg!(target_arch = "x86_64") && source.is_ok_and(|source| source == b"tsc\n");
        VERDICT.store(u8::from(is_sound), Relaxed);
    }
    VERDICT.load(Relaxed) == 1
}

#[inline]
fn ticks() -> u64 {
    cfg_select! {
        // SAFETY: every such processor has the instruction.
        target_arch = "x86_64" => unsafe { std::arch::x86_64::_rdtsc() },
        _ => 0,
    }
}

#[derive(Clone, Copy)]
struct Look {
    ticks: u64,
    time: u64,
}

/// One thread's [`now`] at less than half the cost: between looks at the clock, it goes by the processor's counter.
pub struct QuickClock {
    first: Cell<Option<Look>>,
    latest: Cell<Look>,
    /// For how many ticks after the latest look `rate` may be used.
    reach: Cell<u64>,
    rate: Cell<u64>,
    told: Cell<u64>,
}

impl QuickClock {
    pub const fn new() -> Self {
        let latest = Cell::new(Look { ticks: 0, time: 0 });
        Self { first: Cell::new(None), latest, reach: Cell::new(0), rate: Cell::new(0), told: Cell::new(0) }
    }

    #[inline]
    pub fn now(&self) -> u64 {
        let latest = self.latest.get();
        let since = ticks().wrapping_sub(latest.ticks);
        let time = if since < self.reach.get() {
            latest.time + ((since * self.rate.get()) >> RATE_SHIFT)
        } else {
            self.look()
        };
        self.told.update(|told| time.max(told + 1));
        self.told.get()
    }

    #[inline(never)]
    fn look(&self) -> u64 {
        if !is_counter_sound() {
            return now();
        }
        let (before, time) = (ticks(), now());
        let took = ticks().wrapping_sub(before);
        if took < SLOWEST_LOOK {
            let look = Look { ticks: before + took / 2, time };
            let first = self.first.get().unwrap_or(look);
            let measured = look.ticks.saturating_sub(first.ticks);
            self.first.set(Some(first));
            self.latest.set(look);
            // A rate measured over a short time is trusted for a shorter one.
            self.reach.set((measured / 64).min(LONGEST_REACH));
            self.rate
                .set(((u128::from(time - first.time) << RATE_SHIFT) / u128::from(measured.max(1))) as u64);
        }
        time
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_clock_and_never_stands_still() {
        let (quick, mut last) = (QuickClock::new(), 0);
        for _ in 0..500_000 {
            let (before, told, after) = (now(), quick.now(), now());
            assert!(told > last && (before - 1000..after + 1000).contains(&told), "{before} {told} {after}");
            last = told;
        }
    }
}
