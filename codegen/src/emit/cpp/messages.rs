//! What the fixed code needs to know of the result codes, and where the message of a failure comes from.

use super::fields::Place;
use super::{code, enums, methods, names, receipts, spelling};
use crate::emit::c;
use crate::model::{
    Api, Direction, Enum, Enumerator, EnumeratorId, Function, Implementer, Member, Ownership, Role, Type,
    TypeId,
};
use crate::plan::{Method, Plan, Receipt, Siblings, Value};
use serde::Serialize;
use std::collections::BTreeSet;

/// As numbers, since the fixed code comes before the enum's definition.
#[derive(Serialize)]
pub struct Facts {
    repr: String,
    invalid_size: String,
    internal: String,
    /// A condition on `code`.
    is_success: String,
}

fn results(api: &Api) -> &Enum {
    api[api.results.enumeration].as_enum().expect("the results are an enum")
}

pub fn facts(api: &Api) -> Facts {
    let number = |id: EnumeratorId| enums::number(results(api), &api[id]);
    let successes = [&api.results.success].into_iter().chain(&api.results.other_successes);
    Facts {
        repr: enums::repr(results(api)),
        invalid_size: number(api.results.invalid_size),
        internal: number(api.results.internal),
        is_success: Vec::from_iter(successes.map(|id| format!("code == Code{{{}}}", number(*id))))
            .join(" || "),
    }
}

/// The functions that the fixed code declares, and leaves to be defined.
pub fn definitions(plan: &Plan) -> String {
    let results = results(plan.api);
    let doc = |value: &Enumerator| {
        c::string_literal(&value.item.doc.split_whitespace().collect::<Vec<_>>().join(" "))
    };
    let values = names::of_enumerators(plan.api, &results.values);
    let description = code::block(
        "inline const char *detail::description(Code value) noexcept {".to_owned(),
        &[enums::switch(results, "Code", &values, doc, "\"\"")],
    );
    let last_error = match last_error(plan) {
        Some(body) => code::block(
            "inline std::string detail::last_error(\n        [[maybe_unused]] Code code, const char *function, \
             [[maybe_unused]] const void *subject) {"
                .to_owned(),
            &body,
        ),
        None => "inline std::string detail::last_error(Code, const char *, const void *) { return {}; }\n".to_owned(),
    };
    code::paragraphs([description, last_error])
}

/// The statements that ask for the thread's last error, if the API has a function for it that can be called.
fn last_error(plan: &Plan) -> Option<Vec<String>> {
    let api = plan.api;
    let function = api.functions.iter().find(|function| function.role == Some(Role::LastError))?;
    let inputs: Vec<_> = function.params.iter().filter(|param| param.dir == Direction::In).collect();
    let kind = match inputs[..] {
        [] => return Some(ask(api, function)),
        [adapter] if !adapter.is_indirect() => api.handle_kind(&adapter.ty)?,
        _ => return None,
    };
    let lists_adapters = |method: &&Method| {
        method.function.implemented_by == Implementer::Both
            && method.listed(&plan.types) == Some(Value::Handle(kind))
            && method.superseded_by.is_none()
            && !method.has_receiver()
            && method.signature.given().next().is_none()
    };
    let listing = plan.methods.iter().find(lists_adapters)?;
    let owner = listing.owner.map(|owner| names::of_type(plan, owner) + "::").unwrap_or_default();
    let adapters = format!("{}::{owner}{}()", names::from_outside(api), methods::name(plan, listing));

    // Such a handle may not be read.
    let invalid: BTreeSet<_> = api.types.iter().filter_map(|each| Some(each.as_handle()?.invalid)).collect();
    let invalid: Vec<_> = invalid.iter().map(|id| names::enumerator(plan, *id)).collect();
    let search = code::block(
        format!("for (const auto &adapter : {adapters}) {{"),
        &[code::block("if (has_same_adapter(adapter.raw(), subject)) {".to_owned(), &ask(api, function))],
    );
    Some(vec![
        code::block(
            code::list("if (!subject || is_one_of(code, {", &invalid, "})) {", 1),
            &["return {};".to_owned()],
        ),
        code::block("try {".to_owned(), &[search]).trim_end().to_owned() + " catch (const Error &) {",
        "    // The failure to report is the first one.\n}\nreturn {};".to_owned(),
    ])
}

fn ask(api: &Api, function: &Function) -> Vec<String> {
    let (mut statements, mut args) = (vec!["const char *message = nullptr;".to_owned()], Vec::new());
    for (index, param) in function.params.iter().enumerate() {
        args.push(match (param.dir, api.unaliased(&param.ty)) {
            (Direction::In, _) => "adapter.raw()".to_owned(),
            (_, Type::String) => "c(&message)".to_owned(),
            _ => {
                statements.push(format!("{} unused_{index}{{}};", spelling::value_of(api, param)));
                format!("c(&unused_{index})")
            }
        });
    }
    statements.push(format!("{}({});", spelling::function(api, function), args.join(", ")));
    statements.push(format!("return own_part(message, function, \"{}\");", api.prefix));
    statements
}

/// The `std::string` that says what last failed on `raw`, a handle of this kind, if anything can say.
pub fn of_handle(plan: &Plan, kind: TypeId, raw: &str) -> Option<String> {
    source(plan, kind).map(|_| format!("detail::message_of_{}({raw})", plan.api[kind].item.c_name))
}

/// The functions that [`of_handle`] calls.
pub fn of_handles(plan: &Plan) -> String {
    let function = |kind: TypeId| {
        let (reader, handle) = source(plan, kind)?;
        let (api, returned) = (plan.api, reader.returned.as_ref()?);
        let receipt =
            plan.types.receipt(Siblings { api, members: &reader.params }, returned, "text".to_owned())?;
        let (raw, receipt) = (Place::of("text"), Receipt { is_nullable: false, ..receipt });
        let mut body = vec![
            code::block("if (!handle) {".to_owned(), &["return {};".to_owned()]),
            format!("const auto text = {}(c({handle}));", spelling::function(api, reader)),
        ];
        body.extend(receipts::free_later(api, &receipt, &raw));
        body.push(format!("return {};", receipts::owned(plan, &receipt, &raw, "").value));
        let head = format!("inline std::string message_of_{}(", api[kind].item.c_name);
        Some(code::block(
            format!("{head}{}) {{", code::declare(&spelling::named(api, kind), "handle")),
            &body,
        ))
    };
    code::namespace("detail", &code::paragraphs(plan.handles().filter_map(function)))
}

/// The function that has the message for a `handle` of this kind, and the handle to ask it of: that one, or a
/// parent that it keeps alive and can be asked for, as a statement can for its database.
fn source<'a>(plan: &Plan<'a>, kind: TypeId) -> Option<(&'a Function, String)> {
    let api = plan.api;
    let reader = |kind| {
        let gives_text = |reader: &&Function| {
            let returned = reader.returned.as_ref().filter(|it| it.todo.is_none() && !it.is_array());
            reader.params.len() == 1
                && returned.and_then(|it| plan.types.given(&it.ty)).is_some_and(|it| it.is_text())
        };
        plan.types.reader(kind, Role::Message).filter(gives_text)
    };
    api.library.as_ref()?;
    if let Some(reader) = reader(kind) {
        return Some((reader, "handle".to_owned()));
    }
    for parent in &api[kind].as_handle()?.keeps {
        let Some(reader) = reader(*parent) else { continue };
        let is = |member: &Member, kind| {
            member.owns == Ownership::Borrowed
                && !member.is_indirect()
                && api.handle_kind(&member.ty) == Some(kind)
        };
        let gives_parent = |getter: &&Function| matches!((&getter.params[..], &getter.returned), ([only], Some(returned)) if is(only, kind) && is(returned, *parent));
        if let Some(getter) = api.functions.iter().find(gives_parent) {
            return Some((reader, format!("{}(c(handle))", spelling::function(api, getter))));
        }
    }
    None
}
