//! What waits for what. Each case puts a slow command first, so that one which does not wait gets a wrong result.

use crate::harness::*;

cases! {
    an_in_order_queue_needs_no_events(step in Step::all()),
    a_wait_list_orders_an_out_of_order_queue(step in Step::all()),
    a_wait_list_orders_two_queues(step in Step::all()),
    a_barrier_holds_back_every_later_command(barrier in [Step::Barrier, Step::BarrierExt]),
    a_barrier_with_a_wait_list_holds_back_later_commands(order in Order::BOTH),
    a_marker_ends_after_every_earlier_command(marker in [Step::Marker, Step::Barrier, Step::Timestamp]),
    a_marker_ends_after_a_large_copy(marker in [Step::Marker, Step::Barrier]),
    a_command_waits_for_many_events,
    a_copy_from_ordinary_memory_waits_for_the_host_task_that_writes_it,
    a_long_chain_between_two_queues(order in Order::BOTH),
}

fn an_in_order_queue_needs_no_events(t: Test, step: Step) {
    let (queue, Staged { op, source, target }) = (t.queue(Order::InOrder), step.stage(t));
    [Op::stir_slowly(t, source), op, Op::stir(target)].iter().for_each(|op| queue.run(op));
    queue.verify();
}

fn chain(t: Test, step: Step, [first, second, third]: [Queue; 3]) {
    let Staged { op, source, target } = step.stage(t);
    let slow = first.after(&[], &Op::stir_slowly(t, source));
    let middle = second.after(&[slow], &op);
    third.after(&[middle], &Op::stir(target)).wait();
    assert!(middle.is_complete() && slow.is_complete(), "a command ended before those that it waited for");
    t.verify();
}

fn a_wait_list_orders_an_out_of_order_queue(t: Test, step: Step) {
    chain(t, step, [t.queue(Order::OutOfOrder); 3]);
}

fn a_wait_list_orders_two_queues(t: Test, step: Step) {
    chain(t, step, [Order::InOrder; 3].map(|order| t.queue(order)));
}

/// Blocks that each have slow work enqueued on them, with its events.
fn slow_blocks(t: Test, queue: Queue, count: usize) -> (Vec<Memory>, Vec<Event>) {
    let blocks: Vec<_> = (0..count).map(|_| t.words(Kind::Host, 64)).collect();
    let events = blocks.iter().map(|block| queue.after(&[], &Op::stir_slowly(t, *block))).collect();
    (blocks, events)
}

/// Eight commands that read `blocks`, which are enqueued after `before` and wait for no event.
fn readers(t: Test, queue: Queue, before: impl FnOnce() -> Vec<Memory>) {
    let targets = [(); 8].map(|()| t.words(Kind::Device, 64));
    let blocks = before();
    for (index, (&to, &from)) in targets.iter().zip(blocks.iter().cycle()).enumerate() {
        queue.run(&if index % 2 == 0 {
            Op::Copy { from, to }
        } else {
            Op::Mix { out: to, a: from, b: to, salt: 1, rounds: 0 }
        });
    }
    queue.verify();
}

fn a_barrier_holds_back_every_later_command(t: Test, barrier: Step) {
    let (queue, barrier) = (t.queue(Order::OutOfOrder), barrier.stage(t).op);
    readers(t, queue, || {
        let (blocks, _) = slow_blocks(t, queue, 3);
        queue.run(&barrier);
        blocks
    });
}

fn a_barrier_with_a_wait_list_holds_back_later_commands(t: Test, order: Order) {
    let (queue, other) = (t.queue(order), t.queue(Order::InOrder));
    readers(t, queue, || {
        let (blocks, events) = slow_blocks(t, other, 2);
        queue.after(&events, &Op::Barrier);
        blocks
    });
}

fn a_marker_ends_after_every_earlier_command(t: Test, marker: Step) {
    let (queue, marker) = (t.queue(Order::OutOfOrder), marker.stage(t).op);
    slow_blocks(t, queue, 6);
    queue.after(&[], &marker).wait();
    t.verify();
}

/// Such a copy may go to an engine of its own.
fn a_marker_ends_after_a_large_copy(t: Test, marker: Step) {
    let (queue, other, marker) = (t.queue(Order::OutOfOrder), t.queue(Order::InOrder), marker.stage(t).op);
    let [from, to] = [Kind::Device, Kind::Host].map(|kind| t.words(kind, 1 << 14));
    let (_, slow) = slow_blocks(t, other, 6);
    let copy = queue.after(&slow, &Op::Copy { from, to });
    queue.after(&[], &marker).wait();
    assert!(copy.is_complete(), "the marker ended before the copy");
    other.verify();
}

fn a_command_waits_for_many_events(t: Test) {
    let (queue, other) = (t.queue(Order::OutOfOrder), t.queue(Order::InOrder));
    let (_, events) = slow_blocks(t, queue, 9);
    other.after(&events.repeat(4), &Op::Marker).wait();
    t.verify();
}

fn a_copy_from_ordinary_memory_waits_for_the_host_task_that_writes_it(t: Test) {
    let (queue, from, to) = (t.queue(Order::InOrder), t.words(Kind::Plain, 64), t.words(Kind::Device, 64));
    [Op::stir_slowly(t, to), Op::HostTask(from), Op::Copy { from, to }].iter().for_each(|op| queue.run(op));
    queue.verify();
}

fn a_long_chain_between_two_queues(t: Test, order: Order) {
    let (queues, words) = ([order; 2].map(|order| t.queue(order)), t.words(Kind::Device, 64));
    let first = queues[0].after(&[], &Op::stir_slowly(t, words));
    let last = (1..1500).fold(first, |previous, salt| {
        let next = queues[salt as usize % 2]
            .after(&[previous], &Op::Mix { out: words, a: words, b: words, salt, rounds: 0 });
        t.release(previous.0);
        next
    });
    last.wait();
    t.verify();
}
