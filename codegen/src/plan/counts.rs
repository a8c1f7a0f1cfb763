//! A count that its slices cannot always tell: each is optional, and other memory has that length too.

use super::namer::Claim;
use super::{Passing, Signature, Slot};
use crate::model::{Expr, ExprKind};

impl<'a> Signature<'a> {
    pub(super) fn pass_stated_counts(&mut self) {
        for index in 0..self.slots.len() {
            if let Passing::Count(arrays) = &self.slots[index].passing
                && arrays.iter().all(|array| self.slots[*array].member.optional)
                && self.sized_by(&self.slots[index]).next().is_some()
            {
                self.slots[index].passing = Passing::Stated(arrays.clone());
            }
        }
    }

    /// The pointers and outputs whose size depends on `count`.
    pub fn sized_by(&self, count: &Slot) -> impl Iterator<Item = &Slot<'a>> {
        let is_count =
            |part: &Expr| matches!(&part.kind, ExprKind::Member(name) if *name == count.member.name);
        self.slots.iter().filter(move |slot| {
            let is_slice = slot.passing.is_slice() || matches!(slot.passing, Passing::Lengths(_));
            let sizes = slot.member.len.iter().chain(&slot.member.extent);
            !is_slice && sizes.flat_map(Expr::parts).any(is_count)
        })
    }

    pub fn states_a_count(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot.passing, Passing::Stated(_)))
    }

    /// If it states a count, its deprecated form, which takes that count from the slices alone.
    pub fn uncounted(&self) -> Option<Self> {
        self.counted_name.as_ref()?;
        let mut slots = self.slots.clone();
        for slot in &mut slots {
            if let Passing::Stated(arrays) = &slot.passing {
                slot.passing = Passing::Count(arrays.clone());
            }
        }
        Some(Self { slots, counted_name: None, fetches_text: self.fetches_text })
    }

    /// What Rust calls the function `name` when it has this signature.
    pub fn rust_name<'n>(&'n self, name: &'n str) -> &'n str {
        self.counted_name.as_deref().unwrap_or(name)
    }
}

impl Claim {
    /// The claim of the form that is given its count.
    pub(super) fn counted(&self) -> Self {
        Self { subject: format!("{}.counted", self.subject), ..self.with_ending("counted") }
    }
}
