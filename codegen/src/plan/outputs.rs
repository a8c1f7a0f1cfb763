//! The forms of what the callee writes.

use super::inputs::fixed_array;
use super::{ErrorObject, Length, Passing, Returned, Shape, Signature, Slot, Types, Value};
use crate::model::{Direction, Failure, Function, Ownership, Primitive, Role};

const CHAR: Value = Value::Number(Primitive::Char);

/// The slots of a listing or a query. Its room and its total may be one slot.
struct Fetching {
    fetched: usize,
    room: usize,
    total: usize,
}

impl Signature<'_> {
    pub(super) fn pass_failures(&mut self, types: &Types, function: &Function) {
        let api = types.api;
        for slot in &mut self.slots {
            if !matches!(slot.shape, Shape::Output) {
                continue;
            }
            let is_code =
                matches!(function.failure(api), Failure::OutputCode(it) if it.name == slot.member.name);
            // Where several codes mean success, the caller gets it as any other output.
            if is_code && api.successes(function).len() == 1 {
                slot.passing = Passing::Code;
            } else if is_code {
                slot.passing = Passing::Output(Value::Enum(api.results.enumeration));
            } else if slot.member.role == Some(Role::Error) {
                slot.passing = ErrorObject::new(types, slot.member).map_or(Passing::Raw, Passing::Error);
            }
        }
    }

    /// The call is made more than once, so it may have no other output and give nothing away.
    pub(super) fn pass_fetched(&mut self, types: &Types, returned: &Returned) -> bool {
        let gives_nothing_else = match returned {
            Returned::Code | Returned::Status => true,
            Returned::Nothing | Returned::Error(_) => !types.is_former,
            Returned::Value(_) | Returned::Raw(_) => false,
        };
        let Some(Fetching { fetched, room, total }) = self.fetching(types).filter(|_| gives_nothing_else)
        else {
            return false;
        };
        let is_repeatable = |(index, slot): (usize, &Slot)| match slot.passing {
            _ if index == fetched || index == total => true,
            Passing::Code | Passing::Error(_) => true,
            Passing::Surrendered(_) | Passing::Closure(_) | Passing::Destructor(_) => false,
            _ => slot.member.dir == Direction::In,
        };
        let Slot { member, shape, .. } = self.slots[fetched];
        let question =
            if let Shape::Answer { query, .. } = shape { self.position(&query.name) } else { None };
        let item = types.received_item(&member.ty, member.owns);
        let is_known = match question {
            Some(question) => matches!(self.slots[question].passing, Passing::One(Value::Enum(_))),
            None => item.is_some() && member.free_with.is_none(),
        };
        if !is_known || !self.slots.iter().enumerate().all(is_repeatable) {
            return false;
        }
        self.fetches_text = question.is_none() && item == Some(CHAR) && !types.is_former;
        self.slots[fetched].passing = Passing::Fetched;
        self.slots[room].passing = Passing::Room;
        self.slots[total].passing = if room == total { Passing::RoomAndTotal } else { Passing::Total };
        if let Some(question) = question {
            self.slots[question].passing = Passing::Question;
        }
        true
    }

    fn fetching(&self, types: &Types) -> Option<Fetching> {
        let (fetched, length, total) =
            self.slots.iter().enumerate().find_map(|(index, slot)| match slot.shape {
                Shape::Filled { length, total } | Shape::Answer { length, total, .. } => {
                    Some((index, length, total?))
                }
                _ => None,
            })?;
        let total = self
            .position(&total.name)
            .filter(|total| !matches!(self.slots[*total].shape, Shape::Unknown | Shape::Fixed))?;
        let room = match length {
            Length::Written(count) if count.dir == Direction::Inout && !types.is_former => {
                self.position(&count.name).filter(|room| *room == total)?
            }
            _ => self.count_of(length).filter(|room| matches!(self.slots[*room].passing, Passing::One(_)))?,
        };
        self.slots[fetched].member.optional.then_some(Fetching { fetched, room, total })
    }

    pub(super) fn pass_outputs(&mut self, types: &Types, returned: &Returned) {
        if let Returned::Value(receipt) = returned
            && let Some(length) = receipt.length().filter(|length| length.dir == Direction::Out)
            && let Some(length) = self.position(&length.name)
        {
            self.slots[length].passing = Passing::Measure;
        }
        // Arrays come first, since their counts are no outputs of their own.
        for index in 0..self.slots.len() {
            match self.slots[index].shape {
                Shape::Filled { length, .. } => self.pass_output_array(types, index, length),
                Shape::UpdatedItems { length } | Shape::Answer { length, .. }
                    if is_output(&self.slots[index]) =>
                {
                    self.pass_output_array(types, index, length);
                }
                Shape::UpdatedItems { length } => {
                    let item = types.item(&self.slots[index].member.ty).filter(|it| is_updatable(types, it));
                    if let (Some(item), Some(count)) = (item, self.count_of(length)) {
                        self.pass_counted(index, count, Passing::UpdatedItems(item));
                    }
                }
                _ => {}
            }
        }
        for slot in &mut self.slots {
            if slot.passing == Passing::Raw && matches!(slot.shape, Shape::Output | Shape::Updated) {
                slot.passing = output(types, slot).unwrap_or(Passing::Raw);
            }
        }
    }

    fn pass_output_array(&mut self, types: &Types, index: usize, length: Length) {
        let member = self.slots[index].member;
        let Some(item) = types.received_item(&member.ty, member.owns) else { return };
        let is_text = item == CHAR && !types.is_former;
        let count = match length {
            Length::Written(count) if count.dir == Direction::Inout && !types.is_former => {
                self.position(&count.name)
            }
            _ => self.count_of(length),
        };
        self.slots[index].passing = match count {
            _ if member.free_with.is_some() => return,
            Some(count) if is_text => Passing::OutputText(count),
            Some(count) => Passing::Outputs(item, count),
            None => match fixed_array(types, member, item, length) {
                Some(Value::Array(_, len)) if is_text => Passing::Output(Value::Chars(len)),
                array => array.map_or(Passing::Raw, Passing::Output),
            },
        };
        if let (Some(count), Length::Written(_)) = (count, length) {
            self.slots[count].passing = Passing::Capacity;
        }
    }
}

/// A new handle that may also be passed in is asked for with a null one.
fn is_output(slot: &Slot) -> bool {
    slot.member.dir == Direction::Out || slot.member.owns == Ownership::New
}

fn is_updatable(types: &Types, value: &Value) -> bool {
    let is_plain = matches!(value, Value::Struct(id) if !types.borrows(*id));
    (value.is_bits() || is_plain) && !types.is_former
}

fn output(types: &Types, slot: &Slot) -> Option<Passing> {
    let member = slot.member;
    if !is_output(slot) {
        return types.item(&member.ty).filter(|value| is_updatable(types, value)).map(Passing::Updated);
    }
    let value = types.received(&member.ty, member.owns)?;
    Some(if member.optional { Passing::Wanted(value) } else { Passing::Output(value) })
}
