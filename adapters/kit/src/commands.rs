//! The commands that only take their turn, and those that copy to or from a program's variable.

use crate::launch::Launch;
use crate::transfer::{Copy, Memory, Transfer};
use std::ffi::CStr;
use ur_adapter::args::Command;
use ur_adapter::query::QueueInfo;
use ur_adapter::types::{Command as CommandType, QueueFlags, QueueProperties};
use ur_adapter::{Address, Answered, Code, Error, Objects, Out, Ref, Result, api};

/// What the other jobs need of a queue. Every [`Driver`](crate::Driver) has it.
pub trait Commands: Objects {
    fn describe(queue: &Self::Queue) -> QueueFacts<'_, Self>;

    /// Enqueues a command that does no work. [`Precedence::of`](crate::order::Precedence::of) says what it waits for and holds back.
    fn mark(
        queue: &Ref<Self::Queue>,
        command_type: CommandType,
        blocking: bool,
        command: Command<'_, Self>,
    ) -> Result<()>;

    /// A number that no other queue has while this one's commands can still run.
    fn queue_key(queue: &Ref<Self::Queue>) -> usize {
        Ref::addr(queue)
    }

    /// Whether the queue's commands are going into a graph, to run at any later time.
    fn is_capturing(_queue: &Self::Queue) -> bool {
        false
    }
}

pub struct QueueFacts<'a, A: Objects> {
    pub context: &'a Ref<A::Context>,
    pub device: &'a Ref<A::Device>,
    pub flags: QueueFlags,
}

impl<A: Objects> QueueFacts<'_, A> {
    pub fn answer(
        &self,
        query: QueueInfo<'_, A>,
        is_idle: impl FnOnce() -> Result<bool>,
    ) -> Result<Answered> {
        Ok(match query {
            QueueInfo::Context(reply) => reply.set(self.context),
            QueueInfo::Device(reply) => reply.set(self.device),
            QueueInfo::Flags(reply) => reply.set(self.flags),
            QueueInfo::Empty(reply) => reply.set(is_idle()?),
            _ => return Err(Error::unsupported_query()),
        })
    }
}

/// The flags of a new queue, which only the host can submit to.
pub fn queue_flags(properties: Option<&QueueProperties>) -> Result<QueueFlags> {
    let flags = properties.map(QueueProperties::flags).unwrap_or_default();
    if flags.intersects(QueueFlags::ON_DEVICE | QueueFlags::ON_DEVICE_DEFAULT) {
        return Err(Error::new(Code::ERROR_INVALID_QUEUE_PROPERTIES, "kernels cannot submit commands"));
    }
    Ok(flags)
}

#[deprecated = "use `order::Precedence`"]
pub type Order = crate::order::Precedence;

/// Where `count` bytes of a variable are on the queue's device, from `offset` on.
pub(crate) fn variable_of<'a, A: Transfer + Launch>(
    queue: &Ref<A::Queue>,
    program: &Ref<A::Program>,
    name: &CStr,
    offset: usize,
    count: usize,
) -> Result<(Memory<'a, A>, usize)> {
    part_of_variable(A::variable(A::describe(queue).device, program, name)?, name, offset, count)
}

/// The same, for an adapter that uses `variable_methods!`.
pub fn variable<'a, A: Transfer + api::Program>(
    queue: &Ref<A::Queue>,
    program: &Ref<A::Program>,
    name: &CStr,
    offset: usize,
    count: usize,
) -> Result<(Memory<'a, A>, usize)> {
    let mut size = None;
    let address =
        A::get_global_variable_pointer(A::describe(queue).device, program, name, Out::new(true, &mut size))?;
    part_of_variable((address, size.unwrap_or(0)), name, offset, count)
}

fn part_of_variable<'a, A: Objects>(
    (address, size): (Address, usize),
    name: &CStr,
    offset: usize,
    count: usize,
) -> Result<(Memory<'a, A>, usize)> {
    if offset.checked_add(count).is_none_or(|end| end > size) {
        let message = format!("{count} bytes from {offset} on do not lie in {name:?}, which has {size}");
        return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
    }
    // SAFETY: the bytes lie in the variable.
    Ok((Memory::Address(unsafe { address.add(offset) }), 0))
}

/// Each side is its memory and an offset.
pub fn copy_linear<A: Transfer>(
    queue: &Ref<A::Queue>,
    command_type: CommandType,
    [to, from]: [(Memory<'_, A>, usize); 2],
    size: usize,
    blocking: bool,
    command: Command<'_, A>,
) -> Result<()> {
    A::copy(queue, command_type, Copy::linear(to, from, size)?, blocking, command)
}
