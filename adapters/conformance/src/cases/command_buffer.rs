//! Recording commands once, and running them many times.

use crate::harness::*;

cases! {
    a_recorded_command_takes_its_turn(step in Step::RECORDABLE, order in Order::BOTH),
    a_diamond_joins_both_sides,
    an_empty_one_runs,
    recording_runs_nothing,
    a_run_waits_and_is_waited_for(order in Order::BOTH),
    runs_follow_each_other_across_queues,
    a_run_outlives_the_release_of_all_that_it_uses,
    it_is_finalised_once_and_then_only_run,
    it_describes_itself,
    stored_arguments_are_copied_when_recorded,
    advice_can_be_recorded,
    a_run_can_be_timed,
    recorded_commands_take_and_give_events,
    one_nests_in_another,
}

/// A finalised buffer that stirs `words` slowly.
fn slow(t: Test, words: Memory) -> Recording {
    let mut recording = t.recording(Order::InOrder);
    recording.append(&Op::stir_slowly(t, words), &[]);
    recording.finalize();
    recording
}

fn a_recorded_command_takes_its_turn(t: Test, step: Step, order: Order) {
    let (mut recording, queue, Staged { op, source, target }) =
        (t.recording(order), t.queue(Order::InOrder), step.stage(t));
    [Op::stir_slowly(t, source), op, Op::stir(target)].iter().fold(Vec::new(), |after, op| {
        vec![recording.append(op, if order == Order::InOrder { &[] } else { &after })]
    });
    recording.finalize();
    (0..2).for_each(|_| _ = recording.run(queue.quietly()));
    queue.verify();
}

fn a_diamond_joins_both_sides(t: Test) {
    let (mut recording, queue) = (t.recording(Order::OutOfOrder), t.queue(Order::InOrder));
    let [top, left, right] = [(); 3].map(|()| t.words(Kind::Device, 64));
    let first = recording.append(&Op::stir_slowly(t, top), &[]);
    let sides = [left, right]
        .map(|out| recording.append(&Op::Mix { out, a: top, b: out, salt: 4, rounds: t.slow }, &[first]));
    recording.append(
        &Op::Mix { out: top, a: left, b: right, salt: 5, rounds: 0 },
        &[sides[0], sides[1], sides[0]],
    );
    recording.finalize();
    recording.run(queue.quietly());
    queue.verify();
}

fn an_empty_one_runs(t: Test) {
    let (recording, queue) = (t.recording(Order::InOrder), t.queue(Order::InOrder));
    recording.finalize();
    queue.run(&Op::stir_slowly(t, t.words(Kind::Host, 64)));
    recording.run(queue.waiting(&[])).wait();
    t.verify();
}

fn recording_runs_nothing(t: Test) {
    slow(t, t.words(Kind::Device, 64));
    t.queue(Order::InOrder).verify();
}

fn a_run_waits_and_is_waited_for(t: Test, order: Order) {
    let (queue, other, words) = (t.queue(order), t.queue(Order::InOrder), t.words(Kind::Device, 64));
    let recording = slow(t, words);
    let before = other.after(&[], &Op::stir_slowly(t, words));
    let run = recording.run(queue.waiting(&[before]));
    assert_eq!(
        run.info::<ur_command_t>(ur_event_info_t::COMMAND_TYPE),
        ur_command_t::ENQUEUE_COMMAND_BUFFER_EXP
    );
    other.after(&[run], &Op::stir(words));
    other.verify();
}

fn runs_follow_each_other_across_queues(t: Test) {
    let (queues, recording) = (Order::BOTH.map(|order| t.queue(order)), slow(t, t.words(Kind::Device, 64)));
    queues.repeat(2).iter().for_each(|queue| _ = recording.run(queue.quietly()));
    queues.iter().for_each(|queue| queue.finish());
    t.verify();
}

fn a_run_outlives_the_release_of_all_that_it_uses(t: Test) {
    let (mut recording, queue) = (t.recording(Order::InOrder), t.queue(Order::InOrder));
    let (buffer, result) = (t.words(Kind::Buffer, 64), t.words(Kind::Host, 64));
    recording.append(&Op::stir_slowly(t, buffer), &[]);
    recording.append(&Op::Copy { from: buffer, to: result }, &[]);
    recording.finalize();
    recording.run(queue.quietly());
    buffer.free();
    t.release(recording.handle);
    t.words(Kind::Buffer, 64);
    queue.verify();
}

fn it_is_finalised_once_and_then_only_run(t: Test) {
    let (mut recording, op) = (t.recording(Order::OutOfOrder), Op::stir(t.words(Kind::Device, 64)));
    recording.append_linked(&op, &mut Links { after: vec![77], ..Links::default() }).fails_somehow();
    enqueue!(t.queue(Order::InOrder).quietly(), urEnqueueCommandBufferExp(recording.handle))
        .fails(Code::ERROR_INVALID_OPERATION);
    recording.finalize();
    call!(urCommandBufferFinalizeExp(recording.handle)).fails(Code::ERROR_INVALID_OPERATION);
    recording.append_linked(&op, &mut Links::default()).fails(Code::ERROR_INVALID_OPERATION);
}

fn it_describes_itself(t: Test) {
    let buffer = t.recording(Order::InOrder).handle;
    buffer.counts_references();
    let desc: ur_exp_command_buffer_desc_t =
        query!(urCommandBufferGetInfoExp(buffer, ur_exp_command_buffer_info_t::DESCRIPTOR)).value();
    assert_eq!((desc.isInOrder, desc.isUpdatable), (1, 0));
}

fn stored_arguments_are_copied_when_recorded(t: Test) {
    let (recording, queue, words) =
        (t.recording(Order::InOrder), t.queue(Order::InOrder), t.words(Kind::Device, 64));
    let launch = t.launch(c"add", [64], [words.into(), value(1_u32)]);
    let (dimensions, offset, global, local) = launch.store_args().range.parts();
    for next in [20_u32, 300] {
        append!(
            recording,
            &mut Links::default(),
            urCommandBufferAppendKernelLaunchExp(
                launch.kernel,
                dimensions,
                offset,
                global,
                local,
                0,
                null_mut()
            )
        )
        .or_skip();
        value(next).store(launch.kernel, 1).succeeds();
    }
    recording.finalize();
    recording.run(queue.quietly());
    words.expect_each(|word| word.wrapping_add(21));
    queue.verify();
}

fn advice_can_be_recorded(t: Test) {
    let (mut recording, queue, words) =
        (t.recording(Order::OutOfOrder), t.queue(Order::InOrder), t.words(Kind::Shared, 64));
    let mut links =
        Links { after: vec![recording.append(&Op::stir_slowly(t, words), &[])], ..Links::default() };
    append!(
        recording,
        &mut links,
        urCommandBufferAppendUSMAdviseExp(words.address(), words.len, ur_usm_advice_flags_t::DEFAULT)
    )
    .or_skip();
    recording.append(&Op::stir(words), &[links.sync_point]);
    recording.finalize();
    recording.run(queue.quietly());
    queue.verify();
}

fn a_run_can_be_timed(t: Test) {
    let mut recording =
        t.recording_with(ur_exp_command_buffer_desc_t { enableProfiling: 1, ..Default::default() });
    recording.append(&Op::stir_slowly(t, t.words(Kind::Device, 64)), &[]);
    recording.finalize();
    let run = recording.run(t.profiling_queue(Order::InOrder).waiting(&[]));
    run.wait();
    assert!(run.span().0 + 100_000 < run.span().1, "{:?}", run.span());
}

fn recorded_commands_take_and_give_events(t: Test) {
    t.needs(DeviceInfo::COMMAND_BUFFER_EVENT_SUPPORT_EXP);
    let (mut recording, words) = (t.recording(Order::InOrder), t.words(Kind::Device, 64));
    let [before, own, after] = [Order::InOrder; 3].map(|order| t.queue(order));
    let slow = before.after(&[], &Op::Mix { out: words, a: words, b: words, salt: 6, rounds: t.slow * 10 });
    let mut links = Links { waits: vec![slow], wants_event: true, ..Links::default() };
    recording.append_linked(&Op::stir_slowly(t, words), &mut links).succeeds();
    recording.finalize();
    recording.run(own.quietly());
    after.after(&[Event(t.own(links.event))], &Op::stir(words));
    after.verify();
}

fn one_nests_in_another(t: Test) {
    unsafe extern "C" fn record_nothing(_: *mut c_void) {}
    t.needs(DeviceInfo::COMMAND_BUFFER_SUBGRAPH_SUPPORT_EXP);
    let ([mut outer, mut inner], words) =
        ([Order::InOrder; 2].map(|order| t.recording(order)), t.words(Kind::Device, 64));
    let (queue, nested) =
        (t.queue(Order::InOrder), Op::Mix { out: words, a: words, b: words, salt: 7, rounds: 0 });
    inner.append(&nested, &[]);
    call!(urCommandBufferAppendNativeCommandExp(
        outer.handle,
        Some(record_nothing),
        null_mut(),
        inner.handle,
        0,
        null(),
        null_mut()
    ))
    .succeeds();
    outer.append(&Op::stir(words), &[]);
    outer.finalize();
    nested.apply();
    outer.run(queue.quietly());
    queue.verify();
}
