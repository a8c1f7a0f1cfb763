//! Listings and queries, whose size is asked first. The C call is a lambda, which the fixed code calls as it needs.

use super::code::{self, Function, Param};
use super::forms::{self, Receiver};
use super::methods::{Body, checked_call};
use super::{arguments, names, spelling};
use crate::plan::{Method, Passing, Plan, Question, Slot, Value};

/// The argument for a slot that only a listing or a query has.
pub fn argument(plan: &Plan, method: &Method, slot: &Slot) -> String {
    match slot.passing {
        Passing::Room => {
            let ty = spelling::member(plan.api, slot.member);
            format!("_room.size_as<{ty}>(\"{}\")", method.function.item.c_name)
        }
        Passing::Total if slot.member.optional => "_room.wants_total ? &_total : nullptr".to_owned(),
        Passing::Total => "&_total".to_owned(),
        Passing::Question => "detail::c(_query)".to_owned(),
        _ => "detail::c(_room.items)".to_owned(),
    }
}

/// The lambda that makes one call, without its captures.
fn lambda(plan: &Plan, method: &Method, receiver: &str) -> String {
    let signature = &method.signature;
    let mut body = arguments::counts(plan, signature, &method.function.item.c_name);
    if let Some(total) = signature.find(&Passing::Total) {
        body.push(format!("{} _total = 0;", spelling::c_type(plan.api, &total.member.ty.c_type())));
    }
    body.extend(checked_call(plan, method, receiver, 2));
    body.push("return detail::as_size(_total);".to_owned());
    code::block("(detail::Room _room) {".to_owned(), &body).trim_end().to_owned()
}

pub fn listing(plan: &Plan, method: &Method, items: &Slot) -> Body {
    let value = method.listed(&plan.types).expect("the plan fetches only what can be received");
    let how = if matches!(value, Value::Handle(_) | Value::Lent(_)) { "handles" } else { "values" };
    let ty = forms::owned(plan, &value);
    let statements = vec![
        format!("const auto _fetch = [&]{};", lambda(plan, method, "raw()")),
        format!("return detail::{how}<{ty}>(_fetch).{}();", forms::take(items.member)),
    ];
    Body { returns: format!("std::vector<{ty}>"), statements }
}

/// The function that all the queries of one C function share. It gives the lambda for one of them.
pub fn asker(plan: &Plan, method: &Method) -> String {
    let mut params = Vec::new();
    let mut add = |ty, name: &str| params.push(Param { ty, name: name.to_owned(), is_optional: false });
    if let (true, Some(owner)) = (method.has_receiver(), method.owner) {
        add(spelling::reference(&names::of_type(plan, owner)), "_self");
    }
    if let Some(question) = &method.question {
        add(names::of_type(plan, question.id().enumeration), "_query");
    }
    for param in forms::params(plan, &method.signature, Receiver::Call) {
        add(param.ty, &param.name);
    }
    let capture = |param: &Param| format!("{}{}", if param.ty.ends_with('&') { "&" } else { "" }, param.name);
    let captures: Vec<_> = params.iter().map(capture).collect();
    let function = Function {
        returns: "auto".to_owned(),
        name: format!("ask_{}", method.function.item.c_name),
        params,
        body: vec![format!("return [{}]{};", captures.join(", "), lambda(plan, method, "_self.raw()"))],
        ..Function::default()
    };
    code::namespace("queries", &function.free())
}

pub fn query(plan: &Plan, method: &Method, question: &Question) -> Body {
    let (returns, how) = match question {
        Question::One(_, value) | Question::Nullable(_, value) => {
            let ty = forms::owned(plan, value);
            (ty.clone(), format!("answer<{ty}>"))
        }
        Question::List(_, value) => {
            let ty = forms::owned(plan, value);
            (format!("std::vector<{ty}>"), format!("answers<{ty}>"))
        }
        Question::Text(_) => ("std::string".to_owned(), "text".to_owned()),
    };
    let mut args = Vec::from_iter(method.has_receiver().then(|| "*this".to_owned()));
    args.push(names::enumerator(plan, question.id()));
    args.extend(method.signature.given().map(|slot| names::of_param(&slot.name)));
    let start = format!("return detail::{how}(queries::ask_{}(", method.function.item.c_name);
    Body { returns, statements: vec![code::list(&start, &args, "));", 1)] }
}
