//! The header with which an adapter in C gives the loader all of its functions.

use super::{Job, text};
use crate::model::Api;
use serde::Serialize;

const TEMPLATE: &str = include_str!("../../templates/c/adapter.h.tera");

#[derive(Serialize)]
struct Header<'a> {
    prefix: &'a str,
    whole: String,
    entry: String,
    layout: String,
    later: Vec<Row<'a>>,
}

#[derive(Serialize)]
struct Row<'a> {
    name: &'a str,
    pointer: String,
    id: u32,
}

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let view = || {
        let later =
            api.functions.iter().filter(|function| function.reaches_adapters() && function.table.is_none());
        Header {
            prefix: &api.prefix,
            whole: api.whole_table_c_name(),
            entry: api.handshake_c_name(),
            layout: format!("{:#018x}", api.layout_fingerprint()),
            later: later
                .map(|it| Row { name: &it.item.c_name, pointer: it.pointer_c_name(api), id: it.id })
                .collect(),
        }
    };
    vec![text::file(format!("include/{}_adapter.h", api.prefix), TEMPLATE, view)]
}
