//! The C headers.

mod functions;
mod order;
mod types;

use super::c::{self, Comment};
use super::{BANNER, Job, text};
use crate::model::{Api, Constant, ConstantValue, Item, Macro, Translation};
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

    let macros = api.macros.iter().filter(|each| is_own(&each.item)).map(macro_view);
    let constants = api.constants.iter().filter(|each| is_own(&each.item)).map(constant_view);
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
    };
    Header { prefix: &api.prefix, includes, body }
}

fn macro_view(definition: &Macro) -> MacroView<'_> {
    let name = &definition.item.c_name;
    let params =
        definition.params.as_ref().map(|params| format!("({})", params.join(", "))).unwrap_or_default();
    let continued = |code: &str| code.trim().lines().collect::<Vec<_>>().join(" \\\n    ");
    let mut lines = Vec::new();
    for (index, (condition, body)) in definition.cases.iter().enumerate() {
        match (index, condition) {
            (0, None) => {}
            (0, Some(condition)) => lines.push(format!("#if {}", continued(condition))),
            (_, Some(condition)) => lines.push(format!("#elif {}", continued(condition))),
            (_, None) => lines.push("#else".to_owned()),
        }
        lines.push(format!("#define {name}{params} {}", continued(body)).trim_end().to_owned());
    }
    if definition.cases.first().is_some_and(|(condition, _)| condition.is_some()) {
        lines.push("#endif".to_owned());
    }
    MacroView { comment: item_comment(&definition.item).render(0), name, lines }
}

fn constant_view(constant: &Constant) -> MacroView<'_> {
    let name = &constant.item.c_name;
    let value = match &constant.value {
        ConstantValue::Text(text) => c::string_literal(text),
        ConstantValue::Integer(value @ 0..) => value.to_string(),
        // C reads a minus sign and a number apart, and the lowest has no positive twin.
        ConstantValue::Integer(i64::MIN) => "INT64_MIN".to_owned(),
        ConstantValue::Integer(value) => format!("({value})"),
    };
    MacroView {
        comment: item_comment(&constant.item).render(0),
        name,
        lines: vec![format!("#define {name} {value}")],
    }
}

fn item_comment(item: &Item) -> Comment {
    let mut comment = Comment::new(&item.doc);
    if let Some(advice) = &item.deprecated {
        comment.end_paragraph();
        comment.command("deprecated", advice);
    }
    comment
}

/// What follows the declarator of a deprecated item.
fn deprecation(api: &Api, item: &Item) -> String {
    let attribute =
        |advice: &String| format!(" {}_DEPRECATED({})", api.prefix.to_uppercase(), c::string_literal(advice));
    item.deprecated.as_ref().map(attribute).unwrap_or_default()
}
