//! The keys that say how a struct or a union is laid out, and what makes a struct a view of text.

use super::Resolver;
use super::members::{Owner, Written};
use super::report::Harm;
use crate::model::*;
use crate::read::syntax::{self, Number};

/// More than any compiler takes for every kind of variable.
const MAX_ALIGN: i64 = 1 << 16;

impl Resolver<'_> {
    pub(super) fn storage(&mut self, is_packed: bool, align: &Option<Number>) -> Storage {
        let mut storage = Storage { is_packed, ..Storage::default() };
        let Some(align) = align else { return storage };
        if !(1..=MAX_ALIGN).contains(&align.value) || align.count_ones() != 1 {
            let message = format!("an alignment is a power of two, up to {MAX_ALIGN}");
            self.report.error("out-of-range", align.span, message);
        } else if is_packed {
            self.report.error(
                "misplaced-key",
                align.span,
                "Rust has no type that is both `packed` and aligned",
            );
        } else {
            storage.align = Some(align.value as u64);
        }
        storage
    }

    pub(super) fn struct_storage(&mut self, id: TypeId, syntax: &syntax::Struct) -> Storage {
        let mut storage = Storage { is_opaque: syntax.opaque, ..self.storage(syntax.packed, &syntax.align) };
        if syntax.opaque && (syntax.base.is_some() || !syntax.fields.0.is_empty()) {
            let item = &self.api[id].item;
            self.report.error(
                "misplaced-key",
                item.span,
                format!("`{}` is opaque, so it has no fields", item.name),
            );
        }
        let Some(size) = &syntax.size else { return storage };
        if !syntax.opaque {
            self.report.error("misplaced-key", size.span, "`size` is only for an opaque struct");
        } else if size.value < 0 || !(size.value as u64).is_multiple_of(storage.align.unwrap_or(1)) {
            self.report.error("out-of-range", size.span, "a size is a multiple of the alignment");
        } else {
            storage.size = Some(size.value as u64);
        }
        storage
    }

    /// The keys `bits` and `anonymous`, which the layout depends on.
    pub(super) fn shape_field(&mut self, written: &Written, member: &mut Member) {
        member.is_anonymous = written.syntax.anonymous;
        let Some(bits) = &written.syntax.bits else { return };
        match u32::try_from(bits.value) {
            Ok(width @ 0..=64) => member.bits = Some(width),
            _ => {
                self.report.error("out-of-range", bits.span, "a bit-field has at most 64 bits");
            }
        }
    }

    /// The same keys, once every type is known.
    pub(super) fn check_field(&mut self, owner: Owner, member: &Member) {
        let is_field = matches!(owner, Owner::Struct | Owner::Union(_));
        let holder = self.api.primitive(&member.ty).filter(|it| !it.is_float() && !member.is_indirect());
        let is_nameless_record =
            matches!(member.ty, Type::Named(id) if self.api[id].is_record() && self.api[id].is_anonymous());
        let cause = match (member.bits, holder) {
            (None, _) if !member.is_anonymous => return,
            _ if !is_field => "only a field can have `bits` or be `anonymous`",
            (None, _) if is_nameless_record && !member.is_indirect() && member.declared.is_none() => return,
            (None, _) => {
                "an anonymous field has `bits`, or is a struct or a union with `typedef: false` and no tag"
            }
            (Some(_), None) => "a bit-field is one integer, enum or truth",
            (Some(0), _) if !member.is_anonymous => "a bit-field with no bits must be `anonymous`",
            (Some(2..), Some(Primitive::Bool)) => "a `bool` has one bit",
            (Some(bits), Some(holder)) if u64::from(bits) > 8 * holder.size() => {
                "it has more bits than its type"
            }
            (Some(_), Some(_)) => return,
        };
        self.report.error(
            "misplaced-key",
            member.span,
            format!("C cannot declare `{}`: {cause}", member.name),
        );
    }

    pub(super) fn view(&mut self, id: TypeId, syntax: &syntax::Struct, fields: &[Member]) -> Option<View> {
        let Item { name, topic, span, .. } = self.api[id].item.clone();
        if !syntax.view {
            if let Some(constant) = &syntax.until_nul {
                self.report.error("misplaced-key", constant.span, "`until_nul` is only for a `view`");
            }
            return None;
        }
        let Some((text, length)) = text_and_length(&self.api, fields) else {
            self.report
                .error("misplaced-key", span, format!("`{name}` does not have the two fields of a view"))
                .help("one is `{ type: char, len: length }`, and the other is that length");
            return None;
        };
        let until_nul = syntax.until_nul.as_ref().and_then(|constant| {
            let id = self.scope.constants.find(
                &self.api[topic].namespace,
                constant,
                Harm::Fatal,
                &mut self.report,
            )?;
            let range = self.api.primitive(&fields[length].ty)?.range()?;
            if !self.api[id].integer().is_some_and(|value| range.contains(&value)) {
                let message = format!("`{}` cannot be `{}`", fields[length].name, constant.value);
                self.report.error("wrong-kind", constant.span, message);
            }
            Some(id)
        });
        Some(View { text, length, until_nul })
    }
}

fn text_and_length(api: &Api, fields: &[Member]) -> Option<(usize, usize)> {
    let text =
        fields.iter().position(|field| *api.unaliased(&field.ty) == Type::Primitive(Primitive::Char))?;
    let counter = fields[text].len.as_ref()?.as_member()?;
    let length = fields.iter().position(|field| field.name == counter)?;
    let is_plain =
        fields[text].dir == Direction::In && !fields[length].is_indirect() && fields[length].bits.is_none();
    (fields.len() == 2 && is_plain).then_some((text, length))
}
