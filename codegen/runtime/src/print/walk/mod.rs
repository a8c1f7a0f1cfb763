//! The one walk over a value and what it points to.

mod answer;
mod pointers;

use super::memory::Memory;
use super::scalar::{self, Style, decimal};
use super::shape::{Field, Form, Record, Shape};
use std::io::Write;
use std::slice;

/// Pointers are followed this deep, so that a chain that loops still ends.
const MOST_DEPTH: u32 = 16;

/// What is known of a call, and so of its outputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    Succeeded,
    /// They hold nothing, so only their addresses are shown.
    Failed,
    /// They are shown, but no pointer in them is followed.
    Unknown,
}

/// Where each field of a record is.
#[derive(Clone, Copy)]
enum Places<'a> {
    Struct(*const u8),
    Arguments(&'a [*const u8]),
}

/// Every unsafe method needs its place to hold a value of the shape given, whose pointers `memory` can fetch.
pub struct Printer<'a, M> {
    out: &'a mut Vec<u8>,
    memory: M,
    style: Style,
    outcome: Outcome,
    depth: u32,
}

impl<'a, M: Memory> Printer<'a, M> {
    pub fn new(out: &'a mut Vec<u8>, memory: M, style: Style) -> Self {
        Self { out, memory, style, outcome: Outcome::Unknown, depth: 0 }
    }

    /// `.name = value, ...`, or the members of a JSON object.
    ///
    /// # Safety
    /// `block` must be the function's parameter block, unless the memory is a replay.
    #[inline]
    pub unsafe fn arguments(&mut self, function: &Record, block: *const *const u8, outcome: Outcome) {
        self.outcome = outcome;
        let mut places = smallvec::SmallVec::<[*const u8; 24]>::new();
        for (index, param) in function.fields.iter().enumerate() {
            // SAFETY: the block points to each argument.
            let place = unsafe {
                self.memory
                    .fetch(if block.is_null() { block.cast() } else { *block.add(index) }, param.size())
            };
            let Some(place) = place else { return };
            places.push(place);
        }
        let places = Places::Arguments(&places);
        for (index, param) in function.fields.iter().enumerate() {
            let is_plain = matches!(param.form, Form::Value);
            if !M::PRINTS && param.is_whole {
                continue;
            }
            let quoted = self.style == Style::Json && !(is_plain && is_json_literal(param.shape));
            match self.style {
                Style::Plain => self.label(index, param),
                Style::Json => {
                    self.put(if index == 0 { "\"" } else { ",\"" });
                    self.put(param.name);
                    self.put(if quoted { "\":\"" } else { "\":" });
                }
            }
            // SAFETY: the caller's promise.
            unsafe { self.field(function, places, index) };
            if quoted {
                self.put("\"");
            }
        }
    }

    /// The value at `place`.
    ///
    /// # Safety
    /// As the type says.
    #[inline]
    pub unsafe fn value(&mut self, shape: Shape, place: *const u8) {
        if !M::PRINTS && shape.is_flat() {
            return;
        }
        // SAFETY: the caller's promise.
        unsafe {
            match shape {
                Shape::Address => self.address(read(place)),
                Shape::Unsigned(_) => decimal(self.out, integer(shape, place)),
                Shape::Signed(_) => decimal(self.out, integer(shape, place) as i64),
                Shape::Bool => self.put(if place.read() == 0 { "false" } else { "true" }),
                Shape::Enum(names) => scalar::enumerator(self.out, names, read(place)),
                _ => self.rarer_value(shape, place),
            }
        }
    }

    unsafe fn rarer_value(&mut self, shape: Shape, place: *const u8) {
        // SAFETY: the caller's promise.
        unsafe {
            match shape {
                Shape::F32 => drop(write!(self.out, "{}", read::<f32>(place))),
                Shape::F64 => drop(write!(self.out, "{}", read::<f64>(place))),
                Shape::Char => self.characters(slice::from_raw_parts(place, 1)),
                Shape::Flags(names) => scalar::flags(self.out, names, read(place)),
                Shape::Text => self.text(read(place)),
                Shape::Struct(record) => self.record(record, place),
                Shape::Union(record) => self.union(record, place, None),
                Shape::Pointer(to) => self.pointer(*to, read(place), Self::value),
                Shape::Next(chain) => self.next(chain, read(place)),
                Shape::Array(Shape::Char, len) => self.characters(slice::from_raw_parts(place, len)),
                Shape::Array(item, len) => self.items(*item, place, len, len, Self::value),
                _ => {}
            }
        }
    }

    /// As [`Self::value`], following no pointer.
    unsafe fn shallow(&mut self, shape: Shape, place: *const u8) {
        let depth = std::mem::replace(&mut self.depth, MOST_DEPTH);
        // SAFETY: the caller's promise.
        unsafe { self.value(shape, place) };
        self.depth = depth;
    }

    #[inline]
    unsafe fn field(&mut self, record: &Record, places: Places<'_>, index: usize) {
        let field = &record.fields[index];
        // SAFETY: the caller's promise.
        unsafe {
            let place = places.of(record, index);
            match (field.form, field.shape) {
                (Form::TaggedBy(tag), Shape::Union(members)) => {
                    self.union(members, place, Some(places.integer(record, tag) as u32));
                }
                (Form::Value | Form::When(_) | Form::TaggedBy(_), shape) => self.value(shape, place),
                _ if read::<usize>(place) == 0 || (field.is_output && self.outcome == Outcome::Failed) => {
                    self.address(read(place));
                }
                _ => self.indirect(record, places, field, read(place)),
            }
        }
    }

    unsafe fn record(&mut self, record: &Record, place: *const u8) {
        self.open("(struct ", record);
        for (index, field) in record.fields.iter().enumerate() {
            if !M::PRINTS && field.is_whole {
                continue;
            }
            self.label(index, field);
            // SAFETY: the caller's promise.
            unsafe { self.field(record, Places::Struct(place), index) };
        }
        self.put("}");
    }

    unsafe fn union(&mut self, record: &Record, place: *const u8, tag: Option<u32>) {
        self.open("(union ", record);
        match record.fields.iter().find(|member| matches!(member.form, Form::When(when) if Some(when) == tag))
        {
            Some(member) => {
                self.label(0, member);
                // SAFETY: the caller's promise, and the tag says that this member is set.
                unsafe { self.value(member.shape, place) };
            }
            None => self.put("<unknown>"),
        }
        self.put("}");
    }

    fn open(&mut self, keyword: &str, record: &Record) {
        self.put(keyword);
        self.put(record.name);
        self.put("){");
    }

    #[inline]
    fn label(&mut self, index: usize, field: &Field) {
        if index > 0 {
            self.put(", ");
        }
        self.put(".");
        self.put(field.name);
        self.put(" = ");
    }

    /// Text up to a NUL, if there is one.
    fn characters(&mut self, bytes: &[u8]) {
        let text = bytes.split(|&byte| byte == 0).next().unwrap_or_default();
        match self.style {
            _ if !M::PRINTS => {}
            Style::Plain => scalar::plain_text(self.out, text),
            Style::Json => scalar::json_text(self.out, text),
        }
    }

    #[inline]
    fn address(&mut self, address: *const u8) {
        if M::PRINTS {
            scalar::address(self.out, address.addr());
        }
    }

    #[inline(always)]
    fn put(&mut self, text: &str) {
        if M::PRINTS {
            self.out.extend_from_slice(text.as_bytes());
        }
    }
}

impl Places<'_> {
    #[inline]
    fn of(self, record: &Record, index: usize) -> *const u8 {
        match self {
            Self::Struct(base) => base.wrapping_add(record.fields[index].offset),
            Self::Arguments(places) => places[index],
        }
    }

    #[inline]
    unsafe fn integer(self, record: &Record, index: usize) -> u64 {
        // SAFETY: the caller's promise.
        unsafe { integer(record.fields[index].shape, self.of(record, index)) }
    }
}

fn is_json_literal(shape: Shape) -> bool {
    matches!(shape, Shape::Bool | Shape::Signed(_) | Shape::Unsigned(_))
}

#[inline(always)]
unsafe fn read<T>(place: *const u8) -> T {
    // SAFETY: the caller's promise.
    unsafe { place.cast::<T>().read_unaligned() }
}

/// An integer or an enumerator, extended by its sign.
#[inline]
unsafe fn integer(shape: Shape, place: *const u8) -> u64 {
    // SAFETY: the caller's promise.
    unsafe {
        match (shape, shape.size()) {
            (Shape::Signed(_), 1) => read::<i8>(place) as u64,
            (Shape::Signed(_), 2) => read::<i16>(place) as u64,
            (Shape::Signed(_), 4) => read::<i32>(place) as u64,
            (_, 1) => read::<u8>(place).into(),
            (_, 2) => read::<u16>(place).into(),
            (_, 4) => read::<u32>(place).into(),
            _ => read(place),
        }
    }
}
