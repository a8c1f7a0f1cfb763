//! Where a box of bytes lies in a run of memory.

use ur_adapter::types::{RectOffset, RectRegion};
use ur_adapter::{Code, Error, Result};

/// A box's bytes in a row, rows in a slice, and slices.
pub type Extent = [usize; 3];

pub fn extent(region: RectRegion) -> Extent {
    [region.width, region.height, region.depth].map(|size| size as usize)
}

/// All in bytes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Layout {
    /// Of the box's first byte.
    pub offset: usize,
    pub row_pitch: usize,
    pub slice_pitch: usize,
}

impl Layout {
    #[inline]
    pub fn linear(offset: usize, size: usize) -> Self {
        Self { offset, row_pitch: size, slice_pitch: size }
    }

    /// A pitch of 0 means that the rows or slices are packed.
    pub fn pitched(origin: RectOffset, row_pitch: usize, slice_pitch: usize, extent: Extent) -> Result<Self> {
        let [width, height, _] = extent;
        let row_pitch = if row_pitch == 0 { width } else { row_pitch };
        let slice = row_pitch.checked_mul(height).ok_or_else(too_large)?;
        let slice_pitch = if slice_pitch == 0 { slice } else { slice_pitch };
        if row_pitch < width || slice_pitch < slice {
            let message =
                format!("pitches of {row_pitch} and {slice_pitch} bytes are too small for {extent:?}");
            return Err(Error::new(Code::ERROR_INVALID_SIZE, message));
        }
        let start = Self { offset: 0, row_pitch, slice_pitch };
        let offset =
            start.at([origin.x, origin.y, origin.z].map(|place| place as usize)).ok_or_else(too_large)?;
        Ok(Self { offset, ..start })
    }

    /// The offset just past the box's last byte.
    #[inline]
    pub fn end(&self, extent @ [width, height, depth]: Extent) -> Result<usize> {
        let end =
            if extent.contains(&0) { Some(self.offset) } else { self.at([width, height - 1, depth - 1]) };
        end.ok_or_else(too_large)
    }

    /// Whether the box is one run of bytes, with no gaps.
    #[inline]
    pub fn is_packed(&self, [width, height, depth]: Extent) -> bool {
        (height <= 1 || self.row_pitch == width)
            && (depth <= 1 || Some(self.slice_pitch) == width.checked_mul(height))
    }

    /// The offset of each row, from the box's first byte.
    pub fn rows(self, [_, height, depth]: Extent) -> impl Iterator<Item = usize> {
        (0..depth).flat_map(move |z| (0..height).map(move |y| z * self.slice_pitch + y * self.row_pitch))
    }

    #[inline]
    fn at(&self, [x, y, z]: [usize; 3]) -> Option<usize> {
        let within = y.checked_mul(self.row_pitch)?.checked_add(z.checked_mul(self.slice_pitch)?)?;
        self.offset.checked_add(within)?.checked_add(x)
    }
}

#[cold]
fn too_large() -> Error {
    Error::new(Code::ERROR_INVALID_SIZE, "the offsets and sizes add up to more than any memory holds")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_ends_at_its_last_byte_and_not_at_the_end_of_its_last_row() {
        let layout = Layout::pitched(RectOffset { x: 1, y: 2, z: 3 }, 10, 100, [4, 2, 2]).unwrap();
        assert_eq!((layout.offset, layout.end([4, 2, 2]).unwrap()), (321, 435));
        assert_eq!(layout.rows([4, 2, 2]).collect::<Vec<_>>(), [0, 10, 100, 110]);
        assert!(!layout.is_packed([4, 2, 2]));
        assert!(Layout::pitched(RectOffset::default(), 0, 0, [4, 2, 2]).unwrap().is_packed([4, 2, 2]));
    }

    #[test]
    fn small_pitches_and_sums_that_wrap_are_refused() {
        let far = RectOffset { x: 0, y: u64::MAX / 2, z: 0 };
        assert!(Layout::pitched(far, 4, 0, [4, 1, 1]).is_err());
        assert!(Layout::pitched(RectOffset::default(), 3, 0, [4, 2, 1]).is_err());
        assert!(Layout::pitched(RectOffset::default(), 4, 7, [4, 2, 2]).is_err());
        assert!(Layout::linear(usize::MAX, 2).end([2, 1, 1]).is_err());
    }
}
