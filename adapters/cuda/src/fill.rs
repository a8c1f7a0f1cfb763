//! Fills. The driver has them for patterns of 1, 2 and 4 bytes; `fill.ptx` does the rest as fast.

use crate::driver::{CudaContext, Failure, Function, Jit, KernelCall, Module, Sink, Status};
use once_cell::sync::OnceCell;
use std::ptr::from_ref;

const SOURCE: &str = concat!(include_str!("fill.ptx"), "\0");
/// The longest pattern that one launch takes, and the room that the kernel has for it.
const PERIOD: usize = 256;
const ROOM: usize = 280;
const THREADS: usize = 256;
const WARP: usize = 32;
const BLOCKS_FOR_EACH_MULTIPROCESSOR: usize = 32;

pub struct Filler {
    context: CudaContext,
    most_blocks: usize,
    kernel: OnceCell<(Function, Module)>,
}

#[derive(Clone, Copy)]
pub struct Rows {
    pub start: u64,
    pub pitch: usize,
    pub width: usize,
    pub height: usize,
}

#[derive(Debug, PartialEq)]
struct FillGrid {
    grid: [usize; 2],
    block: [usize; 2],
    /// The threads along a row that work.
    stride: usize,
}

impl FillGrid {
    fn new(rows: Rows, period: usize, most_blocks: usize) -> Self {
        let stores = rows.width.div_ceil(16);
        let across = stores.next_power_of_two().clamp(16, THREADS);
        let block = [across, THREADS / across];
        let grid_x = stores.div_ceil(across).min(most_blocks);
        let threads = grid_x * across;
        let unit = if threads >= period * WARP { period * WARP } else { period };
        let stride = if threads >= stores { threads } else { threads - threads % unit };
        Self { grid: [grid_x, rows.height.div_ceil(block[1]).min(most_blocks / grid_x)], block, stride }
    }
}

impl Filler {
    pub fn new(context: CudaContext, multiprocessors: u32) -> Self {
        Self {
            context,
            most_blocks: multiprocessors.max(1) as usize * BLOCKS_FOR_EACH_MULTIPROCESSOR,
            kernel: OnceCell::new(),
        }
    }

    /// Loads its kernel, if it has not yet. The driver waits for all the device's work when it loads code.
    pub fn load(&self) -> Status<&Function> {
        let (function, _) = self.kernel.get_or_try_init(|| {
            // SAFETY: the source ends in a NUL, and the function is kept with its module.
            unsafe {
                let module = Jit::new(None).load(self.context, SOURCE.as_bytes())?;
                Status::Ok((module.function(c"fill")?.ok_or(Failure::missing("fill"))?, module))
            }
        })?;
        Ok(function)
    }

    /// Each row holds whole patterns.
    ///
    /// # Safety
    /// As for [`Sink`].
    pub unsafe fn fill(&self, sink: &mut impl Sink, rows: Rows, pattern: &[u8]) -> Status {
        let period = pattern.len();
        // SAFETY: the caller's promise; each piece lies in the rows.
        unsafe {
            if rows.height == 1 && [1, 2, 4].contains(&period) && rows.start.is_multiple_of(period as u64) {
                let value = pattern.iter().rev().fold(0, |value, byte| value << 8 | u32::from(*byte));
                return sink.set(rows.start, value, period, rows.width / period);
            }
            if period <= PERIOD {
                return self.launch(sink, rows, pattern);
            }
            // Each piece of a long pattern is a column of rows.
            for row in (0..rows.height).map(|row| rows.start + (row * rows.pitch) as u64) {
                for (start, piece) in (row..).step_by(PERIOD).zip(pattern.chunks(PERIOD)) {
                    self.launch(
                        sink,
                        Rows { start, pitch: period, width: piece.len(), height: rows.width / period },
                        piece,
                    )?;
                }
            }
            Ok(())
        }
    }

    unsafe fn launch(&self, sink: &mut impl Sink, rows: Rows, pattern: &[u8]) -> Status {
        let function = self.load()?;
        let FillGrid { grid, block, stride } = FillGrid::new(rows, pattern.len(), self.most_blocks);
        let mut repeated = [0_u8; ROOM];
        for (place, byte) in repeated.iter_mut().zip(pattern.iter().cycle()) {
            *place = *byte;
        }
        let numbers = [rows.start as usize, rows.pitch, rows.width, rows.height, stride, pattern.len()];
        let parameters: [_; 7] = std::array::from_fn(|index| {
            numbers.get(index).map_or(repeated.as_ptr().cast(), |number| from_ref(number).cast())
        });
        let [grid, block] = [grid, block].map(|[x, y]| [x as u32, y as u32, 1]);
        // SAFETY: the caller's promise.
        unsafe { sink.launch(&KernelCall::new(*function, grid, block, &parameters)) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_thread_stores_once_a_row_or_always_at_the_same_place_in_the_pattern() {
        for (period, most_blocks) in (1..=PERIOD).flat_map(|period| [(period, 1), (period, 4224)]) {
            for width in [1, 3, 100, 1 << 14, 1 << 24].map(|count| count * period) {
                let launch =
                    FillGrid::new(Rows { start: 0, pitch: width, width, height: 1000 }, period, most_blocks);
                assert!(launch.stride * 16 >= width || launch.stride.is_multiple_of(period), "{launch:?}");
                assert!(
                    (16..=launch.grid[0] * launch.block[0]).contains(&launch.stride) && launch.grid[1] > 0,
                    "{launch:?}"
                );
            }
        }
    }
}
