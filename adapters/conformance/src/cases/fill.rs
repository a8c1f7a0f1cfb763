//! Fills, with every awkward pattern.

use crate::harness::*;

const PATTERNS: [usize; 14] = [1, 2, 3, 4, 7, 8, 12, 16, 24, 64, 100, 128, 256, 1000];
/// A width, a gap, a height, and a pattern that divides the whole but not a row.
const SPANNING: [[usize; 4]; 6] =
    [[6, 0, 2, 4], [6, 2, 2, 4], [1, 3, 64, 16], [7, 9, 24, 8], [100, 1, 32, 64], [24, 8, 64, 512]];

cases! {
    usm(kind in Kind::USM, pattern in PATTERNS),
    buffers(pattern in [1, 2, 4, 8, 16, 64, 128, 512]),
    rows(kind in [Kind::Device, Kind::Shared], pattern in [1, 2, 4, 16, 64, 512]),
    a_pattern_goes_on_from_row_to_row(order in Order::BOTH, shape in SPANNING),
    many_megabytes(pattern in [1, 3, 8, 100, 128]),
    a_pattern_of_equal_bytes,
    a_size_that_is_no_whole_patterns_is_refused,
    a_fill_of_nothing_takes_its_turn(kind in [Kind::Device, Kind::Buffer]),
}

fn usm(t: Test, kind: Kind, pattern: usize) {
    let queue = t.queue(Order::InOrder);
    for (count, offset) in [(1, 0), (2, 1), (17, 0), (33, 3), (1021, 8)] {
        let size = count * pattern;
        queue.run(&Op::Fill {
            to: t.memory(kind, offset + size).part(offset, size),
            pattern: t.noise(pattern),
        });
    }
    queue.verify();
}

fn buffers(t: Test, pattern: usize) {
    let queue = t.queue(Order::InOrder);
    for (size, offset) in
        [(1, 0), (3, 1), (1021, 5)].map(|(count, skipped)| (count * pattern, skipped * pattern))
    {
        queue.run(&Op::Fill {
            to: t.memory(Kind::Buffer, offset + size).part(offset, size),
            pattern: t.noise(pattern),
        });
    }
    queue.verify();
}

fn rows(t: Test, kind: Kind, pattern: usize) {
    let queue = t.queue(Order::InOrder);
    for (count, gap, height) in [(1, 0, 1), (1, 1, 40), (5, 0, 3), (9, 7, 11), (300, 16, 5)] {
        let (width, pitch) = (count * pattern, count * pattern + gap);
        let to = t.memory(kind, pitch * height);
        queue.run(&Op::FillRows { to, pitch, width, height, pattern: t.noise(pattern) });
    }
    queue.verify();
}

fn a_pattern_goes_on_from_row_to_row(t: Test, order: Order, [width, gap, height, pattern]: [usize; 4]) {
    let (queue, pitch) = (t.queue(order), width + gap);
    let to = t.words(Kind::Device, (pitch * height).div_ceil(4));
    let slow = queue.after(&[], &Op::stir_slowly(t, to));
    queue.after(&[slow], &Op::FillRows { to, pitch, width, height, pattern: t.noise(pattern) }).wait();
    t.verify();
}

fn many_megabytes(t: Test, pattern: usize) {
    let (queue, size) = (t.queue(Order::InOrder), (24_usize << 20).next_multiple_of(pattern));
    queue.run(&Op::Fill { to: t.memory(Kind::Device, size + 5).part(5, size), pattern: t.noise(pattern) });
    queue.verify();
}

fn a_pattern_of_equal_bytes(t: Test) {
    let queue = t.queue(Order::InOrder);
    for pattern in [vec![7; 24], [1, 2].repeat(6), [1, 2, 3].repeat(4)] {
        queue.run(&Op::Fill { to: t.memory(Kind::Device, 241).part(1, 240), pattern });
    }
    queue.verify();
}

fn a_size_that_is_no_whole_patterns_is_refused(t: Test) {
    let (queue, to) = (t.queue(Order::InOrder), t.memory(Kind::Device, 64));
    enqueue!(queue.quietly(), urEnqueueUSMFill(to.address(), 8, pointer(&1_u64), 12))
        .fails(Code::ERROR_INVALID_SIZE);
    queue.verify();
}

fn a_fill_of_nothing_takes_its_turn(t: Test, kind: Kind) {
    // It breaks a rule of the spec, so the validation layer would refuse it.
    if t.token().is_none() {
        return t.run_again(&[], &[("UR_ENABLE_LAYERS", "")]);
    }
    let (queue, words) = (t.queue(Order::OutOfOrder), t.words(kind, 64));
    let slow = [queue.after(&[], &Op::stir_slowly(t, words))];
    queue.after(&slow, &Op::Fill { to: words.part(0, 0), pattern: t.noise(4) }).wait();
    assert!(slow[0].is_complete());
    queue.verify();
}
