//! Items that programs know by an earlier path. Nothing in this crate calls them.

pub use crate::abi::{Change, Impact, compare, enforce};

use crate::diagnostic::Diagnostics;
use crate::model::{Api, Release};
use crate::read::syntax::Spec;
use crate::source::Sources;
use std::path::Path;

#[deprecated = "use `tenon_codegen::resolve::resolve`"]
pub fn resolve(spec: &Spec, diagnostics: &mut Diagnostics) -> Option<Api> {
    crate::resolve::resolve(spec, diagnostics)
}

#[deprecated = "use `tenon_codegen::abi::releases::read_all`"]
pub fn read_all(
    spec: &Path,
    api: &Api,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) -> Vec<Release> {
    crate::abi::releases::read_all(spec, api, sources, diagnostics)
}
