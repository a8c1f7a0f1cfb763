//! Copies and fills.

use crate::NativeCpu;
use crate::buffer::Buffer;
use crate::lane::enqueue;
use crate::queue::Queue;
use crate::task::{Job, sequence};
use std::iter::zip;
use std::sync::Arc;
use ur_adapter::args::Command;
use ur_adapter::types::Command as CommandType;
use ur_adapter::{Address, Ref, Result};
use ur_adapter_kit::headroom;
use ur_adapter_kit::objects::Plan;
use ur_adapter_kit::transfer::{Copy, Extent, Fill, Layout, Memory, Place, Transfer};

/// A fill is copied from its own first bytes, no more at once than stay in the cache.
const FILL_BLOCK: usize = 16 << 10;

/// A box of bytes, which keeps its buffer alive.
struct Rows {
    start: Address,
    layout: Layout,
    _buffer: Option<Ref<Buffer>>,
}

impl Rows {
    fn new(place: &Place<'_, NativeCpu>) -> Self {
        let (start, buffer) = match place.memory {
            Memory::Address(address) => (address, None),
            Memory::Buffer(buffer) => (buffer.address, Some(buffer.clone())),
        };
        Self { start, layout: place.layout, _buffer: buffer }
    }

    fn each(&self, extent: Extent) -> impl Iterator<Item = *mut u8> {
        self.layout.rows(extent).map(|row| self.start.as_ptr::<u8>().wrapping_add(self.layout.offset + row))
    }
}

pub fn copy_job(copy: &Copy<'_, NativeCpu>) -> Job {
    let to = Rows::new(&copy.to);
    let from = Rows::new(&copy.from);
    let extent = copy.extent;
    Arc::new(move || {
        for (to, from) in zip(to.each(extent), from.each(extent)) {
            // SAFETY: a buffer's box has been checked, and the caller vouches for any other.
            unsafe { to.copy_from(from, extent[0]) };
        }
    })
}

pub fn fill_job(fill: &Fill<'_, NativeCpu>) -> Result<Job> {
    let to = Rows::new(&fill.to);
    let pattern = headroom::copy_of(fill.pattern)?;
    let (width, height) = (fill.width, fill.height);
    Ok(Arc::new(move || {
        for row in to.each([width, height, 1]) {
            // SAFETY: as for a copy; and a `Fill`'s rows hold whole patterns.
            unsafe { fill_row(row, width, &pattern) };
        }
    }))
}

/// # Safety
/// `row` must be writable for `width` bytes, which is one or more whole patterns.
unsafe fn fill_row(row: *mut u8, width: usize, pattern: &[u8]) {
    // SAFETY: every write ends within `width`, and reads only what has been written.
    unsafe {
        if let [byte] = pattern {
            return row.write_bytes(*byte, width);
        }
        row.copy_from_nonoverlapping(pattern.as_ptr(), pattern.len());
        let block = FILL_BLOCK.next_multiple_of(pattern.len());
        let mut filled = pattern.len();
        while filled < width {
            let step = filled.min(block).min(width - filled);
            row.add(filled).copy_from_nonoverlapping(row, step);
            filled += step;
        }
    }
}

impl Transfer for NativeCpu {
    fn buffer_size(buffer: &Buffer) -> Result<usize> {
        Ok(buffer.size)
    }

    fn copy(
        queue: &Ref<Queue>,
        command_type: CommandType,
        copy: Copy<'_, Self>,
        blocking: bool,
        command: Command<'_, Self>,
    ) -> Result<()> {
        enqueue(queue, Plan { blocking, ..Plan::of(command_type) }, copy_job(&copy), command)
    }

    fn fill(
        queue: &Ref<Queue>,
        command_type: CommandType,
        fill: Fill<'_, Self>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        enqueue(queue, Plan::of(command_type), fill_job(&fill)?, command)
    }

    fn fill_all(
        queue: &Ref<Queue>,
        command_type: CommandType,
        fills: Vec<Fill<'_, Self>>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let jobs = fills.iter().map(fill_job).collect::<Result<Vec<_>>>()?;
        enqueue(queue, Plan::of(command_type), sequence(jobs.iter()), command)
    }
}
