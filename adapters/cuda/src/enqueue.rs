//! The commands that the kit does not write.

use crate::Cuda;
use crate::command_buffer::CommandBuffer;
use crate::driver::{self, cu};
use crate::event::Event;
use crate::graph::ExecutableGraph;
use crate::image::host_side;
use crate::memory::Memory;
use crate::queue::{Queue, submit};
use crate::transfer::copy_in;
use crate::usm::{advise, number, takes_hints};
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering};
use ur_adapter::args::Command;
use ur_adapter::types::{
    Command as Kind, ExpEnqueueNativeCommandFunction, ExpEnqueueNativeCommandProperties, ExpHostTaskFunction,
    ExpHostTaskProperties, RectOffset, RectRegion, UsmAdviceFlags, UsmMigrationFlags,
};
use ur_adapter::{Address, Code, Error, Out, Ref, Result, api};
use ur_adapter_kit::graph::cannot_capture;

static UNFINISHED_HOST_TASKS: AtomicUsize = AtomicUsize::new(0);

#[inline]
pub fn has_host_tasks() -> bool {
    UNFINISHED_HOST_TASKS.load(Ordering::Acquire) > 0
}

unsafe extern "C" fn run_host_task(task: *mut c_void) {
    // SAFETY: it was boxed for this one call.
    unsafe { Box::from_raw(task.cast::<ExpHostTaskFunction>()) }.call();
    UNFINISHED_HOST_TASKS.fetch_sub(1, Ordering::Release);
}

impl api::Enqueue for Cuda {
    ur_adapter_kit::enqueued_usm_methods!();
    ur_adapter_kit::launch_methods!();
    ur_adapter_kit::map_methods!();
    ur_adapter_kit::marker_methods!();
    ur_adapter_kit::transfer_methods!();
    ur_adapter_kit::variable_methods!();

    fn host_task_exp(
        queue: &Ref<Queue>,
        function: ExpHostTaskFunction,
        _: Option<&ExpHostTaskProperties>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        submit(queue, Kind::HOST_TASK_EXP, false, command, |stream| {
            if stream.is_capturing()? {
                return Err(cannot_capture("a host task"));
            }
            let task = Box::into_raw(Box::new(function));
            UNFINISHED_HOST_TASKS.fetch_add(1, Ordering::Release);
            // SAFETY: the driver takes the box if the call succeeds, and otherwise never sees it again.
            unsafe {
                cu!(cuLaunchHostFunc(stream.handle.0, Some(run_host_task), task.cast())).map_err(|failure| {
                    drop(Box::from_raw(task));
                    UNFINISHED_HOST_TASKS.fetch_sub(1, Ordering::Release);
                    failure.into()
                })
            }
        })
    }

    fn native_command_exp(
        queue: &Ref<Queue>,
        function: ExpEnqueueNativeCommandFunction,
        _: &[Ref<Memory>],
        _: Option<&ExpEnqueueNativeCommandProperties>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        submit(queue, Kind::ENQUEUE_NATIVE_EXP, false, command, |_| {
            function.call::<Self>(queue);
            Ok(())
        })
    }

    fn usm_prefetch(
        queue: &Ref<Queue>,
        memory: Address,
        size: usize,
        flags: UsmMigrationFlags,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let target = if flags.contains(UsmMigrationFlags::DEVICE_TO_HOST) {
            driver::HOST
        } else {
            queue.device.cuda.0
        };
        submit(queue, Kind::USM_PREFETCH, false, command, |stream| {
            if takes_hints(&queue.device, memory)? && !stream.is_capturing()? {
                // SAFETY: a prefetch changes no byte.
                unsafe { cu!(cuMemPrefetchAsync(number(memory), size, target, stream.handle.0)) }?;
            }
            Ok(())
        })
    }

    fn usm_advise(
        queue: &Ref<Queue>,
        memory: Address,
        size: usize,
        advice: UsmAdviceFlags,
        event: Out<'_, Ref<Event>>,
    ) -> Result<()> {
        submit(queue, Kind::USM_ADVISE, false, Command { event_wait_list: &[], event }, |_| {
            if takes_hints(&queue.device, memory)? {
                advise(&queue.device, memory, size, advice)?;
            }
            Ok(())
        })
    }

    fn mem_image_read(
        queue: &Ref<Queue>,
        image: &Ref<Memory>,
        blocking: bool,
        origin: RectOffset,
        region: RectRegion,
        row_pitch: usize,
        slice_pitch: usize,
        to: Address,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let (from, extent) = image.image()?.side(origin, region)?;
        let to = host_side(to, row_pitch, slice_pitch, extent)?;
        // SAFETY: the image's box has been checked, and the caller vouches for the other.
        submit(queue, Kind::MEM_IMAGE_READ, blocking, command, |stream| unsafe {
            copy_in(stream, to, from, extent)
        })
    }

    fn mem_image_write(
        queue: &Ref<Queue>,
        image: &Ref<Memory>,
        blocking: bool,
        origin: RectOffset,
        region: RectRegion,
        row_pitch: usize,
        slice_pitch: usize,
        from: Address,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let (to, extent) = image.image()?.side(origin, region)?;
        let from = host_side(from, row_pitch, slice_pitch, extent)?;
        // SAFETY: the image's box has been checked, and the caller vouches for the other.
        submit(queue, Kind::MEM_IMAGE_WRITE, blocking, command, |stream| unsafe {
            copy_in(stream, to, from, extent)
        })
    }

    fn mem_image_copy(
        queue: &Ref<Queue>,
        from: &Ref<Memory>,
        to: &Ref<Memory>,
        from_origin: RectOffset,
        to_origin: RectOffset,
        region: RectRegion,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let ((from, extent), (to, other)) =
            (from.image()?.side(from_origin, region)?, to.image()?.side(to_origin, region)?);
        if extent != other {
            return Err(Error::new(
                Code::ERROR_INVALID_IMAGE_FORMAT_DESCRIPTOR,
                "the images' pixels or layers differ",
            ));
        }
        // SAFETY: both boxes have been checked.
        submit(queue, Kind::MEM_IMAGE_COPY, false, command, |stream| unsafe {
            copy_in(stream, to, from, extent)
        })
    }

    fn command_buffer_exp(
        queue: &Ref<Queue>,
        buffer: &Ref<CommandBuffer>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let executable = buffer.executable()?;
        submit(queue, Kind::ENQUEUE_COMMAND_BUFFER_EXP, false, command, |stream| {
            Ok(executable.launch(stream)?)
        })
    }

    fn graph_exp(queue: &Ref<Queue>, graph: &Ref<ExecutableGraph>, command: Command<'_, Self>) -> Result<()> {
        submit(queue, Kind::ENQUEUE_GRAPH_EXP, false, command, |stream| {
            Ok(graph.executable.launch(stream)?)
        })
    }
}
