//! Keeps our calls out of the way of other libraries' captures.
//!
//! While any thread captures a graph in the global mode, as PyTorch does, the driver refuses queries, waits and
//! allocations from every thread, and each refusal spoils the capture. A thread in the relaxed mode is exempt.

use super::cu_direct;
use super::sys::CUstreamCaptureMode;

/// Keeps the thread in the relaxed mode until it is dropped.
#[must_use]
pub struct Relaxed {
    /// The mode to go back to. A driver that is too old, or not running, has none, and no capture either.
    callers: Option<CUstreamCaptureMode>,
}

impl Relaxed {
    #[inline]
    pub fn enter() -> Self {
        Self { callers: exchange(CUstreamCaptureMode::CU_STREAM_CAPTURE_MODE_RELAXED) }
    }
}

impl Drop for Relaxed {
    #[inline]
    fn drop(&mut self) {
        if let Some(mode) = self.callers {
            exchange(mode);
        }
    }
}

/// Sets the thread's mode, and gives the one that it had.
fn exchange(mut mode: CUstreamCaptureMode) -> Option<CUstreamCaptureMode> {
    // SAFETY: it takes only the place of a mode, and writes another mode there.
    unsafe { cu_direct!(cuThreadExchangeStreamCaptureMode(&mut mode)) }.ok()?;
    Some(mode)
}
