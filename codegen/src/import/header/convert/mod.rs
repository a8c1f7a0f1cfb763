//! A header's declarations as the items of a spec.

mod chains;
mod constants;
mod definitions;
mod doubts;
mod enums;
mod functions;
mod lengths;
mod members;
mod ownership;
mod params;
mod pointers;
mod records;
mod spelling;
mod type_text;
mod typedefs;

pub use definitions::{Definition, tagged_id};

use super::existing::Existing;
use super::naming::{Naming, Space};
use super::setbacks::Setbacks;
use super::survey::{Handle, Survey};
use crate::read::c_header::{Header, Origin, Place};
use crate::read::syntax::Text;
use crate::source::Span;
use serde::Serialize;
use serde_yaml::Value;
use std::collections::{HashMap, VecDeque};

/// Why a declaration cannot be an item. It completes "`name` is left out: ".
pub type Reason = String;

/// An entry of one of a topic's sections.
#[derive(Debug, Clone)]
pub struct Item {
    /// Its name in C, or `struct TAG`. What C has no name for gets one that no identifier could be.
    pub id: String,
    pub section: &'static str,
    pub name: String,
    pub body: Value,
    /// The ids of the types that it names.
    pub uses: Vec<String>,
    pub place: Option<Place>,
}

/// A change to an item that the spec has.
#[derive(Debug, Clone)]
pub struct Update {
    /// The C name that it is about; for a field, `struct.field`.
    pub id: String,
    /// The name of the item, in the spec.
    pub item: Span,
    pub change: Edit,
}

#[derive(Debug, Clone)]
pub enum Edit {
    /// An entry for the item's `values` or `fields`: the last, or the one `before` that name.
    Add { key: &'static str, name: String, body: Value, before: Option<Span> },
    /// Another `value`, `float` or `text` of a constant, or other `cases` of a macro.
    Set { key: &'static str, value: Value },
}

#[derive(Default)]
pub struct Converted {
    pub items: Vec<Item>,
    pub updates: Vec<Update>,
    /// The ids that could not be converted.
    pub faults: Vec<(String, Reason)>,
    /// The spec's names of the result enum and of its value for success.
    pub results: Option<(String, String)>,
}

struct Converter<'a, 'h> {
    header: &'h Header,
    survey: &'a Survey<'h>,
    existing: &'a Existing,
    setbacks: &'a Setbacks,
    naming: Naming,
    /// The name of each type that has one yet, by its id.
    types: HashMap<String, String>,
    /// The spec's name of each constant that has been converted, and is in no enum.
    constants: HashMap<&'h str, String>,
    /// The types that have a name, and no item yet.
    pending: VecDeque<(Definition<'h>, String)>,
    releasable: Vec<Handle<'h>>,
    /// For each enum that tags structs, the names of its values.
    tags: HashMap<usize, HashMap<String, String>>,
    /// Those of the item that is being converted.
    uses: Vec<String>,
    /// Nothing is to be inferred of its members, since `check` has refused what was.
    is_doubted: bool,
    converted: Converted,
}

/// All that the header has and `existing` lacks, but for what `setbacks` rule out.
pub fn convert<'h>(
    header: &'h Header,
    survey: &Survey<'h>,
    naming: &Naming,
    existing: &Existing,
    setbacks: &Setbacks,
) -> Converted {
    let mut converter = Converter {
        header,
        survey,
        existing,
        setbacks,
        naming: naming.clone(),
        types: existing.types.clone(),
        constants: HashMap::new(),
        pending: VecDeque::new(),
        releasable: Vec::new(),
        tags: HashMap::new(),
        uses: Vec::new(),
        is_doubted: false,
        converted: Converted::default(),
    };
    converter.name_own_types();
    converter.find_releasable();
    converter.constants();
    converter.macros();
    converter.variables();
    converter.functions();
    converter.new_fields();
    while let Some((definition, name)) = converter.pending.pop_front() {
        converter.define(&definition, name);
    }
    converter.converted
}

impl<'h> Converter<'_, 'h> {
    /// Whether the declaration `name` is the API's, new, and not to be left out.
    fn is_wanted(&self, name: &str, origin: &Origin) -> bool {
        self.header.is_own(origin)
            && !self.existing.declared.contains(name)
            && !self.setbacks.leaves_out(name)
    }

    /// Records the item that `convert` gives, or its fault.
    fn add(
        &mut self,
        id: &str,
        name: String,
        place: Option<Place>,
        convert: impl FnOnce(&mut Self, &str) -> Result<(&'static str, Value), Reason>,
    ) {
        self.uses.clear();
        self.is_doubted = self.setbacks.is_doubted(id);
        match convert(self, &name) {
            Ok((section, body)) => {
                let uses = std::mem::take(&mut self.uses);
                self.converted.items.push(Item { id: id.to_owned(), section, name, body, uses, place });
            }
            Err(reason) => self.converted.faults.push((id.to_owned(), reason)),
        }
    }

    /// The names that the declarations `c_names` get. Those that follow the convention choose first.
    fn take_names(&mut self, space: Space, c_names: &[&'h str]) -> HashMap<&'h str, String> {
        let pattern = self.pattern(space).clone();
        let mut c_names = c_names.to_vec();
        c_names.sort_by_cached_key(|c_name| !self.naming.is_regular(&pattern, c_name));
        let mut take = |c_name: &str| {
            let plain = self.naming.plain_name(&pattern, c_name);
            self.naming.take(space, &[&plain, &c_name.trim_start_matches('_').replace('$', "_")])
        };
        c_names.into_iter().map(|c_name| (c_name, take(c_name))).collect()
    }

    fn pattern(&self, space: Space) -> &crate::model::Pattern {
        let conventions = &self.naming.conventions;
        match space {
            Space::Function => &conventions.function,
            Space::Type => &conventions.ty,
            Space::Constant => &conventions.constant,
            Space::Variable => &conventions.variable,
        }
    }

    /// The value of the key `c_name`, if the item needs one.
    fn c_name(&self, space: Space, name: &str, c_name: &str) -> Option<Text> {
        self.naming.irregular(self.pattern(space), name, c_name).map(text)
    }
}

pub fn text(value: impl Into<String>) -> Text {
    Text::new(value.into(), Span::NOWHERE)
}

pub fn spanned<T>(value: T) -> Option<crate::source::Spanned<T>> {
    Some(crate::source::Spanned::new(value, Span::NOWHERE))
}

fn doc(origin: Option<&Origin>) -> Option<Text> {
    origin.filter(|origin| !origin.comment.is_empty()).map(|origin| text(&origin.comment))
}

/// `record` with its keys in the order that reads best: what it is, how C spells it, and then its long parts.
pub fn data(record: &impl Serialize) -> Value {
    const FIRST: [&str; 7] = ["doc", "value", "bit", "float", "text", "type", "opaque"];
    const LAST: [&str; 8] =
        ["conventions", "results", "values", "fields", "params", "variadic", "returns", "cases"];
    let value = serde_yaml::to_value(record).expect("syntax is plain data");
    let Value::Mapping(entries) = value else { return value };
    let mut entries: Vec<_> = entries.into_iter().collect();
    entries.sort_by_key(|(key, _)| {
        let position = |keys: &[&str]| keys.iter().position(|it| key == it);
        (position(&LAST), position(&FIRST).unwrap_or(FIRST.len()))
    });
    Value::Mapping(entries.into_iter().collect())
}
