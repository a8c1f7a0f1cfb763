//! What an adapter or its driver keeps from one command must not spoil a later one.

use super::virtual_memory::{map, page, physical, reserve};
use crate::harness::*;

cases! {
    a_host_task_holds_its_queue_back_after_other_events_were_released,
    a_copy_from_ordinary_memory_waits_for_the_copy_that_writes_it,
    a_short_value_after_a_whole_one_is_refused(route in Route::ALL),
    a_launch_works_after_one_with_too_much_local_memory(route in Route::ALL),
    a_kernel_sees_new_pages_at_the_same_address(route in Route::ALL),
    a_command_buffer_sees_new_pages_at_the_same_address,
}

fn a_host_task_holds_its_queue_back_after_other_events_were_released(t: Test) {
    let (queue, words) = (t.queue(Order::InOrder), t.words(Kind::Host, 64));
    for _ in 0..4 {
        let events = [(); 8].map(|()| queue.after(&[], &Op::stir(words)));
        queue.finish();
        events.iter().for_each(|event| t.release(event.0));
        queue.run(&Op::HostTask(words));
        queue.run(&Op::stir(words));
        queue.verify();
    }
}

fn a_copy_from_ordinary_memory_waits_for_the_copy_that_writes_it(t: Test) {
    let (queue, host) = (t.queue(Order::InOrder), t.words(Kind::Plain, 64));
    let (from, to) = (t.words(Kind::Device, 64), t.words(Kind::Device, 32));
    queue.run(&Op::stir_slowly(t, from));
    queue.run(&Op::Copy { from, to: host });
    queue.run(&Op::Copy { from: host.part(128, 128), to });
    queue.verify();
}

fn a_short_value_after_a_whole_one_is_refused(t: Test, route: Route) {
    let (kernel, out) = (t.kernel(c"scalars"), t.memory(Kind::Device, 40));
    let mut sizes = [0; 2];
    call!(urKernelGetParameterSizes(kernel, 2, sizes.as_mut_ptr(), null_mut())).or_skip();
    if sizes[1] == 0 {
        skip("the adapter does not know the parameter's size");
    }
    let launch = |second| {
        Launch::of(
            t,
            kernel,
            [1],
            [value(1_u8), second, value(3_u16), value(1.0_f32), value(5_u32), out.into()],
        )
    };
    out.expect(bytes_of(&[1, u64::MAX, 3, 4, 5]));
    launch(value(u64::MAX)).verify(route);
    let queue = t.queue(Order::InOrder);
    let refused = match route {
        Route::WithArgs | Route::Recorded => launch(value(2_u32)).enqueue_by(route, queue.quietly()).code,
        // A stored argument may be refused at once, or by the launch.
        Route::Stored | Route::Custom => match value(2_u32).store(kernel, 1).code {
            Code::SUCCESS => launch(value(2_u32)).enqueue_stored(queue.quietly()).code,
            code => code,
        },
    };
    assert_eq!(refused, Code::ERROR_INVALID_KERNEL_ARGUMENT_SIZE);
    queue.verify();
}

/// Neither launch has a work-group size, and their ranges differ, so the adapter has to choose twice.
fn a_launch_works_after_one_with_too_much_local_memory(t: Test, route: Route) {
    let (kernel, sums) = (t.kernel(c"one_local"), t.words(Kind::Device, 1));
    let launch =
        |items, bytes| Launch::of(t, kernel, [items], [Arg::Local(bytes), value(2_u32), sums.into()]);
    let too_much = 64 * t.info::<u64>(DeviceInfo::LOCAL_MEM_SIZE) as usize;
    launch(2, too_much).enqueue(t.queue(Order::InOrder).quietly()).fails_somehow();
    sums.expect_words([1 + 5]);
    launch(1, 8).verify(route);
}

/// Calls `run` for one mapping after another, all at `start`.
fn with_new_pages(t: Test, start: *mut c_void, run: impl Fn()) {
    for _ in 0..3 {
        let pages = physical(t, page(t));
        map(t, start, page(t), pages);
        let memory = t.adopt(Kind::Device, start, page(t));
        memory.part(0, 256).expect_words([7; 64]);
        run();
        memory.free();
        t.release(pages);
    }
}

fn a_kernel_sees_new_pages_at_the_same_address(t: Test, route: Route) {
    let start = reserve(t, page(t));
    let launch = t.launch(c"store", [64], [Arg::Pointer(start), value(7_u32)]);
    with_new_pages(t, start, || launch.verify(route));
}

fn a_command_buffer_sees_new_pages_at_the_same_address(t: Test) {
    let (start, queue) = (reserve(t, page(t)), t.queue(Order::InOrder));
    let recording = std::cell::OnceCell::new();
    with_new_pages(t, start, || {
        let recording = recording.get_or_init(|| {
            let recording = t.recording(Order::InOrder);
            let launch = t.launch(c"store", [64], [Arg::Pointer(start), value(7_u32)]);
            recording.append_launch(&launch, &[], &mut Default::default()).succeeds();
            recording.finalize();
            recording
        });
        recording.run(queue.quietly());
        queue.verify();
    });
}
