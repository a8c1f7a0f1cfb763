//! The reference, in Markdown: a page a topic, and an index.
//!
//! It has no template, because parsing one for each page would cost more than all the rest.

mod catalogue;
mod functions;
mod index;
mod markdown;
mod page;
mod types;

use super::{Job, c, describe, headers};
use crate::model::{Api, Formula, TopicId, c_text};
use catalogue::Catalogue;
use page::Page;
use std::sync::Arc;

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let catalogue = Arc::new(Catalogue::new(api));
    let of_topic = |topic: TopicId| {
        let catalogue = catalogue.clone();
        Job::new(format!("reference/{}.md", api[topic].name), move || topic_page(&catalogue, topic))
    };
    let mut jobs: Vec<_> = api.topic_ids().map(of_topic).collect();
    // In capitals, so that no topic has its name.
    jobs.push(Job::new("reference/README.md", move || index::page(&catalogue)));
    jobs
}

fn topic_page(catalogue: &Catalogue, topic: TopicId) -> String {
    let (mut page, contents) = (Page::new(catalogue, Some(topic)), catalogue.contents(topic));
    page.heading(1, &catalogue.title(topic));
    page.prose(&catalogue.api[topic].doc);
    page.section("Functions", &contents.functions, |page, function| functions::entry(page, function));
    page.section("Types", &contents.types, |page, &id| types::entry(page, id));
    page.section("Constants", &contents.constants, |page, constant| {
        let value = c::constant_value(catalogue.api, constant);
        page.item(&constant.item, &format!("#define {} {value}", constant.item.c_name));
    });
    page.section("Variables", &contents.variables, |page, variable| {
        page.item(&variable.item, &format!("extern {};", c_text::variable(catalogue.api, variable)));
    });
    page.section("Presets", &contents.presets, |page, preset| {
        page.item(&preset.item, &headers::presets::define(catalogue.api, preset, ""));
    });
    page.section("Macros", &contents.macros, |page, definition| {
        page.item(&definition.item, &c::define_macro(definition).join("\n"));
    });
    let formulas: Vec<_> = catalogue.api.formulas.iter().filter(|it| it.item.topic == topic).collect();
    page.section("Formulas", &formulas, |page, Formula { item, params, value }| {
        let params: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
        let value = describe::expression(catalogue.api, value);
        page.prose(&format!("`{}({})` is `{value}`. {}", item.name, params.join(", "), item.doc));
    });
    page.finish()
}
