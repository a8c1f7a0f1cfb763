//! How a list of parameters or fields is passed: what the caller gives, what is derived, what comes back.

use super::namer::Namer;
use super::{ErrorObject, Length, Returned, Shape, Siblings, Types, Value};
use crate::model::{Function, Member, Primitive, Type, TypeId};

#[derive(Clone)]
pub struct Signature<'a> {
    pub slots: Vec<Slot<'a>>,
    /// With a [`Passing::Stated`] count, the function's name in Rust. Its plain name is that of the deprecated form.
    pub counted_name: Option<String>,
    /// What is [`Passing::Fetched`] is a listing of characters, which the caller gets as text.
    pub fetches_text: bool,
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
    /// Text with a length.
    SizedText,
    /// An array of texts that each end with a NUL. It has a count, or else ends with a null.
    Texts,
    /// An array of texts with their lengths.
    SizedTexts,
    /// An array to which the binding adds the zero that ends it.
    UntilZero(Value),
    /// A number, an enum or an array of those, which the call changes.
    Updated(Value),
    UpdatedItems(Value),
    /// The room for some [`Self::Outputs`] or an [`Self::OutputText`]. The call replaces it with what it has used.
    Capacity,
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
    /// The length of each array in these [`Self::Slices`] or [`Self::SizedTexts`].
    Lengths(usize),
    /// It always has the value [`Member::fixed`].
    Fixed,
    /// The user data of this closure.
    Data(usize),
    /// What drops this closure, or frees the copy that the binding passes in place of this text or slice.
    Destructor(usize),

    Output(Value),
    /// An output that the caller may do without.
    Wanted(Value),
    /// An output array, with its length.
    Outputs(Value, usize),
    /// An output array of characters, with its length.
    OutputText(usize),
    /// Receives the length of the array that the function returns.
    Measure,
    /// Receives the result code.
    Code,
    /// Receives null, or what went wrong.
    Error(ErrorObject),

    /// The items of a listing, or the answer to a query: first counted, then fetched.
    Fetched,
    Room,
    Total,
    /// The room on the way in, and the total on the way out.
    RoomAndTotal,
    /// The enumerator of a query.
    Question,
}

impl Passing {
    /// Whether the caller writes it.
    pub fn is_given(&self) -> bool {
        use Passing::*;
        self.is_slice()
            || matches!(self, One(_) | Reference(_) | Updated(_) | Surrendered(_) | Closure(_))
            || matches!(self, Raw | Stated(_) | Capacity)
    }

    /// Whether the caller gives an array that knows its own length.
    pub fn is_slice(&self) -> bool {
        use Passing::*;
        matches!(self, Slice(_) | Slices(_) | SizedText | Texts | SizedTexts | UntilZero(_) | UpdatedItems(_))
    }

    pub fn is_returned(&self) -> bool {
        matches!(self, Self::Output(_) | Self::Wanted(_) | Self::Outputs(..) | Self::OutputText(_))
    }
}

impl<'a> Signature<'a> {
    pub fn of_function(types: &Types<'a>, function: &'a Function, returned: &Returned) -> Self {
        let (siblings, params) = (Siblings { api: types.api, members: &function.params }, &function.params);
        let mut signature = Self::raw(siblings, params.iter(), Member::short_names(params));
        signature.pass_inputs(types);
        signature.pass_converted_arrays(types);
        signature.pass_closures(types);
        signature.pass_destructors(types);
        signature.pass_failures(types, function);
        if !signature.pass_fetched(types, returned) {
            signature.pass_outputs(types, returned);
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
        // A struct may be passed many times, so nothing in it can be destroyed.
        if !types.is_former && siblings.find(|field| field.destroys.is_some()).is_none() {
            signature.pass_closures(types);
        }
        signature.pass_stated_counts();
        signature
    }

    fn raw(siblings: Siblings<'a>, members: impl Iterator<Item = &'a Member>, names: Vec<String>) -> Self {
        let mut namer = Namer::reserving(&["self", "cls", "chain"]);
        let mut slots = Vec::new();
        for (member, name) in members.zip(names) {
            let (shape, name) = (siblings.shape(member), namer.take(&[name]));
            let passing = if let Shape::Fixed = shape { Passing::Fixed } else { Passing::Raw };
            slots.push(Slot { member, shape, name, passing });
        }
        Self { slots, counted_name: None, fetches_text: false }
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

    /// Whether the callee calls a [`Passing::Destructor`] for the slot at `index`.
    pub fn is_destroyed(&self, index: usize) -> bool {
        self.find(&Passing::Destructor(index)).is_some()
    }

    /// Whether what is given can be refused: slices whose lengths disagree, or anything too long for its place.
    pub fn checks_counts(&self, types: &Types) -> bool {
        self.slots.iter().any(|slot| slot.checks_count(types))
    }

    /// The slot that is the whole of `length`.
    pub(super) fn count_of(&self, length: Length) -> Option<usize> {
        if let Length::Count(count) = length { self.position(&count.name) } else { None }
    }
}

impl Slot<'_> {
    pub fn checks_count(&self, types: &Types) -> bool {
        let is_size = |member: &Member| *types.api.unaliased(&member.ty) == Type::Primitive(Primitive::Usize);
        match &self.passing {
            _ if self.member.bits.is_some() => true,
            Passing::Count(arrays) => arrays.len() > 1 || !is_size(self.member),
            Passing::One(Value::View(id)) => !is_size(types.view_fields(*id).1),
            passing => matches!(passing, Passing::Stated(_) | Passing::One(Value::Chars(_))),
        }
    }
}
