//! How a list of parameters or fields is passed: what the caller gives, what is derived, what comes back.

use super::namer::Namer;
use super::{Length, Shape, Siblings, Types, Value};
use crate::model::{Direction, Member, Ownership, Primitive, Type, TypeId};

#[derive(Clone)]
pub struct Signature<'a> {
    pub slots: Vec<Slot<'a>>,
    /// With a [`Passing::Stated`] count, the function's name in Rust. Its plain name is that of the deprecated form.
    pub counted_name: Option<String>,
}

#[derive(Clone)]
pub struct Slot<'a> {
    pub member: &'a Member,
    pub shape: Shape<'a>,
    /// In snake case.
    pub name: String,
    pub passing: Passing,
}

/// A number in one of these is the index of another slot.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Passing {
    /// The handle whose method this is.
    Receiver(TypeId),
    One(Value),
    Reference(Value),
    Slice(Value),
    /// An array of arrays.
    Slices(Value),
    /// A handle that the caller gives up.
    Surrendered(TypeId),
    /// A callback of this type, with its user data.
    Closure(TypeId),
    /// As C has it, because the spec says too little for anything better.
    Raw,

    /// The length of these slices, which must agree.
    Count(Vec<usize>),
    /// The length of these optional slices and of other memory, which the caller therefore gives.
    Stated(Vec<usize>),
    /// The length of each array in these [`Self::Slices`].
    Lengths(usize),
    /// The user data of this closure.
    Data(usize),

    Output(Value),
    /// An output that the caller may do without.
    Wanted(Value),
    /// An output array, with its length.
    Outputs(Value, usize),

    /// The items of a listing, or the answer to a query: first counted, then fetched.
    Fetched,
    Room,
    Total,
    /// The enumerator of a query.
    Question,
}

impl Passing {
    /// Whether the caller writes it.
    pub fn is_given(&self) -> bool {
        use Passing::*;
        matches!(
            self,
            One(_) | Reference(_) | Slice(_) | Slices(_) | Surrendered(_) | Closure(_) | Raw | Stated(_)
        )
    }

    pub fn is_returned(&self) -> bool {
        matches!(self, Self::Output(_) | Self::Wanted(_) | Self::Outputs(..))
    }
}

impl<'a> Signature<'a> {
    pub fn of_params(types: &Types<'a>, params: &'a [Member], has_result: bool) -> Self {
        let siblings = Siblings { api: types.api, members: params };
        let mut signature = Self::raw(siblings, params.iter(), Member::short_names(params));
        signature.pass_inputs(types);
        signature.pass_closures(types);
        signature.pass_slices(types);
        if !(has_result && signature.pass_fetched(types)) {
            signature.pass_outputs(types);
        }
        signature.pass_stated_counts();
        signature
    }

    /// Some of the fields of the struct `id`.
    pub fn of_fields(types: &Types<'a>, id: TypeId, fields: &[(&'a Member, &str)]) -> Self {
        let siblings = Siblings { api: types.api, members: types.api[id].fields() };
        let names = fields.iter().map(|(_, name)| (*name).to_owned()).collect();
        let mut signature = Self::raw(siblings, fields.iter().map(|(field, _)| *field), names);
        signature.pass_inputs(types);
        signature.pass_stated_counts();
        signature
    }

    fn raw(siblings: Siblings<'a>, members: impl Iterator<Item = &'a Member>, names: Vec<String>) -> Self {
        let mut namer = Namer::reserving(&["self", "cls", "chain"]);
        let slot = |(member, name)| Slot {
            member,
            shape: siblings.shape(member),
            name: namer.take(&[name]),
            passing: Passing::Raw,
        };
        Self { slots: members.zip(names).map(slot).collect(), counted_name: None }
    }

    pub fn given(&self) -> impl Iterator<Item = &Slot<'a>> {
        self.slots.iter().filter(|slot| slot.passing.is_given())
    }

    pub fn wanted(&self) -> impl Iterator<Item = &Slot<'a>> {
        self.slots.iter().filter(|slot| matches!(slot.passing, Passing::Wanted(_)))
    }

    pub fn find(&self, passing: &Passing) -> Option<&Slot<'a>> {
        self.slots.iter().find(|slot| slot.passing == *passing)
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.slots.iter().position(|slot| slot.member.name == name)
    }

    /// Whether the lengths of its slices can disagree, or be too many to count.
    pub fn checks_counts(&self, types: &Types) -> bool {
        self.slots.iter().any(|slot| slot.checks_count(types))
    }

    /// The slot that is the whole of `length`.
    fn count_of(&self, length: Length) -> Option<usize> {
        if let Length::Count(count) = length { self.position(&count.name) } else { None }
    }

    fn count(&mut self, count: usize, array: usize) {
        match &mut self.slots[count].passing {
            Passing::Count(arrays) => arrays.push(array),
            passing => *passing = Passing::Count(vec![array]),
        }
    }

    fn pass_inputs(&mut self, types: &Types) {
        for slot in self.slots.iter_mut().filter(|slot| !slot.member.is_indirect()) {
            slot.passing = match (types.given(&slot.member.ty), types.api.unaliased(&slot.member.ty)) {
                (Some(Value::Handle(kind)), _) if slot.member.owns == Ownership::Release => {
                    Passing::Surrendered(kind)
                }
                (Some(value), _) => Passing::One(value),
                (None, Type::Pointer { to, .. }) => item(types, to).map_or(Passing::Raw, Passing::Reference),
                (None, _) => Passing::Raw,
            };
        }
        for index in 0..self.slots.len() {
            if let Shape::Items { length, .. } = self.slots[index].shape
                && let Some(count) = self.count_of(length)
                && let Some(value) = item(types, &self.slots[index].member.ty)
            {
                self.slots[index].passing = Passing::Slice(value);
                self.count(count, index);
            }
        }
    }

    fn pass_closures(&mut self, types: &Types) {
        for index in 0..self.slots.len() {
            if let Shape::Callback { id, data: Some(data) } = self.slots[index].shape
                && types.is_data(data)
                && !self.slots[index].member.optional
                && let Some(data) = self.position(&data.name)
                && types.api[id].as_callback().is_some_and(|callback| types.closure(callback).is_some())
            {
                self.slots[index].passing = Passing::Closure(id);
                self.slots[data].passing = Passing::Data(index);
            }
        }
    }

    fn pass_slices(&mut self, types: &Types) {
        for index in 0..self.slots.len() {
            let arrays = self.slots[index].member;
            if let Shape::Items { length, lengths: Some(lengths) } = self.slots[index].shape
                && let Some(lengths) = self.position(&lengths.name)
                && self.slots[lengths].passing == Passing::Slice(Value::Number(Primitive::Usize))
                && let Type::Pointer { to, mutable: false } = types.api.unaliased(&arrays.ty)
                && let Some(value) = item(types, to)
                && let Some(count) = self.count_of(length)
                && matches!(&self.slots[count].passing, Passing::Count(arrays) if arrays.contains(&lengths))
            {
                self.slots[index].passing = Passing::Slices(value);
                self.slots[lengths].passing = Passing::Lengths(index);
                self.count(count, index);
                if let Passing::Count(arrays) = &mut self.slots[count].passing {
                    arrays.retain(|array| *array != lengths);
                }
            }
        }
    }

    /// The call is made more than once, so it may have no other output and give nothing away.
    fn pass_fetched(&mut self, types: &Types) -> bool {
        let Some([fetched, room, total]) = self.fetching() else { return false };
        let is_repeatable = |(index, slot): (usize, &Slot)| {
            [fetched, total].contains(&index)
                || slot.member.dir == Direction::In
                    && !matches!(slot.passing, Passing::Surrendered(_) | Passing::Closure(_))
        };
        let Slot { member, shape, .. } = self.slots[fetched];
        let question =
            if let Shape::Answer { query, .. } = shape { self.position(&query.name) } else { None };
        let is_known = match question {
            Some(question) => matches!(self.slots[question].passing, Passing::One(Value::Enum(_))),
            None => types.received(&member.ty, member.owns).is_some(),
        };
        if !is_known || !self.slots.iter().enumerate().all(is_repeatable) {
            return false;
        }
        let parts = [(fetched, Passing::Fetched), (room, Passing::Room), (total, Passing::Total)];
        for (index, passing) in parts.into_iter().chain(question.map(|index| (index, Passing::Question))) {
            self.slots[index].passing = passing;
        }
        true
    }

    /// The array that is fetched, its room and its total.
    fn fetching(&self) -> Option<[usize; 3]> {
        let (fetched, length, total) =
            self.slots.iter().enumerate().find_map(|(index, slot)| match slot.shape {
                Shape::Filled { length, total } | Shape::Answer { length, total, .. } => {
                    Some((index, length, total?))
                }
                _ => None,
            })?;
        let (room, total) = (self.count_of(length)?, self.position(&total.name)?);
        let is_free = matches!(self.slots[room].passing, Passing::One(_));
        (is_free && self.slots[fetched].member.optional).then_some([fetched, room, total])
    }

    fn pass_outputs(&mut self, types: &Types) {
        for index in 0..self.slots.len() {
            let Slot { member, shape, .. } = self.slots[index];
            let Some(value) = types.received(&member.ty, member.owns) else { continue };
            // A new handle that may also be passed in is asked for with a null one.
            if member.dir == Direction::Inout && member.owns != Ownership::New {
                continue;
            }
            self.slots[index].passing = match shape {
                Shape::Output | Shape::Updated if member.optional => Passing::Wanted(value),
                Shape::Output | Shape::Updated => Passing::Output(value),
                Shape::Filled { length, .. }
                | Shape::UpdatedItems { length }
                | Shape::Answer { length, .. } => {
                    self.count_of(length).map_or(Passing::Raw, |count| Passing::Outputs(value, count))
                }
                _ => continue,
            };
        }
    }
}

impl Slot<'_> {
    pub fn checks_count(&self, types: &Types) -> bool {
        let is_size = *types.api.unaliased(&self.member.ty) == Type::Primitive(Primitive::Usize);
        match &self.passing {
            Passing::Count(arrays) => arrays.len() > 1 || !is_size,
            passing => matches!(passing, Passing::Stated(_)),
        }
    }
}

/// A value that can be passed by pointer as it lies in the caller's memory.
fn item(types: &Types, ty: &Type) -> Option<Value> {
    types.given(ty).filter(|value| *value != Value::Text)
}
