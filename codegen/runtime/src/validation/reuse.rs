//! Whether freed memory has been put to another use.
//!
//! The layer sees only the API's own allocations. A range that an adapter has given back may come to hold what
//! the program gets from `malloc`, or straight from a driver, and a call may rightly name that.

use std::ffi::c_void;
use std::io;

/// A live handle that a call is about.
#[derive(Clone, Copy)]
pub struct Subject {
    pub handle: usize,
    /// Its type's name in C.
    pub kind: &'static str,
}

/// Whether an address in a freed allocation may now belong to something else. If so, the call goes on.
pub type ReuseTest = fn(address: usize, subject: Option<Subject>) -> bool;

/// Whether the host can read the byte at `address`. True if the system will not say.
pub fn is_host_memory(address: usize) -> bool {
    let mut byte = 0_u8;
    let to = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    let from = libc::iovec { iov_base: std::ptr::without_provenance_mut::<c_void>(address), iov_len: 1 };
    // SAFETY: the system checks the source, and the target is the byte above.
    let read = unsafe { libc::process_vm_readv(libc::getpid(), &raw const to, 1, &raw const from, 1, 0) };
    read == 1 || io::Error::last_os_error().raw_os_error() != Some(libc::EFAULT)
}
