//! The commands that only take their turn, and those that copy to or from a program's variable.

use crate::transfer::{Copy, Memory, Transfer};
use std::ffi::CStr;
use ur_adapter::args::Command;
use ur_adapter::query::QueueInfo;
use ur_adapter::types::{Command as Kind, QueueFlags, QueueProperties};
use ur_adapter::{Answered, Code, Error, Objects, Out, Ref, Result, api};

/// Implement this, then put [`marker_methods!`](crate::marker_methods!) in the adapter's `Enqueue`.
pub trait Commands: Objects {
    fn describe(queue: &Self::Queue) -> QueueFacts<'_, Self>;

    /// Enqueues a command that does no work. [`Order::of`] says what it waits for and holds back.
    fn mark(queue: &Ref<Self::Queue>, kind: Kind, blocking: bool, command: Command<'_, Self>) -> Result<()>;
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

/// How a command stands to the others of an out-of-order queue, beyond its wait list and earlier barriers.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Order {
    pub follows_all: bool,
    pub holds_back: bool,
}

impl Order {
    #[inline]
    pub fn of(kind: Kind, has_wait_list: bool) -> Self {
        let holds_back = kind == Kind::EVENTS_WAIT_WITH_BARRIER;
        let is_marker = holds_back || kind == Kind::EVENTS_WAIT || kind == Kind::TIMESTAMP_RECORDING_EXP;
        Self { follows_all: is_marker && !has_wait_list, holds_back }
    }
}

/// Where `count` bytes of a variable are on the queue's device, from `offset` on.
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
    let size = size.unwrap_or(0);
    if offset.checked_add(count).is_none_or(|end| end > size) {
        let message = format!("{count} bytes from {offset} on do not lie in {name:?}, which has {size}");
        return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
    }
    Ok((Memory::Address(address), offset))
}

/// Each side is its memory and an offset.
pub fn copy_linear<A: Transfer>(
    queue: &Ref<A::Queue>,
    kind: Kind,
    [to, from]: [(Memory<'_, A>, usize); 2],
    size: usize,
    blocking: bool,
    command: Command<'_, A>,
) -> Result<()> {
    A::copy(queue, kind, Copy::linear(to, from, size)?, blocking, command)
}

/// The methods of `api::Enqueue` for markers, barriers and timestamps, for an adapter that implements
/// [`Commands`].
#[macro_export]
macro_rules! marker_methods {
    () => {
        fn events_wait(
            queue: &$crate::Ref<Self::Queue>,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::commands::Commands>::mark(queue, $crate::Kind::EVENTS_WAIT, false, command)
        }

        fn events_wait_with_barrier(
            queue: &$crate::Ref<Self::Queue>,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::commands::Commands>::mark(
                queue,
                $crate::Kind::EVENTS_WAIT_WITH_BARRIER,
                false,
                command,
            )
        }

        fn events_wait_with_barrier_ext(
            queue: &$crate::Ref<Self::Queue>,
            _: Option<&$crate::types::ExpEnqueueExtProperties>,
            event_wait_list: &[$crate::Ref<Self::Event>],
            event: ur_adapter::InOut<'_, $crate::Ref<Self::Event>>,
        ) -> $crate::Result<()> {
            Self::events_wait_with_barrier(queue, $crate::Command { event_wait_list, event: event.replace() })
        }

        fn timestamp_recording_exp(
            queue: &$crate::Ref<Self::Queue>,
            blocking: bool,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::commands::Commands>::mark(
                queue,
                $crate::Kind::TIMESTAMP_RECORDING_EXP,
                blocking,
                command,
            )
        }
    };
}

/// The methods of `api::Enqueue` that read and write a program's variable, for an adapter that implements
/// [`Transfer`] and `get_global_variable_pointer`. A program must stay loaded until earlier commands have ended.
#[macro_export]
macro_rules! variable_methods {
    () => {
        fn device_global_variable_write(
            queue: &$crate::Ref<Self::Queue>,
            program: &$crate::Ref<Self::Program>,
            name: &std::ffi::CStr,
            blocking: bool,
            count: usize,
            offset: usize,
            from: $crate::Address,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            let to = $crate::commands::variable::<Self>(queue, program, name, offset, count)?;
            let sides = [to, ($crate::transfer::Memory::Address(from), 0)];
            $crate::commands::copy_linear(
                queue,
                $crate::Kind::DEVICE_GLOBAL_VARIABLE_WRITE,
                sides,
                count,
                blocking,
                command,
            )
        }

        fn device_global_variable_read(
            queue: &$crate::Ref<Self::Queue>,
            program: &$crate::Ref<Self::Program>,
            name: &std::ffi::CStr,
            blocking: bool,
            count: usize,
            offset: usize,
            to: $crate::Address,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            let from = $crate::commands::variable::<Self>(queue, program, name, offset, count)?;
            let sides = [($crate::transfer::Memory::Address(to), 0), from];
            $crate::commands::copy_linear(
                queue,
                $crate::Kind::DEVICE_GLOBAL_VARIABLE_READ,
                sides,
                count,
                blocking,
                command,
            )
        }
    };
}
