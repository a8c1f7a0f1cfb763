//! Each slot's type in Python.

use super::picks_outputs;
use crate::model::{Primitive, Returns};
use crate::plan::{Method, Passing, Plan, Question, Slot, Value};

const BYTE: Value = Value::Number(Primitive::U8);

pub fn received(plan: &Plan, value: &Value) -> String {
    match value {
        Value::Number(Primitive::Bool | Primitive::Bool8) => "bool".to_owned(),
        Value::Number(Primitive::F32 | Primitive::F64) => "float".to_owned(),
        Value::Number(_) | Value::Address { .. } => "int".to_owned(),
        Value::Enum(id) => format!("enums.{}", plan.types.name(*id)),
        Value::Array(item, _) => list(plan, item),
        Value::Struct(id) | Value::Copied(id) | Value::Handle(id) | Value::Lent(id) => plan.types.name(*id),
        Value::Text | Value::View(_) | Value::Chars(_) => "str".to_owned(),
    }
}

fn list(plan: &Plan, item: &Value) -> String {
    if *item == BYTE { "bytes".to_owned() } else { format!("list[{}]", received(plan, item)) }
}

fn given(plan: &Plan, value: &Value) -> String {
    match value {
        Value::Address { .. } => "Address".to_owned(),
        Value::Text => "Text".to_owned(),
        Value::Array(item, _) => sequence(plan, item),
        // No flags at all are written 0.
        Value::Enum(id) if plan.api[*id].as_enum().is_some_and(|it| it.flags.is_some()) => {
            received(plan, value) + " | int"
        }
        _ => received(plan, value),
    }
}

fn sequence(plan: &Plan, item: &Value) -> String {
    if *item == BYTE { "Buffer".to_owned() } else { format!("Sequence[{}]", given(plan, item)) }
}

/// The type of a slot that the caller gives, and what stands for leaving it out.
pub fn of_given(plan: &Plan, slot: &Slot) -> (String, &'static str) {
    match &slot.passing {
        Passing::One(value) | Passing::Reference(value) => (given(plan, value), "None"),
        Passing::Slice(item) => (sequence(plan, item), if *item == BYTE { "b\"\"" } else { "()" }),
        Passing::Slices(item) => (format!("Sequence[{}]", sequence(plan, item)), "()"),
        Passing::Stated(_) => ("int".to_owned(), "None"),
        Passing::Surrendered(kind) => (plan.types.name(*kind), "None"),
        Passing::Closure(id) => {
            let arguments = plan.types.closure_of(*id).arguments;
            let types: Vec<_> = arguments.iter().map(|argument| received(plan, argument.value())).collect();
            (format!("Callable[[{}], object]", types.join(", ")), "None")
        }
        _ => ("Address".to_owned(), "None"),
    }
}

pub fn returned(plan: &Plan, method: &Method) -> String {
    match &method.question {
        Some(Question::One(_, value)) => return received(plan, value),
        Some(Question::Nullable(_, value)) => return received(plan, value) + " | None",
        Some(Question::List(_, value)) => return list(plan, value),
        Some(Question::Text(_)) => return "str".to_owned(),
        None => {}
    }
    let own = match &method.function.returns {
        Some(Returns::Value(ty)) => plan.types.given(ty).map(|value| received(plan, &value)),
        _ => method.listed(&plan.types).map(|value| list(plan, &value)),
    };
    let slots = || method.signature.slots.iter().map(|slot| &slot.passing);
    let outputs = slots().filter_map(|passing| match passing {
        Passing::Output(value) => Some(received(plan, value)),
        Passing::Outputs(value, _) => Some(list(plan, value)),
        _ => None,
    });
    let or_none = if picks_outputs(&method.signature) { " | None" } else { "" };
    let wanted = slots().filter_map(|passing| match passing {
        Passing::Wanted(value) => Some(received(plan, value) + or_none),
        _ => None,
    });
    let types: Vec<_> = own.into_iter().chain(outputs).chain(wanted).collect();
    match types.as_slice() {
        [] => "None".to_owned(),
        [one] => one.clone(),
        _ => format!("tuple[{}]", types.join(", ")),
    }
}
