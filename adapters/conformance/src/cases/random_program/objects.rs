//! The moves that create, retain and release.

use super::actor::{Actor, Tracked, retained};
use crate::harness::*;

/// With the two that are shared, an actor has no more queues than this.
const MOST_QUEUES: usize = 4;

impl Actor {
    pub fn create_block(&mut self) {
        let (t, queue) = (self.t, self.any_queue());
        let large = if self.rng.u8(..3) == 0 { self.large.pop() } else { None };
        let (kind, size, has_pool) = match large {
            // Host memory of such a size takes a GPU's driver long to pin.
            Some(size) => (self.pick([Kind::Device, Kind::Buffer]), size.bytes(t), false),
            None => (self.pick(Kind::ARGUMENTS), (2 * END) << self.rng.usize(..7), self.rng.bool()),
        };

        let (block, enqueued_from, ready) = if kind != Kind::Buffer && self.rng.bool() {
            let pool = if has_pool && kind == Kind::Device { self.sycl_pool } else { Pool::NONE };
            let (address, ready) = queue.waiting(&[]).allocate(kind, pool, size).succeeds();
            (t.block_at(kind, address, size), Some(pool), ready)
        } else {
            let pool = if has_pool { self.counted_pool } else { Pool::NONE };
            (t.blank_block(kind, size, pool.0), None, queue.after(&[], &Op::Marker))
        };
        self.blocks.push(Tracked { block, enqueued_from, latest: ready, ordered_by: None });
        for end in block.ends {
            let pattern = self.noise(16);
            self.submit(&[self.blocks.len() - 1], |tail| tail.run(&Op::Fill { to: end, pattern }));
        }
    }

    /// Enqueues a copy of the block's ends, and lets the block go without waiting for that.
    pub fn release_block(&mut self) {
        if self.blocks.is_empty() {
            return;
        }
        let index = self.rng.usize(..self.blocks.len());
        let Tracked { block, enqueued_from, .. } = self.blocks[index];
        for from in block.ends {
            let to = self.results.pop().expect("a move makes at most one block");
            let copy = self.submit(&[index], |tail| tail.run(&Op::Copy { from, to }));
            self.copies.push(Event(retained(self.t, copy.0)));
        }
        match enqueued_from {
            Some(pool) => {
                block.forget();
                self.submit(&[index], |tail| tail.free(pool, block.base).succeeds());
            }
            None => block.free(),
        }
        let gone = self.blocks.swap_remove(index);
        self.events.push(gone.latest);
    }

    pub fn create_object(&mut self) {
        match self.rng.u8(..3) {
            0 if self.queues.len() < MOST_QUEUES => {
                let order = self.pick(Order::BOTH);
                self.queues.push(self.t.queue(order));
            }
            1 => self.kernels.push(self.t.kernel(c"mix")),
            _ => self.create_sub_buffer(),
        }
    }

    /// It is never used, but may be the last to hold its parent.
    fn create_sub_buffer(&mut self) {
        let Some(parent) = self.any_buffer() else { return };
        let (flags, by_region) = (ur_mem_flags_t::READ_WRITE, ur_buffer_create_type_t::REGION);
        let start = ur_buffer_region_t { origin: 0, size: END, ..Default::default() };
        self.buffers
            .push(self.t.own(make!(urMemBufferPartition(parent, flags, by_region, &start)).succeeds()));
    }

    pub fn retain_object(&mut self) {
        let t = self.t;
        match self.rng.u8(..4) {
            0 if self.queues.len() < MOST_QUEUES => {
                let queue = self.any_queue();
                retained(t, queue.handle);
                self.queues.push(queue);
            }
            1 => {
                let kernel = self.rng.choice(&self.kernels).copied();
                self.kernels.extend(kernel.map(|kernel| retained(t, kernel)));
            }
            2 => {
                let buffer = self.any_buffer();
                self.buffers.extend(buffer.map(|buffer| retained(t, buffer)));
            }
            _ => {
                let event = self.rng.choice(&self.events).copied();
                self.events.extend(event.map(|event| Event(retained(t, event.0))));
            }
        }
    }

    pub fn release_object(&mut self) {
        match self.rng.u8(..5) {
            0 => self.release_queue(),
            1 if !self.kernels.is_empty() => {
                self.t.release(self.kernels.swap_remove(self.rng.usize(..self.kernels.len())));
            }
            2 if !self.buffers.is_empty() => {
                self.t.release(self.buffers.swap_remove(self.rng.usize(..self.buffers.len())));
            }
            _ => {
                self.rng.shuffle(&mut self.events);
                let kept = self.rng.usize(..=self.events.len());
                self.events.drain(kept..).for_each(|event| self.t.release(event.0));
            }
        }
    }

    fn release_queue(&mut self) {
        let queue = self.queues.swap_remove(self.rng.usize(..self.queues.len()));
        // A new queue may get the same address.
        for tracked in &mut self.blocks {
            tracked.ordered_by.take_if(|handle| *handle == queue.handle);
        }
        // Only on a thread of the caller's may the last release wait.
        if self.caller == Caller::Thread {
            self.prepare_to_wait();
        }
        self.t.release(queue.handle);
        if self.queues.is_empty() {
            let order = self.pick(Order::BOTH);
            self.queues.push(self.t.queue(order));
        }
    }

    fn any_buffer(&mut self) -> Option<ur_mem_handle_t> {
        let buffers: Vec<_> =
            self.blocks.iter().filter(|tracked| tracked.block.kind == Kind::Buffer).collect();
        self.rng.choice(buffers).map(|tracked| tracked.block.base.cast())
    }

    pub fn pick<T: Copy, const N: usize>(&mut self, choices: [T; N]) -> T {
        choices[self.rng.usize(..N)]
    }
}
