//! The commands that are neither launches nor plain copies and fills.

use crate::NativeCpu;
use crate::buffer::Buffer;
use crate::event::Event;
use crate::program::Program;
use crate::queue::{Queue, enqueue};
use crate::task::Work;
use std::ffi::CStr;
use ur_adapter::args::Command;
use ur_adapter::types::{
    Command as Kind, ExpEnqueueExtProperties, ExpHostTaskFunction, ExpHostTaskProperties, MapFlags,
    UsmAdviceFlags, UsmMigrationFlags,
};
use ur_adapter::{Address, Code, Error, InOut, Out, Ref, Result, api};
use ur_adapter_kit::transfer::{Copy, Memory, Place};

/// A command that only takes its turn.
fn marker(queue: &Ref<Queue>, kind: Kind, blocking: bool, command: Command<'_, NativeCpu>) -> Result<()> {
    let task = enqueue(queue, kind, None, command);
    if blocking {
        task.wait();
    }
    Ok(())
}

/// Enqueues a copy to or from a program's variable, which keeps the program loaded until it has run.
fn copy_variable(
    queue: &Ref<Queue>,
    kind: Kind,
    program: &Ref<Program>,
    copy: &Copy<'_, NativeCpu>,
    blocking: bool,
    command: Command<'_, NativeCpu>,
) -> Result<()> {
    let (copy, program) = (crate::transfer::copy_work(copy), program.clone());
    let work: Work = Box::new(move || {
        copy();
        drop(program);
    });
    let task = enqueue(queue, kind, Some(work), command);
    if blocking {
        task.wait();
    }
    Ok(())
}

/// Where `count` bytes of a variable are, from `offset` on.
fn variable_part<'a>(
    program: &Program,
    name: &CStr,
    offset: usize,
    count: usize,
) -> Result<(Memory<'a, NativeCpu>, usize)> {
    let (address, size) = program.variable(name)?;
    if offset.checked_add(count).is_none_or(|end| end > size) {
        let message = format!("{count} bytes from {offset} on do not lie in {name:?}, which has {size}");
        return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
    }
    Ok((Memory::Address(address), offset))
}

impl api::Enqueue for NativeCpu {
    ur_adapter_kit::launch_methods!();
    ur_adapter_kit::transfer_methods!();

    fn events_wait(queue: &Ref<Queue>, command: Command<'_, Self>) -> Result<()> {
        marker(queue, Kind::EVENTS_WAIT, false, command)
    }

    fn events_wait_with_barrier(queue: &Ref<Queue>, command: Command<'_, Self>) -> Result<()> {
        marker(queue, Kind::EVENTS_WAIT_WITH_BARRIER, false, command)
    }

    fn events_wait_with_barrier_ext(
        queue: &Ref<Queue>,
        _: Option<&ExpEnqueueExtProperties>,
        event_wait_list: &[Ref<Event>],
        event: InOut<'_, Ref<Event>>,
    ) -> Result<()> {
        Self::events_wait_with_barrier(queue, Command { event_wait_list, event: event.replace() })
    }

    fn timestamp_recording_exp(queue: &Ref<Queue>, blocking: bool, command: Command<'_, Self>) -> Result<()> {
        marker(queue, Kind::TIMESTAMP_RECORDING_EXP, blocking, command)
    }

    fn host_task_exp(
        queue: &Ref<Queue>,
        function: ExpHostTaskFunction,
        _: Option<&ExpHostTaskProperties>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        enqueue(queue, Kind::HOST_TASK_EXP, Some(Box::new(move || function.call())), command);
        Ok(())
    }

    fn usm_prefetch(
        queue: &Ref<Queue>,
        _: Address,
        _: usize,
        _: UsmMigrationFlags,
        command: Command<'_, Self>,
    ) -> Result<()> {
        marker(queue, Kind::USM_PREFETCH, false, command)
    }

    fn usm_advise(
        queue: &Ref<Queue>,
        _: Address,
        _: usize,
        _: UsmAdviceFlags,
        event: Out<'_, Ref<Event>>,
    ) -> Result<()> {
        marker(queue, Kind::USM_ADVISE, false, Command { event_wait_list: &[], event })
    }

    fn mem_buffer_map(
        queue: &Ref<Queue>,
        buffer: &Ref<Buffer>,
        blocking: bool,
        _: MapFlags,
        offset: usize,
        size: usize,
        command: Command<'_, Self>,
    ) -> Result<Address> {
        let place = Place::<Self>::linear(Memory::Buffer(buffer), offset, size)?;
        // SAFETY: a `Place` lies in its buffer.
        let address = unsafe { buffer.address.add(place.layout.offset) };
        buffer.mappings.lock().push(address);
        marker(queue, Kind::MEM_BUFFER_MAP, blocking, command)?;
        Ok(address)
    }

    fn mem_unmap(
        queue: &Ref<Queue>,
        buffer: &Ref<Buffer>,
        address: Address,
        command: Command<'_, Self>,
    ) -> Result<()> {
        if buffer.mappings.lock().extract_if(.., |mapped| *mapped == address).next().is_none() {
            return Err(Error::new(
                Code::ERROR_INVALID_VALUE,
                format!("the buffer is not mapped at {address:?}"),
            ));
        }
        marker(queue, Kind::MEM_UNMAP, false, command)
    }

    fn device_global_variable_write(
        queue: &Ref<Queue>,
        program: &Ref<Program>,
        name: &CStr,
        blocking: bool,
        count: usize,
        offset: usize,
        from: Address,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let copy =
            Copy::linear(variable_part(program, name, offset, count)?, (Memory::Address(from), 0), count)?;
        copy_variable(queue, Kind::DEVICE_GLOBAL_VARIABLE_WRITE, program, &copy, blocking, command)
    }

    fn device_global_variable_read(
        queue: &Ref<Queue>,
        program: &Ref<Program>,
        name: &CStr,
        blocking: bool,
        count: usize,
        offset: usize,
        to: Address,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let copy =
            Copy::linear((Memory::Address(to), 0), variable_part(program, name, offset, count)?, count)?;
        copy_variable(queue, Kind::DEVICE_GLOBAL_VARIABLE_READ, program, &copy, blocking, command)
    }
}
