//! Constants: first their values, which an array's length may need, and then their types.

use super::Resolver;
use super::declare::{Common, Declared, common};
use super::type_text::{Place, is_unknown};
use crate::model::*;
use crate::read::syntax::{self, Text};

impl<'s> Resolver<'s> {
    pub(super) fn declare_constants(
        &mut self,
        topic: TopicId,
        file: &'s syntax::Topic,
        declared: &mut Declared<'s>,
    ) {
        for (name, syntax) in &file.constants.0 {
            let id = ConstantId(self.api.constants.len());
            if !self.scope.constants.declare(&self.api[topic].namespace, name, id, &mut self.report) {
                continue;
            }
            let item = self.item(topic, name, self.macro_name(topic, name), common!(syntax));
            let constant = self.constant(item, syntax);
            self.api.constants.push(constant);
            declared.constants.push(syntax);
        }
    }

    fn constant(&mut self, item: Item, syntax: &syntax::Constant) -> Constant {
        match (&syntax.value, &syntax.text, &syntax.float) {
            (Some(number), None, None) => return Constant::of_integer(item, number.value),
            (None, Some(text), None) if !text.contains('\0') => {
                return Constant::of_text(item, text.value.clone());
            }
            (None, Some(text), None) => {
                let message = "this text has a NUL, where C would take it to end";
                self.report.error("invalid-text", text.span, message).help("remove it: each text gets one");
            }
            (None, None, Some(text)) => match float(text) {
                Some(number) => return Constant::of(item, ConstantValue::Float(number.to_bits())),
                None => {
                    self.report
                        .error(
                            "invalid-number",
                            text.span,
                            format!("`{}` is not a number that a `double` holds", text.value),
                        )
                        .help("write it as `0.5`, `1e-3`, `inf` or `nan`, with no suffix");
                }
            },
            (_, _, Some(second)) | (Some(_), Some(second), None) => {
                let message = format!("`{}` may have only one of `value`, `float` and `text`", item.name);
                self.report.error("misplaced-key", second.span, message);
            }
            (None, None, None) => {
                self.report
                    .error("missing-key", item.span, format!("`{}` needs a `value` or a `text`", item.name))
                    .help("text that is empty, `~` or `null` goes in quotes");
            }
        }
        // It can be any array's length, so its uses raise no more faults.
        Constant::of_integer(item, 1)
    }

    pub(super) fn type_constants(&mut self, declared: &Declared<'s>) {
        for (index, syntax) in declared.constants.iter().enumerate() {
            if let Some(text) = &syntax.r#type {
                self.type_constant(ConstantId(index), text);
            }
        }
    }

    fn type_constant(&mut self, id: ConstantId, text: &Text) {
        let mut constant = self.api[id].clone();
        let ty = self.parse_type(constant.item.topic, text, Place::Other);
        if is_unknown(self.api.unaliased(&ty)) {
            return;
        }
        constant.primitive = self.api.primitive(&ty);
        let range = constant.primitive.and_then(Primitive::range);
        let fits = match (&constant.value, constant.primitive) {
            (ConstantValue::Integer(bits), None) if self.api.is_pointer(&ty) => {
                constant.value = ConstantValue::Pointer(*bits);
                true
            }
            (ConstantValue::Integer(_), _) => {
                range.zip(constant.integer()).is_some_and(|(range, value)| range.contains(&value))
            }
            (ConstantValue::Float(bits), Some(Primitive::F32)) => {
                let number = f64::from_bits(*bits);
                (number as f32).is_finite() == number.is_finite()
            }
            (ConstantValue::Float(_), Some(Primitive::F64)) => true,
            _ => false,
        };
        if fits {
            self.api.constants[id.0] = Constant { ty: Some(ty), ..constant };
        } else {
            self.report
                .error("invalid-type", text.span, format!("`{}` cannot hold `{}`", text.value, constant.item.name))
                .help("a `value` has an integer type that it fits, or a pointer's; a `float` has `f32` or `f64`");
        }
    }
}

/// YAML's own `.inf` and `.nan` are taken too. A number that is only too large is no infinity.
fn float(text: &str) -> Option<f64> {
    let text = text.trim().to_ascii_lowercase().replace(".inf", "inf").replace(".nan", "nan");
    let number: f64 = text.parse().ok()?;
    (!number.is_infinite() || text.contains("inf")).then_some(number)
}
