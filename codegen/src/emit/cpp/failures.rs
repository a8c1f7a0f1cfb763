//! How a method finds that its call has failed, and what it throws.

use super::calling::{Call, RETURNED, place};
use super::fields::{self, Place};
use super::{code, messages, names, receipts, spelling};
use crate::model::{Failure, Member, Ownership, Role, TypeId};
use crate::plan::{ErrorObject, Passing, Plan, Returned, Slot, Value};

/// The variable that holds a returned error object.
const RETURNED_ERROR: &str = "_error";

/// An error object, in a `detail::Allocation`.
struct Object {
    kind: ErrorObject,
    variable: String,
}

/// Statements for before the call: the variables to which it writes how it went.
pub fn places(call: Call) -> Vec<String> {
    let declare = |slot: &Slot| match slot.passing {
        Passing::Code => Some(format!("detail::Output<Code> {};", place(slot))),
        Passing::Error(kind) => {
            Some(format!("detail::Allocation {}({});", place(slot), freer(call.plan, slot.member, kind)))
        }
        _ => None,
    };
    call.method.signature.slots.iter().filter_map(declare).collect()
}

/// The statement that gives a returned error object its owner.
pub fn keep_error(call: Call) -> Vec<String> {
    let (Returned::Error(kind), Some(member)) = (&call.method.returned, &call.method.function.returned)
    else {
        return Vec::new();
    };
    vec![format!(
        "const detail::Allocation {RETURNED_ERROR}({}, {RETURNED});",
        freer(call.plan, member, *kind)
    )]
}

fn freer(plan: &Plan, member: &Member, kind: ErrorObject) -> String {
    match (member.free_with, kind) {
        (Some(freer), _) => receipts::freeing(plan.api, freer),
        (None, ErrorObject::Handle(id))
            if member.owns == Ownership::New && plan.types.life(id).is_owned() =>
        {
            format!(
                "[](detail::Pointer _handle) {{ detail::Life<{}>::release(_handle); }}",
                names::of_type(plan, id)
            )
        }
        _ => "nullptr".to_owned(),
    }
}

/// Whether `slot` receives a new handle that can be asked why the call failed, and so is given on failure too.
pub fn explains_failure(call: Call, slot: &Slot) -> bool {
    let (Passing::Output(Value::Handle(kind)) | Passing::Wanted(Value::Handle(kind))) = slot.passing else {
        return false;
    };
    slot.member.owns == Ownership::New && call.plan.types.reader(kind, Role::Message).is_some()
}

/// The variable that owns such a handle.
pub fn made(slot: &Slot) -> String {
    format!("_made_{}", slot.name)
}

/// Statements for after the call, which throw if it has failed.
pub fn check(call: Call) -> Vec<String> {
    let (plan, function) = (call.plan, call.method.function);
    let (c_name, object) = (&function.item.c_name, object(call));
    let Some(code) = code(call) else {
        return object.map(|object| fail_if_given(plan, c_name, &object)).into_iter().collect();
    };
    let others: Vec<_> = function.other_successes.iter().map(|id| names::enumerator(plan, *id)).collect();
    let message =
        match (object.map(|object| (message(plan, &object), object.variable)), handles_message(call)) {
            (Some((own, variable)), Some(of_handle)) => {
                Some(format!("{variable}.get() ? {own} : {of_handle}"))
            }
            (Some((own, variable)), None) => Some(format!("{variable}.get() ? {own} : std::string()")),
            (None, of_handle) => of_handle,
        };
    let failed = match others.as_slice() {
        [] => format!("if (detail::has_failed({code})) {{"),
        _ => code::list(&format!("if (detail::has_failed({code}, {{"), &others, "})) {", 1),
    };
    let throw = match message {
        Some(message) => code::list("detail::fail(", &[code, format!("\"{c_name}\""), message], ");", 2),
        None => {
            let check = format!("detail::check({code}, \"{c_name}\"{});", subject(call));
            if others.is_empty() {
                return vec![check];
            }
            check
        }
    };
    vec![code::block(failed, &[throw])]
}

/// The statement that throws if `made` is null, for a function that has no other way to say that it has failed.
pub fn fail_if_null(call: Call, made: &str) -> String {
    let message = handles_message(call).unwrap_or_else(|| "\"it gave a null handle\"".to_owned());
    let args = ["detail::internal".to_owned(), format!("\"{}\"", call.method.function.item.c_name), message];
    code::block(format!("if (!{made}) {{"), &[code::list("detail::fail(", &args, ");", 2)])
}

/// The result code of the call, if it has one.
fn code(call: Call) -> Option<String> {
    let signature = &call.method.signature;
    match (&call.method.returned, call.method.function.failure(call.plan.api)) {
        (Returned::Code | Returned::Status, _) => Some(RETURNED.to_owned()),
        (_, Failure::OutputCode(output)) => {
            let slot = &signature.slots[signature.position(&output.name)?];
            matches!(slot.passing, Passing::Code | Passing::Output(_))
                .then(|| format!("{}.share()", place(slot)))
        }
        _ => None,
    }
}

fn object(call: Call) -> Option<Object> {
    if let Returned::Error(kind) = call.method.returned {
        return Some(Object { kind, variable: RETURNED_ERROR.to_owned() });
    }
    call.method.signature.slots.iter().find_map(|slot| match slot.passing {
        Passing::Error(kind) => Some(Object { kind, variable: place(slot) }),
        _ => None,
    })
}

fn fail_if_given(plan: &Plan, c_name: &str, object: &Object) -> String {
    let (api, pointer) = (plan.api, format!("detail::c({}.get())", object.variable));
    let code = match object.kind {
        ErrorObject::Text => None,
        ErrorObject::Handle(kind) => plan
            .types
            .reader(kind, Role::Result)
            .map(|reader| format!("{}({pointer})", spelling::function(api, reader))),
        ErrorObject::Struct(id) => {
            let field = plan.types.error_fields(id).1;
            field.map(|field| fields::place(api, id, &pointee(plan, id, object), field).value)
        }
    };
    let args = [
        code.unwrap_or_else(|| "detail::internal".to_owned()),
        format!("\"{c_name}\""),
        message(plan, object),
    ];
    code::block(format!("if ({}.get()) {{", object.variable), &[code::list("detail::fail(", &args, ");", 2)])
}

/// The struct that an error object points to.
fn pointee(plan: &Plan, id: TypeId, object: &Object) -> Place {
    let ty = spelling::named(plan.api, id);
    Place::of(&format!("(*static_cast<const {ty} *>(detail::c({}.get())))", object.variable))
}

/// The text of an error object that is not null, as a `std::string`.
fn message(plan: &Plan, object: &Object) -> String {
    let pointer = format!("{}.get()", object.variable);
    let text = match object.kind {
        ErrorObject::Text => Some(format!("std::string(detail::view({pointer}))")),
        ErrorObject::Handle(kind) => messages::of_handle(plan, kind, &format!("detail::c({pointer})")),
        ErrorObject::Struct(id) => plan.types.error_fields(id).0.map(|mut field| {
            let place = |field| fields::place(plan.api, id, &pointee(plan, id, object), field);
            let length = field.length().map(|length| place(length).value).unwrap_or_default();
            field.is_nullable = false;
            receipts::owned(plan, &field, &place(field.member), &length).value
        }),
    };
    text.unwrap_or_else(|| "std::string()".to_owned())
}

/// The message of the last failure on the first of the call's handles that has one.
fn handles_message(call: Call) -> Option<String> {
    call.method.signature.slots.iter().find_map(|slot| {
        let (kind, raw) = match slot.passing {
            Passing::Receiver(kind) => (kind, call.receiver.to_owned()),
            Passing::One(Value::Handle(kind)) if !slot.member.optional => {
                (kind, format!("{}.raw()", names::of_param(&slot.name)))
            }
            Passing::Output(Value::Handle(kind)) if explains_failure(call, slot) => {
                (kind, format!("{}.raw()", made(slot)))
            }
            _ => return None,
        };
        messages::of_handle(call.plan, kind, &raw)
    })
}

/// The argument of `detail::check` that tells which adapter to ask for its last error, with a comma before it.
fn subject(call: Call) -> String {
    let (api, signature) = (call.plan.api, &call.method.signature);
    let subject = call.method.function.dispatch_param(api).filter(|_| api.library.is_none());
    let subject =
        subject.and_then(|param| signature.position(&param.name)).map(|index| &signature.slots[index]);
    match subject.map(|slot| (names::of_param(&slot.name), &slot.passing)) {
        Some((_, Passing::Receiver(_))) => format!(", {}", call.receiver),
        Some((name, Passing::One(Value::Handle(_)))) => format!(", {name}.raw()"),
        Some((name, Passing::Slice(Value::Handle(_)))) => format!(", detail::first({name})"),
        _ => String::new(),
    }
}
