//! The C++ wrapper: one header, with the plan's types and methods as inline calls of the C functions.

mod arguments;
mod callbacks;
mod code;
mod enums;
mod failures;
mod fetching;
mod forms;
mod handles;
mod methods;
mod names;
mod records;
mod spelling;

use super::c::Comment;
use super::{Job, headers, text};
use crate::plan::Plan;
use serde::Serialize;
use std::sync::Arc;

const WRAPPER: &str = include_str!("../../../templates/cpp/wrapper.hpp.tera");

/// The parts that are the same for every API, each after those that it uses.
const FIXED: [(&str, &str); 8] = [
    ("Errors", include_str!("../../../templates/cpp/errors.hpp")),
    ("Sets of flags", include_str!("../../../templates/cpp/flags.hpp")),
    ("Owning and borrowing handles", include_str!("../../../templates/cpp/handles.hpp")),
    ("What parameters take", include_str!("../../../templates/cpp/views.hpp")),
    ("Arguments, as C takes them", include_str!("../../../templates/cpp/arguments.hpp")),
    ("Outputs, as C writes them", include_str!("../../../templates/cpp/outputs.hpp")),
    ("Fields", include_str!("../../../templates/cpp/records.hpp")),
    ("Functions, as C calls them", include_str!("../../../templates/cpp/callbacks.hpp")),
];

#[derive(Serialize)]
struct Wrapper<'a> {
    prefix: &'a str,
    comment: String,
    headers: Vec<String>,
    namespace: String,
    hidden: Vec<&'a str>,
    code: failures::Facts,
    sections: Vec<Section>,
    handles: Vec<String>,
}

#[derive(Serialize)]
struct Section {
    title: &'static str,
    text: String,
}

pub fn jobs<'a>(plan: &Arc<Plan<'a>>) -> Vec<Job<'a>> {
    let plan = Arc::clone(plan);
    vec![text::file(format!("include/{}.hpp", plan.api.prefix), WRAPPER, move || wrapper(&plan))]
}

fn wrapper<'a>(plan: &Plan<'a>) -> Wrapper<'a> {
    let api = plan.api;
    let mut comment = Comment::default();
    comment.command("file", "");
    comment.command("brief", &format!("{} {}, for C++17. {}", api.name, api.version, api.doc));

    let ((enums, records), methods) =
        rayon::join(|| (enums::all(plan), records::all(plan)), || methods::all(plan));
    let generated = [
        ("Enums and flags", enums),
        ("Classes and callbacks, ahead of their definitions", declarations(plan)),
        ("Handles", handles::all(plan, &methods.declarations)),
        ("Structs", records),
        ("The C side of callbacks", callbacks::trampolines(plan)),
        ("Methods and functions", methods.definitions),
        ("Messages", failures::messages(plan)),
    ];
    let fixed = FIXED.map(|(title, text)| (title, text.to_owned()));
    Wrapper {
        prefix: &api.prefix,
        comment: comment.render(0),
        headers: headers::namespaces(api).iter().map(|namespace| format!("{namespace}_api.h")).collect(),
        namespace: names::namespace(api),
        hidden: names::hidden_macros(api),
        code: failures::facts(api),
        sections: fixed.into_iter().chain(generated).map(|(title, text)| Section { title, text }).collect(),
        handles: plan.handles().map(|id| names::of_type(plan, id)).collect(),
    }
}

fn declarations(plan: &Plan) -> String {
    let classes = plan.handles().chain(plan.builders.iter().map(|builder| builder.id));
    let classes: String = classes.map(|id| format!("class {};\n", names::of_type(plan, id))).collect();
    code::paragraphs([classes, callbacks::aliases(plan)])
}
