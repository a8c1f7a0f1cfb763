//! Asking whether memory can be read, without reading it.

/// No page is smaller.
pub const PAGE: usize = 4096;

/// Whether the `len` bytes at `address` can be read now. It may change `errno`.
pub fn is_readable(address: usize, len: usize) -> bool {
    let Some(end) = address.checked_add(len) else { return false };
    len == 0 || (address / PAGE..end.div_ceil(PAGE)).all(is_page_readable)
}

fn is_page_readable(number: usize) -> bool {
    const NO_SUCH_OPERATION: libc::c_int = -1;
    const SIZE_OF_A_SET: usize = 8;
    if number == 0 {
        return false;
    }
    // The system copies the set of signals before it refuses the operation, and tells of whichever failed first.
    // Unlike `process_vm_readv`, this is a call that sandboxes allow.
    // SAFETY: the call always fails, and so changes nothing.
    unsafe {
        libc::syscall(libc::SYS_rt_sigprocmask, NO_SUCH_OPERATION, number * PAGE, 0_usize, SIZE_OF_A_SET)
    };
    std::io::Error::last_os_error().raw_os_error() != Some(libc::EFAULT)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_readable_only_if_all_of_its_pages_are() {
        // SAFETY: the mapping is new, and nothing else uses it.
        let start = unsafe {
            let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS;
            let pages = libc::mmap(std::ptr::null_mut(), 32 * PAGE, libc::PROT_NONE, flags, -1, 0);
            assert_eq!(libc::mprotect(pages, 16 * PAGE, libc::PROT_READ), 0);
            pages.addr()
        };
        assert!(is_readable(start, 16 * PAGE) && is_readable(start + 16 * PAGE - 1, 1));
        assert!(!is_readable(start + 16 * PAGE - 1, 2) && !is_readable(start + 16 * PAGE, 1));
        assert!(!is_readable(8, 1) && !is_readable(usize::MAX - 1, 1) && !is_readable(start, usize::MAX));
    }
}
