//! The tables of tracing callbacks, which Level Zero's tools name but only its header template defines.

use super::document::{Document, Item, Kind};
use super::{SpecFile, numbering};
use crate::model::names::snake;
use crate::read::syntax::Text;
use crate::source::Span;

/// A file that defines `PREFIX_callbacks_t`, if some typedef names that and nothing defines it.
pub fn implied(prefix: &Text, files: &[SpecFile]) -> Option<SpecFile> {
    let (namespace, whole) = (prefix.as_str(), format!("{}_callbacks_t", **prefix));
    let mut documents = files.iter().flat_map(|file| &file.documents);
    let span = documents.clone().find_map(|it| it.value.as_ref().filter(|value| ***value == whole))?.span;
    if documents.any(|document| *document.name == whole) {
        return None;
    }
    let result = format!("{namespace}_result_t");
    let params = [
        ("params", "void*"),
        ("result", &result),
        ("pTracerUserData", "void*"),
        ("ppTracerInstanceUserData", "void**"),
    ];
    let (mut documents, mut tables) = (Vec::new(), Vec::new());
    for (class, mut functions) in numbering::classes(namespace, files) {
        // These tables were frozen with the first release.
        functions
            .retain(|it| numbering::version(it) == numbering::DEFAULT_VERSION && !it.name.ends_with("Exp"));
        let mut slots = Vec::new();
        for name in functions.iter().filter_map(|function| function.name.strip_prefix(namespace)) {
            let callback = format!("{namespace}_pfn{name}Cb_t");
            documents.push(document(Kind::Callback, &callback, &params, span));
            slots.push((format!("pfn{}Cb", name.strip_prefix(class).unwrap_or(name)), callback));
        }
        if !slots.is_empty() {
            let name = numbering::table_name(class);
            let table = format!("{namespace}_{}_callbacks_t", snake(name));
            documents.push(document(Kind::Struct, &table, &slots, span));
            tables.push((name, table));
        }
    }
    documents.push(document(Kind::Struct, &whole, &tables, span));
    Some(SpecFile { name: Text::new("tracing_callbacks".into(), span), namespace: prefix.clone(), documents })
}

fn document(kind: Kind, name: &str, members: &[(impl AsRef<str>, impl AsRef<str>)], span: Span) -> Document {
    let at = |text: &str| Text::new(text.to_owned(), span);
    let description = at(if kind == Kind::Struct { "[in][optional]" } else { "[in]" });
    let member = |name: &str, ty: &str| Item {
        name: at(name),
        ty: at(ty),
        description: description.clone(),
        ..Item::default()
    };
    let members = members.iter().map(|(name, ty)| member(name.as_ref(), ty.as_ref())).collect();
    Document { kind, name: at(name), members, ..Document::default() }
}
