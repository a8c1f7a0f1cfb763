//! Ranges and boxes of buffers and images, against the sizes that their adapter reports.
//! What the adapter cannot tell passes.

use crate::ask::ask;
use tenon_runtime::rule::{Int, int};
use ur_layers::validation::Hooks;
use ur_sys::*;

pub struct AskAdapter;

impl Hooks for AskAdapter {
    unsafe fn buffer_range(&self, buffer: ur_mem_handle_t, offset: Int, size: Int) -> Option<String> {
        // SAFETY: the program is about to pass this handle to its adapter.
        let held = unsafe { buffer_size(buffer) }?;
        (offset + size > held).then(|| format!("{size} bytes from offset {offset} overrun its {held}"))
    }

    unsafe fn buffer_rect(
        &self,
        buffer: ur_mem_handle_t,
        origin: ur_rect_offset_t,
        region: ur_rect_region_t,
        row_pitch: Int,
        slice_pitch: Int,
    ) -> Option<String> {
        if [region.width, region.height, region.depth].contains(&0) {
            return None;
        }
        let row_pitch = if row_pitch == 0 { int(region.width) } else { row_pitch };
        let slice_pitch = if slice_pitch == 0 { row_pitch * region.height } else { slice_pitch };
        let last_slice = slice_pitch * (int(origin.z) + region.depth - 1);
        let last_row = row_pitch * (int(origin.y) + region.height - 1);
        let end = last_slice + last_row + origin.x + region.width;
        // SAFETY: the program is about to pass this handle to its adapter.
        let held = unsafe { buffer_size(buffer) }?;
        (end > held).then(|| format!("a box that ends at byte {end} overruns its {held}"))
    }

    unsafe fn image_rect(
        &self,
        image: ur_mem_handle_t,
        origin: ur_rect_offset_t,
        region: ur_rect_region_t,
    ) -> Option<String> {
        // SAFETY: the program is about to pass this handle to its adapter, and each answer is a `usize`.
        let ask = |query| unsafe { ask!(urMemImageGetInfo(image, query) as usize) };
        let width = ask(ur_image_info_t::WIDTH).filter(|&width| width != 0)?;
        // An axis that the image lacks may count the layers of an array, and no query says which kind it is.
        let or_layers = |query| match ask(query)? {
            0 | 1 => Some(ask(ur_image_info_t::ARRAY_SIZE)?.max(1)),
            extent => Some(extent),
        };
        let axes = [
            ("width", int(origin.x) + region.width, Some(width)),
            ("height", int(origin.y) + region.height, or_layers(ur_image_info_t::HEIGHT)),
            ("depth", int(origin.z) + region.depth, or_layers(ur_image_info_t::DEPTH)),
        ];
        for (axis, end, extent) in axes {
            if let Some(extent) = extent
                && end > extent
            {
                return Some(format!("a box that ends at {end} overruns its {axis} of {extent}"));
            }
        }
        None
    }
}

/// No buffer is empty, so a zero says that the adapter does not know.
///
/// # Safety
/// `buffer` must be a live handle.
unsafe fn buffer_size(buffer: ur_mem_handle_t) -> Option<usize> {
    // SAFETY: the caller's promise, and the answer is a `usize`.
    let held = unsafe { ask!(urMemGetInfo(buffer, ur_mem_info_t::SIZE) as usize) };
    held.filter(|&held| held != 0)
}
