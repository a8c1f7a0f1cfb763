//! An allocation that frees itself, with copies that are safe because they block.

use crate::{Argument, Code, Context, Error, Queue, Result};
use bytemuck::Pod;
use std::ffi::c_void;
use std::marker::PhantomData;

/// An array on a queue's device. Copies wait for all that is in that queue. So does dropping it, except in a
/// callback or a host task.
#[derive(Debug)]
pub struct Memory<T> {
    queue: Queue,
    context: Context,
    start: *mut c_void,
    len: usize,
    items: PhantomData<T>,
}

// SAFETY: it owns its allocation, which only `&mut self` and unsafe code write.
unsafe impl<T: Send> Send for Memory<T> {}
// SAFETY: as for `Send`.
unsafe impl<T: Sync> Sync for Memory<T> {}

impl<T: Pod> Memory<T> {
    /// An array of `len` zeros.
    ///
    /// # Errors
    /// If it is empty, the device has no room, or the queue is capturing, so that nothing would be written.
    pub fn zeroed(queue: &Queue, len: usize) -> Result<Self> {
        if queue.is_graph_capture_enabled_exp().unwrap_or(false) {
            return Err(Error::new(
                Code::ERROR_INVALID_OPERATION,
                "Memory::zeroed",
                "the queue is capturing a graph",
            ));
        }
        let memory = Self::allocate(queue, len)?;
        // SAFETY: the allocation has that size, and is freed only once the queue has finished.
        unsafe { queue.enqueue_usm_fill(memory.start, &[0], memory.size(), &[], None) }?;
        queue.finish()?;
        Ok(memory)
    }

    /// # Errors
    /// As for [`Self::zeroed`].
    pub fn from_slice(queue: &Queue, items: &[T]) -> Result<Self> {
        let mut memory = Self::allocate(queue, items.len())?;
        memory.write(items)?;
        Ok(memory)
    }

    /// # Errors
    /// If `items` has another length, or the device fails.
    pub fn write(&mut self, items: &[T]) -> Result<()> {
        if items.len() != self.len {
            let message = format!("the memory has {} items, not {}", self.len, items.len());
            return Err(Error::new(Code::ERROR_INVALID_SIZE, "Memory::write", message));
        }
        // SAFETY: both have `self.size()` bytes.
        unsafe { self.copy(self.start, items.as_ptr().cast()) }
    }

    /// # Errors
    /// If the device fails.
    pub fn to_vec(&self) -> Result<Vec<T>> {
        let mut items = vec![T::zeroed(); self.len];
        // SAFETY: both have `self.size()` bytes, and any bytes are a `T`.
        unsafe { self.copy(items.as_mut_ptr().cast(), self.start) }?;
        Ok(items)
    }

    /// Its address, as an argument of a kernel.
    pub fn argument(&self) -> Argument<'_> {
        // SAFETY: the argument borrows the allocation, and a launch has its own promise to make.
        unsafe { Argument::pointer(size_of::<*mut c_void>(), self.start) }
    }

    pub fn as_ptr(&self) -> *mut T {
        self.start.cast()
    }

    #[expect(clippy::len_without_is_empty, reason = "an allocation is never empty")]
    pub fn len(&self) -> usize {
        self.len
    }

    fn size(&self) -> usize {
        self.len * size_of::<T>()
    }

    fn allocate(queue: &Queue, len: usize) -> Result<Self> {
        let size = len.checked_mul(size_of::<T>()).filter(|size| *size > 0).ok_or_else(|| {
            Error::new(Code::ERROR_INVALID_USM_SIZE, "Memory", format!("{len} items cannot be allocated"))
        })?;
        let context = queue.context()?;
        let start = context.usm_device_alloc(&queue.device()?, None, None, size)?;
        Ok(Self { queue: queue.clone(), context, start, len, items: PhantomData })
    }

    unsafe fn copy(&self, to: *mut c_void, from: *const c_void) -> Result<()> {
        // The queue may be out of order.
        self.queue.finish()?;
        // SAFETY: the caller vouches for both, and the copy has ended when it returns.
        unsafe { self.queue.enqueue_usm_memcpy(true, to, from, self.size(), &[], None) }
    }
}

impl<T> Drop for Memory<T> {
    fn drop(&mut self) {
        // Unsafe code may count on this wait, to end a command's use of other memory. But the queue may be waiting
        // for a callback. The wait fails in a forked child and on a lost device, where no command is left.
        if !ur_api::is_in_callback() {
            let _ = self.queue.finish();
        }
        // SAFETY: it came from this context, which frees it after the commands that have been enqueued.
        let _ = unsafe { self.context.usm_free(self.start) };
    }
}
