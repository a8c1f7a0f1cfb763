//! Releases and frees with work in flight. None may wait for that work, and none may take what it uses away.

use super::image::{corner, image, region, sampler};
use super::virtual_memory::{map, page, physical, reserve};
use crate::harness::*;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};

cases! {
    memory_goes_before_its_commands_start(kind in Kind::ARGUMENTS, size in Size::ALL, caller in Caller::ALL),
    memory_goes_while_a_kernel_runs(kind in [Kind::Device, Kind::Buffer], size in Size::ALL),
    more_memory_goes_than_the_cache_holds(kind in [Kind::Device, Kind::Buffer], caller in Caller::ALL),
    a_large_buffer_is_given_back_after_its_fill(order in Order::BOTH),
    an_object_goes_before_its_commands_start(object in Object::ALL, caller in Caller::ALL),
    a_buffer_over_the_callers_memory_goes_in_user_code(caller in Caller::USER_CODE),
    a_queue_goes_in_user_code_before_its_commands_start(order in Order::BOTH, caller in Caller::USER_CODE),
    a_queues_last_release_waits_for_its_commands(order in Order::BOTH),
    a_queues_other_releases_do_not_wait(order in Order::BOTH),
    a_context_and_all_that_it_has_go_in_any_order(caller in Caller::USER_CODE, shuffle in 0..4),
}

/// Frees `count` blocks that commands behind a gate use. A block that is made afterwards must be other memory.
fn free_behind_a_gate(t: Test, kind: Kind, size: Size, count: usize, hold: Hold, caller: Caller) {
    let queue = t.queue(Order::InOrder);
    let blocks: Vec<_> = (0..count).map(|_| t.block(kind, size.bytes(t))).collect();
    let ops: Vec<_> = blocks.iter().flat_map(|block| block.exercise(t.memory(Kind::Host, 2 * END))).collect();
    t.mix_kernel();

    let gate = queue.shut(hold);
    ops.iter().for_each(|op| queue.run(op));
    gate.run_as(caller, move || blocks.into_iter().for_each(Block::free));
    // An allocation may wait for running kernels once much has been freed, so that the device does not run out.
    if count == 1 {
        t.block(kind, size.bytes(t));
    }
    gate.open();
    queue.verify();
}

fn memory_goes_before_its_commands_start(t: Test, kind: Kind, size: Size, caller: Caller) {
    free_behind_a_gate(t, kind, size, 1, Hold::HostTask, caller);
}

fn memory_goes_while_a_kernel_runs(t: Test, kind: Kind, size: Size) {
    free_behind_a_gate(t, kind, size, 1, Hold::Kernel, Caller::Thread);
}

fn more_memory_goes_than_the_cache_holds(t: Test, kind: Kind, caller: Caller) {
    let pool = t.default_pool();
    free_behind_a_gate(t, kind, Size::LargestKept, Size::OVERFLOW, Hold::HostTask, caller);
    let most = pool.bytes(ur_usm_pool_info_t::RELEASE_THRESHOLD_EXP);
    eventually("the cache is within its limit", || pool.spare_bytes() <= most);
}

fn a_large_buffer_is_given_back_after_its_fill(t: Test, order: Order) {
    let (queue, pool, size) = (t.queue(order), t.default_pool(), Size::TooLargeToKeep.bytes(t));
    let (spare, resident) = (pool.spare_bytes(), resident_bytes());
    for _ in 0..2 {
        let buffer = make!(urMemBufferCreate(t.context, ur_mem_flags_t::READ_WRITE, size, null())).succeeds();
        let pattern = t.noise(128);
        enqueue!(queue.quietly(), urEnqueueMemBufferFill(buffer, pattern.as_ptr().cast(), 128, 0, size))
            .succeeds();
        buffer.release();
        queue.finish();
    }
    eventually("the pool gives the memory back", || pool.spare_bytes() < spare + size);
    eventually("the process gives the memory back", || resident_bytes() < resident + size / 2);
}

#[derive(Debug, Clone, Copy)]
enum Object {
    Event,
    Kernel,
    Program,
    SubBuffer,
    MappedBuffer,
    Pool,
    CommandBuffer,
    Graph,
    Image,
    Sampler,
    PhysicalMemory,
}

/// Commands that use an object, and the releases that leave the caller no handle of it.
struct Use {
    enqueue: Box<dyn FnOnce(Queue)>,
    release: Box<dyn FnOnce()>,
}

impl Use {
    fn new(enqueue: impl FnOnce(Queue) + 'static, release: impl FnOnce() + 'static) -> Self {
        Self { enqueue: Box::new(enqueue), release: Box::new(release) }
    }
}

impl Object {
    const ALL: [Self; 11] = [
        Self::Event,
        Self::Kernel,
        Self::Program,
        Self::SubBuffer,
        Self::MappedBuffer,
        Self::Pool,
        Self::CommandBuffer,
        Self::Graph,
        Self::Image,
        Self::Sampler,
        Self::PhysicalMemory,
    ];

    fn prepare(self, t: Test) -> Use {
        match self {
            Self::Event => use_an_event(t),
            Self::Kernel => use_a_kernel(t),
            Self::Program => use_a_program(t),
            Self::SubBuffer => use_a_sub_buffer(t),
            Self::MappedBuffer => use_a_mapped_buffer(t),
            Self::Pool => use_a_pool(t),
            Self::CommandBuffer => use_a_command_buffer(t),
            Self::Graph => use_a_graph(t),
            Self::Image => use_an_image(t),
            Self::Sampler => use_a_sampler(t),
            Self::PhysicalMemory => use_physical_memory(t),
        }
    }
}

fn an_object_goes_before_its_commands_start(t: Test, object: Object, caller: Caller) {
    let (queue, Use { enqueue, release }) = (t.queue(Order::InOrder), object.prepare(t));
    t.mix_kernel();
    let gate = queue.shut(Hold::HostTask);
    enqueue(queue);
    gate.run_as(caller, release);
    gate.open();
    queue.verify();
}

/// The event links two queues.
fn use_an_event(t: Test) -> Use {
    let (other, words) = (t.queue(Order::InOrder), t.words(Kind::Device, 64));
    let (sender, events) = std::sync::mpsc::channel();
    let enqueue = move |queue: Queue| {
        let there = queue.after(&[], &Op::stir(words));
        let back = other.after(&[there], &Op::Fill { to: words.part(0, 128), pattern: t.noise(4) });
        sender.send([there, back, queue.after(&[back], &Op::stir(words))]).unwrap();
    };
    Use::new(enqueue, move || events.recv().unwrap().iter().for_each(|event| t.release(event.0)))
}

fn use_a_kernel(t: Test) -> Use {
    let words = t.words(Kind::Buffer, 64);
    let launch = t.launch(c"store", [64], [words.into(), value(7_u32)]);
    let kernel = launch.kernel;
    words.expect_words([7; 64]);
    Use::new(move |queue| _ = launch.enqueue(queue.quietly()).succeeds(), move || t.release(kernel))
}

/// The kernel reads a variable of the program's.
fn use_a_program(t: Test) -> Use {
    let (program, out) = (t.build(t.code(Module::Globals), &[]), t.words(Kind::Device, 4));
    let kernel = t.kernel_of(program, c"bump");
    let launch = Launch::of(t, kernel, [4], [out.into(), value(1_u32)]);
    out.expect_words([11, 21, 31, 41]);
    Use::new(
        move |queue| _ = launch.enqueue(queue.quietly()).succeeds(),
        move || {
            t.release(program);
            t.release(kernel);
        },
    )
}

fn use_a_sub_buffer(t: Test) -> Use {
    let (parent, result) = (t.block(Kind::Buffer, Size::TooLargeToKeep.bytes(t)), t.memory(Kind::Host, END));
    let (flags, by_region) = (ur_mem_flags_t::READ_WRITE, ur_buffer_create_type_t::REGION);
    let start = ur_buffer_region_t { origin: 0, size: END, ..Default::default() };
    let handle = t.own(make!(urMemBufferPartition(parent.base.cast(), flags, by_region, &start)).succeeds());
    let part = parent.ends[0].seen_as(Kind::Buffer, handle.cast());
    Use::new(
        move |queue| {
            [Op::stir(part), Op::Copy { from: part, to: result }].iter().for_each(|op| queue.run(op))
        },
        move || {
            parent.free();
            t.release(handle);
        },
    )
}

/// It is written through a mapping, and the unmapping has yet to run.
fn use_a_mapped_buffer(t: Test) -> Use {
    let (buffer, result) = (t.memory(Kind::Buffer, END), t.memory(Kind::Host, END));
    let (handle, write, mut mapped) = (buffer.buffer(), ur_map_flags_t::WRITE, null_mut());
    let idle = t.queue(Order::InOrder).handle;
    call!(urEnqueueMemBufferMap(idle, handle, true, write, 0, END, 0, null(), null_mut(), &mut mapped))
        .succeeds();
    buffer.seen_as(Kind::Plain, mapped).write(&t.noise(END));
    let enqueue = move |queue: Queue| {
        enqueue!(queue.quietly(), urEnqueueMemUnmap(handle, mapped)).succeeds();
        queue.run(&Op::Copy { from: buffer, to: result });
    };
    Use::new(enqueue, move || buffer.free())
}

fn use_a_pool(t: Test) -> Use {
    let (pool, result) = (t.counted_pool(1 << 20), t.memory(Kind::Host, 2 * END));
    let block = t.blank_block(Kind::Device, 4096, pool.0);
    block.ends.iter().for_each(|end| end.write(&t.noise(END)));
    Use::new(
        move |queue| block.exercise(result).iter().for_each(|op| queue.run(op)),
        move || {
            block.free();
            t.release(pool.0);
        },
    )
}

fn use_a_command_buffer(t: Test) -> Use {
    let (mut recording, block) = (t.recording(Order::InOrder), t.block(Kind::Buffer, 4096));
    for op in block.exercise(t.memory(Kind::Host, 2 * END)) {
        recording.append(&op, &[]);
    }
    recording.finalize();
    let handle = recording.handle;
    Use::new(
        move |queue| _ = recording.run(queue.quietly()),
        move || {
            block.free();
            t.release(handle);
        },
    )
}

fn use_a_graph(t: Test) -> Use {
    t.needs(DeviceInfo::GRAPH_RECORD_AND_REPLAY_SUPPORT_EXP);
    let (capturing, op) = (t.queue(Order::InOrder), Op::stir(t.words(Kind::Device, 64)));
    t.mix_kernel();
    call!(urQueueBeginGraphCaptureExp(capturing.handle)).succeeds();
    op.enqueue(capturing.quietly()).succeeds();
    let graph = make!(urQueueEndGraphCaptureExp(capturing.handle)).succeeds();
    let executable = make!(urGraphInstantiateGraphExp(graph)).succeeds();
    op.apply();
    Use::new(
        move |queue| _ = enqueue!(queue.quietly(), urEnqueueGraphExp(executable)).succeeds(),
        move || {
            call!(urGraphExecutableGraphDestroyExp(executable)).succeeds();
            call!(urGraphDestroyExp(graph)).succeeds();
        },
    )
}

fn use_an_image(t: Test) -> Use {
    let image = image(t, ur_mem_type_t::IMAGE2D, ur_image_channel_type_t::UNSIGNED_INT32);
    let (handle, all, result) =
        (image.handle, region(image.size), t.memory(Kind::Host, image.expected.len()));
    result.expect(&image.expected);
    let enqueue = move |queue: Queue| {
        let (origin, to) = (corner([0; 3]), result.address());
        enqueue!(queue.quietly(), urEnqueueMemImageRead(handle, false, origin, all, 0, 0, to)).succeeds();
    };
    Use::new(enqueue, move || t.release(handle))
}

fn use_a_sampler(t: Test) -> Use {
    let image = image(t, ur_mem_type_t::IMAGE2D, ur_image_channel_type_t::UNSIGNED_INT32);
    let (handle, sampler, out) = (image.handle, sampler(t), t.memory(Kind::Device, image.expected.len()));
    let kernel = t.kernel_of(t.build(t.code(Module::Images), &[]), c"read_pixels");
    let args = [out.into(), Arg::Mem(handle), Arg::Sampler(sampler)];
    let launch = Launch::of(t, kernel, [9, 6], args).in_groups_of([9, 6]);
    out.expect(&image.expected);
    Use::new(
        move |queue| _ = launch.enqueue(queue.quietly()).succeeds(),
        move || {
            t.release(sampler);
            t.release(handle);
        },
    )
}

/// It stays mapped.
fn use_physical_memory(t: Test) -> Use {
    let size = page(t);
    let (start, pages) = (reserve(t, size), physical(t, size));
    map(t, start, size, pages);
    let words = t.adopt(Kind::Device, start, END);
    Use::new(move |queue| queue.run(&Op::stir(words)), move || t.release(pages))
}

/// On a thread of the caller's, this release may wait.
fn a_buffer_over_the_callers_memory_goes_in_user_code(t: Test, caller: Caller) {
    let (queue, result, host) =
        (t.queue(Order::InOrder), t.memory(Kind::Host, END), t.memory(Kind::Plain, END));
    let flags = ur_mem_flags_t::READ_WRITE | ur_mem_flags_t::USE_HOST_POINTER;
    let properties = ur_buffer_properties_t { pHost: host.address(), ..Default::default() };
    let handle = t.own(make!(urMemBufferCreate(t.context, flags, END, &properties)).succeeds());
    let gate = queue.shut(Hold::HostTask);
    queue.run(&Op::Copy { from: host.seen_as(Kind::Buffer, handle.cast()), to: result });
    gate.run_as(caller, move || t.release(handle));
    gate.open();
    queue.verify();
}

fn a_queue_goes_in_user_code_before_its_commands_start(t: Test, order: Order, caller: Caller) {
    let (queue, ops) = (t.queue(order), t.block(Kind::Device, 4096).exercise(t.memory(Kind::Host, 2 * END)));
    t.mix_kernel();
    let gate = queue.shut(Hold::HostTask);
    let last = queue.chain(gate.event, &ops);
    gate.run_as(caller, move || t.release(queue.handle));
    gate.open();
    last.wait();
    t.verify();
}

fn a_queues_last_release_waits_for_its_commands(t: Test, order: Order) {
    let queue = t.queue(order);
    queue.run(&Op::stir_slowly(t, t.words(Kind::Host, 64)));
    t.release(queue.handle);
    t.verify();
}

fn a_queues_other_releases_do_not_wait(t: Test, order: Order) {
    let queue = t.queue(order);
    let gate = queue.shut(Hold::HostTask);
    queue.handle.retain();
    queue.handle.release();
    gate.open();
}

fn a_context_and_all_that_it_has_go_in_any_order(t: Test, caller: Caller, _: u32) {
    unsafe extern "C" fn count(deletions: *mut c_void) {
        // SAFETY: it was leaked for this deleter.
        unsafe { &*deletions.cast::<AtomicU32>() }.fetch_add(1, SeqCst);
    }
    let deletions: &AtomicU32 = Box::leak(Box::default());
    let context = t.own(make!(urContextCreate(1, &t.device, null())).succeeds());
    call!(urContextSetExtendedDeleter(context, Some(count), pointer(deletions))).or_skip();
    let queue = t.own_queue(make!(urQueueCreate(context, t.device, null())).succeeds());
    let program = t.own(t.load(context, t.code(Module::Globals), &[]).succeeds());
    call!(urProgramBuild(context, program, null())).succeeds();
    let kernel = t.kernel_of(program, c"bump");
    let buffer = t.own(make!(urMemBufferCreate(context, ur_mem_flags_t::READ_WRITE, 16, null())).succeeds());
    let (words, result) =
        (t.model(Kind::Buffer, buffer.cast(), bytes_of(&[11_u32, 21, 31, 41])), t.words(Kind::Plain, 4));
    words.forget();

    let gate = queue.shut(Hold::HostTask);
    let launch =
        Launch::of(t, kernel, [4], [words.into(), value(1_u32)]).enqueue(queue.waiting(&[])).succeeds();
    queue.run(&Op::Copy { from: words, to: result });
    let (_, ended) = queue.quietly().host_task(|| {});
    let mut keys = [
        context.addr(),
        queue.handle.addr(),
        program.addr(),
        kernel.addr(),
        buffer.addr(),
        launch.0.addr(),
        gate.event.0.addr(),
    ];
    t.rng().shuffle(&mut keys);
    gate.run_as(caller, move || keys.into_iter().for_each(|key| t.give_back(key)));
    assert_eq!(deletions.load(SeqCst), 0, "the context's deleter ran before its commands");
    drop(gate);

    ended.wait();
    t.verify();
    eventually("the context's deleter runs", || deletions.load(SeqCst) == 1);
}
