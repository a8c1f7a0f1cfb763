//! The documents of the type `default_struct`.

use super::Lowering;
use super::condition::is_boolean;
use super::document::{Document, Item};
use crate::model::names::shouting;
use crate::read::syntax::{Map, Preset, Text};

impl Lowering<'_> {
    pub(super) fn preset(&mut self, document: &Document) -> (Text, Preset) {
        // It is named like a function, and may have the prefix of another section.
        let name = shouting(document.name.trim_start_matches(|c: char| c.is_ascii_lowercase()));
        let values =
            document.members.iter().filter_map(|field| Some((field.name.clone(), self.initial(field)?)));
        let preset = Preset {
            doc: self.description(document),
            r#type: document.base.as_ref().map(|base| self.catalog.reference_at(base, self.namespace)),
            values: Map(values.collect()),
            c_name: Some(document.name.clone()),
            deprecated: self.deprecation(document),
        };
        (Text::new(name, document.name.span), preset)
    }

    /// The value of `field` as we write it, unless it is zero. One that we cannot read is left for the resolver
    /// to report.
    fn initial(&self, field: &Item) -> Option<Text> {
        let written = field.value.as_ref()?;
        let value = match (written.as_str(), self.catalog.number(written)) {
            ("NULL" | "nullptr" | "{}" | "{0}", _) | (_, Some(0)) => return None,
            (_, Some(1)) if is_boolean(&field.ty) => "true".to_owned(),
            (_, Some(number)) => number.to_string(),
            (float, _) if matches!(field.ty.as_str(), "float" | "double") => {
                float.trim_end_matches('f').to_owned()
            }
            (names, _) => {
                let mut short_names = Vec::new();
                for name in names.split('|').map(str::trim) {
                    short_names.push(self.catalog.enumerators.get(name).map_or(name, |(_, short)| short));
                }
                short_names.join(" | ")
            }
        };
        Some(Text::new(value, written.span))
    }
}
