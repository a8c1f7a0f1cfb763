//! Constants and macros.

use super::type_text::Site;
use super::{Converter, Edit, Reason, Update, data, doc, spanned, text};
use crate::abi::verify::hiding_macro;
use crate::import::header::naming::Space;
use crate::read::c_header::{self, Constant, Form, Kind, Value};
use crate::read::syntax;
use crate::read::syntax::List;
use std::collections::HashSet;

impl<'h> Converter<'_, 'h> {
    pub(super) fn constants(&mut self) {
        let mut is_placed = HashSet::new();
        for (index, group) in self.survey.groups.iter().enumerate() {
            if self.place_group(index) {
                is_placed.extend(group.values.iter().copied());
            }
        }
        let header = self.header;
        let mut plain = Vec::new();
        for (c_name, constant) in &header.constants {
            self.update_value(c_name, constant);
            if let Some(name) = self.existing.constants.get(c_name) {
                self.constants.insert(c_name, name.clone());
            }
            let is_macro = self.setbacks.is_reduced(c_name);
            if self.is_wanted(c_name, &constant.origin) && !is_placed.contains(c_name.as_str()) && !is_macro {
                plain.push(c_name.as_str());
            }
        }
        let names = self.take_names(Space::Constant, &plain);
        for c_name in plain {
            let constant = &header.constants[c_name];
            self.constants.insert(c_name, names[c_name].clone());
            self.add(c_name, names[c_name].clone(), Some(constant.origin.place), |this, name| {
                Ok(("constants", data(&this.constant(constant, name, c_name)?)))
            });
        }
    }

    fn constant(
        &mut self,
        constant: &'h Constant,
        name: &str,
        c_name: &str,
    ) -> Result<syntax::Constant, Reason> {
        let mut converted = syntax::Constant {
            doc: doc(Some(&constant.origin)),
            c_name: self.c_name(Space::Constant, name, c_name),
            ..Default::default()
        };
        match &constant.value {
            Value::Integer(value) => converted.value = spanned(*value),
            Value::Float(value) => converted.float = Some(text(self.float_text(*value, constant))),
            Value::Text(bytes) => converted.text = Some(text(plain_text(bytes)?)),
        }
        let is_implied = matches!(constant.ty.kind, Kind::Scalar("int" | "double"));
        if !is_implied && converted.text.is_none() {
            converted.r#type =
                Some(text(self.type_text(&constant.ty, Site { owner: name, member: "type" })?));
        }
        Ok(converted)
    }

    fn float_text(&self, value: f64, constant: &Constant) -> String {
        let is_single = *self.header.kind(&constant.ty) == Kind::Scalar("float");
        if is_single { format!("{:?}", value as f32) } else { format!("{value:?}") }.to_ascii_lowercase()
    }

    /// Follows the header where a value has changed, as a version's does with each release.
    fn update_value(&mut self, c_name: &str, constant: &Constant) {
        let Some((value, span)) = self.existing.values.get(c_name) else { return };
        let is_single = *self.header.kind(&constant.ty) == Kind::Scalar("float");
        let change = match (value, &constant.value) {
            (old, new) if old == new || self.setbacks.is_left_out(c_name) => return,
            (Value::Float(old), Value::Float(new)) if is_single && *old as f32 == *new as f32 => return,
            (Value::Integer(_), Value::Integer(new)) => Edit::Set { key: "value", value: data(new) },
            (Value::Float(_), Value::Float(new)) => {
                Edit::Set { key: "float", value: data(&self.float_text(*new, constant)) }
            }
            (Value::Text(_), Value::Text(new)) if plain_text(new).is_ok() => {
                Edit::Set { key: "text", value: data(&plain_text(new).ok()) }
            }
            _ => return,
        };
        self.converted.updates.push(Update { id: c_name.to_owned(), item: *span, change });
    }

    /// The macros that are no constants, or none that a spec can have. Only the C header gets them.
    pub(super) fn macros(&mut self) {
        let header = self.header;
        let mut macros: Vec<_> =
            header.macros.iter().map(|(name, it)| (name.as_str(), &it.origin, &it.definition)).collect();
        for (name, constant) in header.constants.iter().filter(|(name, _)| self.setbacks.is_reduced(name)) {
            if let Form::Define { definition, .. } = &constant.form {
                macros.push((name, &constant.origin, definition));
            }
        }
        for (name, _, definition) in &macros {
            self.update_macro(name, definition);
        }
        macros.retain(|(name, origin, _)| {
            self.is_wanted(&self.macro_id(name), origin) && !self.existing.macros.contains_key(*name)
        });
        let names =
            self.take_names(Space::Constant, &macros.iter().map(|(name, ..)| *name).collect::<Vec<_>>());
        for (c_name, origin, definition) in macros {
            self.add(&self.macro_id(c_name), names[c_name].clone(), Some(origin.place), |this, name| {
                let converted = syntax::Macro {
                    doc: doc(Some(origin)),
                    params: definition.params.as_ref().map(|params| List(params.iter().map(text).collect())),
                    cases: List(vec![syntax::MacroCase { body: Some(text(definition.body())), r#if: None }]),
                    c_name: this.c_name(Space::Constant, name, c_name),
                };
                Ok(("macros", data(&converted)))
            });
        }
    }

    /// Follows the header where a body has changed, unless the author has given the macro several cases.
    fn update_macro(&mut self, c_name: &str, definition: &c_header::Definition) {
        let Some(known) = self.existing.macros.get(c_name) else { return };
        let [(None, body)] = &known.cases[..] else { return };
        let is_same = body
            .split_whitespace()
            .flat_map(str::chars)
            .eq(definition.body().split_whitespace().flat_map(str::chars));
        if !is_same && known.params == definition.params && !self.setbacks.is_left_out(c_name) {
            let change = Edit::Set { key: "cases", value: data(&definition.body()) };
            self.converted.updates.push(Update { id: c_name.to_owned(), item: known.item.span, change });
        }
    }

    fn macro_id(&self, name: &str) -> String {
        let hides = self.header.macros.contains_key(name) && self.header.declares(name);
        if hides { hiding_macro(name) } else { name.to_owned() }
    }
}

fn plain_text(bytes: &[u8]) -> Result<&str, Reason> {
    str::from_utf8(bytes)
        .ok()
        .filter(|text| !text.contains('\0'))
        .ok_or_else(|| "its text has a NUL, or is not UTF-8".to_owned())
}
