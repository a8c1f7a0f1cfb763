//! What the fixed code needs to know to tell that a call has failed, and to say why.

use super::{code, enums, names, spelling};
use crate::emit::c;
use crate::model::{Api, Direction, Enum, Enumerator, EnumeratorId, Function, Implementer, Role, Type};
use crate::plan::{Method, Plan, Value};
use serde::Serialize;
use std::collections::BTreeSet;

/// As numbers, since the fixed code comes before the enum's definition.
#[derive(Serialize)]
pub struct Facts {
    repr: &'static str,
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
    Facts {
        repr: enums::repr(results(api)),
        invalid_size: number(api.results.invalid_size),
        internal: number(api.results.internal),
        is_success: format!("code == Code{{{}}}", number(api.results.success)),
    }
}

/// The functions that the fixed code declares, and leaves to be defined.
pub fn messages(plan: &Plan) -> String {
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
            && !method.has_receiver()
            && method.signature.given().next().is_none()
    };
    let listing = plan.methods.iter().find(lists_adapters)?;
    let owner = listing.owner.map(|owner| names::of_type(plan, owner) + "::").unwrap_or_default();
    let namespace = format!("::{}_HPP_NAMESPACE", api.prefix.to_ascii_uppercase());
    let adapters = format!("{namespace}::{owner}{}()", names::of_function(&listing.name));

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
                statements.push(format!("{} unused_{index}{{}};", spelling::c_type(api, &param.ty.c_type())));
                format!("&unused_{index}")
            }
        });
    }
    statements.push(format!("::{}({});", function.item.c_name, args.join(", ")));
    statements.push(format!("return own_part(message, function, \"{}\");", api.prefix));
    statements
}
