//! Ordinary host memory that we have registered, so that devices reach it at the host's address.
//!
//! The driver refuses to register a byte twice, so those who want the same bytes share one registration.

use super::{CudaContext, Status, cu, sys};
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::ffi::c_void;
use std::ops::Range;

/// By their first bytes. No two overlap.
static RANGES: Mutex<BTreeMap<u64, Registered>> = Mutex::new(BTreeMap::new());

struct Registered {
    end: u64,
    context: CudaContext,
    users: usize,
}

/// One user's share of a registered range. It must not be dropped while a command can still use the range.
pub struct Registration {
    start: u64,
}

impl Registration {
    /// # Safety
    /// `bytes` must be memory of this process that outlives the result.
    pub unsafe fn new(context: CudaContext, bytes: Range<u64>, may_be_read_only: bool) -> Status<Self> {
        let mut ranges = RANGES.lock();
        if let Some((&start, range)) = ranges.range_mut(..=bytes.start).next_back()
            && bytes.end <= range.end
            && (range.context.is_primary || range.context == context)
        {
            range.users += 1;
            return Ok(Self { start });
        }
        let register = |flags| {
            let (start, size) = (bytes.start as *mut c_void, (bytes.end - bytes.start) as usize);
            // SAFETY: the caller's promise.
            context.with(|| unsafe { cu!(cuMemHostRegister_v2(start, size, flags)) })
        };
        let flags = sys::CU_MEMHOSTREGISTER_PORTABLE | sys::CU_MEMHOSTREGISTER_DEVICEMAP;
        match register(flags) {
            Err(_) if may_be_read_only => register(flags | sys::CU_MEMHOSTREGISTER_READ_ONLY)?,
            status => status?,
        }
        ranges.insert(bytes.start, Registered { end: bytes.end, context, users: 1 });
        Ok(Self { start: bytes.start })
    }

    /// The bytes from `address` to the end of the range that holds it, if one does.
    pub fn room_from(address: u64) -> Option<usize> {
        let end = RANGES.lock().range(..=address).next_back()?.1.end;
        if address < end { Some((end - address) as usize) } else { None }
    }
}

impl Drop for Registration {
    fn drop(&mut self) {
        let mut ranges = RANGES.lock();
        let Some(range) = ranges.get_mut(&self.start) else { return };
        range.users -= 1;
        if range.users > 0 {
            return;
        }
        // SAFETY: `new` registered it, and nobody uses it any more.
        let status = range.context.with(|| unsafe { cu!(cuMemHostUnregister(self.start as *mut c_void)) });
        ranges.remove(&self.start);
        drop(ranges);
        if let Err(failure) = status
            && !failure.is_final()
        {
            crate::LOG
                .error(format_args!("the host memory at {:#x} stays registered: {failure}", self.start));
        }
    }
}
