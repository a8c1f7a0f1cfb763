//! The C headers.

mod functions;
mod initialisers;
mod order;
pub(super) mod presets;
mod types;

use super::c::{self, Comment};
use super::{BANNER, Job, text};
use crate::model::{Api, ExactType, Function, Item, Member, Translation, TypeDef, Variable, c_text};
use order::Order;
use serde::Serialize;
use std::collections::BTreeSet;
use std::path::Path;

const API: &str = include_str!("../../../templates/c/api.h.tera");
const DDI: &str = include_str!("../../../templates/c/ddi.h.tera");
const PRINT: &str = include_str!("../../../templates/c/print.h.tera");
const FUNCTION_LIST: &str = include_str!("../../../templates/c/api_funcs.def.tera");

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let path = |name: &str| format!("include/{}_{name}", api.prefix);
    let mut jobs = Vec::new();
    if api.library.is_none() {
        jobs.push(text::file(path("ddi.h"), DDI, || Header::over_all(api, functions::tables(api))));
        jobs.push(text::file(path("print.h"), PRINT, || Header::over_all(api, functions::printers(api))));
    }
    jobs.push(text::file(path("api_funcs.def"), FUNCTION_LIST, || {
        Header::over_all(api, functions::names(api))
    }));
    jobs.extend(namespaces(api).into_iter().map(|namespace| {
        text::file(format!("include/{namespace}_api.h"), API, move || api_header(api, namespace))
    }));
    let forwarders: Vec<_> = jobs.iter().map(|job| forwarder(api, &job.path)).collect();
    jobs.extend(forwarders);
    for release in &api.releases {
        let Some(Translation { api, .. }) = &release.translation else { continue };
        jobs.extend(namespaces(api).into_iter().map(|namespace| {
            let path = format!("include/{}/{namespace}_api.h", release.name);
            text::file(path, API, move || api_header(api, namespace))
        }));
    }
    jobs
}

/// Makes `<unified-runtime/ur_api.h>` mean `<ur_api.h>`.
fn forwarder<'a>(api: &Api, header: &Path) -> Job<'a> {
    let name = header.file_name().unwrap_or_default().display().to_string();
    Job::new(format!("include/{}/{name}", api.project_name()), move || {
        format!("/* {BANNER} */\n\n#include \"../{name}\"\n")
    })
}

/// The API's own namespace, and then the others.
pub fn namespaces(api: &Api) -> Vec<&str> {
    let mut namespaces = vec![api.prefix.as_str()];
    for topic in &api.topics {
        if !namespaces.contains(&topic.namespace.as_str()) {
            namespaces.push(&topic.namespace);
        }
    }
    namespaces
}

#[derive(Serialize)]
struct Header<'a, Body> {
    prefix: &'a str,
    /// The namespaces whose headers it includes.
    includes: Vec<&'a str>,
    body: Body,
}

impl<'a, Body> Header<'a, Body> {
    fn over_all(api: &'a Api, body: Body) -> Self {
        Self { prefix: &api.prefix, includes: namespaces(api), body }
    }
}

#[derive(Serialize)]
struct Declarations<'a> {
    /// What the macros of every header of the API start with, and what those of this one do.
    macro_prefix: String,
    guard_prefix: String,
    has_adapters: bool,
    /// It has what only GCC and Clang take, or only a later standard of C.
    has_extensions: bool,
    /// Only if a member needs it.
    keyword_macro: Option<String>,
    comment: String,
    /// The headers that declare some of its types.
    foreign: BTreeSet<&'a str>,
    macros: Vec<MacroView<'a>>,
    /// A library's macro may have the name of what it wraps, so it comes after that.
    last_macros: Vec<MacroView<'a>>,
    forward: Vec<String>,
    sections: Vec<Section<'a>>,
    presets: Vec<String>,
}

#[derive(Serialize)]
struct Section<'a> {
    name: &'a str,
    comment: String,
    types: Vec<types::TypeView<'a>>,
    variables: Vec<String>,
    functions: Vec<functions::FunctionView>,
}

#[derive(Serialize)]
struct MacroView<'a> {
    comment: String,
    name: &'a str,
    /// Its definitions, with the lines that choose among them.
    lines: Vec<String>,
}

fn api_header<'a>(api: &'a Api, namespace: &'a str) -> Header<'a, Declarations<'a>> {
    let is_own = |item: &Item| api[item.topic].namespace == namespace;
    let mut order = Order::new(api);
    let mut sections = order.take_sections(&api.prefix);
    let includes = if namespace == api.prefix { Vec::new() } else { vec![api.prefix.as_str()] };
    if !includes.is_empty() {
        sections = order.take_sections(namespace);
    }

    let macros = api
        .macros
        .iter()
        .filter(|each| is_own(&each.item))
        .map(|each| macro_view(&each.item, c::define_macro(each)));
    let (first_macros, last_macros) =
        if api.library.is_some() { (Vec::new(), macros.collect()) } else { (macros.collect(), Vec::new()) };
    let constants = api.constants.iter().filter(|each| is_own(&each.item)).map(|each| {
        macro_view(&each.item, vec![format!("#define {} {}", each.item.c_name, c::constant_value(api, each))])
    });
    let forward =
        sections.iter().flat_map(|(_, types)| types).filter_map(|&id| types::forward(api, &api[id]));
    let section = |(topic, types): &order::Section| Section {
        name: topic.map_or("types that other namespaces share", |topic| &api[topic].name),
        comment: topic
            .map(|topic| Comment::new(&api[topic].doc).render(0).replacen("/**", "/*", 1))
            .unwrap_or_default(),
        types: types.iter().filter_map(|&id| types::view(api, id)).collect(),
        variables: api
            .variables
            .iter()
            .filter(|it| Some(it.item.topic) == *topic)
            .map(|it| variable(api, it))
            .collect(),
        functions: topic
            .iter()
            .flat_map(|&topic| api.functions_of(topic))
            .map(|each| functions::view(api, each))
            .collect(),
    };

    let mut comment = Comment::default();
    comment.command("file", "");
    comment.command("brief", &format!("{} {}. {}", api.name, api.version, api.doc));
    let body = Declarations {
        macro_prefix: api.macro_prefix(&api.prefix),
        guard_prefix: api.macro_prefix(namespace),
        has_adapters: api.library.is_none(),
        keyword_macro: members(api).any(c_text::is_cpp_keyword).then(|| api.keyword_macro_c_name()),
        has_extensions: api.library.is_some() || api.types.iter().any(types::is_extension),
        comment: comment.render(0),
        foreign: if includes.is_empty() { foreign_headers(api) } else { BTreeSet::new() },
        macros: first_macros.into_iter().chain(constants).collect(),
        last_macros,
        forward: forward.collect(),
        sections: sections.iter().map(section).collect(),
        presets: api.presets.iter().filter(|it| is_own(&it.item)).map(|it| presets::view(api, it)).collect(),
    };
    Header { prefix: &api.prefix, includes, body }
}

fn members(api: &Api) -> impl Iterator<Item = &Member> {
    api.types.iter().flat_map(TypeDef::members).chain(api.functions.iter().flat_map(Function::members))
}

fn foreign_headers(api: &Api) -> BTreeSet<&str> {
    let mut headers: BTreeSet<_> = api.types.iter().filter_map(|ty| ty.spelling.header.as_deref()).collect();
    if members(api).any(|member| member.declared.as_ref().is_some_and(ExactType::names_va_list)) {
        headers.insert("stdarg.h");
    }
    headers
}

fn variable(api: &Api, variable: &Variable) -> String {
    let (comment, deprecation) = (item_comment(&variable.item).render(0), deprecation(api, &variable.item));
    format!("{comment}extern {}{deprecation};", c_text::variable(api, variable))
}

fn macro_view(item: &Item, lines: Vec<String>) -> MacroView<'_> {
    MacroView { comment: item_comment(item).render(0), name: &item.c_name, lines }
}

fn item_comment(item: &Item) -> Comment {
    let mut comment = Comment::new(&item.doc);
    for (command, text) in [("pre", &item.safety), ("deprecated", &item.deprecated)] {
        if let Some(text) = text {
            comment.end_paragraph();
            comment.command(command, text);
        }
    }
    comment
}

/// What follows the declarator of a deprecated item.
fn deprecation(api: &Api, item: &Item) -> String {
    item.deprecated.as_ref().map(|advice| deprecated(api, advice)).unwrap_or_default()
}

fn deprecated(api: &Api, advice: &str) -> String {
    format!(" {}_DEPRECATED({})", api.macro_prefix(&api.prefix), c::string_literal(advice))
}
