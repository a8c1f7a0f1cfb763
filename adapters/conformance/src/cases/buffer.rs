//! Making, partitioning and mapping buffers.

use crate::harness::*;
use {ur_map_flags_t as Map, ur_mem_flags_t as Flags};

const SIZE: usize = 8192;
const STORAGE: [Flags; 4] =
    [Flags::READ_WRITE, Flags::ALLOC_COPY_HOST_POINTER, Flags::USE_HOST_POINTER, Flags::ALLOC_HOST_POINTER];

cases! {
    a_kernel_sees_what_it_was_made_with(flags in STORAGE),
    a_mapping_shows_earlier_commands_and_its_writes_reach_later_ones(flags in STORAGE, access in [Map::READ, Map::WRITE, Map::WRITE_INVALIDATE_REGION]),
    a_mapping_that_does_not_block_is_ready_with_its_event(order in Order::BOTH),
    two_parts_can_be_mapped_at_once,
    the_callers_memory_is_where_it_is_mapped,
    a_sub_buffer_is_part_of_its_parent(flags in STORAGE),
    a_sub_buffer_keeps_its_parent_alive,
    a_released_buffer_lasts_as_long_as_its_commands,
    bad_sizes_and_regions_are_refused,
}

fn buffer(t: Test, flags: Flags) -> Memory {
    let (host, contents) = (t.plain(SIZE), t.noise(SIZE));
    // SAFETY: both have this size.
    unsafe { host.copy_from(contents.as_ptr().cast(), SIZE) };
    let has_contents = flags.intersects(Flags::ALLOC_COPY_HOST_POINTER | Flags::USE_HOST_POINTER);
    let properties =
        ur_buffer_properties_t { pHost: if has_contents { host } else { null_mut() }, ..Default::default() };
    let buffer = t.own(make!(urMemBufferCreate(t.context, flags, SIZE, &properties)).succeeds()).cast();
    if has_contents { t.model(Kind::Buffer, buffer, &contents) } else { t.adopt(Kind::Buffer, buffer, SIZE) }
}

/// The part as the host sees it, and the command's event.
fn map(tail: Tail, part: Memory, access: Map) -> (Memory, Event) {
    let mut address = null_mut();
    let event = tail.submit(|queue, count, waits, event| {
        let (buffer, at, len) = (part.buffer(), part.offset, part.len);
        call!(urEnqueueMemBufferMap(
            queue,
            buffer,
            tail.blocking,
            access,
            at,
            len,
            count,
            waits,
            event,
            &mut address
        ))
    });
    (part.seen_as(Kind::Host, address), event.succeeds())
}

fn blocking(queue: Queue) -> Tail<'static> {
    Tail { blocking: true, ..queue.quietly() }
}

fn unmap(queue: Queue, buffer: Memory, mapped: Memory) {
    enqueue!(queue.quietly(), urEnqueueMemUnmap(buffer.buffer(), mapped.address())).succeeds();
}

fn partition(parent: Memory, origin: usize, size: usize) -> Outcome<ur_mem_handle_t> {
    let region = ur_buffer_region_t { origin, size, ..Default::default() };
    make!(urMemBufferPartition(parent.buffer(), Flags::READ_WRITE, ur_buffer_create_type_t::REGION, &region))
}

fn a_kernel_sees_what_it_was_made_with(t: Test, flags: Flags) {
    let (queue, words) = (t.queue(Order::InOrder), buffer(t, flags));
    assert_eq!(query!(urMemGetInfo(words.buffer(), ur_mem_info_t::SIZE)).value::<usize>(), SIZE);
    queue.run(&Op::stir(words));
    queue.verify();
}

fn a_mapping_shows_earlier_commands_and_its_writes_reach_later_ones(t: Test, flags: Flags, access: Map) {
    let (queue, words) = (t.queue(Order::InOrder), buffer(t, flags));
    queue.run(&Op::stir_slowly(t, words));
    let (mapped, _) = map(blocking(queue), words.part(2, 1001), access);
    if access != Map::WRITE_INVALIDATE_REGION {
        mapped.verify();
    }
    if access != Map::READ {
        mapped.write(&t.noise(mapped.len));
    }
    unmap(queue, words, mapped);
    queue.run(&Op::stir(words));
    queue.verify();
}

fn a_mapping_that_does_not_block_is_ready_with_its_event(t: Test, order: Order) {
    let (queue, words) = (t.queue(order), buffer(t, Flags::READ_WRITE));
    let slow = queue.after(&[], &Op::stir_slowly(t, words));
    let (mapped, event) = map(queue.waiting(&[slow]), words, Map::READ);
    event.wait();
    mapped.verify();
    unmap(queue, words, mapped);
}

fn two_parts_can_be_mapped_at_once(t: Test) {
    let (queue, words) = (t.queue(Order::InOrder), buffer(t, Flags::READ_WRITE));
    let parts =
        [0, 4096].map(|offset| map(blocking(queue), words.part(offset, 100), Map::READ | Map::WRITE).0);
    parts.iter().for_each(|part| part.write(&t.noise(100)));
    parts.iter().rev().for_each(|part| unmap(queue, words, *part));
    queue.verify();
}

fn the_callers_memory_is_where_it_is_mapped(t: Test) {
    let (queue, host) = (t.queue(Order::InOrder), t.plain(SIZE));
    let properties = ur_buffer_properties_t { pHost: host, ..Default::default() };
    let buffer =
        t.own(make!(urMemBufferCreate(t.context, Flags::USE_HOST_POINTER, SIZE, &properties)).succeeds());
    let words = t.adopt(Kind::Buffer, buffer.cast(), SIZE);
    let (mapped, _) = map(blocking(queue), words.part(128, 64), Map::READ);
    assert_eq!(mapped.address(), host.wrapping_byte_add(128));
    mapped.verify();
    unmap(queue, words, mapped);
}

fn a_sub_buffer_is_part_of_its_parent(t: Test, flags: Flags) {
    let (queue, parent) = (t.queue(Order::InOrder), buffer(t, flags));
    let part =
        parent.part(4096, 400).seen_as(Kind::Buffer, t.own(partition(parent, 4096, 400).succeeds()).cast());
    [parent, part, parent].iter().for_each(|words| queue.run(&Op::stir(*words)));
    let (mapped, _) = map(blocking(queue), part.part(8, 16), Map::READ);
    mapped.verify();
    unmap(queue, part, mapped);
    queue.verify();
    part.verify();
}

fn a_sub_buffer_keeps_its_parent_alive(t: Test) {
    let parent = buffer(t, Flags::READ_WRITE);
    let part = t.own(partition(parent, 4096, 400).succeeds());
    t.model(Kind::Buffer, part.cast(), &parent.part(4096, 400).expected());
    parent.free();
    buffer(t, Flags::READ_WRITE);
    t.verify();
}

fn a_released_buffer_lasts_as_long_as_its_commands(t: Test) {
    let (queue, doomed, result) =
        (t.queue(Order::InOrder), t.words(Kind::Buffer, 64), t.words(Kind::Host, 64));
    queue.run(&Op::stir_slowly(t, doomed));
    queue.run(&Op::Copy { from: doomed, to: result });
    doomed.free();
    t.words(Kind::Buffer, 64);
    queue.verify();
}

fn bad_sizes_and_regions_are_refused(t: Test) {
    make!(urMemBufferCreate(t.context, Flags::READ_WRITE, 0, null())).fails(Code::ERROR_INVALID_BUFFER_SIZE);
    make!(urMemBufferCreate(t.context, Flags::READ_WRITE, usize::MAX, null())).fails_somehow();
    make!(urMemBufferCreate(t.context, Flags::USE_HOST_POINTER, 8, null()))
        .fails(Code::ERROR_INVALID_HOST_PTR);
    let parent = buffer(t, Flags::READ_WRITE);
    [(0, 0), (4096, SIZE), (usize::MAX - 4095, 4096)]
        .into_iter()
        .for_each(|(origin, size)| partition(parent, origin, size).fails_somehow());
}
