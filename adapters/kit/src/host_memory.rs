//! Aligned host memory, for a device that has no other.

use std::alloc::{GlobalAlloc, Layout, System};
use std::ptr::NonNull;
use ur_adapter::{Address, Code, Error, Result};

/// Enough for any vector type.
pub const ALIGNMENT: usize = 128;

pub struct Allocation {
    start: NonNull<u8>,
    layout: Layout,
}

// SAFETY: it owns its bytes, and gives out only their address.
unsafe impl Send for Allocation {}
// SAFETY: as for `Send`.
unsafe impl Sync for Allocation {}

impl Allocation {
    /// Uninitialised, and aligned to at least [`ALIGNMENT`].
    pub fn new(size: usize, alignment: usize) -> Result<Self> {
        let failed = || Error::new(Code::ERROR_OUT_OF_HOST_MEMORY, format!("cannot allocate {size} bytes"));
        let layout = Layout::from_size_align(size.max(1), alignment.max(ALIGNMENT)).map_err(|_| failed())?;
        // SAFETY: the size is not 0. It passes the global allocator by, which would give it the headroom.
        let start = NonNull::new(unsafe { System.alloc(layout) }).ok_or_else(failed)?;
        Ok(Self { start, layout })
    }

    pub fn address(&self) -> Address {
        // SAFETY: it is the start of a live allocation.
        unsafe { Address::new(self.start.as_ptr()) }
    }
}

impl Drop for Allocation {
    fn drop(&mut self) {
        // SAFETY: `new` allocated it with this layout.
        unsafe { System.dealloc(self.start.as_ptr(), self.layout) };
    }
}
