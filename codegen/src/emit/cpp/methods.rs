//! Functions, as methods of their handles.

use super::code::{self, Function};
use super::forms::{self, Receiver};
use super::{calling, fetching, names};
use crate::model::TypeId;
use crate::plan::{Method, Passing, Plan};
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
    let current: Vec<_> = plan.methods.iter().filter(|method| method.superseded_by.is_none()).collect();
    let mut asked = None;
    for method in current {
        if method.question.is_some() && asked.replace(method.function.id) != Some(method.function.id) {
            definitions.push(fetching::asker(plan, method));
        }
        let mut functions = vec![function(plan, method)];
        functions.extend(under_released_name(plan, method));
        for function in functions {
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

/// C++ never had the forms that Rust keeps for older programs, so one that differs only in its types gets that name.
pub fn name(plan: &Plan, method: &Method) -> String {
    let replaces = |former: &str| {
        plan.methods.iter().any(|other| {
            other.owner == method.owner
                && other.name == former
                && other.superseded_by.as_ref() == Some(&method.name)
        })
    };
    names::of_function(
        method.name.strip_suffix("_typed").filter(|former| replaces(former)).unwrap_or(&method.name),
    )
}

/// The same method, deprecated, if the key `name` has renamed it since it was released.
fn under_released_name(plan: &Plan, method: &Method) -> Option<Function> {
    let item = method.item(plan.api);
    item.binding_name.as_ref()?;
    let is_replaced =
        |old: &&Method| old.owner == method.owner && old.superseded_by.as_ref() == Some(&method.name);
    let (released, now) =
        (names::of_function(&plan.methods.iter().find(is_replaced)?.name), name(plan, method));
    if released == now {
        return None;
    }
    let mut function = Function { name: released, ..function(plan, method) };
    if item.deprecated.is_none() {
        function.specifiers.insert_str(0, &code::deprecated(plan.api, &format!("Use `{now}`.")));
    }
    Some(function)
}

fn function(plan: &Plan, method: &Method) -> Function {
    let (item, signature) = (method.item(plan.api), &method.signature);
    let mut comment = code::comment(item);
    forms::describe_params(signature, &mut comment);
    let body = match (&method.question, signature.find(&Passing::Fetched)) {
        (Some(question), _) => fetching::query(plan, method, question),
        (None, Some(items)) => fetching::listing(plan, method, items),
        (None, None) => calling::body(plan, method),
    };
    let is_static = method.owner.is_some() && !method.has_receiver();
    Function {
        comment,
        specifiers: code::deprecation(plan.api, item) + if is_static { "static " } else { "" },
        returns: body.returns,
        name: name(plan, method),
        params: forms::params(plan, signature, Receiver::Call),
        qualifiers: if method.has_receiver() { " const" } else { "" }.to_owned(),
        body: body.statements,
    }
}
