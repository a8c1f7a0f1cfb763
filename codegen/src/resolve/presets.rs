//! Presets: each value is read as the type of its field.

use super::Resolver;
use super::declare::{Common, common};
use super::report::Harm;
use super::scope::Names;
use super::type_text::is_unknown;
use crate::model::*;
use crate::read::decode::wide_integer;
use crate::read::syntax::{self, Text};

impl Resolver<'_> {
    pub(super) fn define_presets(&mut self) {
        let mut names = Names::new(&self.api.prefix, "preset", "unknown-preset");
        for (topic, (_, file)) in self.api.topic_ids().zip(&self.spec.topics.0) {
            for (name, syntax) in &file.presets.0 {
                if names.declare(&self.api[topic].namespace, name, (), &mut self.report) {
                    let preset = self.preset(topic, name, syntax);
                    self.api.presets.extend(preset);
                }
            }
        }
    }

    fn preset(&mut self, topic: TopicId, name: &Text, syntax: &syntax::Preset) -> Option<Preset> {
        let item = self.item(topic, name, self.macro_name(topic, name), common!(syntax));
        let written = self.report.required(&syntax.r#type, "type", name)?;
        let named = self.find_type(topic, written, Harm::Fatal)?;
        let Some(structure) = self
            .api
            .named(&Type::Named(named))
            .filter(|id| self.api[*id].as_struct().is_some() && !self.api[*id].storage.is_opaque)
        else {
            self.wrong_kind(written, named, "a struct");
            return None;
        };
        let fields = self.api[structure].fields().to_vec();
        let mut values = Vec::new();
        for (name, text) in &syntax.values.0 {
            match fields.iter().find(|field| field.name == name.value) {
                Some(field) => values.extend(
                    self.preset_value(topic, "field", field, text).map(|it| (field.name.clone(), it)),
                ),
                None => {
                    let known = fields.iter().map(|field| &field.name);
                    self.report.unknown(Harm::Fatal, "unknown-member", "field", name, known);
                }
            }
        }
        Some(Preset { item, structure, values })
    }

    /// `noun` says what `field` is, for an error.
    pub(super) fn preset_value(
        &mut self,
        topic: TopicId,
        noun: &str,
        field: &Member,
        text: &Text,
    ) -> Option<PresetValue> {
        let ty = self.api.unaliased(&field.ty).clone();
        let (value, expected) = match ty {
            _ if is_unknown(&ty) => return None,
            _ if field.bits.is_some() => (None, "a preset leaves each bit-field zero".to_owned()),
            Type::Primitive(primitive) if !field.is_indirect() => {
                self.primitive_value(topic, primitive, text)
            }
            Type::Named(id) if !field.is_indirect() && self.api[id].as_enum().is_some() => {
                return self.enumerators_value(id, text);
            }
            _ => (None, LEFT_OUT.to_owned()),
        };
        if value.is_none() {
            let message = format!("the {noun} `{}` cannot be `{}`", field.name, text.value);
            self.report.error("bad-value", text.span, message).help(expected);
        }
        value
    }

    /// The value, if `text` is one, and what it may be.
    fn primitive_value(&self, topic: TopicId, ty: Primitive, text: &str) -> (Option<PresetValue>, String) {
        if let Some(range) = ty.range() {
            let constant = || self.api[self.scope.constants.get(&self.api[topic].namespace, text)?].integer();
            let number = wide_integer(text).or_else(constant).filter(|number| range.contains(number));
            let expected = format!("write a number or a constant, from {} to {}", range.start(), range.end());
            return (number.map(PresetValue::Integer), expected);
        }
        let (truth, number) = (text.parse::<bool>().ok(), text.parse::<f64>().ok());
        let (value, expected) = match ty {
            Primitive::Bool => (truth.map(PresetValue::Bool), TRUTH),
            Primitive::Bool8 => (truth.map(|truth| PresetValue::Integer(truth.into())), TRUTH),
            Primitive::F32 => (number.filter(|it| (*it as f32).is_finite()).map(PresetValue::Float), NUMBER),
            Primitive::F64 => (number.filter(|it| it.is_finite()).map(PresetValue::Float), NUMBER),
            _ => (None, LEFT_OUT),
        };
        (value, expected.to_owned())
    }

    fn enumerators_value(&mut self, id: TypeId, text: &Text) -> Option<PresetValue> {
        let are_flags = self.api[id].as_enum()?.flags.is_some();
        if !are_flags && text.contains('|') {
            self.report.error("misplaced-key", text.span, "only flags can be combined");
            return None;
        }
        let mut found = Vec::new();
        for name in text.split('|').map(str::trim) {
            let start = name.as_ptr().addr() - text.as_ptr().addr();
            let name = Text::new(name.to_owned(), self.report.span_within(text, start..start + name.len()));
            found.push(self.find_enumerator(id, &name, Harm::Fatal));
        }
        found.into_iter().collect::<Option<_>>().map(PresetValue::Enumerators)
    }
}

const TRUTH: &str = "write `true` or `false`";
const NUMBER: &str = "write a number that its type can hold, such as `0.5`";
const LEFT_OUT: &str =
    "a preset gives only numbers, truths, enumerators and flags: leave the field out, for zero";
