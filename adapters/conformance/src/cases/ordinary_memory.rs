//! A call that does not block never waits for a host task, which may be waiting for what the caller does next.
//!
//! Drivers like to copy ordinary memory, which is memory that is not USM, inside the call.

use super::image::{corner, image, region};
use crate::harness::*;

cases! {
    a_copy_returns_before_a_host_task_ends(way in Way::ALL, other in Other::ALL, bytes in [256, 1 << 20], link in Link::ALL),
    a_copy_within_it_returns_before_a_host_task_ends(shape in [Shape::Linear, Shape::Box], link in Link::ALL),
    an_image_copy_returns_before_a_host_task_ends(way in Way::ALL, link in Link::ALL),
    a_mapping_of_it_returns_before_a_host_task_ends,
    a_copy_waits_for_no_unrelated_host_task(way in Way::ALL, blocking in [false, true]),
    any_command_returns_before_a_host_task_ends(step in Step::all()),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Way {
    From,
    To,
}

impl Way {
    const ALL: [Self; 2] = [Self::From, Self::To];

    /// The source and the target.
    fn sides(self, ordinary: Memory, other: Memory) -> [Memory; 2] {
        if self == Self::From { [ordinary, other] } else { [other, ordinary] }
    }
}

#[derive(Debug, Clone, Copy)]
enum Shape {
    Linear,
    Box,
}

/// The side of a copy that is not ordinary memory.
#[derive(Debug, Clone, Copy)]
struct Other(Kind, Shape);

impl Other {
    const ALL: [Self; 6] = [
        Self(Kind::Device, Shape::Linear),
        Self(Kind::Host, Shape::Linear),
        Self(Kind::Shared, Shape::Linear),
        Self(Kind::Buffer, Shape::Linear),
        Self(Kind::Device, Shape::Box),
        Self(Kind::Buffer, Shape::Box),
    ];
}

/// What makes the copy wait for the host task.
#[derive(Debug, Clone, Copy)]
enum Link {
    SameQueue,
    Event,
}

impl Link {
    const ALL: [Self; 2] = [Self::SameQueue, Self::Event];

    /// Has `enqueue` put a command behind a host task, which runs `task` after that has returned. Waits for the command.
    fn behind_a_host_task(self, t: Test, enqueue: impl FnOnce(Tail) -> Event, task: impl FnOnce() + 'static) {
        let [queue, other] = [Order::InOrder; 2].map(|order| t.queue(order));
        let gate = queue.shut(Hold::HostTask);
        let event = match self {
            Self::SameQueue => enqueue(queue.waiting(&[])),
            Self::Event => enqueue(other.waiting(&[gate.event])),
        };
        gate.run_as(Caller::HostTask, task);
        assert!(!event.is_complete(), "the command ended before the host task");
        gate.open();
        event.wait();
    }
}

fn copy(shape: Shape, from: Memory, to: Memory) -> Op {
    let Shape::Box = shape else { return Op::Copy { from, to } };
    let slices = if from.kind == Kind::Buffer || to.kind == Kind::Buffer { 2 } else { 1 };
    let row_pitch = from.len / 8;
    let layout =
        |memory, left| Layout { memory, origin: [left, 1, 0], row_pitch, slice_pitch: 4 * row_pitch };
    Op::CopyBox { from: layout(from, 4), to: layout(to, 8), region: [row_pitch - 12, 3, slices] }
}

/// The host task checks that an ordinary target is as it was, and gives an ordinary source new contents.
fn copy_behind_a_host_task(t: Test, shape: Shape, [from, to]: [Memory; 2], link: Link) {
    let op = copy(shape, from, to);
    let task = move || {
        if to.kind == Kind::Plain {
            to.verify();
        }
        if from.kind == Kind::Plain {
            from.write(&t.noise(from.len));
        }
    };
    link.behind_a_host_task(t, |tail| op.enqueue(tail).or_skip(), task);
    op.apply();
    t.verify();
}

fn a_copy_returns_before_a_host_task_ends(
    t: Test,
    way: Way,
    Other(kind, shape): Other,
    bytes: usize,
    link: Link,
) {
    copy_behind_a_host_task(t, shape, way.sides(t.memory(Kind::Plain, bytes), t.memory(kind, bytes)), link);
}

fn a_copy_within_it_returns_before_a_host_task_ends(t: Test, shape: Shape, link: Link) {
    copy_behind_a_host_task(t, shape, [(); 2].map(|()| t.memory(Kind::Plain, 4096)), link);
}

fn an_image_copy_returns_before_a_host_task_ends(t: Test, way: Way, link: Link) {
    let mut image = image(t, ur_mem_type_t::IMAGE3D, ur_image_channel_type_t::UNORM_INT8);
    let host = t.memory(Kind::Plain, image.expected.len());
    let (handle, origin, all, address) = (image.handle, corner([0; 3]), region(image.size), host.address());
    if way == Way::From {
        let write =
            |tail: Tail| enqueue!(tail, urEnqueueMemImageWrite(handle, false, origin, all, 0, 0, address));
        link.behind_a_host_task(t, |tail| write(tail).succeeds(), move || host.write(&t.noise(host.len)));
        image.expected = host.expected();
    } else {
        let read =
            |tail: Tail| enqueue!(tail, urEnqueueMemImageRead(handle, false, origin, all, 0, 0, address));
        link.behind_a_host_task(t, |tail| read(tail).succeeds(), move || host.verify());
        host.expect(&image.expected);
    }
    image.verify(t.queue(Order::InOrder));
    t.verify();
}

/// An adapter that keeps a copy of a `USE_HOST_POINTER` buffer maps it by a copy to the caller's memory.
fn a_mapping_of_it_returns_before_a_host_task_ends(t: Test) {
    let (queue, host) = (t.queue(Order::InOrder), t.memory(Kind::Plain, END));
    let flags = ur_mem_flags_t::READ_WRITE | ur_mem_flags_t::USE_HOST_POINTER;
    let properties = ur_buffer_properties_t { pHost: host.address(), ..Default::default() };
    let buffer = t.own(make!(urMemBufferCreate(t.context, flags, END, &properties)).succeeds());
    let (both_ways, mut mapped) = (ur_map_flags_t::READ | ur_map_flags_t::WRITE, null_mut());
    let gate = queue.shut(Hold::HostTask);
    queue.run(&Op::Fill { to: host.seen_as(Kind::Buffer, buffer.cast()), pattern: t.noise(4) });
    call!(urEnqueueMemBufferMap(
        queue.handle,
        buffer,
        false,
        both_ways,
        0,
        END,
        0,
        null(),
        null_mut(),
        &mut mapped
    ))
    .succeeds();
    let (_, checked) = queue.quietly().host_task(move || host.seen_as(Kind::Plain, mapped).verify());
    enqueue!(queue.quietly(), urEnqueueMemUnmap(buffer, mapped)).succeeds();
    gate.open();
    checked.wait();
}

fn a_copy_waits_for_no_unrelated_host_task(t: Test, way: Way, blocking: bool) {
    let [queue, other] = [Order::InOrder; 2].map(|order| t.queue(order));
    let [from, to] = way.sides(t.memory(Kind::Plain, 4096), t.memory(Kind::Device, 4096));
    let gate = queue.shut(Hold::HostTask);
    Tail { blocking, ..other.waiting(&[]) }.run(&Op::Copy { from, to }).wait();
    gate.open();
    t.verify();
}

fn any_command_returns_before_a_host_task_ends(t: Test, step: Step) {
    let op = step.stage(t).op;
    t.mix_kernel();
    Link::SameQueue.behind_a_host_task(t, |tail| tail.run(&op), || {});
    t.verify();
}
