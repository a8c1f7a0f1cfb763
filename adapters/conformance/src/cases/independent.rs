//! Commands that wait for nothing end while others are held back.

use crate::harness::*;

/// More than an adapter is likely to have streams, so that one which takes them in turn comes round again.
const COMMANDS: usize = 24;

cases! {
    each_ends_on_an_out_of_order_queue(hold in Hold::BOTH, held_back in [0, 1, 4]),
    a_burst_ends_on_an_out_of_order_queue(hold in Hold::BOTH),
    every_kind_ends_on_an_out_of_order_queue(step in Step::RECORDABLE),
    each_ends_on_another_queue(hold in Hold::BOTH, order in Order::BOTH),
}

fn out_of_order_queue(t: Test, hold: Hold) -> Queue {
    if hold == Hold::HostTask && t.backend == ur_backend_t::LEVEL_ZERO {
        skip("a host task holds all later commands of a Level Zero list back");
    }
    t.queue(Order::OutOfOrder)
}

fn stirs(t: Test, count: usize) -> Vec<Op> {
    t.mix_kernel();
    (0..count).map(|_| Op::stir(t.words(Kind::Host, 64))).collect()
}

fn each_ends_on_an_out_of_order_queue(t: Test, hold: Hold, held_back: usize) {
    let (queue, held, free) = (out_of_order_queue(t, hold), stirs(t, held_back), stirs(t, COMMANDS));
    let gate = queue.shut(hold);
    let held: Vec<_> = held.iter().map(|op| queue.after(&[gate.event], op)).collect();
    free.iter().for_each(|op| queue.after(&[], op).wait());
    assert!(!held.iter().any(|event| event.is_complete()), "a command ended before one that it waits for");
    gate.open();
    queue.verify();
}

fn a_burst_ends_on_an_out_of_order_queue(t: Test, hold: Hold) {
    let (queue, free) = (out_of_order_queue(t, hold), stirs(t, COMMANDS));
    let gate = queue.shut(hold);
    Event::wait_all(&free.iter().map(|op| queue.after(&[], op)).collect::<Vec<_>>());
    gate.open();
    queue.verify();
}

fn every_kind_ends_on_an_out_of_order_queue(t: Test, step: Step) {
    let (queue, op) = (out_of_order_queue(t, Hold::HostTask), step.stage(t).op);
    t.mix_kernel();
    let gate = queue.shut(Hold::HostTask);
    for round in 0..COMMANDS / 2 {
        Tail { blocking: round % 2 == 0, ..queue.waiting(&[]) }.run(&op).wait();
    }
    gate.open();
    queue.verify();
}

fn each_ends_on_another_queue(t: Test, hold: Hold, order: Order) {
    let ([queue, other], free) = ([order; 2].map(|order| t.queue(order)), stirs(t, COMMANDS));
    let gate = queue.shut(hold);
    for op in &free {
        other.run(op);
        other.finish();
    }
    gate.open();
    queue.verify();
}
