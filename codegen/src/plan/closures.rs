//! Callbacks that a closure can stand for, and those that a binding supplies itself.

use super::{Closure, Passing, Shape, Signature, Slot, Types, Value};
use crate::model::{Member, TypeId};

/// How long a closure is needed, and how often it is called.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Calling {
    /// Only before the function returns.
    DuringCall,
    /// At most once.
    Once,
    /// Any number of times, until its destructor is called. Without one it is never dropped.
    Lasting,
}

impl<'a> Types<'a> {
    /// The closure of a [`Passing::Closure`].
    pub fn closure_of(&self, id: TypeId) -> Closure<'a> {
        let closure = self.api[id].as_callback().and_then(|callback| self.closure(callback));
        closure.expect("the plan passes only these as closures")
    }

    /// The fields of a [`Value::View`]: the characters, and their number.
    pub fn view_fields(&self, id: TypeId) -> (&'a Member, &'a Member) {
        let view = self.api[id].as_struct().and_then(|it| it.view).expect("the plan has only these as views");
        let fields = self.api[id].fields();
        (&fields[view.text], &fields[view.length])
    }
}

impl<'a> Signature<'a> {
    /// How the [`Passing::Closure`] at `index` is called.
    pub fn calling(&self, types: &Types, index: usize) -> Calling {
        let member = self.slots[index].member;
        let callback = types.api.definition(&member.ty).and_then(|it| it.as_callback());
        if self.is_destroyed(index) {
            Calling::Lasting
        } else if member.during_call {
            Calling::DuringCall
        } else if callback.is_some_and(|callback| callback.once) {
            Calling::Once
        } else {
            Calling::Lasting
        }
    }

    pub(super) fn pass_closures(&mut self, types: &Types<'a>) {
        for index in 0..self.slots.len() {
            let Slot { member, shape: Shape::Callback { id, data: Some(_) }, .. } = self.slots[index] else {
                continue;
            };
            let Some(closure) = types.api[id].as_callback().and_then(|it| types.closure(it)) else {
                continue;
            };
            let data: Vec<_> =
                (0..self.slots.len()).filter(|it| is_data_of(types, &self.slots[*it], member)).collect();
            let is_destroyed_unseen = |data: &usize| {
                self.destructor(*data).is_some_and(|destructor| !can_destroy(types, &self.slots[destructor]))
            };
            // With fewer, one of the callback's opaque parameters is something else, and nothing says which.
            if data.len() != closure.data.len()
                || member.destroys.is_some()
                || member.optional && types.is_former
                || data.iter().any(is_destroyed_unseen)
            {
                continue;
            }
            self.slots[index].passing = Passing::Closure(id);
            for data in data {
                self.slots[data].passing = Passing::Data(index);
            }
        }
    }

    pub(super) fn pass_destructors(&mut self, types: &Types) {
        for index in 0..self.slots.len() {
            let Some(destructor) = self.destructor(index) else { continue };
            let destroyed = match &self.slots[index].passing {
                Passing::Data(closure) => *closure,
                Passing::One(Value::Text) | Passing::SizedText => index,
                Passing::Slice(item) if item.is_bits() => index,
                _ => continue,
            };
            if can_destroy(types, &self.slots[destructor]) && !self.is_destroyed(destroyed) {
                self.slots[destructor].passing = Passing::Destructor(destroyed);
            }
        }
    }

    /// The callback that destroys the slot at `index`.
    pub(super) fn destructor(&self, index: usize) -> Option<usize> {
        let name = &self.slots[index].member.name;
        self.slots.iter().position(|slot| slot.member.destroys.as_ref() == Some(name))
    }
}

fn is_data_of(types: &Types, slot: &Slot, callback: &Member) -> bool {
    matches!(slot.shape, Shape::Input)
        && types.is_data(slot.member)
        && slot.member.data_of.as_ref() == Some(&callback.name)
}

/// Whether it is a callback that takes one pointer and returns nothing, as `free` does.
fn can_destroy(types: &Types, slot: &Slot) -> bool {
    let Shape::Callback { id, .. } = slot.shape else { return false };
    types.api[id].as_callback().is_some_and(|callback| {
        let is_pointer = |param: &Member| param.is_indirect() || types.api.is_pointer(&param.ty);
        matches!(&callback.params[..], [only] if is_pointer(only))
            && callback.returns.is_none()
            && !callback.is_variadic
    })
}
