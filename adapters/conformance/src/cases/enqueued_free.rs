//! Frees in a queue's order while the queue is busy, and the limits of SYCL's `memory_pool`.

use crate::harness::*;
use ur_usm_pool_info_t as Figure;

const MIB: usize = 1 << 20;

cases! {
    it_returns_while_an_earlier_command_runs(hold in Hold::BOTH, size in Size::ALL, order in Order::BOTH),
    it_returns_for_more_memory_than_the_cache_holds(hold in Hold::BOTH),
    it_returns_for_a_sycl_pool_that_keeps_nothing(hold in Hold::BOTH),
    thousands_on_a_busy_queue_take_linear_memory,
    a_sycl_pool_reads_its_limits_back,
    a_sycl_pool_hands_out_no_more_than_its_size,
    a_sycl_pool_of_no_size_keeps_freed_memory_up_to_its_threshold(size in [Size::Small, Size::TooLargeToKeep]),
    a_sycl_pool_gives_back_what_is_over_its_threshold,
}

/// Allocates `count` blocks, and uses and frees each behind a gate.
fn free_behind_a_gate(t: Test, queue: Queue, hold: Hold, pool: Pool, size: usize, count: usize) {
    let mut blocks = Vec::new();
    for _ in 0..count {
        let (address, ready) = queue.waiting(&[]).allocate(Kind::Device, pool, size).succeeds();
        ready.wait();
        let block = t.block_at(Kind::Device, address, size);
        block.ends.iter().for_each(|end| end.write(&t.noise(END)));
        blocks.push((block, t.memory(Kind::Host, 2 * END)));
    }
    t.mix_kernel();

    let gate = queue.shut(hold);
    let mut last = gate.event;
    for (block, result) in blocks {
        let used = queue.chain(last, &block.exercise(result));
        block.forget();
        last = queue.waiting(&[used]).free(pool, block.base).succeeds();
    }
    assert!(!last.is_complete(), "a free ended before the command that it waits for");
    gate.open();
    queue.verify();
}

fn it_returns_while_an_earlier_command_runs(t: Test, hold: Hold, size: Size, order: Order) {
    free_behind_a_gate(t, t.queue(order), hold, Pool::NONE, size.bytes(t), 1);
}

fn it_returns_for_more_memory_than_the_cache_holds(t: Test, hold: Hold) {
    free_behind_a_gate(
        t,
        t.queue(Order::InOrder),
        hold,
        Pool::NONE,
        Size::LargestKept.bytes(t),
        Size::OVERFLOW,
    );
}

fn it_returns_for_a_sycl_pool_that_keeps_nothing(t: Test, hold: Hold) {
    free_behind_a_gate(t, t.queue(Order::InOrder), hold, t.sycl_pool(0, 0), MIB, 2);
}

/// It runs in a second process, whose heap has no room left over from other cases.
fn thousands_on_a_busy_queue_take_linear_memory(t: Test) {
    const ROUNDS: usize = 3000;
    /// Far more than three commands and a block need, and far less than a word for each earlier command.
    const BYTES_A_ROUND: usize = 12 << 10;
    if t.token().is_none() {
        return t.run_again(&[], &[]);
    }
    let (queue, pattern) = (t.queue(Order::OutOfOrder), 7_u32);
    let gate = queue.shut(Hold::HostTask);
    // CUDA blocks a call once about a thousand commands wait in a stream, so there they pass the gate by.
    let waits = if t.backend == ur_backend_t::NATIVE_CPU { vec![gate.event] } else { Vec::new() };
    let round = || {
        let (address, ready) = queue.waiting(&waits).allocate(Kind::Device, Pool::NONE, 256).succeeds();
        let filled = enqueue!(queue.waiting(&[ready]), urEnqueueUSMFill(address, 4, pointer(&pattern), 256))
            .succeeds();
        Tail { waits: &[filled], ..queue.quietly() }.free(Pool::NONE, address).succeeds();
        t.release(filled.0);
        t.release(ready.0);
    };
    // What the adapter sets up once is not counted.
    (0..100).for_each(|_| round());
    let before = resident_bytes();
    (0..ROUNDS).for_each(|_| round());
    let each = resident_bytes().saturating_sub(before) / ROUNDS;
    gate.open();
    queue.finish();
    assert!(each <= BYTES_A_ROUND, "{ROUNDS} rounds took {each} bytes each");
}

fn a_sycl_pool_reads_its_limits_back(t: Test) {
    let pool = t.sycl_pool(8192 * MIB, 4096 * MIB);
    assert_eq!(pool.bytes(Figure::RELEASE_THRESHOLD_EXP), 4096 * MIB, "the release threshold");
    assert_eq!(pool.bytes(Figure::MAXIMUM_SIZE_EXP), 8192 * MIB, "the maximum size");
}

fn a_sycl_pool_hands_out_no_more_than_its_size(t: Test) {
    let (pool, queue) = (t.sycl_pool(64 * MIB, 0), t.queue(Order::InOrder));
    let allocate = |size| queue.quietly().allocate(Kind::Device, pool, size).map(|(address, _)| address);
    allocate(1024 * MIB).fails(Code::ERROR_OUT_OF_DEVICE_MEMORY);
    let first = allocate(40 * MIB).succeeds();
    allocate(40 * MIB).fails(Code::ERROR_OUT_OF_DEVICE_MEMORY);
    queue.quietly().free(pool, first).succeeds();
    queue.quietly().free(pool, allocate(64 * MIB).succeeds()).succeeds();
}

/// Has `count` blocks in use at once, frees them, and waits for that.
fn use_and_free(t: Test, pool: Pool, size: usize, count: usize) {
    let queue = t.queue(Order::InOrder);
    let blocks: Vec<_> =
        (0..count).map(|_| queue.quietly().allocate(Kind::Device, pool, size).succeeds()).collect();
    for (address, _) in blocks {
        queue.quietly().free(pool, address).succeeds();
    }
    queue.finish();
    assert_eq!(pool.bytes(Figure::USED_CURRENT_EXP), 0, "the bytes in use");
}

fn a_sycl_pool_of_no_size_keeps_freed_memory_up_to_its_threshold(t: Test, size: Size) {
    let (pool, size) = (t.sycl_pool(0, 4096 * MIB), size.bytes(t));
    use_and_free(t, pool, size, 2);
    assert!(pool.spare_bytes() >= 2 * size, "it has kept {} bytes of {}", pool.spare_bytes(), 2 * size);
}

fn a_sycl_pool_gives_back_what_is_over_its_threshold(t: Test) {
    let pool = t.sycl_pool(64 * MIB, 4 * MIB);
    use_and_free(t, pool, 2 * MIB, 8);
    eventually("the pool is within its threshold", || pool.spare_bytes() <= 4 * MIB);
}
