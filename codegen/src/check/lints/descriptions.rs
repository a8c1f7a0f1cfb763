//! Text for people that is missing, or is not text.

use super::written::{Item, Kind, Written};
use crate::diagnostic::Diagnostics;

pub fn check(written: &Written, diagnostics: &mut Diagnostics) {
    // Another name for an id needs none, any more than the id itself. A library has its own manual.
    let needs_doc = |item: &&Item| item.kind != Kind::Enumerator("function") && written.api.library.is_none();
    let has_doc = |item: &Item| item.doc.as_ref().is_some_and(|doc| !doc.trim().is_empty());
    let bare: Vec<_> = written.items.iter().filter(needs_doc).filter(|item| !has_doc(item)).collect();
    if bare.len() > 1 && !written.items.iter().any(has_doc) {
        // A warning for each would bury all others.
        diagnostics
            .warning(
                "missing-doc",
                bare[0].name.span,
                format!("none of the {} items has a `doc`", bare.len()),
            )
            .help("give each a sentence; `tenon import` keeps a spec's own with `--with-docs`");
    } else {
        for item in bare {
            diagnostics
                .warning("missing-doc", item.name.span, format!("`{}` has no `doc`", **item.name))
                .help("add a sentence: it is what the header, the bindings and the reference say of it");
        }
    }
    written.items.iter().for_each(|item| check_sentences(item, diagnostics));
}

/// `deprecated: false` deprecates.
fn check_sentences(item: &Item, diagnostics: &mut Diagnostics) {
    let keys = [
        ("deprecated", item.deprecated, "deprecated", "what to use instead"),
        ("safety", item.safety, "unsafe", "what a caller must uphold"),
    ];
    for (key, text, effect, content) in keys {
        let Some(text) = text else { continue };
        if ["", "true", "false", "yes", "no"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)) {
            let message = format!("`{key}` takes a sentence, and any text makes `{}` {effect}", **item.name);
            diagnostics
                .warning("not-a-sentence", text.span, message)
                .help(format!("say {content}, or remove the key"));
        }
    }
}
