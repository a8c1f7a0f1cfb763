//! Whether a lane has commands that nothing stands for yet.

use crate::sync::AtomicU64;
use std::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

/// A signal stands for each of the lane's commands, or they have ended.
const COVERED: u64 = 0;
const OPEN: u64 = 1;
/// Any other state is the ticket of a thread that is covering the tail.
const FIRST_TICKET: u64 = 2;

/// A launch only stores to it: an atomic addition would wait for the driver's writes to the device.
pub struct Tail {
    state: AtomicU64,
    next_ticket: AtomicU64,
}

#[must_use]
pub struct Ticket(u64);

impl Tail {
    pub fn new() -> Self {
        Self { state: AtomicU64::new(COVERED), next_ticket: AtomicU64::new(FIRST_TICKET) }
    }

    /// Call it after appending a command.
    #[inline]
    pub fn extend(&self) {
        self.state.store(OPEN, Release);
    }

    #[inline]
    pub fn is_covered(&self) -> bool {
        self.state.load(Acquire) == COVERED
    }

    /// Call it before asking the driver for something that covers the commands so far.
    pub fn begin_cover(&self) -> Ticket {
        let ticket = self.next_ticket.fetch_add(1, Relaxed);
        self.state.swap(ticket, AcqRel);
        Ticket(ticket)
    }

    /// The tail stays open if a command has come since the ticket was taken.
    pub fn end_cover(&self, ticket: Ticket) {
        let _ = self.state.compare_exchange(ticket.0, COVERED, AcqRel, Relaxed);
    }

    /// Only for when no other thread can append.
    #[inline]
    pub fn cover(&self) {
        self.state.store(COVERED, Release);
    }
}
