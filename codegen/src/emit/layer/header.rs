//! The header for a layer in C.

use super::signatures;
use crate::emit::{Job, text};
use crate::model::{Api, Layouts};
use serde::Serialize;

const TEMPLATE: &str = include_str!("../../../templates/c/layer.h.tera");

#[derive(Serialize)]
struct Header<'a> {
    prefix: &'a str,
    table: String,
    entry: String,
    functions: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    pointer: String,
    sizes: String,
}

pub fn job(api: &Api) -> Job<'_> {
    text::file(format!("include/{}_layer.h", api.prefix), TEMPLATE, || {
        let layouts = Layouts::new(api);
        let functions = signatures::functions(api).map(|function| Row {
            name: &function.item.c_name,
            pointer: function.pointer_c_name(api),
            sizes: signatures::sizes(api, &layouts, function),
        });
        Header {
            prefix: &api.prefix,
            table: table_name(api),
            entry: signatures::entry(api),
            functions: functions.collect(),
        }
    })
}

/// It gives way to a type of the spec's that has the name.
fn table_name(api: &Api) -> String {
    let plain = format!("{}_layer_table_t", api.prefix);
    if api.types.iter().any(|definition| definition.item.c_name == plain) {
        return format!("{}_tenon_layer_table_t", api.prefix);
    }
    plain
}
