//! Everything that the spec defines, by C name, and the name that our language has for it.

use super::SpecFile;
use super::declarator::Declarator;
use super::document::{Document, Kind};
use super::expression::{self, CExpr};
use crate::model::Primitive;
use crate::read::syntax::Text;
use crate::source::Spanned;
use std::collections::{HashMap, HashSet};

/// Words that mean something in a type of our language, and the enum that the resolver derives.
const RESERVED: [&str; 12] = [
    "string", "bytes", "address", "opaque", "ref", "mut", "array", "list", "const", "group", "void",
    "function",
];

pub struct Entry<'a> {
    pub document: &'a Document,
    /// Our kind, where it differs from the document's: a handle may be an alias.
    pub kind: Kind,
    pub namespace: &'a str,
    pub name: String,
    /// Set when the C name cannot be derived from [`Self::name`].
    pub c_name: Option<Text>,
}

#[derive(Default)]
pub struct Catalog<'a> {
    pub types: HashMap<&'a str, Entry<'a>>,
    /// Each enumerator's C name, with its enum's C name and its own short name.
    pub enumerators: HashMap<String, (&'a str, &'a str)>,
    /// Each macro's namespace and body.
    pub macros: HashMap<&'a str, (&'a str, &'a str)>,
    /// The structs that others start with.
    pub bases: HashSet<&'a str>,
    native_handles_are_integers: bool,
}

impl<'a> Catalog<'a> {
    pub fn new(files: &'a [SpecFile]) -> Self {
        // Until 0.10, which is told by the versions that the spec lists, they were handles like any other.
        let documents = files.iter().flat_map(|file| &file.documents);
        let versions =
            documents.filter(|it| it.name.ends_with("_api_version_t")).flat_map(|it| &it.enumerators);
        let latest = versions.filter_map(|it| CExpr::parse(it.value.as_ref()?)?.evaluate(&|_| None)).max();
        let native_handles_are_integers = latest.is_none_or(|packed| packed >= 10);
        let mut catalog = Self { native_handles_are_integers, ..Self::default() };
        let mut taken = HashSet::new();
        for file in files {
            for document in &file.documents {
                catalog.add(&file.namespace, document, &mut taken);
            }
        }
        catalog
    }

    fn add(&mut self, namespace: &'a str, document: &'a Document, taken: &mut HashSet<(&'a str, String)>) {
        let c_name = document.name.as_str();
        self.bases.extend(document.base.as_ref().map(|base| base.as_str()));
        for value in document.enumerators.iter().filter(|value| !value.is_draft) {
            self.enumerators.insert(value.c_name.clone(), (c_name, &value.name));
        }
        if let (Kind::Macro, Some(body)) = (document.kind, &document.value) {
            self.macros.insert(c_name, (namespace, body));
        }
        if !document.kind.is_type() || document.extend || self.types.contains_key(c_name) {
            return;
        }
        // Upstream's templates know a native handle, which is an integer, by its name.
        let is_alias = document.value.is_some()
            || self.native_handles_are_integers && c_name.ends_with("_native_handle_t");
        let kind = if document.kind == Kind::Handle && is_alias { Kind::Typedef } else { document.kind };
        let suffix = if kind == Kind::Handle { "_handle_t" } else { "_t" };
        let bare = without_namespace(c_name, namespace).unwrap_or(c_name);
        let mut name = bare.strip_suffix(suffix).unwrap_or(bare).to_owned();
        if name == Primitive::Bool.name() {
            name = "boolean".to_owned();
        }
        while is_reserved(&name) || !taken.insert((namespace, name.clone())) {
            name.push_str("_type");
        }
        let c_name_override =
            (format!("{namespace}_{name}{suffix}") != c_name).then(|| document.name.clone());
        self.types.insert(c_name, Entry { document, kind, namespace, name, c_name: c_name_override });
    }

    /// The enum of a set's bits, `foo_flag_t`, stands for the set: both are four bytes.
    fn entry(&self, c_name: &str) -> Option<&Entry<'a>> {
        let set = || self.types.get(format!("{}_flags_t", c_name.strip_suffix("_flag_t")?).as_str());
        self.types.get(c_name).or_else(set)
    }

    /// The value of an expression over numbers and macros.
    pub fn number(&self, text: &str) -> Option<i64> {
        self.number_within(text, 4)
    }

    fn number_within(&self, text: &str, depth: u8) -> Option<i64> {
        let named = |name: &str| self.number_within(self.macros.get(name)?.1, depth.checked_sub(1)?);
        CExpr::parse(text)?.evaluate(&named)
    }

    /// The type's name as a file of namespace `from` writes it. An unknown one is left for the resolver to report.
    pub fn reference(&self, c_name: &str, from: &str) -> String {
        match self.entry(c_name) {
            Some(entry) => qualified(entry.namespace, &entry.name, from),
            None => c_name.to_owned(),
        }
    }

    pub fn reference_at(&self, c_name: &Text, from: &str) -> Text {
        Spanned::new(self.reference(c_name, from), c_name.span)
    }

    /// What a type's name stands for, through aliases.
    pub fn definition(&self, c_name: &str) -> Option<&Entry<'a>> {
        let chain = std::iter::successors(self.entry(c_name), |entry| {
            self.types.get(entry.document.value.as_ref()?.as_str())
        });
        // A cycle of aliases is the resolver's to report.
        chain.take(16).last()
    }

    pub fn kind_of(&self, c_name: &str) -> Option<Kind> {
        self.definition(c_name).map(|entry| entry.kind)
    }

    pub fn is_nullable(&self, ty: &Declarator) -> bool {
        ty.is_pointer()
            || ty.is_value() && matches!(self.kind_of(&ty.base), Some(Kind::Handle | Kind::Callback))
    }

    /// The type in our language. `void *` becomes `untyped`, which is `address` or `opaque`.
    pub fn spell(&self, ty: &Declarator, untyped: &str, from: &str) -> String {
        let (mut text, outer) = match (ty.base.as_str(), ty.pointers.as_slice()) {
            ("void", [true, outer @ ..]) => (format!("const {untyped}"), outer),
            ("void", [false, outer @ ..]) => (untyped.to_owned(), outer),
            ("char", [true, outer @ ..]) => ("string".to_owned(), outer),
            (base, all) => {
                (ty.primitive().map_or_else(|| self.reference(base, from), |it| it.name().into()), all)
            }
        };
        for &is_const in outer {
            text = format!("{} {text}", if is_const { "ref" } else { "mut" });
        }
        for length in ty.dimensions.iter().rev() {
            let constant = self.macros.get(length.as_str()).and_then(|(namespace, body)| {
                literal(body)?;
                Some(qualified(namespace, without_namespace(length, namespace).unwrap_or(length), from))
            });
            let constant = constant.or_else(|| Some(self.number(length)?.to_string()));
            text = match constant.as_ref().unwrap_or(length).as_str() {
                "" if text == "char" => "string".to_owned(),
                "" => format!("list {text}"),
                length => format!("array {length} {text}"),
            };
        }
        text
    }
}

/// The number that a macro's body is, if it is no more than that.
pub fn literal(body: &str) -> Option<u64> {
    let mut body = body.trim();
    while let Some(inner) = body.strip_prefix('(').and_then(|rest| rest.strip_suffix(')')) {
        body = inner.trim();
    }
    if body.starts_with(|c: char| c.is_ascii_digit()) { expression::number(body) } else { None }
}

fn is_reserved(name: &str) -> bool {
    RESERVED.contains(&name) || Primitive::all().any(|it| it.is_reserved() && it.name() == name)
}

fn qualified(namespace: &str, name: &str, from: &str) -> String {
    if namespace == from { name.to_owned() } else { format!("{namespace}.{name}") }
}

/// `ur_foo_t` gives `foo_t`, and `UR_FOO` gives `FOO`.
pub fn without_namespace<'a>(c_name: &'a str, namespace: &str) -> Option<&'a str> {
    let (start, rest) = c_name.split_at_checked(namespace.len())?;
    rest.strip_prefix('_').filter(|_| start.eq_ignore_ascii_case(namespace))
}

pub fn is_flags(c_name: &str) -> bool {
    c_name.ends_with("_flags_t")
}

pub fn enumerator_c_name(enum_c_name: &str, name: &str) -> String {
    let stem = enum_c_name.strip_suffix(if is_flags(enum_c_name) { "s_t" } else { "_t" });
    format!("{}_{name}", stem.unwrap_or(enum_c_name).to_uppercase())
}
