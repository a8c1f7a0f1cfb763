//! Enums and flags: their own values, those of other files, structs' tags and functions' ids.

use super::declare::{Common, Declared, TypeSyntax, common};
use super::functions::FunctionHead;
use super::report::{Harm, is_word};
use super::type_text::{Place, parse_number};
use super::{Resolver, numbering};
use crate::model::*;
use crate::read::decode::{is_beyond_64_bits, wide_integer};
use crate::read::syntax::{self, Number, Text};
use crate::source::Span;
use std::collections::HashMap;

/// An enumerator that may still lack its value.
pub struct Draft<'s> {
    pub enumerator: Enumerator,
    pub value: Option<Number>,
    pub of: &'s [Text],
}

impl Draft<'_> {
    pub fn new(item: Item, value: Option<Number>) -> Self {
        let enumerator = Enumerator {
            item,
            value: 0,
            derived: false,
            answer: None,
            optional: false,
            nullable: false,
            role: None,
        };
        Self { enumerator, value, of: &[] }
    }
}

impl<'s> Resolver<'s> {
    pub(super) fn make_enum(&mut self, id: TypeId, are_flags: bool) {
        let item = self.api[id].item.clone();
        let flags = are_flags.then(|| self.flag_names(&item));
        self.api.types[id.0].kind = TypeKind::Enum(Enum { values: Vec::new(), flags });
    }

    /// Fills every enum, and returns the tag of each struct that has one.
    pub(super) fn define_enums(
        &mut self,
        declared: &Declared<'s>,
        functions: &mut [FunctionHead<'s>],
    ) -> HashMap<TypeId, EnumeratorId> {
        let mut drafts: Vec<Vec<Draft>> = self.api.types.iter().map(|_| Vec::new()).collect();
        drafts[self.api.function_enum.0] = self.function_enumerators(functions);
        for (id, syntax) in declared.types() {
            if let TypeSyntax::Enum(syntax) = syntax {
                self.draft_values(id, self.api[id].item.topic, syntax, &mut drafts[id.0]);
            }
        }
        for extension in &declared.extensions {
            match self.find_type(extension.topic, extension.name, Harm::Fatal) {
                Some(id) if self.api[id].as_enum().is_some() => {
                    self.draft_values(id, extension.topic, extension.syntax, &mut drafts[id.0]);
                }
                Some(id) => self.wrong_kind(extension.name, id, "an enum"),
                None => {}
            }
        }
        let tags = self.draft_tags(declared, &mut drafts);
        for (id, drafts) in self.api.type_ids().zip(drafts) {
            self.finish_enum(id, drafts);
        }
        let find =
            |(id, enumeration, name)| Some((id, self.find_enumerator(enumeration, &name, Harm::Droppable)?));
        tags.into_iter().filter_map(find).collect()
    }

    fn flags(&self, id: TypeId) -> Option<&Flags> {
        self.api[id].as_enum()?.flags.as_ref()
    }

    fn enumerator_item(&mut self, id: TypeId, topic: TopicId, name: &Text, keys: Common) -> Item {
        let regular = match keys.c_name {
            // It is used only if the `c_name` is at fault.
            Some(_) => {
                format!("{}_{}_{}", self.api.prefix, self.api[id].item.name, **name).to_ascii_uppercase()
            }
            None => self.enumerator_c_name(id, name),
        };
        self.item(topic, name, regular, keys)
    }

    fn draft_values(
        &mut self,
        id: TypeId,
        topic: TopicId,
        syntax: &'s syntax::Enum,
        drafts: &mut Vec<Draft<'s>>,
    ) {
        for bit in &syntax.reserved_bits.0 {
            let flag = self.flag(id, bit);
            if let TypeKind::Enum(Enum { flags: Some(flags), .. }) = &mut self.api.types[id.0].kind {
                flags.accepted |= flag.map_or(0, |flag| flag.value as u32);
            }
        }
        for (name, value) in &syntax.values.0 {
            // Unlike other names it may start with a digit, as it follows the enum's in C.
            if !is_word(name) || name.starts_with('_') {
                self.report.check_name(name);
            } else if name.starts_with(|c: char| c.is_ascii_lowercase()) {
                self.report
                    .error(
                        "invalid-name",
                        name.span,
                        format!("the enumerator `{}` is not in upper case", name.value),
                    )
                    .help(format!("write `{}`", names::shouting(name)));
            }
            let ways = [value.value.is_some(), value.bit.is_some(), !value.of.0.is_empty()];
            if ways.into_iter().filter(|given| *given).count() > 1 {
                let message = format!("`{}` may have only one of `value`, `bit` and `of`", name.value);
                self.report.error("misplaced-key", name.span, message);
            }
            let number =
                value.bit.as_ref().and_then(|bit| self.flag(id, bit)).or_else(|| value.value.clone());
            let mut draft = Draft::new(self.enumerator_item(id, topic, name, common!(value)), number);
            draft.of = &value.of.0;
            draft.enumerator.answer =
                value.r#type.as_ref().map(|ty| self.parse_type(topic, ty, Place::Answer));
            draft.enumerator.optional = value.optional;
            draft.enumerator.nullable = value.nullable;
            draft.enumerator.role =
                self.role(&value.role, &[Role::ReferenceCount, Role::Ended], "an enumerator");
            drafts.push(draft);
        }
    }

    /// The flag with only `bit` set.
    fn flag(&mut self, id: TypeId, bit: &Number) -> Option<Number> {
        if self.flags(id).is_none() {
            self.report.error("misplaced-key", bit.span, "only flags have bits").help("write `value`");
        } else if !(0..32).contains(&bit.value) {
            self.report.error("out-of-range", bit.span, format!("bit {} is not within 0 to 31", bit.value));
        } else {
            return Some(Number::new(1 << bit.value, bit.span));
        }
        None
    }

    /// Adds the enumerators that structs' tags make, and returns each tag's struct, enum and name.
    fn draft_tags(
        &mut self,
        declared: &Declared<'s>,
        drafts: &mut [Vec<Draft<'s>>],
    ) -> Vec<(TypeId, TypeId, Text)> {
        let mut tags = Vec::new();
        for (id, syntax) in declared.types() {
            let TypeSyntax::Struct(syntax::Struct { tag: Some(tag), .. }) = syntax else { continue };
            let Some(enumeration) = self.tag_enum(declared, id, tag) else { continue };
            let number = match parse_number(tag) {
                Some(number) => Some(i128::from(number)),
                None if tag.starts_with('-') => wide_integer(tag),
                None => None,
            };
            if number.map_or(is_beyond_64_bits(tag), |number| i32::try_from(number).is_err()) {
                let message = format!("{} is not within {} to {}", tag.value, i32::MIN, i32::MAX);
                self.report.error("out-of-range", tag.span, message);
                continue;
            }
            if number.is_none() && tag.value != "auto" {
                tags.push((id, enumeration, tag.clone()));
                continue;
            }
            let owner = self.api[id].item.clone();
            let name = Text::new(owner.name.to_ascii_uppercase(), tag.span);
            let doc = Some(Text::new(format!("The tag of `{}`.", owner.c_name), Span::NOWHERE));
            let item = self.enumerator_item(enumeration, owner.topic, &name, Common::only(&doc));
            let number = number.map(|number| Number::new(number as i64, tag.span));
            drafts[enumeration.0].push(Draft::new(item, number));
            tags.push((id, enumeration, name));
        }
        tags
    }

    fn finish_enum(&mut self, id: TypeId, mut drafts: Vec<Draft<'s>>) {
        let mut names = HashMap::new();
        for (index, draft) in drafts.iter().enumerate() {
            let item = &draft.enumerator.item;
            let first = *names.entry(item.name.clone()).or_insert(EnumeratorId { enumeration: id, index });
            if first.index != index && id != self.api.function_enum {
                let name = Text::new(item.name.clone(), item.span);
                self.report.duplicate("enumerator", &name, drafts[first.index].enumerator.item.span);
            }
        }
        self.scope.enumerators.insert(id, names);
        self.number_values(id, &mut drafts);
        self.combine_values(id, &mut drafts);
        if let TypeKind::Enum(enumeration) = &mut self.api.types[id.0].kind {
            enumeration.values = drafts.into_iter().map(|draft| draft.enumerator).collect();
            if let Some(flags) = &mut enumeration.flags {
                for flag in &mut enumeration.values {
                    flags.accepted |= flag.value as u32;
                    flag.derived |= flag.value.count_ones() != 1;
                }
            }
        }
    }

    /// Gives a value to each enumerator that is not made of others: as written, as locked, or a new one.
    fn number_values(&mut self, id: TypeId, drafts: &mut [Draft<'s>]) {
        let reserved = self.flags(id).map(|flags| flags.accepted);
        let range =
            if reserved.is_some() { 0..=u32::MAX.into() } else { i32::MIN.into()..=i64::from(i32::MAX) };
        let mut taken: HashMap<i64, (Span, String)> = HashMap::new();
        let mut unnumbered = Vec::new();
        for draft in drafts.iter_mut().filter(|draft| draft.of.is_empty()) {
            let item = &draft.enumerator.item;
            let locked = || Some(Number::new(*self.spec.assigned.values.get(&item.c_name)?, item.span));
            let Some(value) = draft.value.clone().or_else(locked) else {
                unnumbered.push(&mut draft.enumerator);
                continue;
            };
            if !range.contains(&value.value) {
                let message = format!("{} is not within {} to {}", value.value, range.start(), range.end());
                self.report.error("out-of-range", value.span, message);
            }
            if let Some((first, other)) = taken.get(&value.value) {
                let name = &item.name;
                if id == self.api.function_enum {
                    let message = format!("`{name}` has the id {}, which `{other}` has too", value.value);
                    self.report
                        .error("duplicate-id", value.span, message)
                        .related(*first, "first given here");
                } else {
                    let message = format!("`{name}` has the value {}, which `{other}` has too", value.value);
                    self.report
                        .slip("duplicate-value", value.span, message)
                        .related(*first, "first given here")
                        .help(format!("if it is another name for the same thing, write `of: {other}`"));
                }
                draft.enumerator.derived = true;
            } else {
                taken.insert(value.value, (value.span, item.name.clone()));
            }
            draft.enumerator.value = value.value;
        }
        for enumerator in unnumbered {
            let item = &enumerator.item;
            let free = match reserved {
                Some(reserved) => {
                    numbering::free_flag(taken.keys().fold(reserved, |all, flag| all | *flag as u32))
                }
                None => numbering::from_name(&item.c_name, &self.api.private_range, |value| {
                    taken.contains_key(&value.into())
                }),
            };
            let Some(value) = free else {
                self.report.error("out-of-range", item.span, format!("no value is left for `{}`", item.name));
                continue;
            };
            enumerator.value = value.into();
            taken.insert(value.into(), (item.span, item.name.clone()));
        }
    }

    /// Gives a value to each enumerator that repeats or combines others.
    fn combine_values(&mut self, id: TypeId, drafts: &mut [Draft<'s>]) {
        for index in 0..drafts.len() {
            let parts = drafts[index].of;
            if let (None, Some(second)) = (self.flags(id), parts.get(1)) {
                self.report.error("misplaced-key", second.span, "only flags can be combined");
            }
            for part in parts {
                let Some(other) = self.find_enumerator(id, part, Harm::Fatal) else { continue };
                if other.index >= index && !drafts[other.index].of.is_empty() {
                    let message = format!("`{}` is itself made with `of`, so it must come first", part.value);
                    self.report.error("recursive-value", part.span, message);
                }
                drafts[index].enumerator.value |= drafts[other.index].enumerator.value;
                drafts[index].enumerator.derived = true;
            }
        }
    }
}
