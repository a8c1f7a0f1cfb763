//! Where a printer reads what a pointer points to.

use std::slice;

pub trait Memory {
    /// False if the walk is only made for what it reads.
    const PRINTS: bool = true;
    /// The most items of an array, and bytes of a text or an answer, that are read.
    const MOST_ITEMS: usize;
    const MOST_BYTES: usize;
    /// The most bytes that one walk follows pointers to, so that it ends soon in any web of structs.
    const MOST_IN_ALL: usize;

    /// Where the `len` bytes at `address` can be read, for as long as this lives.
    ///
    /// # Safety
    /// They must be readable, or have been when they were recorded.
    unsafe fn fetch(&mut self, address: *const u8, len: usize) -> Option<*const u8>;

    /// What `look` finds in the program's memory, or found when that was recorded: a length or a truth.
    fn recall(&mut self, look: impl FnOnce() -> usize) -> usize {
        look()
    }
}

/// The program's own memory.
pub struct Live;

impl Memory for Live {
    const MOST_ITEMS: usize = 1024;
    const MOST_BYTES: usize = 1 << 20;
    const MOST_IN_ALL: usize = 4 << 20;

    #[inline]
    unsafe fn fetch(&mut self, address: *const u8, _: usize) -> Option<*const u8> {
        Some(address)
    }
}

/// Prints nothing, and appends all that a walk reads, for [`Replay`].
pub struct Recorder<'a>(pub &'a mut Vec<u8>);

impl Memory for Recorder<'_> {
    const PRINTS: bool = false;
    const MOST_ITEMS: usize = 32;
    const MOST_BYTES: usize = 1024;
    const MOST_IN_ALL: usize = 128 << 10;

    #[inline(always)]
    unsafe fn fetch(&mut self, address: *const u8, len: usize) -> Option<*const u8> {
        // SAFETY: the caller's promise. Padding is copied too, and never looked at.
        unsafe {
            // A copy of a fixed size needs no call.
            match len {
                8 => self.0.extend_from_slice(slice::from_raw_parts(address, 8)),
                4 => self.0.extend_from_slice(slice::from_raw_parts(address, 4)),
                _ => self.0.extend_from_slice(slice::from_raw_parts(address, len)),
            }
        }
        Some(address)
    }

    fn recall(&mut self, look: impl FnOnce() -> usize) -> usize {
        let found = look();
        self.0.extend_from_slice(&(found as u16).to_ne_bytes());
        found
    }
}

/// What a [`Recorder`] wrote. The same walk asks for the same pieces in the same order, and none of the
/// addresses is followed.
pub struct Replay<'a>(pub &'a [u8]);

impl Memory for Replay<'_> {
    const MOST_ITEMS: usize = Recorder::MOST_ITEMS;
    const MOST_BYTES: usize = Recorder::MOST_BYTES;
    const MOST_IN_ALL: usize = Recorder::MOST_IN_ALL;

    #[inline]
    unsafe fn fetch(&mut self, _: *const u8, len: usize) -> Option<*const u8> {
        self.0.split_off(..len).map(<[u8]>::as_ptr)
    }

    fn recall(&mut self, _: impl FnOnce() -> usize) -> usize {
        self.0.split_off(..2).map_or(0, |len| u16::from_ne_bytes([len[0], len[1]]).into())
    }
}
