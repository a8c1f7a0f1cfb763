//! Copies to and from ordinary host memory, while a host task is pending.
//!
//! The driver reads such memory inside the call, before a task ahead of the copy has written it, and it writes such memory
//! inside the call too, after waiting for the task. So the copy goes through pinned memory, and its host half is a task.

use crate::Cuda;
use crate::driver::{self, PointerInfo, Side, Stream};
use crate::host_task::{Gate, Scratch};
use crate::queue::{Queue, submit};
use crate::usm::number;
use std::ptr::with_exposed_provenance_mut;
use ur_adapter::args::Command;
use ur_adapter::{Ref, Result};
use ur_adapter_kit::host_task::{self, HostTask};
use ur_adapter_kit::objects::Plan;
use ur_adapter_kit::process;
use ur_adapter_kit::transfer::{Extent, Layout};

/// As [`driver::copy`], as a command of `queue`.
///
/// # Safety
/// Both boxes must be there until the command has ended.
#[cold]
pub unsafe fn enqueue_copy(
    queue: &Ref<Queue>,
    plan: Plan<'_, Cuda>,
    [to, from]: [Side; 2],
    extent: Extent,
    command: Command<'_, Cuda>,
) -> Result<()> {
    process::refuse_forked_child()?;
    // SAFETY: the caller's promise.
    let by_driver =
        |mut stream: &Stream, to, from| Ok(unsafe { driver::copy(&mut stream, to, from, extent) }?);
    let (ordinary_to, ordinary_from) = (ordinary(to)?, ordinary(from)?);
    if (ordinary_to.is_none() && ordinary_from.is_none()) || extent.contains(&0) {
        return submit(queue, plan, command, |stream| by_driver(stream, to, from));
    }

    // Only earlier copies' host halves are pending. Waiting for them is safe, and lets the queue return to plain copies.
    if !host_task::any_of_callers_pending() {
        return submit(queue, plan, command, |stream| {
            if !stream.is_capturing()? {
                stream.synchronize()?;
            }
            by_driver(stream, to, from)
        });
    }

    // Its host half may take any time.
    let plan = Plan { likeness: None, ..plan };
    let gate = Gate::new(&queue.context)?;
    let needs_stage = ordinary_to.is_none() || ordinary_from.is_none();
    let stage = Scratch::new(&queue.context, if needs_stage { extent.iter().product() } else { 1 })?;
    let staged = Side::packed(number(stage.address), extent);
    let packed =
        Layout { offset: stage.address.to_usize(), row_pitch: extent[0], slice_pitch: extent[0] * extent[1] };
    let (host_to, host_from) = (ordinary_to.unwrap_or(packed), ordinary_from.unwrap_or(packed));
    // SAFETY: the caller's promise, and the stage is not reused before the command has ended.
    let host_half = HostTask::own(move || unsafe { copy_rows(host_to, host_from, extent) });

    submit(queue, plan, command, |stream| {
        // A graph's copy reads and writes the memory when it runs.
        if stream.is_capturing()? {
            return by_driver(stream, to, from);
        }
        if ordinary_from.is_none() {
            by_driver(stream, staged, from)?;
        }
        gate.append(stream, host_half)?;
        if ordinary_to.is_none() {
            by_driver(stream, to, staged)?;
        }
        Ok(())
    })
}

/// The layout of a side that the driver does not know, with its address as the offset.
fn ordinary(side: Side) -> Result<Option<Layout>> {
    match side {
        Side::Linear { address, row_pitch, slice_pitch } if PointerInfo::of(address)?.is_none() => {
            Ok(Some(Layout { offset: address as usize, row_pitch, slice_pitch }))
        }
        _ => Ok(None),
    }
}

/// # Safety
/// Each layout's offset must be the address of such a box in host memory.
unsafe fn copy_rows(to: Layout, from: Layout, extent: Extent) {
    for (to_row, from_row) in to.rows(extent).zip(from.rows(extent)) {
        let [to, from] = [to.offset + to_row, from.offset + from_row].map(with_exposed_provenance_mut::<u8>);
        // SAFETY: the caller's promise.
        unsafe { to.copy_from(from, extent[0]) };
    }
}
