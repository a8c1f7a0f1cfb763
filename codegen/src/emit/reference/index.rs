//! The first page: what holds for every function, and every name under its topic.

use super::catalogue::Catalogue;
use super::page::{Cell, Page};

pub fn page(catalogue: &Catalogue) -> String {
    let (mut page, api) = (Page::new(catalogue, None), catalogue.api);
    page.heading(1, &format!("{} {} reference", api.name, api.version));
    page.prose(&api.doc);
    match &api.library {
        Some(library) => page.prose(&format!("The library `{library}` has its functions.")),
        None => common_results(&mut page),
    }
    for topic in api.topic_ids() {
        let contents = catalogue.contents(topic);
        page.topic_heading(topic);
        page.prose(&api[topic].doc);
        page.list("Functions:", contents.functions.iter().map(|function| &function.item));
        page.list("Types:", contents.types.iter().map(|&id| &api[id].item));
        page.list("Constants:", contents.constants.iter().map(|constant| &constant.item));
        page.list("Variables:", contents.variables.iter().map(|variable| &variable.item));
        page.list("Presets:", contents.presets.iter().map(|preset| &preset.item));
        page.list("Macros:", contents.macros.iter().map(|definition| &definition.item));
    }
    page.finish()
}

fn common_results(page: &mut Page) {
    let (api, codes) = (page.api, &page.api.results);
    page.prose(
        "An entry lists the results that are its function's own. The validation layer checks the conditions that are \
         written as code, and whether arguments are null or out of range. Any function that returns a result may \
         also give these:",
    );
    let rows = [
        (codes.success, "The call worked."),
        (codes.uninitialized, "The loader has not been started."),
        (codes.unsupported, "The adapter lacks the function."),
        (codes.unsupported_query, "The adapter has no answer to the query."),
        (codes.null_handle, "A required handle is null."),
        (codes.null_pointer, "A required pointer is null."),
        (codes.invalid_enum, "A value is not one of its enum's, or has a flag that is not defined."),
        (codes.invalid_size, "A buffer is too small, or a length too large."),
        (codes.internal, "A fault has no better code, such as a panic in an adapter."),
    ];
    let rows =
        rows.map(|(code, cause)| [format!("`{}`", api[code].item.c_name), cause.to_owned()].map(Cell::Prose));
    page.table(["Result", "When"], &rows);
}
