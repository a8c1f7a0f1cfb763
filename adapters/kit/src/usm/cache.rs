//! Freed blocks of a driver's memory, kept for reuse because drivers allocate slowly.

use parking_lot::Mutex;
use std::collections::{BTreeMap, VecDeque};

/// Stands for the commands that had been enqueued when a block was freed.
pub trait Fence {
    /// Whether they have all ended. It must not block.
    fn has_passed(&self) -> bool;

    fn wait(&self);
}

/// For an adapter whose commands have ended when their calls return.
impl Fence for () {
    fn has_passed(&self) -> bool {
        true
    }

    fn wait(&self) {}
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// A larger block goes straight back to the driver.
    pub max_block: usize,
    /// The most bytes that are kept. Beyond it, the blocks that were freed first go back.
    pub max_total: usize,
}

/// Blocks on one shelf can stand in for each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shelf {
    pub size: usize,
    pub kind: u32,
    pub device: usize,
}

/// Dropping a `B` must give it back to the driver. No block is handed out or dropped before its fence has
/// passed, except to the in-order queue that freed it.
pub struct Cache<B, F: Fence>(Mutex<State<B, F>>);

struct State<B, F> {
    max_total: usize,
    /// Each shelf has its oldest block first.
    shelves: BTreeMap<Shelf, VecDeque<Freed<B, F>>>,
    bytes: usize,
    frees: u64,
}

struct Freed<B, F> {
    block: B,
    fence: F,
    queue: Option<usize>,
    order: u64,
}

/// Block sizes between one power of two and the next, which bounds the waste at an eighth.
const SIZES_PER_DOUBLING: usize = 8;

/// The size of the block that serves a request for `bytes`: a whole number of `unit`s.
pub fn block_size(bytes: usize, unit: usize) -> usize {
    let step = ((1 << bytes.max(1).ilog2()) / SIZES_PER_DOUBLING).max(unit);
    bytes.checked_next_multiple_of(step).unwrap_or(bytes)
}

impl<B, F: Fence> Cache<B, F> {
    pub fn new(max_total: usize) -> Self {
        Self(Mutex::new(State { max_total, shelves: BTreeMap::new(), bytes: 0, frees: 0 }))
    }

    pub fn max_total(&self) -> usize {
        self.0.lock().max_total
    }

    pub fn set_max_total(&self, bytes: usize) {
        self.0.lock().max_total = bytes;
        self.trim(bytes);
    }

    pub fn kept_bytes(&self) -> usize {
        self.0.lock().bytes
    }

    /// Whether `test` holds for any block that is kept, given with its size.
    pub fn any(&self, test: impl Fn(&B, usize) -> bool) -> bool {
        let state = self.0.lock();
        state.shelves.iter().any(|(shelf, blocks)| blocks.iter().any(|freed| test(&freed.block, shelf.size)))
    }

    /// A block that nothing uses any more, or that only earlier commands of the in-order `queue` do.
    pub fn take(&self, shelf: Shelf, queue: Option<usize>) -> Option<B> {
        let mut state = self.0.lock();
        let blocks = state.shelves.get_mut(&shelf)?;
        let own = blocks.pop_back_if(|freed| queue.is_some() && freed.queue == queue);
        // A later fence covers all that an earlier one still waits for, so only the oldest is worth asking.
        let freed = own.or_else(|| blocks.pop_front_if(|freed| freed.fence.has_passed()))?;
        state.bytes -= shelf.size;
        Some(freed.block)
    }

    /// Keeps `block` for reuse. This waits only if a block that is still in use must go back to the driver.
    pub fn put(&self, shelf: Shelf, block: B, fence: F, queue: Option<usize>) {
        let mut state = self.0.lock();
        state.frees += 1;
        state.bytes += shelf.size;
        let (order, max_total, bytes) = (state.frees, state.max_total, state.bytes);
        state.shelves.entry(shelf).or_default().push_back(Freed { block, fence, queue, order });
        drop(state);
        if bytes > max_total {
            self.trim(max_total);
        }
    }

    /// Gives blocks back to the driver, oldest first, until at most `bytes` are kept.
    pub fn trim(&self, bytes: usize) {
        while let Some(freed) = self.oldest_beyond(bytes) {
            freed.fence.wait();
        }
    }

    fn oldest_beyond(&self, kept: usize) -> Option<Freed<B, F>> {
        let State { shelves, bytes, .. } = &mut *self.0.lock();
        if *bytes <= kept {
            return None;
        }
        let age = |blocks: &VecDeque<Freed<B, F>>| blocks.front().map_or(u64::MAX, |freed| freed.order);
        let (shelf, blocks) = shelves.iter_mut().min_by_key(|(_, blocks)| age(blocks))?;
        *bytes -= shelf.size;
        blocks.pop_front()
    }
}

impl<B, F: Fence> Drop for Cache<B, F> {
    fn drop(&mut self) {
        self.trim(0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::{Cell, RefCell};

    const MAX_TOTAL: usize = 4096;

    fn shelf(size: usize) -> Shelf {
        Shelf { size, kind: 0, device: 0 }
    }

    impl Fence for &Cell<bool> {
        fn has_passed(&self) -> bool {
            self.get()
        }

        fn wait(&self) {
            self.set(true);
        }
    }

    /// A block that notes its name when it goes back, and whether its commands had ended by then.
    struct Block<'a>(char, &'a Cell<bool>, &'a RefCell<Vec<(char, bool)>>);

    impl Drop for Block<'_> {
        fn drop(&mut self) {
            self.2.borrow_mut().push((self.0, self.1.get()));
        }
    }

    #[test]
    fn a_block_is_reused_only_once_its_commands_have_ended_or_by_the_queue_that_freed_it() {
        let ended = Cell::new(false);
        let cache = Cache::new(MAX_TOTAL);
        cache.put(shelf(512), 'a', &ended, None);
        cache.put(shelf(512), 'b', &ended, Some(7));
        assert_eq!(
            [None, Some(8), Some(7), Some(7)].map(|queue| cache.take(shelf(512), queue)),
            [None, None, Some('b'), None]
        );
        ended.set(true);
        assert_eq!([1024, 512, 512].map(|size| cache.take(shelf(size), None)), [None, Some('a'), None]);
        assert_eq!(cache.kept_bytes(), 0);
    }

    #[test]
    fn blocks_beyond_the_limit_go_back_oldest_first_and_never_while_in_use() {
        let (fences, returned) = ([false; 3].map(Cell::new), RefCell::default());
        let cache = Cache::new(MAX_TOTAL);
        for ((name, size), fence) in [('a', 2048), ('b', 512), ('c', 2048)].into_iter().zip(&fences) {
            cache.put(shelf(size), Block(name, fence, &returned), fence, None);
        }
        assert_eq!((returned.take(), cache.kept_bytes()), (vec![('a', true)], 2560));
        drop(cache);
        assert_eq!(returned.take(), [('b', true), ('c', true)]);
    }

    #[test]
    fn sizes_are_rounded_up_by_little() {
        let sizes = [1, 257, 4096, 65_537, usize::MAX].map(|bytes| block_size(bytes, 256));
        assert_eq!(sizes, [256, 512, 4096, 73_728, usize::MAX]);
    }
}
