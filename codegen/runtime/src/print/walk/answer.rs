//! The answers to queries.

use super::{Printer, is_json_literal};
use crate::print::memory::Memory;
use crate::print::scalar::Style;
use crate::print::shape::Shape;

impl<M: Memory> Printer<'_, M> {
    /// A query's answer, of which nothing past `bytes` is read.
    pub fn answer(&mut self, shape: Option<Shape>, bytes: &[u8]) {
        let (item, count) = match shape {
            Some(Shape::List(item)) => (*item, bytes.len() / item.size().max(1)),
            Some(shape) if shape.size() > bytes.len() => {
                let (given, needed) = (bytes.len(), shape.size());
                let complaint = format!("invalid size (is: {given}, expected: >={needed})");
                return self.quoted(|printer| printer.put(&complaint));
            }
            Some(Shape::Array(item, len)) => (*item, len),
            Some(shape) => return self.answer_item(shape, bytes),
            None => (Shape::Unsigned(1), bytes.len()),
        };
        if let Shape::Char = item {
            return self.quoted(|printer| printer.characters(&bytes[..count]));
        }
        self.put(if self.is_json() { "[" } else { "{" });
        for index in 0..count {
            self.put(if index == 0 { "" } else { ", " });
            self.answer_item(item, &bytes[index * item.size()..]);
        }
        self.put(if self.is_json() { "]" } else { "}" });
    }

    fn answer_item(&mut self, shape: Shape, bytes: &[u8]) {
        // SAFETY: the bytes are enough for the shape, and no pointer is followed.
        let print = |printer: &mut Self| unsafe { printer.shallow(shape, bytes.as_ptr()) };
        if is_json_literal(shape) { print(self) } else { self.quoted(print) }
    }

    fn quoted(&mut self, print: impl FnOnce(&mut Self)) {
        let quote = if self.is_json() { "\"" } else { "" };
        self.put(quote);
        print(self);
        self.put(quote);
    }

    /// Whether the answer is a JSON value of its own, rather than part of an argument's string.
    fn is_json(&self) -> bool {
        self.style == Style::Json && self.depth == 0
    }
}
