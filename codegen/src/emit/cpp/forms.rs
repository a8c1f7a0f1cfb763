//! The C++ type of each of the plan's values, and of each parameter.

use super::code::Param;
use super::{names, spelling};
use crate::emit::c::Comment;
use crate::model::{Member, Ownership, Primitive, Type};
use crate::plan::{Passing, Plan, Signature, Slot, Value};

/// Who goes on using what is passed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Receiver {
    /// A function, which is done with it when it returns.
    Call,
    /// A struct, which points to it from then on.
    Struct,
}

/// The type that holds a value.
pub fn owned(plan: &Plan, value: &Value) -> String {
    match value {
        Value::Number(Primitive::Bool8) => "bool".to_owned(),
        Value::Number(primitive) => spelling::primitive(*primitive),
        Value::Array(item, len) => format!("std::array<{}, {len}>", owned(plan, item)),
        Value::Enum(id) | Value::Struct(id) | Value::Handle(id) => names::of_type(plan, *id),
        Value::Lent(id) => format!("Borrowed<{}>", names::of_type(plan, *id)),
        Value::Address { mutable: true } => "void *".to_owned(),
        Value::Address { mutable: false } => "const void *".to_owned(),
        Value::Copied(id) => spelling::named(plan.api, *id),
        Value::Text | Value::View(_) | Value::Chars(_) => "std::string".to_owned(),
    }
}

/// Whether it is an array of characters, which holds text.
pub fn is_text_array(value: &Value) -> bool {
    matches!(value, Value::Array(item, _) if **item == Value::Number(Primitive::Char))
}

/// The method of `detail::Output` that makes what the API has written the caller's.
pub fn take(member: &Member) -> &'static str {
    if member.owns == Ownership::New { "adopt" } else { "share" }
}

/// The C expression `raw` as a value of its own.
pub fn from_c(plan: &Plan, value: &Value, owns: Ownership, raw: &str) -> String {
    let ty = owned(plan, value);
    match value {
        Value::Number(Primitive::Bool8) => format!("{raw} != 0"),
        Value::Number(_) | Value::Address { .. } | Value::Copied(_) | Value::View(_) => raw.to_owned(),
        Value::Chars(len) => format!("detail::text_in(&{raw}, {len})"),
        Value::Enum(_) => format!("static_cast<{ty}>({raw})"),
        Value::Array(_, len) if is_text_array(value) => format!("detail::text_in(&{raw}, {len})"),
        Value::Array(..) => format!("detail::load<{ty}>(&{raw})"),
        Value::Struct(_) => format!("{ty}({raw})"),
        Value::Handle(_) if owns == Ownership::New => format!("{ty}::adopt({raw})"),
        Value::Handle(_) => format!("{ty}(*{ty}::borrow({raw}))"),
        Value::Lent(id) => format!("{}::borrow({raw})", names::of_type(plan, *id)),
        Value::Text => format!("std::string(detail::view({raw}))"),
    }
}

/// What the caller gives.
pub fn params(plan: &Plan, signature: &Signature, receiver: Receiver) -> Vec<Param> {
    let param = |slot: &Slot| {
        let ty = param_type(plan, slot, receiver)?;
        let is_optional = receiver == Receiver::Call && slot.member.optional && can_be_left_out(slot);
        Some(Param { ty, name: names::of_param(&slot.name), is_optional })
    };
    signature.slots.iter().filter_map(param).collect()
}

/// The class of a handle that is given up may not be defined yet where its default would be.
fn can_be_left_out(slot: &Slot) -> bool {
    !matches!(slot.passing, Passing::Surrendered(_) | Passing::Stated(_))
}

fn param_type(plan: &Plan, slot: &Slot, receiver: Receiver) -> Option<String> {
    let (api, member) = (plan.api, slot.member);
    let view = |view: String| if receiver == Receiver::Struct { format!("Kept<{view}>") } else { view };
    let is_nullable = member.optional && receiver == Receiver::Call;
    Some(match &slot.passing {
        Passing::One(Value::Text) => view("Text".to_owned()),
        Passing::One(value) if is_text_array(value) => "std::string_view".to_owned(),
        Passing::One(value @ Value::Handle(_)) if is_nullable => format!("Optional<{}>", owned(plan, value)),
        Passing::One(value @ (Value::Handle(_) | Value::Struct(_) | Value::Array(..))) => {
            spelling::reference(&owned(plan, value))
        }
        Passing::One(value) => owned(plan, value),
        Passing::Reference(value) if member.optional || receiver == Receiver::Struct => {
            view(format!("Optional<{}>", owned(plan, value)))
        }
        Passing::Reference(value) => spelling::reference(&owned(plan, value)),
        Passing::Slice(_) if member.ty == Type::Bytes => view("Bytes".to_owned()),
        Passing::Slice(value @ Value::Handle(_)) => view(format!("Handles<{}>", owned(plan, value))),
        Passing::Slice(value) => view(format!("Span<{}>", item(plan, value))),
        Passing::Slices(value) => format!("const Spans<{}> &", item(plan, value)),
        Passing::Surrendered(id) | Passing::Closure(id) => names::of_type(plan, *id),
        Passing::Wanted(value) => super::code::declare(&owned(plan, value), "*"),
        Passing::Raw if is_whole_array(plan, member) => spelling::reference(&spelling::member(api, member)),
        Passing::Raw | Passing::Stated(_) => spelling::member(api, member),
        _ => return None,
    })
}

/// Whether it is a field that holds an array, which C++ cannot assign.
pub fn is_whole_array(plan: &Plan, member: &Member) -> bool {
    !member.is_indirect() && matches!(plan.api.unaliased(&member.ty), Type::Array { .. })
}

/// The type of an array's items. A `std::vector<bool>` is no array, so truths are bytes.
fn item(plan: &Plan, value: &Value) -> String {
    match value {
        Value::Number(primitive) => spelling::constant(&spelling::primitive(*primitive)),
        _ => spelling::constant(&owned(plan, value)),
    }
}

pub fn describe_params(signature: &Signature, comment: &mut Comment) {
    for slot in signature.slots.iter().filter(|slot| !slot.member.doc.is_empty()) {
        if slot.passing.is_given() || matches!(slot.passing, Passing::Wanted(_)) {
            comment.command(&format!("param {}", names::of_param(&slot.name)), &slot.member.doc);
        }
    }
}
