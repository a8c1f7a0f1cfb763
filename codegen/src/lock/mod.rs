//! `abi.lock`: an ABI as C sees it, complete in itself and by C names. It says nothing of meaning.

mod file;
mod record;

pub use file::{FILE_NAME, FORMAT};
pub(crate) use record::with_plain_lengths;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// A C type as a cast spells it: `const size_t *`, `uint32_t [3]`.
pub type TypeName = String;

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Lock {
    /// The version of this format.
    pub format: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbol_version: Option<String>,
    /// The frozen tables in order, each with its functions in slot order.
    pub tables: IndexMap<String, Vec<String>>,
    pub function_ids: BTreeMap<String, u32>,
    /// Ids never to be given out again, each with the function that had it.
    pub retired_ids: BTreeMap<u32, String>,
    pub functions: BTreeMap<String, Signature>,
    pub constants: BTreeMap<String, Constant>,
    pub handles: BTreeSet<String>,
    pub aliases: BTreeMap<String, TypeName>,
    /// Each enum's enumerators, but for the enum of function ids.
    pub enums: BTreeMap<String, BTreeMap<String, i64>>,
    pub flags: BTreeMap<String, BTreeMap<String, i64>>,
    pub structs: BTreeMap<String, Record>,
    pub unions: BTreeMap<String, Record>,
    pub callbacks: BTreeMap<String, Signature>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Signature {
    /// The version from which a table's getter fills the function's slot.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub since: Option<String>,
    pub returns: TypeName,
    pub params: IndexMap<String, TypeName>,
}

/// The layout of a struct or a union on a 64-bit target.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub size: u64,
    /// Each with its offset.
    pub fields: IndexMap<String, (u64, TypeName)>,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Constant {
    Integer(i64),
    /// 2<sup>63</sup> or more.
    Unsigned(u64),
    Text {
        text: String,
    },
}
