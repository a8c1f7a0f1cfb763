//! Random graphs of commands against the model. A command waits only for those that it conflicts with.

use crate::harness::*;
use fastrand::Rng;

const BLOCKS: usize = 6;
const WORDS: usize = 64;

cases! {
    on_queues(graph in 0..16),
    in_a_command_buffer(graph in 0..6),
}

/// Who has used each block: its last writer, and its readers since.
struct Uses<T>([(Option<T>, Vec<T>); BLOCKS]);

impl<T: Copy> Uses<T> {
    fn new() -> Self {
        Self([const { (None, Vec::new()) }; _])
    }

    /// Has `submit` add a command that reads `read` and writes `written`, after its conflicts.
    fn add(&mut self, read: usize, written: usize, submit: impl FnOnce(&[T]) -> T) {
        let (writer, readers) = &self.0[written];
        let conflicts: Vec<_> = self.0[read].0.iter().chain(writer).chain(readers).copied().collect();
        let command = submit(&conflicts);
        self.0[read].1.push(command);
        self.0[written] = (Some(command), Vec::new());
    }
}

fn blocks(t: Test) -> [Memory; BLOCKS] {
    [Kind::Device, Kind::Device, Kind::Host, Kind::Host, Kind::Buffer, Kind::Buffer]
        .map(|kind| t.words(kind, WORDS))
}

/// A command, the block that it reads, and the one that it writes.
fn command(t: Test, rng: &mut Rng, blocks: &[Memory; BLOCKS]) -> (Op, usize, usize) {
    let (read, written) = (rng.usize(..BLOCKS), rng.usize(..BLOCKS));
    let (from, to) = (blocks[read], blocks[written]);
    let kinds = [from.kind, to.kind];
    let can_copy = read != written && !(kinds.contains(&Kind::Buffer) && kinds.contains(&Kind::Device));
    let (len, pattern) = (rng.usize(1..=WORDS * 4), 1 << rng.usize(..6));
    let op = match rng.u8(..8) {
        0..3 if can_copy => Op::Copy { from: from.part(0, len), to: to.part(0, len) },
        3 => Op::Fill { to: to.part(pattern * rng.usize(..2), pattern * 3), pattern: t.noise(pattern) },
        _ => Op::Mix {
            out: to,
            a: from,
            b: to,
            salt: rng.u32(..),
            rounds: if rng.u8(..4) == 0 { t.slow / 8 } else { 0 },
        },
    };
    (op, read, written)
}

fn on_queues(t: Test, _: u32) {
    let (mut rng, blocks, mut uses) = (t.rng(), blocks(t), Uses::new());
    let queues = [Order::InOrder, Order::OutOfOrder, Order::OutOfOrder].map(|order| t.queue(order));
    for _ in 0..120 {
        let ((op, read, written), queue) = (command(t, &mut rng, &blocks), queues[rng.usize(..3)]);
        uses.add(read, written, |conflicts| match rng.u8(..8) {
            0 if !conflicts.is_empty() => {
                queue.after(conflicts, &Op::Barrier);
                queue.after(&[], &op)
            }
            1 if !conflicts.is_empty() => {
                queue.after(&[queues[rng.usize(..3)].after(conflicts, &Op::Marker)], &op)
            }
            _ => queue.after(conflicts, &op),
        });
    }
    queues.iter().for_each(|queue| queue.finish());
    t.verify();
}

fn in_a_command_buffer(t: Test, _: u32) {
    let (mut recording, queue) = (t.recording(Order::OutOfOrder), t.queue(Order::InOrder));
    let (mut rng, blocks, mut uses) = (t.rng(), blocks(t), Uses::new());
    for _ in 0..60 {
        let (op, read, written) = command(t, &mut rng, &blocks);
        uses.add(read, written, |conflicts| recording.append(&op, conflicts));
    }
    recording.finalize();
    (0..2).for_each(|_| _ = recording.run(queue.quietly()));
    queue.verify();
}
