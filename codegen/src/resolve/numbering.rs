//! The numbers of enumerators and functions: as written, as locked, or new.

use super::Resolver;
use crate::model::{Enum, EnumStyle, Enumerator, Item, Numbering, Primitive, TypeId};
use crate::read::syntax::{Text, WideNumber};
use crate::source::Span;
use std::collections::HashMap;
use std::ops::RangeInclusive;

/// An enumerator that may still lack its value.
pub struct Draft<'s> {
    pub enumerator: Enumerator,
    pub value: Option<WideNumber>,
    pub of: &'s [Text],
}

impl Draft<'_> {
    pub fn new(item: Item, value: Option<WideNumber>) -> Self {
        let enumerator = Enumerator {
            item,
            value: 0,
            derived: false,
            answer: None,
            optional: false,
            nullable: false,
            role: None,
        };
        Self { enumerator, value, of: &[] }
    }
}

/// Each number that an enum has, with the place and the name of the first value that has it.
type Taken = HashMap<i128, (Span, String)>;

impl Resolver<'_> {
    /// Gives a value to each enumerator that is not made of others.
    pub(super) fn number_values(&mut self, id: TypeId, numbering: Numbering, drafts: &mut [Draft]) {
        let are_flags = self.enumeration(id).flags.is_some();
        let mut taken = Taken::new();
        let mut unnumbered = Vec::new();
        let mut previous = None;
        for draft in drafts.iter_mut().filter(|draft| draft.of.is_empty()) {
            let item = &draft.enumerator.item;
            let implied = match numbering {
                Numbering::Sequential => Some(next_in_sequence(previous, are_flags)),
                Numbering::Hashed => self.locked_value(id, item),
            };
            match draft.value.clone().or(implied.map(|number| WideNumber::new(number, item.span))) {
                Some(number) => {
                    self.take_number(id, &mut draft.enumerator, &number, &mut taken);
                    previous = Some(number.value);
                }
                None => unnumbered.push(&mut draft.enumerator),
            }
        }
        for enumerator in unnumbered {
            let item = &enumerator.item;
            let Some(number) = self.free_number(id, item, &taken) else {
                self.report.error("out-of-range", item.span, format!("no value is left for `{}`", item.name));
                continue;
            };
            enumerator.value = number as i64;
            taken.insert(number, (item.span, item.name.clone()));
        }
        if self.enumeration(id).grows_to_fit() {
            self.fit_repr(id, &taken);
        }
    }

    /// The lock has only the bits of a value from 2<sup>63</sup> on.
    fn locked_value(&self, id: TypeId, item: &Item) -> Option<i128> {
        let bits = *self.spec.assigned.values.get(&item.c_name)?;
        let repr = self.enumeration(id).repr;
        Some(if repr.size() == 8 && !repr.is_signed() { bits.cast_unsigned().into() } else { bits.into() })
    }

    fn take_number(
        &mut self,
        id: TypeId,
        enumerator: &mut Enumerator,
        number: &WideNumber,
        taken: &mut Taken,
    ) {
        let (name, value) = (&enumerator.item.name, number.value);
        let range = range(self.enumeration(id));
        if !range.contains(&value) {
            let message = format!("{value} is not within {} to {}", range.start(), range.end());
            self.report.error("out-of-range", number.span, message);
        }
        enumerator.value = value as i64;
        let Some((first, other)) = taken.get(&value) else {
            taken.insert(value, (number.span, name.clone()));
            return;
        };
        enumerator.derived = true;
        if id == self.api.function_enum {
            let message = format!("`{name}` has the id {value}, which `{other}` has too");
            self.report.error("duplicate-id", number.span, message).related(*first, "first given here");
        } else if self.api.library.is_none() {
            // A library's values are facts, so two of them that agree are no slip.
            let message = format!("`{name}` has the value {value}, which `{other}` has too");
            self.report
                .slip("duplicate-value", number.span, message)
                .related(*first, "first given here")
                .help(format!("if it is another name for the same thing, write `of: {other}`"));
        }
    }

    fn free_number(&self, id: TypeId, item: &Item, taken: &Taken) -> Option<i128> {
        let enumeration = self.enumeration(id);
        if let Some(flags) = &enumeration.flags {
            let used = taken.keys().fold(flags.accepted_bits, |all, flag| all | *flag as u64);
            return free_flag(used, enumeration.repr).map(i128::from);
        }
        let greatest = u32::try_from(*range(enumeration).end()).unwrap_or(u32::MAX);
        let (first, last) = (*self.api.private_range.start(), *self.api.private_range.end());
        // A narrow enum may not reach the private range at all.
        let choices = if first <= greatest { first..=last.min(greatest) } else { 1..=greatest };
        from_name(&item.c_name, &choices, |number| taken.contains_key(&number.into())).map(i128::from)
    }

    /// The integer that GCC and Clang choose for an `enum` with these values.
    fn fit_repr(&mut self, id: TypeId, taken: &Taken) {
        let holds_all =
            |repr: &Primitive| repr.range().is_some_and(|range| taken.keys().all(|it| range.contains(it)));
        match [Primitive::U32, Primitive::I32, Primitive::U64, Primitive::I64].into_iter().find(holds_all) {
            Some(repr) => self.enumeration_mut(id).repr = repr,
            None => {
                let item = &self.api[id].item;
                let message = format!("no integer holds all the values of `{}`", item.name);
                self.report.error("out-of-range", item.span, message);
            }
        }
    }
}

/// The numbers that its values may have.
fn range(enumeration: &Enum) -> RangeInclusive<i128> {
    if enumeration.grows_to_fit() {
        return i64::MIN.into()..=u64::MAX.into();
    }
    let is_int = enumeration.style == EnumStyle::Widened && enumeration.flags.is_none();
    let holder = if is_int { Primitive::I32 } else { enumeration.repr };
    holder.range().expect("an integer holds an enum")
}

fn next_in_sequence(previous: Option<i128>, is_flag: bool) -> i128 {
    // A value that is out of range has been reported, and must not make later ones overflow.
    let previous = previous.map(|number| number.min(u64::MAX.into()));
    match previous {
        Some(flag @ 1..) if is_flag => 2 << flag.ilog2(),
        _ if is_flag => 1,
        Some(number) => number + 1,
        None => 0,
    }
}

/// A free number of `range` for `name`.
///
/// It comes from the name and not from a counter, so two branches that each add an item do not both
/// take the next one. The hash is FNV-1a, which is the same in every release.
pub fn from_name(name: &str, range: &RangeInclusive<u32>, is_taken: impl Fn(u32) -> bool) -> Option<u32> {
    let step = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hash = name.bytes().fold(0xcbf2_9ce4_8422_2325, step);
    let (first, last) = (*range.start(), *range.end());
    let wanted = first + (hash % (u64::from(last.checked_sub(first)?) + 1)) as u32;
    (wanted..=last).chain(first..wanted).find(|number| !is_taken(*number))
}

/// The highest flag that `used` lacks, below the bit of a sign. An API's owner adds flags from the lowest.
fn free_flag(used: u64, repr: Primitive) -> Option<u64> {
    (0..8 * repr.size() - 1).rev().map(|bit| 1 << bit).find(|flag| used & flag == 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_has_the_same_number_in_every_release() {
        assert_eq!(from_name("a", &(0..=0xffff), |_| false), Some(0xec8c));
    }

    #[test]
    fn the_search_wraps_round_and_ends_when_the_range_is_full() {
        assert_eq!(from_name("a", &(1..=0x1_0000), |number| number != 1), Some(1));
        assert_eq!(from_name("a", &(1..=9), |_| true), None);
    }
}
