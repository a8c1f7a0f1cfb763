//! Functions, as methods of their handles.

use super::code::{self, Function};
use super::forms::{self, Receiver};
use super::{arguments, callbacks, fetching, names, spelling};
use crate::model::{Ownership, Returns, TypeId};
use crate::plan::{Method, Passing, Plan, Slot, Value};
use std::collections::HashMap;

#[derive(Default)]
pub struct Methods {
    /// For the class of each kind of handle.
    pub declarations: HashMap<TypeId, Vec<String>>,
    pub definitions: String,
}

/// What a method returns, and its statements.
pub struct Body {
    pub returns: String,
    pub statements: Vec<String>,
}

pub fn all(plan: &Plan) -> Methods {
    let (mut declarations, mut definitions) = (HashMap::<_, Vec<_>>::new(), Vec::new());
    let basic: Vec<_> = plan.methods.iter().filter(|method| method.is_basic(&plan.types)).collect();
    for methods in basic.chunk_by(|one, other| one.function.id == other.function.id) {
        if methods[0].question.is_some() {
            definitions.push(fetching::asker(plan, methods[0]));
        }
        for method in methods {
            let function = function(plan, method);
            let Some(owner) = method.owner else {
                definitions.push(function.free());
                continue;
            };
            let (declaration, definition) = function.apart(&names::of_type(plan, owner));
            declarations.entry(owner).or_default().push(declaration);
            definitions.push(definition);
        }
    }
    Methods { declarations, definitions: code::paragraphs(definitions) }
}

fn function(plan: &Plan, method: &Method) -> Function {
    let (item, signature) = (method.item(plan.api), &method.signature);
    let mut comment = code::comment(item);
    forms::describe_params(signature, &mut comment);
    let body = match (&method.question, signature.find(&Passing::Fetched)) {
        (Some(question), _) => fetching::query(plan, method, question),
        (None, Some(items)) => fetching::listing(plan, method, items),
        (None, None) => calling(plan, method),
    };
    let is_static = method.owner.is_some() && !method.has_receiver();
    Function {
        comment,
        specifiers: code::deprecation(plan.api, item) + if is_static { "static " } else { "" },
        returns: body.returns,
        name: names::of_function(&method.name),
        params: forms::params(plan, signature, Receiver::Call),
        qualifiers: if method.has_receiver() { " const" } else { "" }.to_owned(),
        body: body.statements,
    }
}

/// Where the API writes an output.
fn place(slot: &Slot) -> String {
    match slot.passing {
        Passing::Wanted(_) => format!("_written_{}", slot.name),
        _ => names::of_param(&slot.name),
    }
}

/// The arguments of the C call. `receiver` is the C handle whose method it is.
pub fn args(plan: &Plan, method: &Method, receiver: &str) -> Vec<String> {
    let signature = &method.signature;
    let argument = |slot: &Slot| match &slot.passing {
        Passing::Receiver(_) => receiver.to_owned(),
        Passing::Output(_) | Passing::Outputs(..) => place(slot),
        Passing::Wanted(_) => format!("{}.if_wanted({})", place(slot), names::of_param(&slot.name)),
        Passing::Closure(id) => {
            format!(
                "{}.or_null(callbacks::call_{})",
                callbacks::holder(&slot.name),
                plan.api[*id].item.c_name
            )
        }
        Passing::Data(closure) => format!("{}.data()", callbacks::holder(&signature.slots[*closure].name)),
        Passing::Fetched | Passing::Room | Passing::Total | Passing::Question => {
            fetching::argument(plan, method, slot)
        }
        _ => arguments::value(plan, signature, slot, slot.member.optional),
    };
    signature.slots.iter().map(argument).collect()
}

/// The statements that make the C call and throw if it fails, `depth` blocks deep.
pub fn checked_call(plan: &Plan, method: &Method, receiver: &str, depth: usize) -> [String; 2] {
    let (function, signature) = (method.function, &method.signature);
    let subject = function.dispatch_param(plan.api).and_then(|param| signature.position(&param.name));
    let subject = subject.map(|index| &signature.slots[index]);
    let subject = match subject.map(|slot| (names::of_param(&slot.name), &slot.passing)) {
        Some((_, Passing::Receiver(_))) => format!(", {receiver}"),
        Some((name, Passing::One(Value::Handle(_)))) => format!(", {name}.raw()"),
        Some((name, Passing::Slice(Value::Handle(_)))) => format!(", detail::first({name})"),
        _ => String::new(),
    };
    let c_name = &function.item.c_name;
    [
        code::list(&format!("const auto _code = ::{c_name}("), &args(plan, method, receiver), ");", depth),
        format!("detail::check(_code, \"{c_name}\"{subject});"),
    ]
}

/// The body of a function that is called once.
fn calling(plan: &Plan, method: &Method) -> Body {
    let (function, signature) = (method.function, &method.signature);
    let mut statements = arguments::counts(plan, signature, &function.item.c_name);
    let (mut after, mut results) = (Vec::new(), Vec::new());
    for slot in &signature.slots {
        let (Passing::Output(value) | Passing::Wanted(value) | Passing::Outputs(value, _)) = &slot.passing
        else {
            continue;
        };
        let (ty, place) = (forms::owned(plan, value), place(slot));
        let taken = format!("{place}.{}()", forms::take(slot.member));
        if let Passing::Outputs(_, count) = slot.passing {
            let count = arguments::value(plan, signature, &signature.slots[count], false);
            statements.push(format!("detail::Outputs<{ty}> {place}({count});"));
            results.push((format!("std::vector<{ty}>"), taken));
            continue;
        }
        statements.push(format!("detail::Output<{ty}> {place};"));
        if let Passing::Wanted(_) = slot.passing {
            let name = names::of_param(&slot.name);
            after.push(code::block(format!("if ({name}) {{"), &[format!("*{name} = {taken};")]));
        } else {
            results.push((ty, taken));
        }
    }
    // A function is handed over only once nothing else can fail.
    statements.extend(callbacks::hold(plan, signature));

    let call = |start: &str| {
        code::list(&format!("{start}::{}(", function.item.c_name), &args(plan, method, "raw()"), ");", 1)
    };
    match &function.returns {
        None => statements.extend(checked_call(plan, method, "raw()", 1)),
        Some(Returns::Nothing) => statements.push(call("")),
        Some(Returns::Value(ty)) => {
            statements.push(call("const auto _returned = "));
            let returned = match plan.types.received(ty, Ownership::Borrowed) {
                Some(value) => (
                    forms::owned(plan, &value),
                    forms::from_c(plan, &value, Ownership::Borrowed, "_returned"),
                ),
                None => (spelling::c_type(plan.api, &ty.c_type()), "_returned".to_owned()),
            };
            results.insert(0, returned);
        }
    }
    statements.extend(after);
    returning(results, statements)
}

/// Ends a body by returning `results`, each a type and a value. Several make a tuple.
fn returning(results: Vec<(String, String)>, mut statements: Vec<String>) -> Body {
    let (types, values): (Vec<_>, Vec<_>) = results.into_iter().unzip();
    let returns = match types.as_slice() {
        [] => "void".to_owned(),
        [only] => {
            statements.push(format!("return {};", values[0]));
            only.clone()
        }
        _ => {
            statements.push(code::list("return {", &values, "};", 1));
            format!("std::tuple<{}>", types.join(", "))
        }
    };
    Body { returns, statements }
}
