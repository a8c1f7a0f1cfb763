//! Freed blocks of a driver's memory, kept for reuse because drivers allocate slowly.

use crate::fence::Fence;
use parking_lot::Mutex;
use std::collections::{BTreeMap, VecDeque};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Limits {
    /// A larger block goes back to the driver as soon as its commands have ended.
    pub max_block: usize,
    /// The most bytes that are kept. Beyond it, the blocks that were freed first go back.
    pub max_total: usize,
}

/// Blocks on one shelf can stand in for each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Shelf {
    /// Its blocks are too large or too odd to keep, and are here only until their commands have ended.
    pub is_transient: bool,
    pub size: usize,
    pub alignment: usize,
    pub usm_type: u32,
    pub device: usize,
}

/// No block leaves it before its fence has passed, except for the in-order queue that freed it. It never waits, so it
/// can hold more than its limit: that is its surplus.
pub struct Cache<B, F>(Mutex<State<B, F>>);

struct State<B, F> {
    max_total: usize,
    /// Each shelf has its oldest block first.
    shelves: BTreeMap<Shelf, VecDeque<Freed<B, F>>>,
    kept_bytes: usize,
    transient_bytes: usize,
    frees: u64,
}

pub struct Freed<B, F> {
    pub block: B,
    pub fence: F,
    queue: Option<usize>,
    /// The number of its free.
    serial: u64,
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
        let shelves = BTreeMap::new();
        Self(Mutex::new(State { max_total, shelves, kept_bytes: 0, transient_bytes: 0, frees: 0 }))
    }

    pub fn max_total(&self) -> usize {
        self.0.lock().max_total
    }

    pub fn set_max_total(&self, bytes: usize) {
        self.0.lock().max_total = bytes;
    }

    pub fn bytes(&self) -> usize {
        let state = self.0.lock();
        state.kept_bytes + state.transient_bytes
    }

    pub fn surplus_bytes(&self) -> usize {
        self.0.lock().surplus_bytes()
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
        state.note_removal(shelf);
        Some(freed.block)
    }

    /// Says whether the cache now has a surplus. It gives the block back if the host has no memory to note it in.
    pub fn put(&self, shelf: Shelf, block: B, fence: F, queue: Option<usize>) -> Result<bool, Freed<B, F>> {
        let mut state = self.0.lock();
        state.frees += 1;
        let freed = Freed { block, fence, queue, serial: state.frees };
        let blocks = state.shelves.entry(shelf).or_default();
        if blocks.try_reserve(1).is_err() {
            return Err(freed);
        }
        blocks.push_back(freed);
        *state.bytes_of(shelf) += shelf.size;
        Ok(state.surplus_bytes() > 0)
    }

    /// Drops the blocks whose commands have ended, if they are transient, or the oldest beyond `most_kept` bytes.
    pub fn trim(&self, most_kept: usize) {
        // Each is dropped with the lock let go, since a driver's free may block.
        while let Some(freed) = self.take_beyond(most_kept) {
            drop(freed);
        }
    }

    /// Takes every block, whether or not its fence has passed.
    pub fn drain(&self) -> Vec<Freed<B, F>> {
        let mut state = self.0.lock();
        (state.kept_bytes, state.transient_bytes) = (0, 0);
        std::mem::take(&mut state.shelves).into_values().flatten().collect()
    }

    fn take_beyond(&self, most_kept: usize) -> Option<Freed<B, F>> {
        let mut state = self.0.lock();
        let has_too_much = state.kept_bytes > most_kept;
        let candidates = state.shelves.iter().filter(|(shelf, _)| shelf.is_transient || has_too_much);
        let fronts = candidates.filter_map(|(shelf, blocks)| Some((*shelf, blocks.front()?)));
        let (shelf, oldest) = fronts.min_by_key(|(_, freed)| freed.serial)?;
        if !oldest.fence.has_passed() {
            return None;
        }
        let freed = state.shelves.get_mut(&shelf)?.pop_front();
        state.note_removal(shelf);
        freed
    }
}

impl<B, F> State<B, F> {
    fn surplus_bytes(&self) -> usize {
        self.transient_bytes + self.kept_bytes.saturating_sub(self.max_total)
    }

    fn bytes_of(&mut self, shelf: Shelf) -> &mut usize {
        if shelf.is_transient { &mut self.transient_bytes } else { &mut self.kept_bytes }
    }

    fn note_removal(&mut self, shelf: Shelf) {
        *self.bytes_of(shelf) -= shelf.size;
        // There are only so many other shelves, and keeping one saves an allocation on each free.
        if shelf.is_transient && self.shelves.get(&shelf).is_some_and(VecDeque::is_empty) {
            self.shelves.remove(&shelf);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::{Cell, RefCell};

    const MAX_TOTAL: usize = 4096;

    fn shelf(size: usize) -> Shelf {
        Shelf { is_transient: false, size, alignment: 256, usm_type: 0, device: 0 }
    }

    impl Fence for &Cell<bool> {
        fn has_passed(&self) -> bool {
            self.get()
        }

        fn wait(&self) {
            panic!("a cache never waits");
        }
    }

    /// A block that notes its name when it goes back.
    struct Block<'a>(char, &'a RefCell<String>);

    impl Drop for Block<'_> {
        fn drop(&mut self) {
            self.1.borrow_mut().push(self.0);
        }
    }

    #[test]
    fn a_block_is_reused_only_once_its_commands_have_ended_or_by_the_queue_that_freed_it() {
        let ended = Cell::new(false);
        let cache = Cache::new(MAX_TOTAL);
        assert!(cache.put(shelf(512), 'a', &ended, None).is_ok());
        assert!(cache.put(shelf(512), 'b', &ended, Some(7)).is_ok());
        assert_eq!(
            [None, Some(8), Some(7), Some(7)].map(|queue| cache.take(shelf(512), queue)),
            [None, None, Some('b'), None]
        );
        ended.set(true);
        assert_eq!([1024, 512, 512].map(|size| cache.take(shelf(size), None)), [None, Some('a'), None]);
        assert_eq!(cache.bytes(), 0);
    }

    #[test]
    fn the_surplus_goes_back_oldest_first_and_never_while_in_use() {
        let (ended, returned) = (Cell::new(false), RefCell::default());
        let cache = Cache::new(MAX_TOTAL);
        let blocks = [('a', shelf(2048)), ('b', shelf(512)), ('c', shelf(2048))];
        let has_surplus =
            blocks.map(|(name, shelf)| cache.put(shelf, Block(name, &returned), &ended, None).ok());
        assert_eq!(has_surplus, [false, false, true].map(Some));
        let transient = Shelf { is_transient: true, ..shelf(256) };
        assert!(cache.put(transient, Block('d', &returned), &ended, None).is_ok());
        cache.trim(MAX_TOTAL);
        assert_eq!((returned.take(), cache.surplus_bytes()), (String::new(), 768));
        ended.set(true);
        cache.trim(MAX_TOTAL);
        assert_eq!((returned.take(), cache.bytes()), ("ad".into(), 2560));
    }

    #[test]
    fn sizes_are_rounded_up_by_little() {
        let sizes = [1, 257, 4096, 65_537, usize::MAX].map(|bytes| block_size(bytes, 256));
        assert_eq!(sizes, [256, 512, 4096, 73_728, usize::MAX]);
    }
}
