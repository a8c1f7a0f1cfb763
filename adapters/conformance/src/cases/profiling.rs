//! Events' times.

use crate::harness::*;
use std::time::Instant;
use ur_profiling_info_t as Time;

cases! {
    a_commands_times_are_in_order(step in Step::all()),
    a_queue_that_does_not_profile_gives_none,
    that_it_has_none_comes_before_null_pointers,
    an_answer_needs_somewhere_to_go,
    validation_refuses_a_pointer_with_no_room,
    a_timestamp_works_on_any_queue,
    a_duration_is_what_the_host_saw,
    times_are_on_the_devices_clock,
    times_keep_the_order_that_was_promised(order in Order::BOTH),
    a_recycled_event_never_shows_earlier_times,
}

fn check_own_order(event: Event) {
    let names = [
        Time::COMMAND_QUEUED,
        Time::COMMAND_SUBMIT,
        Time::COMMAND_START,
        Time::COMMAND_END,
        Time::COMMAND_COMPLETE,
    ];
    let times: Vec<_> = names.into_iter().filter_map(|name| event.time(name)).collect();
    assert!(times.is_sorted(), "{times:?}");
}

fn device_time(t: Test) -> u64 {
    let (mut device, mut host) = (0, 0);
    call!(urDeviceGetGlobalTimestamps(t.device, &mut device, &mut host)).or_skip();
    device
}

fn a_commands_times_are_in_order(t: Test, step: Step) {
    let event = t.profiling_queue(Order::InOrder).after(&[], &step.stage(t).op);
    event.wait();
    check_own_order(event);
}

fn a_queue_that_does_not_profile_gives_none(t: Test) {
    let event = t.queue(Order::InOrder).after(&[], &Op::stir(t.words(Kind::Device, 64)));
    event.wait();
    query!(urEventGetProfilingInfo(event.0, Time::COMMAND_END))
        .try_value::<u64>()
        .fails(Code::ERROR_PROFILING_INFO_NOT_AVAILABLE);
}

fn that_it_has_none_comes_before_null_pointers(t: Test) {
    let event = t.queue(Order::InOrder).after(&[], &Op::Marker);
    for room in [0, 8] {
        call!(urEventGetProfilingInfo(event.0, Time::COMMAND_END, room, null_mut(), null_mut()))
            .fails(Code::ERROR_PROFILING_INFO_NOT_AVAILABLE);
    }
}

fn an_answer_needs_somewhere_to_go(t: Test) {
    let event = t.profiling_queue(Order::InOrder).after(&[], &Op::Marker);
    call!(urEventGetProfilingInfo(event.0, Time::COMMAND_END, 0, null_mut(), null_mut()))
        .fails(Code::ERROR_INVALID_NULL_POINTER);
}

fn validation_refuses_a_pointer_with_no_room(t: Test) {
    if t.token().is_none() {
        return t.run_again(&[], &[("UR_ENABLE_LAYERS", "UR_LAYER_PARAMETER_VALIDATION")]);
    }
    let (event, mut time) = (t.profiling_queue(Order::InOrder).after(&[], &Op::Marker), 0_u64);
    call!(urEventGetProfilingInfo(event.0, Time::COMMAND_END, 0, (&raw mut time).cast(), null_mut()))
        .fails(Code::ERROR_INVALID_VALUE);
}

fn a_timestamp_works_on_any_queue(t: Test) {
    let (queue, slow) = (t.queue(Order::InOrder), Op::stir_slowly(t, t.words(Kind::Device, 64)));
    let [before, _, after] = [&Op::Timestamp, &slow, &Op::Timestamp].map(|op| queue.after(&[], op));
    after.wait();
    assert!(before.span().1 + 100_000 < after.span().0, "{:?}, then {:?}", before.span(), after.span());
}

fn a_duration_is_what_the_host_saw(t: Test) {
    let (queue, words) = (t.profiling_queue(Order::InOrder), t.words(Kind::Device, 64));
    // A busy host can only lengthen its own view, so the closest of a few counts.
    let share = (0..5).map(|_| {
        let began = Instant::now();
        let event =
            queue.after(&[], &Op::Mix { out: words, a: words, b: words, salt: 0, rounds: t.slow * 4 });
        event.wait();
        let (seen, (start, end)) = (began.elapsed().as_nanos() as f64, event.span());
        (end - start) as f64 / seen
    });
    let share = share.fold(0.0, f64::max);
    assert!((0.2..1.01).contains(&share), "the command took {share} of the time that the host waited");
}

fn times_are_on_the_devices_clock(t: Test) {
    let (queue, op) = (t.profiling_queue(Order::InOrder), Op::stir_slowly(t, t.words(Kind::Device, 64)));
    let before = device_time(t);
    let event = queue.after(&[], &op);
    event.wait();
    let times = [before, event.span().0, event.span().1, device_time(t)];
    assert!(times.is_sorted(), "{times:?}");
}

fn times_keep_the_order_that_was_promised(t: Test, order: Order) {
    let (queue, kernels) = (t.profiling_queue(order), [(); 2].map(|()| Op::stir(t.words(Kind::Device, 64))));
    let mut latest = 0;
    for _ in 0..1000 {
        queue.run(&Op::Barrier);
        let tag = queue.after(&[], &Op::Timestamp);
        let [first, second] = kernels.each_ref().map(|kernel| queue.after(&[tag], kernel));
        queue.run(&Op::Barrier);
        let last = queue.after(&[], &Op::Timestamp);
        last.wait();
        let events = [tag, first, second, last];
        events.into_iter().for_each(check_own_order);
        let [tag, first, second, last] = events.map(Event::span);
        let is_ordered =
            [first, second].iter().all(|kernel| [latest, tag.1, kernel.0, kernel.1, last.1].is_sorted());
        assert!(
            is_ordered && (order == Order::OutOfOrder || first.1 <= second.0),
            "{latest} {tag:?} {first:?} {second:?} {last:?}"
        );
        latest = last.1;
        events.iter().for_each(|event| t.release(event.0));
    }
}

fn a_recycled_event_never_shows_earlier_times(t: Test) {
    let (queue, words) = (t.profiling_queue(Order::InOrder), t.words(Kind::Device, 64));
    (0..300).fold(0, |earlier, round| {
        let event = queue.after(&[], &if round % 3 == 0 { Op::Marker } else { Op::stir(words) });
        event.wait();
        let (start, end) = event.span();
        assert!(earlier <= start && earlier < end.max(1), "{start} to {end} follows {earlier}");
        t.release(event.0);
        end - 1
    });
}
