//! What pointers point to.

use super::{MOST_DEPTH, Outcome, Places, Printer, integer, read};
use crate::print::memory::Memory;
use crate::print::shape::{Chain, Field, Form, Length, Record, Shape, look_up};
use std::slice;

type Visit<P> = unsafe fn(&mut P, Shape, *const u8);

impl<M: Memory> Printer<'_, M> {
    /// A field that C holds as a pointer to its value or its items.
    pub(super) unsafe fn indirect(
        &mut self,
        record: &Record,
        places: Places<'_>,
        field: &Field,
        to: *const u8,
    ) {
        // Of all that an output can point to, only text is surely there.
        let is_whole =
            !field.is_output || (self.outcome == Outcome::Succeeded && matches!(field.shape, Shape::Text));
        let visit: Visit<Self> = if is_whole { Self::value } else { Self::shallow };
        // SAFETY: the caller's promise.
        unsafe {
            let (query, length) = match field.form {
                Form::Items(length) => (None, length),
                Form::Answer(query, length) => {
                    (Some(record.fields[query].shape.answer(places.integer(record, query) as u32)), length)
                }
                _ => return self.pointer(field.shape, to, visit),
            };
            let len = match length {
                Length::In(count) => places.integer(record, count) as usize,
                Length::Fixed(len) => len,
                Length::OfType => query.flatten().map_or(0, Shape::size),
            };
            let len = len.min(self.total(record, places, field).unwrap_or(usize::MAX));
            match (query, field.shape) {
                (Some(None), _) => self.address(to),
                (Some(shape), _) => self.bytes(to, len, |printer, bytes| printer.answer(shape, bytes)),
                (None, Shape::Char) => self.bytes(to, len, Self::characters),
                (None, item) => {
                    let shown = len.min(M::MOST_ITEMS);
                    self.follow(to, shown * item.size(), |printer, place| {
                        printer.put(" ");
                        printer.items(item, place, shown, len, visit);
                    });
                }
            }
        }
    }

    /// The length that the call has reported for `field`, past which it wrote nothing.
    unsafe fn total(&mut self, record: &Record, places: Places<'_>, field: &Field) -> Option<usize> {
        if self.outcome != Outcome::Succeeded {
            return None;
        }
        let index = field.total?;
        let shape = record.fields[index].shape;
        // SAFETY: the caller's promise; the total is an output, so it is held as a pointer.
        unsafe {
            let total = self.fetch(read(places.of(record, index)), shape.size())?;
            Some(integer(shape, total) as usize)
        }
    }

    pub(super) unsafe fn items(
        &mut self,
        item: Shape,
        first: *const u8,
        shown: usize,
        len: usize,
        visit: Visit<Self>,
    ) {
        if !M::PRINTS && item.is_flat() {
            return;
        }
        self.put("{");
        for index in 0..shown {
            self.put(if index == 0 { "" } else { ", " });
            // SAFETY: the caller's promise.
            unsafe { visit(self, item, first.add(index * item.size())) };
        }
        self.put(if shown < len { ", ...}" } else { "}" });
    }

    pub(super) unsafe fn pointer(&mut self, shape: Shape, to: *const u8, visit: Visit<Self>) {
        // SAFETY: the caller's promise.
        unsafe {
            self.follow(to, shape.size(), |printer, place| {
                printer.put(" (");
                visit(printer, shape, place);
                printer.put(")");
            });
        }
    }

    pub(super) unsafe fn next(&mut self, chain: &Chain, to: *const u8) {
        // A caller who expects a refusal may have left the pointer unset.
        if self.outcome == Outcome::Failed || !self.may_follow(to) {
            return self.address(to);
        }
        // SAFETY: the caller's promise; a link has its tag at this offset, and the tag says what it is.
        unsafe {
            let tag = self.memory.fetch(to.add(chain.tag_offset), 4);
            match tag.and_then(|tag| look_up(chain.links, read(tag))) {
                Some(link) => self.pointer(Shape::Struct(link), to, Self::value),
                None => self.address(to),
            }
        }
    }

    pub(super) unsafe fn text(&mut self, to: *const u8) {
        // SAFETY: the caller's promise.
        unsafe {
            let len = if self.may_follow(to) { self.memory.text_len(to) } else { 0 };
            self.bytes(to, len, Self::characters);
        }
    }

    unsafe fn bytes(&mut self, to: *const u8, len: usize, print: impl FnOnce(&mut Self, &[u8])) {
        let shown = len.min(M::MOST_BYTES);
        // SAFETY: the caller's promise.
        unsafe {
            self.follow(to, shown, |printer, place| {
                if M::PRINTS {
                    let bytes = slice::from_raw_parts(place, shown);
                    printer.put(" (");
                    print(printer, bytes);
                    printer.put(if shown < len && !bytes.contains(&0) { "...)" } else { ")" });
                }
            });
        }
    }

    /// Prints an address, and visits the `size` bytes there if they can be had.
    #[inline]
    unsafe fn follow(&mut self, to: *const u8, size: usize, visit: impl FnOnce(&mut Self, *const u8)) {
        self.address(to);
        // SAFETY: the caller's promise.
        if let Some(place) = unsafe { self.fetch(to, size) } {
            self.depth += 1;
            visit(self, place);
            self.depth -= 1;
        }
    }

    /// Where the `size` bytes at `to` can be read, if that pointer may be followed.
    #[inline]
    unsafe fn fetch(&mut self, to: *const u8, size: usize) -> Option<*const u8> {
        if !self.may_follow(to) {
            return None;
        }
        // SAFETY: the caller's promise.
        unsafe { self.memory.fetch(to, size) }
    }

    fn may_follow(&self, to: *const u8) -> bool {
        !to.is_null() && self.depth < MOST_DEPTH
    }
}
