//! Other releases of the same API, each with an ABI of its own.

#[expect(deprecated)]
pub use crate::deprecated::read_all;

use super::{Api, TypeId};
use indexmap::IndexMap;
use std::collections::BTreeSet;

/// The folder of a spec that holds their locks.
pub const FOLDER: &str = "releases";

#[derive(Debug, Clone)]
pub struct Release {
    /// `oneapi-2026.0`
    pub name: String,
    /// Its tables, each with the C names of its slots. With no slots, its adapters cannot be called.
    pub tables: IndexMap<String, Vec<String>>,
    /// `None` if its programs can call today's functions as they are.
    pub translation: Option<Translation>,
}

#[derive(Debug, Clone)]
pub struct Translation {
    /// The API as that release has it, without tables. Type ids are today's, and more follow them.
    pub api: Api,
    /// The types that today's API lacks, or lays out in another way.
    pub own_types: BTreeSet<TypeId>,
    /// The C names of the functions whose calls cannot be passed on as they are.
    pub changed: BTreeSet<String>,
}

impl Release {
    /// Its generated package's folder: `release-oneapi-2025-3`.
    pub fn package_part(&self) -> String {
        format!("release-{}", self.name.replace('.', "-"))
    }
}
