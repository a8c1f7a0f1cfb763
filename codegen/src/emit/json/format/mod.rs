//! The format of `model/api.json`. The schema is derived from these types, with their comments as its descriptions.
//!
//! Other people's programs read it. A key or a kind may be added; anything else takes a new [`FORMAT`].

mod expressions;
mod functions;
mod members;
mod types;

pub use expressions::*;
pub use functions::*;
pub use members::*;
pub use types::*;

use schemars::JsonSchema;
use serde::Serialize;

pub const FORMAT: u32 = 1;

/// A C API, as Tenon has resolved it. One item names another by its `c_name`. A key that would be false, empty or
/// null is left out, unless it is required.
#[derive(Serialize, JsonSchema)]
#[schemars(title = "Tenon model")]
pub struct Model<'a> {
    #[serde(rename = "$schema")]
    pub schema: &'a str,
    #[serde(rename = "$comment")]
    pub comment: &'a str,
    /// The version of this format. It stays the same when keys and kinds are added.
    #[schemars(extend("const" = FORMAT))]
    pub format: u32,
    /// The API in prose.
    pub name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub doc: &'a str,
    pub prefix: &'a str,
    /// The API's version, as `MAJOR.MINOR`.
    pub version: String,
    /// The shared library that exports the functions.
    pub library: String,
    /// That library is a loader, with adapters behind it. Otherwise it is one that exists apart from Tenon.
    #[serde(skip_serializing_if = "is_false")]
    pub has_adapters: bool,
    /// The ELF version of those exports.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub symbol_version: Option<&'a str>,
    /// Left out if the API has no result codes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub results: Option<Results<'a>>,
    /// The files of the spec.
    pub topics: Vec<Topic<'a>>,
    pub primitives: Vec<Primitive>,
    /// Each comes after the types that it needs. Only a pointer to a struct or a union may name a later one.
    pub types: Vec<TypeDefinition<'a>>,
    pub constants: Vec<Constant<'a>>,
    pub variables: Vec<Variable<'a>>,
    pub macros: Vec<Macro<'a>>,
    pub presets: Vec<Preset<'a>>,
    pub formulas: Vec<Formula<'a>>,
    pub functions: Vec<Function<'a>>,
    /// The frozen dispatch tables, in the order in which the whole table holds them.
    pub tables: Vec<Table<'a>>,
}

/// The codes that say how a call went.
#[derive(Serialize, JsonSchema)]
pub struct Results<'a> {
    #[serde(rename = "enum")]
    pub enumeration: &'a str,
    pub success: &'a str,
    /// The other codes that are no failure of any function.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub other_successes: Vec<&'a str>,
    /// Left out where the API has no adapters.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub generated: Option<GeneratedResults<'a>>,
}

/// The codes that generated code answers with.
#[derive(Serialize, JsonSchema)]
pub struct GeneratedResults<'a> {
    /// A fault with no better code.
    pub internal: &'a str,
    pub unsupported: &'a str,
    pub unsupported_query: &'a str,
    pub unsupported_version: &'a str,
    pub uninitialized: &'a str,
    pub null_handle: &'a str,
    pub null_pointer: &'a str,
    pub invalid_handle: &'a str,
    pub invalid_enum: &'a str,
    pub invalid_size: &'a str,
}

#[derive(Serialize, JsonSchema)]
pub struct Topic<'a> {
    pub name: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub doc: &'a str,
    /// The prefix of its items' C names.
    pub namespace: &'a str,
}

/// What every named thing has.
#[derive(Serialize, JsonSchema)]
pub struct Item<'a> {
    /// Its name in C, which nothing else has. A type that has no typedef gets an identifier all the same.
    pub c_name: &'a str,
    /// Its name in the spec, without the prefix.
    pub name: &'a str,
    /// The name that the spec wants it to have in a binding.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub binding_name: Option<&'a str>,
    /// The name of its topic. An enumerator has one only if that is not its enum's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub topic: Option<&'a str>,
    /// Plain text, in which backquotes mark code. Escape it for your output.
    #[serde(skip_serializing_if = "str::is_empty")]
    pub doc: &'a str,
    /// What to use in its place.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub deprecated: Option<&'a str>,
    /// What a caller must uphold, and no other key shows.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub safety: Option<&'a str>,
}

#[derive(Serialize, JsonSchema)]
pub struct Constant<'a> {
    #[serde(flatten)]
    pub item: Item<'a>,
    #[serde(rename = "type")]
    pub ty: Type<'a>,
    pub value: Literal<'a>,
}

/// Data that the library exports.
#[derive(Serialize, JsonSchema)]
pub struct Variable<'a> {
    #[serde(flatten)]
    pub item: Item<'a>,
    #[serde(rename = "type")]
    pub ty: Type<'a>,
    #[serde(rename = "const", skip_serializing_if = "is_false")]
    pub is_const: bool,
}

/// An integer may need all 64 bits. For a type that is a pointer, it is the address. A float that is not finite is
/// the text `inf`, `-inf` or `NaN`.
#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Literal<'a> {
    Bool(bool),
    Integer(i128),
    Float(f64),
    Text(&'a str),
    /// One enumerator, or the flags that are set.
    Enumerators(Vec<&'a str>),
}

/// C text that only the header has.
#[derive(Serialize, JsonSchema)]
pub struct Macro<'a> {
    #[serde(flatten)]
    pub item: Item<'a>,
    /// Present if it is used like a function.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub params: Option<&'a [String]>,
    /// The first whose condition holds gives the body.
    pub cases: Vec<MacroCase<'a>>,
}

#[derive(Serialize, JsonSchema)]
pub struct MacroCase<'a> {
    #[serde(rename = "if", skip_serializing_if = "Option::is_none")]
    pub condition: Option<&'a str>,
    pub body: &'a str,
}

/// A constant that is a struct.
#[derive(Serialize, JsonSchema)]
pub struct Preset<'a> {
    #[serde(flatten)]
    pub item: Item<'a>,
    #[serde(rename = "struct")]
    pub structure: &'a str,
    /// The other fields are zero, but for tags.
    pub values: Vec<PresetValue<'a>>,
}

#[derive(Serialize, JsonSchema)]
pub struct PresetValue<'a> {
    pub field: &'a str,
    pub value: Literal<'a>,
}

fn is_false(truth: &bool) -> bool {
    !truth
}
