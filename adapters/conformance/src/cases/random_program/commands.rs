//! The moves that enqueue.

use super::actor::{Actor, retained};
use crate::harness::*;
use std::mem;

impl Actor {
    /// Has `enqueue` put a command on any queue, after the latest that use these blocks. Gives its event.
    pub fn submit(&mut self, blocks: &[usize], enqueue: impl FnOnce(Tail) -> Event) -> Event {
        let queue = self.any_queue();
        let mut waits = Vec::new();
        for &index in blocks {
            if self.blocks[index].ordered_by != Some(queue.handle) || self.rng.bool() {
                waits.push(self.blocks[index].latest);
            }
        }
        let event = enqueue(queue.waiting(&waits));

        let flags: ur_queue_flags_t = query!(urQueueGetInfo(queue.handle, ur_queue_info_t::FLAGS)).value();
        let keeps_order = !flags.contains(Order::OutOfOrder.flags());
        for &index in blocks {
            let tracked = &mut self.blocks[index];
            tracked.ordered_by = keeps_order.then_some(queue.handle);
            self.events.push(mem::replace(&mut tracked.latest, Event(retained(self.t, event.0))));
        }
        self.events.push(event);
        event
    }

    pub fn enqueue_work(&mut self) {
        let Some((blocks, op)) = self.any_work() else { return };
        match (&op, self.rng.choice(&self.kernels).copied()) {
            (Op::Mix { .. }, Some(kernel)) => {
                let mut launch = op.launch(self.t);
                launch.kernel = kernel;
                self.submit(&blocks, |tail| launch.enqueue(tail).succeeds());
                op.apply();
            }
            _ => _ = self.submit(&blocks, |tail| tail.run(&op)),
        }
    }

    /// The command buffer goes as soon as it has been enqueued.
    pub fn enqueue_command_buffer(&mut self) {
        let (mut recording, mut blocks) = (self.t.recording(Order::InOrder), Vec::new());
        for _ in 0..3 {
            match self.any_work() {
                None | Some((_, Op::HostTask(_))) => {}
                Some((used, op)) => {
                    recording.append(&op, &[]);
                    blocks.extend(used);
                }
            }
        }
        if !blocks.is_empty() {
            recording.finalize();
            self.submit(&blocks, |tail| recording.run(tail));
        }
        self.t.release(recording.handle);
    }

    pub fn enqueue_marker(&mut self) {
        let op = if self.rng.bool() { Op::Marker } else { Op::Barrier };
        let waits = Vec::from_iter(self.rng.choice(&self.events).copied());
        let event = self.any_queue().after(&waits, &op);
        self.events.push(event);
    }

    /// A command, and the blocks that it uses.
    fn any_work(&mut self) -> Option<([usize; 2], Op)> {
        if self.blocks.is_empty() {
            return None;
        }
        let indices = [(); 2].map(|()| self.rng.usize(..self.blocks.len()));
        let [source, target] = indices.map(|index| self.blocks[index].block);
        let kinds = [source.kind, target.kind];
        // The functions that read and write buffers take only memory that the host can reach.
        let can_copy = !(kinds.contains(&Kind::Buffer) && kinds.contains(&Kind::Device));
        let (near, far) = self.pick([(0, 1), (1, 0)]);
        let op = match self.rng.u8(..8) {
            0..3 if can_copy => Op::Copy { from: source.ends[near], to: target.ends[far] },
            3 => Op::Fill { to: target.ends[far].part(64, 64), pattern: self.noise(8) },
            4 if target.kind == Kind::Host => Op::HostTask(target.ends[far]),
            _ => {
                // A kernel takes a buffer from its start.
                let (a, out) = (source.ends[0], target.ends[0]);
                let rounds = self.pick([0, 0, self.t.slow / 8]);
                Op::Mix { out, a, b: out, salt: self.rng.u32(..), rounds }
            }
        };
        Some((indices, op))
    }
}
