//! The parts that generated code plays itself need the shapes that it expects.

use crate::diagnostic::Diagnostics;
use crate::model::{Api, Direction, Function, Member, Primitive, Role, Type};

pub fn check(api: &Api, diagnostics: &mut Diagnostics) {
    for function in api.functions.iter().filter(|function| function.role == Some(Role::LastError)) {
        last_error(api, function, diagnostics);
    }
    for value in api.types.iter().filter_map(|ty| ty.as_enum()).flat_map(|enumeration| &enumeration.values) {
        if value.role == Some(Role::ReferenceCount)
            && !value.answer.as_ref().is_some_and(|ty| api.is_integer(ty))
        {
            let message =
                format!("`{}` is a reference count, so its `type` must be an integer", value.item.name);
            diagnostics.error("invalid-role", value.item.span, message);
        }
        if value.role == Some(Role::Ended) && value.answer.as_ref().is_some_and(|ty| !can_say_ended(api, ty))
        {
            let message = format!(
                "`{}` tells whether work has ended, and no answer of its type says so",
                value.item.name
            );
            diagnostics
                .error("invalid-role", value.item.span, message)
                .help("its `type` is a truth, or an enum in which some values have `role: ended`");
        }
        if value.nullable && value.answer.as_ref().and_then(|ty| api.handle_kind(ty)).is_none() {
            let message = "`nullable` is only for a query that is answered with a handle";
            diagnostics.error("misplaced-key", value.item.span, message);
        }
    }
    for definition in &api.types {
        let fields = definition.fields();
        once(fields, "role", |field| field.role, diagnostics);
        once(fields, "when", |field| field.when, diagnostics);
    }
    for members in super::member_lists(api) {
        once(members.list, "data_of", |member| member.data_of.as_ref(), diagnostics);
    }
}

fn can_say_ended(api: &Api, answer: &Type) -> bool {
    match api.unaliased(answer) {
        Type::Primitive(kind) => matches!(kind, Primitive::Bool | Primitive::Bool8),
        Type::Named(id) => {
            api[*id].as_enum().is_some_and(|it| it.values.iter().any(|value| value.role == Some(Role::Ended)))
        }
        _ => false,
    }
}

fn last_error(api: &Api, function: &Function, diagnostics: &mut Diagnostics) {
    let fits = |param: &Member| {
        let is_answer = *api.unaliased(&param.ty) == Type::String || api.is_integer(&param.ty);
        param.dir == Direction::In || is_answer && param.len.is_none()
    };
    for param in function.params.iter().filter(|param| !fits(param)) {
        diagnostics
            .error(
                "invalid-role",
                param.span,
                format!("the last error has nothing to put in `{}`", param.name),
            )
            .help("its outputs are a `string` for the message and an integer for the code");
    }
    if function.returns.is_some() {
        let message = format!("`{}` gives the last error, so it must return a result", function.item.name);
        diagnostics.error("invalid-role", function.item.span, message);
    }
}

/// Refuses two members that have the same value for `key`.
fn once<'a, T: PartialEq>(
    members: &'a [Member],
    key: &str,
    value: impl Fn(&'a Member) -> Option<T>,
    diagnostics: &mut Diagnostics,
) {
    for (index, member) in members.iter().enumerate().filter(|(_, member)| value(member).is_some()) {
        if let Some(first) = members[..index].iter().find(|other| value(other) == value(member)) {
            let message = format!("`{}` has the same `{key}` as `{}`", member.name, first.name);
            diagnostics.error("invalid-role", member.span, message).related(first.span, "the other one");
        }
    }
}
