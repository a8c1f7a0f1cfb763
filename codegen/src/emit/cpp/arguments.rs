//! What the caller gives, and what follows from that, as C takes it.

use super::{code, names, spelling};
use crate::model::Primitive;
use crate::plan::{Passing, Plan, Signature, Slot, Value};

/// Statements that work out each count, or check it. `c_name` is what an error would be about.
pub fn counts(plan: &Plan, signature: &Signature, c_name: &str) -> Vec<String> {
    let mut statements = Vec::new();
    for slot in signature.slots.iter().filter(|slot| slot.checks_count(&plan.types)) {
        let (name, ty) = (names::of_param(&slot.name), spelling::member(plan.api, slot.member));
        let lengths = |arrays: &[usize]| -> Vec<_> {
            arrays.iter().map(|array| length(&signature.slots[*array])).collect()
        };
        statements.push(match &slot.passing {
            Passing::Count(arrays) if arrays.len() == 1 => {
                let array = names::of_param(&signature.slots[arrays[0]].name);
                let args = [format!("\"{c_name}\""), format!("\"{array}\""), format!("{array}.size()")];
                code::list(&format!("const auto {name} = detail::count<{ty}>("), &args, ");", 1)
            }
            Passing::Count(arrays) => {
                let start = format!("const auto {name} = detail::count<{ty}>(\"{c_name}\", {{");
                code::list(&start, &lengths(arrays), "});", 1)
            }
            Passing::Stated(arrays) => {
                let start = format!("detail::check_count(\"{c_name}\", \"{name}\", {name}, {{");
                code::list(&start, &lengths(arrays), "});", 1)
            }
            _ => continue,
        });
    }
    statements
}

fn length(array: &Slot) -> String {
    let (name, or_none) =
        (names::of_param(&array.name), if array.member.optional { ", detail::or_none" } else { "" });
    format!("{{\"{name}\", {name}.size(){or_none}}}")
}

/// The value in C of a slot that is given or derived. `is_wrapped` says that its parameter is an `Optional`.
pub fn value(plan: &Plan, signature: &Signature, slot: &Slot, is_wrapped: bool) -> String {
    let name = names::of_param(&slot.name);
    let other = |index: usize| names::of_param(&signature.slots[index].name);
    match &slot.passing {
        Passing::One(Value::Handle(_)) if is_wrapped => format!("detail::handle_or_null({name})"),
        Passing::One(Value::Handle(_) | Value::Struct(_)) => format!("{name}.raw()"),
        Passing::One(Value::Enum(_) | Value::Text) => format!("detail::c({name})"),
        Passing::Reference(_) if is_wrapped => format!("detail::c({name}.get())"),
        Passing::Reference(_) => format!("detail::c(&{name})"),
        // A loader reads the first of some handles to find their adapter.
        Passing::Slice(value) if slot.member.optional || matches!(value, Value::Handle(_)) => {
            format!("detail::items_or_null({name})")
        }
        Passing::Slice(_) => format!("detail::items({name})"),
        Passing::Slices(_) => format!("detail::items_or_null({name})"),
        Passing::Lengths(arrays) => format!("detail::items_or_null({}.lengths())", other(*arrays)),
        Passing::Count(arrays) if !slot.checks_count(&plan.types) => format!("{}.size()", other(arrays[0])),
        Passing::Surrendered(_) => format!("{name}.release()"),
        Passing::One(Value::Number(Primitive::Bool8)) => format!("static_cast<std::uint8_t>({name})"),
        _ => name,
    }
}
