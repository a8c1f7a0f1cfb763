//! A program may call `exit` with work in flight. It then ends with its own status, and without waiting for that work.
//!
//! Each case runs in a second process, and releases nothing.

use super::random_program::{self, Ending, Scale};
use crate::harness::*;
use std::thread;

cases! {
    while_commands_are_held_back(hold in Hold::BOTH, order in Order::BOTH),
    from_user_code(caller in Caller::USER_CODE),
    while_commands_and_callbacks_run(order in Order::BOTH),
    while_released_memory_waits_to_go(size in Size::ALL),
    while_another_thread_waits,
    in_a_random_program(program in 0..4),
}

/// A gate with commands and a callback behind it.
fn held_back(t: Test, queue: Queue, hold: Hold, block: Block) -> Gate {
    let ops = block.exercise(t.memory(Kind::Host, 2 * END));
    t.mix_kernel();
    let gate = queue.shut(hold);
    queue.chain(gate.event, &ops).when_complete(|| {});
    gate.wait_until_reached();
    gate
}

fn while_commands_are_held_back(t: Test, hold: Hold, order: Order) {
    if t.token().is_none() {
        return t.run_again_until_exit();
    }
    let _gate = held_back(t, t.queue(order), hold, t.block(Kind::Device, 4096));
    t.exit();
}

fn from_user_code(t: Test, caller: Caller) {
    if t.token().is_none() {
        return t.run_again_until_exit();
    }
    let gate = held_back(t, t.queue(Order::InOrder), Hold::HostTask, t.block(Kind::Device, 4096));
    gate.run_as(caller, move || -> () { t.exit() });
}

fn while_commands_and_callbacks_run(t: Test, order: Order) {
    if t.token().is_none() {
        return t.run_again_until_exit();
    }
    let (queue, words) = (t.queue(order), t.words(Kind::Host, 64));
    let ops = [Op::stir_slowly(t, words), Op::HostTask(words), Op::stir(words)];
    let first = queue.after(&[], &Op::stir(words));
    let mut last = first;
    for _ in 0..40 {
        last = queue.chain(last, &ops);
        last.when_complete(|| {});
    }
    first.wait();
    t.exit();
}

/// The gate opens as the process exits, so the memory comes due while the driver may be shutting down.
fn while_released_memory_waits_to_go(t: Test, size: Size) {
    if t.token().is_none() {
        return t.run_again_until_exit();
    }
    let block = t.block(Kind::Buffer, size.bytes(t));
    let gate = held_back(t, t.queue(Order::InOrder), Hold::HostTask, block);
    block.free();
    gate.open();
    t.exit();
}

fn while_another_thread_waits(t: Test) {
    if t.token().is_none() {
        return t.run_again_until_exit();
    }
    let queue = t.queue(Order::InOrder);
    let _gate = held_back(t, queue, Hold::HostTask, t.block(Kind::Device, 4096));
    let (sender, started) = std::sync::mpsc::channel();
    thread::spawn(move || {
        sender.send(()).unwrap();
        // The driver may answer a wait with an error as it shuts down.
        let _ = queue.try_finish();
    });
    started.recv().unwrap();
    thread::yield_now();
    t.exit();
}

fn in_a_random_program(t: Test, _: u32) {
    if t.token().is_none() {
        return t.run_again_until_exit();
    }
    random_program::run(t, 1, Scale::AroundTheLargestKept, Ending::Exit);
}
