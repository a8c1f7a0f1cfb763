//! Copies and fills, into a stream or a graph.

use crate::Cuda;
use crate::device::Gpu;
use crate::driver::{self, PointerInfo, Side, Sink, Stream};
use crate::enqueue::has_host_tasks;
use crate::fill::Rows;
use crate::memory::Memory;
use crate::queue::{Queue, submit};
use crate::usm::number;
use ur_adapter::args::Command;
use ur_adapter::types::Command as Kind;
use ur_adapter::{Ref, Result};
use ur_adapter_kit::buffer::{Buffers, start};
use ur_adapter_kit::transfer::{Copy, Extent, Fill, Place, Transfer};

#[inline]
pub fn side(place: &Place<'_, Cuda>) -> Result<Side> {
    Ok(Side::Linear {
        address: number(start(place)?),
        row_pitch: place.layout.row_pitch,
        slice_pitch: place.layout.slice_pitch,
    })
}

/// # Safety
/// As for [`Sink`].
#[inline]
pub unsafe fn copy_in(mut stream: &Stream, to: Side, from: Side, extent: Extent) -> Result<()> {
    // The driver may read ordinary host memory at once, before a host task ahead of the copy has written it.
    if has_host_tasks()
        && let Side::Linear { address, .. } = from
        && PointerInfo::of(address)?.is_none()
        && !stream.is_capturing()?
    {
        stream.synchronize()?;
    }
    // SAFETY: the caller's promise.
    Ok(unsafe { driver::copy(&mut stream, to, from, extent) }?)
}

pub fn fill_in(sink: &mut impl Sink, gpu: &Gpu, fill: &Fill<'_, Cuda>) -> Result<()> {
    let rows = Rows {
        start: number(start(&fill.to)?),
        pitch: fill.to.layout.row_pitch,
        width: fill.width,
        height: fill.height,
    };
    // SAFETY: a buffer's rows have been checked, and the caller vouches for any others.
    Ok(unsafe { gpu.filler.fill(sink, rows, fill.pattern) }?)
}

impl Transfer for Cuda {
    fn buffer_size(memory: &Memory) -> Result<usize> {
        Ok(Self::buffer(memory)?.size)
    }

    #[inline]
    fn copy(
        queue: &Ref<Queue>,
        kind: Kind,
        copy: Copy<'_, Self>,
        blocking: bool,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let (to, from) = (side(&copy.to)?, side(&copy.from)?);
        // SAFETY: a buffer's box has been checked, and the caller vouches for any other.
        submit(queue, kind, blocking, command, |stream| unsafe { copy_in(stream, to, from, copy.extent) })
    }

    fn fill(queue: &Ref<Queue>, kind: Kind, fill: Fill<'_, Self>, command: Command<'_, Self>) -> Result<()> {
        submit(queue, kind, false, command, |mut stream| fill_in(&mut stream, &queue.gpu, &fill))
    }

    fn fill_all(
        queue: &Ref<Queue>,
        kind: Kind,
        fills: Vec<Fill<'_, Self>>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        submit(queue, kind, false, command, |mut stream| {
            fills.iter().try_for_each(|fill| fill_in(&mut stream, &queue.gpu, fill))
        })
    }
}
