//! What a union's members decide besides its size: its initialiser, its alignment and its registers.

use super::{Comparison, Impact, unaliased};
use crate::abi::facts::Key;
use crate::abi::lock::{Lock, Record};
use crate::model::Primitive;
use std::collections::BTreeSet;

/// x86-64 passes a larger record in memory, whatever it holds.
const MOST_IN_REGISTERS: u64 = 16;
const REGISTER_SIZE: u64 = 8;
/// A lock that was edited by hand may have a record that holds itself.
const DEEPEST: usize = 16;

impl Comparison<'_> {
    pub(super) fn layouts(&mut self) {
        let (old, new) = (self.old, self.new);
        for (name, before) in &old.unions {
            let Some(now) = new.unions.get(name) else { continue };
            if self.is_broken(name) {
                continue;
            }
            if let (Some((was, _)), Some((is, _))) = (before.fields.first(), now.fields.first())
                && was != is
            {
                let change = format!("the first field of `{name}` was `{was}`, and is now `{is}`");
                self.breaking(name, change, "an initialiser that names no field sets the first");
            }
            let (was, is) = (Shape::of(old, name, 0).align, Shape::of(new, name, 0).align);
            if is > was {
                let change = format!("the alignment of `{name}` was {was}, and is now {is}");
                self.breaking(name, change, "older programs may put it where it is not aligned");
            }
        }
        for name in passed_by_value(old) {
            let (Some(before), Some(now)) = (record(old, &name), record(new, &name)) else { continue };
            if before.size != now.size || now.size > MOST_IN_REGISTERS || self.is_broken(&name) {
                continue;
            }
            if Shape::of(old, &name, 0).integer_registers() != Shape::of(new, &name, 0).integer_registers() {
                let change = format!("`{name}` is passed by value in other registers");
                self.breaking(&name, change, "older programs and adapters use the old ones");
            }
        }
    }

    fn is_broken(&self, item: &str) -> bool {
        self.changes.iter().any(|change| change.item == item && change.impact == Impact::Breaking)
    }
}

/// The type of each parameter and of each result.
fn passed_by_value(lock: &Lock) -> BTreeSet<String> {
    let signatures = lock.functions.values().chain(lock.callbacks.values());
    let types = signatures.flat_map(|signature| signature.params.values().chain([&signature.returns]));
    types.map(|ty| unaliased(lock, ty.trim_start_matches("const "))).collect()
}

fn record<'a>(lock: &'a Lock, name: &str) -> Option<&'a Record> {
    lock.structs.get(name).or(lock.unions.get(name))
}

struct Shape {
    size: u64,
    align: u64,
    /// The offsets, among those that registers can hold, of whatever is not a floating-point number.
    integers: BTreeSet<u64>,
}

impl Shape {
    fn of(lock: &Lock, ty: &str, depth: usize) -> Self {
        let ty = ty.trim().trim_start_matches("const ");
        if depth > DEEPEST || ty.contains("(*") {
            return Self::integer(8);
        }
        if let Some((item, len)) = ty.strip_suffix(']').and_then(|rest| rest.rsplit_once('[')) {
            return Self::of(lock, item, depth + 1).repeated(len.parse().unwrap_or(0));
        }
        if let Some(target) = lock.aliases.get(ty) {
            return Self::of(lock, target, depth + 1);
        }
        if let Some(record) = record(lock, ty) {
            let mut whole = Self { size: record.size, align: 1, integers: BTreeSet::new() };
            for (offset, field) in record.fields.values() {
                whole.place(&Self::of(lock, field, depth + 1), *offset);
            }
            let facts = lock.facts_of(ty);
            let least = facts.text(Key::Align).and_then(|align| align.parse().ok()).unwrap_or(1);
            whole.align = if facts.has(Key::Packed) { 1 } else { whole.align.max(least) };
            return whole;
        }
        let primitive = if lock.enums.contains_key(ty) || lock.flags.contains_key(ty) {
            let repr = lock.facts_of(ty).text(Key::Repr).unwrap_or("u32");
            Primitive::all().find(|primitive| primitive.name() == repr)
        } else {
            Primitive::all().find(|primitive| primitive.c_name() == ty)
        };
        match primitive {
            Some(float) if float.is_float() => {
                Self { integers: BTreeSet::new(), ..Self::integer(float.size()) }
            }
            Some(integer) => Self::integer(integer.size()),
            None => Self::integer(8),
        }
    }

    fn integer(size: u64) -> Self {
        Self { size, align: size, integers: BTreeSet::from([0]) }
    }

    fn repeated(&self, len: u64) -> Self {
        let mut array =
            Self { size: self.size.saturating_mul(len), align: self.align, integers: BTreeSet::new() };
        for index in 0..len.min(MOST_IN_REGISTERS) {
            array.place(self, self.size.saturating_mul(index));
        }
        array
    }

    fn place(&mut self, part: &Self, offset: u64) {
        self.align = self.align.max(part.align);
        let offsets = part.integers.iter().map(|at| at.saturating_add(offset));
        self.integers.extend(offsets.filter(|at| *at < MOST_IN_REGISTERS));
    }

    /// Eight bytes go in a vector register only if all that they hold is floating-point.
    fn integer_registers(&self) -> BTreeSet<u64> {
        self.integers.iter().map(|at| at / REGISTER_SIZE).collect()
    }
}
