//! The forms that every binding can write.

use super::{Closure, Method, Passing, Reading, Returned, Signature, Types, Value};

impl Value {
    pub fn is_basic(&self) -> bool {
        !matches!(self, Self::Copied(_) | Self::View(_) | Self::Chars(_))
    }
}

impl Closure<'_> {
    pub fn is_basic(&self) -> bool {
        let are_values = self
            .arguments
            .iter()
            .all(|it| !it.is_nullable && matches!(&it.reading, Reading::One(value) if value.is_basic()));
        are_values && self.data.len() == 1 && self.returns.is_none()
    }
}

impl Signature<'_> {
    pub fn is_basic(&self, types: &Types) -> bool {
        use Passing::*;
        let is_basic = |slot: &super::Slot| match &slot.passing {
            _ if slot.member.bits.is_some() || slot.member.free_with.is_some() => false,
            One(value) | Reference(value) | Slice(value) | Slices(value) => value.is_basic(),
            Output(value) | Wanted(value) | Outputs(value, _) => value.is_basic(),
            Closure(id) => {
                !slot.member.optional && !slot.member.during_call && types.closure_of(*id).is_basic()
            }
            Receiver(_) | Surrendered(_) | Raw | Count(_) | Stated(_) | Lengths(_) | Data(_) => true,
            Fetched | Room | Total | Question => true,
            _ => false,
        };
        self.slots.iter().all(is_basic) && !self.fetches_text
    }
}

impl Method<'_> {
    pub fn is_basic(&self, types: &Types) -> bool {
        let item =
            self.question.as_ref().and_then(|question| question.value().cloned()).or(self.listed(types));
        let returns_basic = match &self.returned {
            Returned::Code => self.function.returns.is_none(),
            Returned::Nothing => self.signature.find(&Passing::Fetched).is_none(),
            Returned::Value(receipt) => matches!(receipt.reading, Reading::One(_)),
            Returned::Raw(_) => true,
            Returned::Status | Returned::Error(_) => false,
        };
        returns_basic && item.is_none_or(|item| item.is_basic()) && self.signature.is_basic(types)
    }
}
