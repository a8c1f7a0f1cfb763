//! The C headers.

mod functions;
mod order;
pub(super) mod presets;
mod types;

use super::c::{self, Comment};
use super::{BANNER, Job, text};
use crate::model::{Api, Item, Translation};
use order::Order;
use serde::Serialize;
use std::path::Path;

const API: &str = include_str!("../../../templates/c/api.h.tera");
const DDI: &str = include_str!("../../../templates/c/ddi.h.tera");
const PRINT: &str = include_str!("../../../templates/c/print.h.tera");
const FUNCTION_LIST: &str = include_str!("../../../templates/c/api_funcs.def.tera");

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let path = |name: &str| format!("include/{}_{name}", api.prefix);
    let mut jobs = vec![
        text::file(path("ddi.h"), DDI, || Header::over_all(api, functions::tables(api))),
        text::file(path("print.h"), PRINT, || Header::over_all(api, functions::printers(api))),
        text::file(path("api_funcs.def"), FUNCTION_LIST, || Header::over_all(api, functions::names(api))),
    ];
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
    namespace: &'a str,
    comment: String,
    macros: Vec<MacroView<'a>>,
    /// The structs and unions, each with its keyword and deprecation, so that any can be pointed to.
    forward: Vec<(&'static str, &'a str, String)>,
    sections: Vec<Section<'a>>,
    presets: Vec<String>,
}

#[derive(Serialize)]
struct Section<'a> {
    name: &'a str,
    comment: String,
    types: Vec<types::TypeView<'a>>,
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
    let constants = api
        .constants
        .iter()
        .filter(|each| is_own(&each.item))
        .map(|each| macro_view(&each.item, vec![c::define_constant(each)]));
    let forward = sections.iter().flat_map(|(_, types)| types).filter_map(|&id| {
        let item = &api[id].item;
        Some((types::keyword(&api[id])?, item.c_name.as_str(), deprecation(api, item)))
    });
    let section = |(topic, types): &order::Section| Section {
        name: topic.map_or("types that other namespaces share", |topic| &api[topic].name),
        comment: topic
            .map(|topic| Comment::new(&api[topic].doc).render(0).replacen("/**", "/*", 1))
            .unwrap_or_default(),
        types: types.iter().map(|&id| types::view(api, &api[id])).collect(),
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
        namespace,
        comment: comment.render(0),
        macros: macros.chain(constants).collect(),
        forward: forward.collect(),
        sections: sections.iter().map(section).collect(),
        presets: api.presets.iter().filter(|it| is_own(&it.item)).map(|it| presets::view(api, it)).collect(),
    };
    Header { prefix: &api.prefix, includes, body }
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
    format!(" {}_DEPRECATED({})", api.prefix.to_uppercase(), c::string_literal(advice))
}
