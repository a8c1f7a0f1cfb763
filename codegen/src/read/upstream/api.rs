//! What our `api.yml` says, which upstream leaves to convention.

use super::catalog::{Catalog, enumerator_c_name};
use super::document::Kind;
use super::{SpecFile, enumeration};
use crate::diagnostic::Diagnostics;
use crate::read::syntax::{ApiFile, List, Results, Text};
use crate::source::Spanned;
use indexmap::IndexSet;
use std::collections::HashSet;

pub fn api_file(prefix: &Text, files: &[SpecFile], catalog: &Catalog) -> ApiFile {
    let at = |text: &str| Spanned::new(text.to_owned(), prefix.span);
    let versions = catalog.types.get(format!("{}_api_version_t", **prefix).as_str());
    let values =
        versions.map(|entry| enumeration::values(entry.document, catalog, &mut Diagnostics::default()));
    let latest = values.into_iter().flatten().map(|(_, value)| value).max().unwrap_or(1 << 16);
    let functions = files.iter().flat_map(|file| file.documents.iter().map(move |document| (file, document)));
    let classes: IndexSet<_> = functions
        .filter(|(_, document)| document.kind == Kind::Function)
        .map(|(file, function)| function.class_in(&file.namespace))
        .collect();
    ApiFile {
        format: Some(Spanned::new(1, prefix.span)),
        name: Some(at(&prefix.to_uppercase())),
        prefix: Some(prefix.clone()),
        version: Some(at(&format!("{}.{}", latest >> 16, latest & 0xffff))),
        classes: List(classes.into_iter().filter(|class| !class.is_empty()).map(at).collect()),
        results: Some(results(prefix, catalog)),
        version_enum: versions.map(|entry| at(&entry.name)),
        ..ApiFile::default()
    }
}

pub fn result_enum(prefix: &str) -> String {
    format!("{prefix}_result_t")
}

fn has_error(prefix: &str, name: &str, catalog: &Catalog) -> bool {
    catalog.enumerators.contains_key(&enumerator_c_name(&result_enum(prefix), &format!("ERROR_{name}")))
}

fn results(prefix: &Text, catalog: &Catalog) -> Results {
    let at = |text: &str| Some(Spanned::new(text.to_owned(), prefix.span));
    let error = |name| at(name).filter(|_| has_error(prefix, name, catalog));
    Results {
        r#enum: at("result"),
        error_prefix: at("ERROR_"),
        success: List(at("SUCCESS").into_iter().collect()),
        internal: at("UNKNOWN"),
        unsupported: error("UNSUPPORTED_FEATURE"),
        unsupported_query: error("UNSUPPORTED_ENUMERATION"),
        unsupported_version: error("UNSUPPORTED_VERSION"),
        uninitialized: error("UNINITIALIZED"),
        null_handle: error("INVALID_NULL_HANDLE"),
        null_pointer: error("INVALID_NULL_POINTER"),
        invalid_handle: error("INVALID_ARGUMENT"),
        invalid_enum: error("INVALID_ENUMERATION"),
        invalid_size: error("INVALID_SIZE"),
    }
}

/// The results that need no mention: those of the implicit checks, and each handle's own.
pub fn universal_results(prefix: &str, catalog: &Catalog) -> HashSet<String> {
    let handles = catalog.types.values().filter(|entry| entry.kind == Kind::Handle);
    let invalid = handles.map(|handle| format!("INVALID_{}", handle.name.to_uppercase()));
    let implicit =
        ["SUCCESS", "UNINITIALIZED", "INVALID_NULL_HANDLE", "INVALID_NULL_POINTER", "INVALID_ENUMERATION"];
    invalid.filter(|name| has_error(prefix, name, catalog)).chain(implicit.map(str::to_owned)).collect()
}
