//! A fill of rows whose pattern goes on from the end of one row to the start of the next.

use super::{Fill, Layout, Memory, Transfer, shortest};
use ur_adapter::args::Command;
use ur_adapter::types::{Command as CommandType, RectOffset};
use ur_adapter::{Address, Ref, Result};

/// The body of `urEnqueueUSMFill2D`.
pub fn fill_rows<A: Transfer>(
    queue: &Ref<A::Queue>,
    start: Address,
    pitch: usize,
    pattern: &[u8],
    [width, height]: [usize; 2],
    command: Command<'_, A>,
) -> Result<()> {
    let command_type = CommandType::USM_FILL_2D;
    let extent = [width, height, 1];
    let layout = Layout::pitched(RectOffset::default(), pitch, 0, extent)?;
    // The layout has shown that this product does not overflow.
    let pattern = shortest(pattern, width * height)?;
    if layout.is_packed(extent) {
        return A::fill(
            queue,
            command_type,
            Fill::linear(Memory::Address(start), 0, pattern, width * height)?,
            command,
        );
    }
    if width.is_multiple_of(pattern.len()) {
        return A::fill(queue, command_type, Fill::rows(start, pitch, pattern, width, height)?, command);
    }

    // Every `cycle` rows, a row starts at the same place in the pattern. Such rows are filled together: first
    // with as many whole patterns as fit, and then with the part of one that is left.
    let period = pattern.len();
    let cycle = period / greatest_common_divisor(period, width);
    let (whole, left) = (width - width % period, width % period);
    let twice = pattern.repeat(2);
    let mut fills = Vec::new();
    for row in 0..cycle {
        let turned = &twice[row * width % period..][..period];
        // SAFETY: both places lie in one of the caller's rows.
        let (first, rest) = unsafe { (start.add(row * pitch), start.add(row * pitch + whole)) };
        if whole > 0 {
            fills.push(Fill::rows(first, cycle * pitch, turned, whole, height / cycle)?);
        }
        fills.push(Fill::rows(rest, cycle * pitch, &turned[..left], left, height / cycle)?);
    }
    A::fill_all(queue, command_type, fills, command)
}

fn greatest_common_divisor(a: usize, b: usize) -> usize {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
