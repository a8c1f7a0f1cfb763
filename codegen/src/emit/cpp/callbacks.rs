//! A `std::function` as a C callback and its user data.

use super::arguments::{Arguments, holder};
use super::code::{self, Function, Param};
use super::fields::Place;
use super::forms::{self, Receiver};
use super::receipts::{self, Typed};
use super::{names, spelling};
use crate::model::names::snake;
use crate::model::{ExactType, Member, TypeId};
use crate::plan::{Calling, Closure, Passing, Plan, Receipt, Signature};
use std::collections::BTreeSet;

/// The callbacks that a function stands for somewhere.
pub fn used<'a>(plan: &Plan<'a>) -> Vec<(TypeId, Closure<'a>)> {
    let of_methods = plan.methods.iter().map(|method| &method.signature);
    let mut ids = BTreeSet::new();
    for signature in of_methods.chain(plan.builders.iter().flat_map(|builder| builder.signatures())) {
        ids.extend(signature.slots.iter().filter_map(|slot| match slot.passing {
            Passing::Closure(id) => Some(id),
            _ => None,
        }));
    }
    ids.into_iter().map(|id| (id, plan.types.closure_of(id))).collect()
}

fn raw_name(param: &Member) -> String {
    format!("_raw_{}", snake(&param.name))
}

fn argument(plan: &Plan, receipt: &Receipt) -> Typed {
    let length = receipt.length().map(raw_name).unwrap_or_default();
    receipts::viewed(plan, receipt, &Place::of(&raw_name(receipt.member)), &length)
}

pub fn aliases(plan: &Plan, closures: &[(TypeId, Closure)]) -> String {
    code::paragraphs(closures.iter().map(|(id, closure)| {
        let types: Vec<_> = closure.arguments.iter().map(|receipt| argument(plan, receipt).ty).collect();
        let returns =
            closure.returns.as_ref().map_or_else(|| "void".to_owned(), |value| forms::owned(plan, value));
        let start = format!("using {} = std::function<{returns}(", names::of_type(plan, *id));
        code::comment(&plan.api[*id].item).render(0) + &code::list(&start, &types, ")>;\n", 0)
    }))
}

/// The C function that calls a closure of the type `id`.
pub fn trampoline(plan: &Plan, id: TypeId) -> String {
    format!("callbacks::call_{}", plan.api[id].item.c_name)
}

/// Their declarations, which structs need, and their definitions, which need the structs.
pub fn trampolines(plan: &Plan, closures: &[(TypeId, Closure)]) -> (String, String) {
    let functions = closures.iter().map(|(id, closure)| function(plan, *id, closure));
    let (declarations, definitions): (String, Vec<_>) = functions.map(Function::declared_first).unzip();
    (
        code::namespace("callbacks", &declarations),
        code::namespace("callbacks", &code::paragraphs(definitions)),
    )
}

fn function(plan: &Plan, id: TypeId, closure: &Closure) -> Function {
    let (api, callback, alias) = (plan.api, closure.callback, names::of_type(plan, id));
    let returns = match (&callback.returned, &callback.returns) {
        (Some(returned), _) => spelling::member(api, returned),
        (None, Some(ty)) => spelling::exact(api, &ExactType::from(&ty.c_type())),
        (None, None) => "void".to_owned(),
    };
    let args: Vec<_> = closure.arguments.iter().map(|receipt| argument(plan, receipt).value).collect();
    let call = match closure.returns {
        Some(_) => code::list(&format!("return static_cast<{returns}>(_function("), &args, "));", 2),
        None => code::list("_function(", &args, ");", 2),
    };
    let free = |receipt: &Receipt| receipts::free_later(api, receipt, &Place::of(&raw_name(receipt.member)));
    let mut body: Vec<_> = closure.arguments.iter().filter_map(free).collect();
    let (c_name, data) = (&api[id].item.c_name, raw_name(closure.data[0]));
    body.push(format!(
        "const auto _invoke = {};",
        code::lambda(&format!("[&]({alias} &_function)"), &[call])
    ));
    body.push(format!("return detail::Closure<{alias}>::call(\"{c_name}\", {data}, _invoke);"));

    // Each parameter that is user data has the same pointer, and a length may be that of no argument.
    let is_used = |param: &Member| {
        let reads = |receipt: &Receipt| {
            [Some(receipt.member), receipt.length()].iter().flatten().any(|it| it.name == param.name)
        };
        param.name == closure.data[0].name || closure.arguments.iter().any(reads)
    };
    let param = |param: &Member| Param {
        ty: spelling::member(api, param),
        name: if is_used(param) { raw_name(param) } else { String::new() },
        is_optional: false,
    };
    Function {
        returns,
        name: format!("call_{c_name}"),
        params: callback.params.iter().map(param).collect(),
        qualifiers: " noexcept".to_owned(),
        body,
        ..Function::default()
    }
}

/// The statement that puts the function in the slot at `index` where C can reach it.
pub fn hold(arguments: Arguments, index: usize, id: TypeId) -> String {
    let Arguments { plan, signature, receiver, .. } = arguments;
    let lasts = match signature.calling(&plan.types, index) {
        // A struct cannot tell which calls it is given to.
        Calling::DuringCall if receiver == Receiver::Call => "for_the_call",
        Calling::Once => "until_called",
        Calling::DuringCall | Calling::Lasting => "until_destroyed",
    };
    let slot = &signature.slots[index];
    let args = [format!("std::move({})", names::of_param(&slot.name)), format!("detail::Lasts::{lasts}")];
    code::list(
        &format!("const detail::Closure<{}> {}(", names::of_type(plan, id), holder(slot)),
        &args,
        ");",
        1,
    )
}

/// Statements for after the C call, which throw what a function has thrown during it.
pub fn rethrow(plan: &Plan, signature: &Signature) -> Vec<String> {
    let mut statements = Vec::new();
    for (index, slot) in signature.slots.iter().enumerate() {
        if matches!(slot.passing, Passing::Closure(_))
            && signature.calling(&plan.types, index) == Calling::DuringCall
        {
            statements.push(format!("{}.rethrow();", holder(slot)));
        }
    }
    statements
}
