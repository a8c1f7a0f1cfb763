//! How many items, or bytes of text, a pointer leads to.

use super::{Outcome, Places, Printer, integer, read};
use crate::print::memory::Memory;
use crate::print::shape::{Field, Length, Record, Shape};
use crate::readable::{PAGE, is_readable};
use std::slice;

/// What a field says of an array's length.
pub(super) enum Count {
    Of(usize),
    /// A negative number, or the one that the API keeps for text that a NUL ends.
    Open,
    Unknown,
}

impl<M: Memory> Printer<'_, M> {
    /// `to` is where the items are, and `one` the size of an answer of a fixed size.
    pub(super) unsafe fn count(
        &mut self,
        record: &Record,
        places: Places<'_>,
        field: &Field,
        length: Length,
        to: *const u8,
        one: usize,
    ) -> Count {
        // SAFETY: the caller's promise.
        unsafe {
            let count = match length {
                Length::In(index) => counted(record.fields[index].shape, places.integer(record, index)),
                Length::InUnless(index, open) => match places.integer(record, index) {
                    number if (number ^ open) & record.fields[index].shape.mask() == 0 => Count::Open,
                    number => counted(record.fields[index].shape, number),
                },
                Length::Behind(index) => self.count_behind(record, places, index),
                Length::Fixed(len) => Count::Of(len),
                Length::OfType => Count::Of(one),
                Length::UntilZero(stride) => {
                    Count::Of(self.items_before_zero(to, field.shape.size(), stride))
                }
            };
            // The call wrote nothing past the length that it has reported.
            let total = match field.total {
                Some(index) if self.outcome == Outcome::Succeeded => self.count_behind(record, places, index),
                _ => Count::Unknown,
            };
            match (count, total) {
                (Count::Of(len), Count::Of(total)) => Count::Of(len.min(total)),
                (count, _) => count,
            }
        }
    }

    /// The number that the field at `index` points to.
    unsafe fn count_behind(&mut self, record: &Record, places: Places<'_>, index: usize) -> Count {
        let shape = match record.fields[index].shape {
            Shape::Pointer(to) => *to,
            shape => shape,
        };
        // SAFETY: the caller's promise.
        unsafe {
            match self.fetch(read(places.of(record, index)), shape.size()) {
                Some(place) => counted(shape, integer(shape, place)),
                None => Count::Unknown,
            }
        }
    }

    /// Up to one more than are shown.
    unsafe fn items_before_zero(&mut self, first: *const u8, size: usize, stride: usize) -> usize {
        if !self.may_follow(first) {
            return 0;
        }
        let is_wary = self.is_wary;
        self.memory.recall(|| {
            for index in (0..=M::MOST_ITEMS).step_by(stride) {
                let item = first.wrapping_add(index * size);
                if is_wary && !is_readable(item.addr(), size) {
                    return index;
                }
                // SAFETY: the caller's promise, and no item before this one has ended the array.
                if unsafe { slice::from_raw_parts(item, size) }.iter().all(|byte| *byte == 0) {
                    return index;
                }
            }
            M::MOST_ITEMS + 1
        })
    }

    /// The bytes before a NUL, up to `most` and to one more than are shown.
    pub(super) unsafe fn text_len(&mut self, text: *const u8, most: usize) -> usize {
        if !self.may_follow(text) {
            return 0;
        }
        let (most, is_wary) = (most.min(M::MOST_BYTES + 1), self.is_wary);
        self.memory.recall(|| {
            let mut len = 0;
            while len < most {
                let next = text.wrapping_add(len);
                if is_wary && !is_readable(next.addr(), 1) {
                    // So that the text as a whole is found unreadable, and is not shown as if it ended here.
                    return len + 1;
                }
                let in_page = (PAGE - next.addr() % PAGE).min(most - len);
                // SAFETY: the caller's promise, up to a NUL.
                let found = unsafe { libc::strnlen(next.cast(), in_page) };
                len += found;
                if found < in_page {
                    break;
                }
            }
            len
        })
    }
}

fn counted(shape: Shape, number: u64) -> Count {
    if shape.is_signed() && number.cast_signed() < 0 { Count::Open } else { Count::Of(number as usize) }
}
