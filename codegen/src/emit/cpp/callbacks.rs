//! A `std::function` as a C callback and its user data.

use super::code::{self, Function, Param};
use super::{forms, names, spelling};
use crate::model::{Callback, Member, Ownership, TypeId};
use crate::plan::{Passing, Plan, Signature, Value};

/// The callbacks that a function can stand for, each with what that is called with.
fn closures<'a>(plan: &Plan<'a>) -> impl Iterator<Item = (TypeId, &'a Callback, Vec<(&'a Member, Value)>)> {
    plan.api.type_ids().filter_map(|id| {
        let callback = plan.api[id].as_callback()?;
        let closure = plan.types.closure(callback).filter(crate::plan::Closure::is_basic)?;
        Some((id, callback, closure.arguments.iter().map(|it| (it.member, it.value().clone())).collect()))
    })
}

/// The type that a function takes `param` as, and how that is made from C's value. Making it cannot throw.
fn argument(plan: &Plan, param: &Member, value: &Value) -> (String, String) {
    let (ty, raw) = (forms::owned(plan, value), raw_name(param));
    match value {
        Value::Text => ("std::string_view".to_owned(), format!("detail::view({raw})")),
        Value::Handle(_) if param.owns != Ownership::New => {
            (spelling::reference(&ty), format!("*{ty}::borrow({raw})"))
        }
        Value::Struct(_) => (spelling::reference(&ty), forms::from_c(plan, value, param.owns, &raw)),
        _ => (ty, forms::from_c(plan, value, param.owns, &raw)),
    }
}

fn raw_name(param: &Member) -> String {
    format!("_{}", crate::model::names::snake(&param.name))
}

pub fn aliases(plan: &Plan) -> String {
    code::paragraphs(closures(plan).map(|(id, _, params)| {
        let types: Vec<_> = params.iter().map(|(param, value)| argument(plan, param, value).0).collect();
        let start = format!("using {} = std::function<void(", names::of_type(plan, id));
        code::comment(&plan.api[id].item).render(0) + &code::list(&start, &types, ")>;\n", 0)
    }))
}

pub fn trampolines(plan: &Plan) -> String {
    let trampoline = |(id, callback, params): (TypeId, &Callback, Vec<(&Member, Value)>)| {
        let c_name = &plan.api[id].item.c_name;
        let data = callback.params.iter().filter(|param| plan.types.is_data(param)).map(raw_name);
        let args = params.iter().map(|(param, value)| argument(plan, param, value).1);
        let args: Vec<_> = [format!("\"{c_name}\"")].into_iter().chain(data).chain(args).collect();
        let start = format!("detail::Closure<{}>::call(", names::of_type(plan, id));
        let param = |param| Param {
            ty: spelling::member(plan.api, param),
            name: raw_name(param),
            is_optional: false,
        };
        let function = Function {
            returns: "void".to_owned(),
            name: format!("call_{c_name}"),
            params: callback.params.iter().map(param).collect(),
            qualifiers: " noexcept".to_owned(),
            body: vec![code::list(&start, &args, ");", 1)],
            ..Function::default()
        };
        function.free()
    };
    code::namespace("callbacks", &code::paragraphs(closures(plan).map(trampoline)))
}

/// The variable that holds the function in the parameter `name`.
pub fn holder(name: &str) -> String {
    format!("_held_{name}")
}

/// Statements that put each function where C can reach it.
pub fn hold(plan: &Plan, signature: &Signature) -> Vec<String> {
    let mut statements = Vec::new();
    for slot in &signature.slots {
        let Passing::Closure(id) = slot.passing else { continue };
        let is_once = plan.api[id].as_callback().is_some_and(|callback| callback.once);
        let lasts = if is_once { "until_called" } else { "for_good" };
        let start = format!("const detail::Closure<{}> {}(", names::of_type(plan, id), holder(&slot.name));
        let args = [format!("std::move({})", names::of_param(&slot.name)), format!("detail::Lasts::{lasts}")];
        statements.push(code::list(&start, &args, ");", 1));
    }
    statements
}
