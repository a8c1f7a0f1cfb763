//! The latest memory that callers have freed. The mock keeps it from `malloc` for a while, so that validation
//! can be sure that a use of it is a fault.

use crate::fork::Lock;
use std::collections::VecDeque;
use std::ops::Range;

const MOST_BLOCKS: usize = 4096;
const MOST_BYTES: usize = 64 << 20;

#[derive(Default)]
struct Kept {
    /// The oldest first.
    blocks: VecDeque<Range<usize>>,
    bytes: usize,
}

static KEPT: Lock<Kept> = Lock::new(Kept { blocks: VecDeque::new(), bytes: 0 });

/// # Safety
/// `address` must be from `malloc` or its kin, with its provenance exposed, and have no other owner.
pub unsafe fn keep(address: usize, size: usize) {
    crate::handshake::set_keeps_freed(|address| {
        KEPT.read().blocks.iter().any(|block| block.contains(&address))
    });
    let mut kept = KEPT.write();
    kept.blocks.push_back(address..address + size);
    kept.bytes += size;
    while (kept.blocks.len() > MOST_BLOCKS || kept.bytes > MOST_BYTES)
        && let Some(oldest) = kept.blocks.pop_front()
    {
        kept.bytes -= oldest.len();
        // SAFETY: the promise that was made when it was added.
        unsafe { libc::free(std::ptr::with_exposed_provenance_mut(oldest.start)) };
    }
}
