//! The grammar of types: `ref array 3 usize`.

use super::Resolver;
use super::report::Harm;
use crate::model::{ConstantId, ExactType, Primitive, TopicId, Type};
use crate::read::syntax::Text;

const MAX_WORDS: usize = 16;
const KEYWORDS: [&str; 11] =
    ["string", "bytes", "address", "opaque", "const", "ref", "mut", "array", "list", "void", "group"];

/// Where a type is written, which decides what it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Place {
    Member,
    Answer,
    Other,
}

/// Stands in for a type whose fault has been reported, so that its uses raise no more.
pub fn unknown_type() -> Type {
    Type::List(Box::new(Type::Bytes))
}

pub fn is_unknown(ty: &Type) -> bool {
    matches!(ty, Type::List(of) if **of == Type::Bytes)
}

pub fn is_reserved(name: &str) -> bool {
    KEYWORDS.contains(&name) || Primitive::all().any(|it| it.is_reserved() && it.name() == name)
}

/// A whole number in decimal or hexadecimal.
pub fn parse_number(text: &str) -> Option<u64> {
    match text.strip_prefix("0x").or_else(|| text.strip_prefix("0X")) {
        Some(digits) => u64::from_str_radix(digits, 16).ok(),
        None => text.parse().ok(),
    }
}

impl Resolver<'_> {
    pub(super) fn parse_type(&mut self, topic: TopicId, text: &Text, place: Place) -> Type {
        let ty = self.words(text).and_then(|words| self.type_from(topic, text, &words, place));
        ty.unwrap_or_else(unknown_type)
    }

    /// The value of a `c_type`.
    pub(super) fn parse_exact_type(&mut self, topic: TopicId, text: &Text) -> Option<ExactType> {
        let words = self.words(text)?;
        self.exact_type_from(topic, text, &words)
    }

    /// Whether `text` is C's `va_list`, and no type that the spec has given that name.
    pub(super) fn is_va_list(&self, topic: TopicId, text: &str) -> bool {
        text == "va_list" && self.scope.types.get(&self.api[topic].namespace, text).is_none()
    }

    fn words(&mut self, text: &Text) -> Option<Vec<Text>> {
        let word = |word: &str| {
            let start = word.as_ptr().addr() - text.as_ptr().addr();
            Text::new(word.to_owned(), self.report.span_within(text, start..start + word.len()))
        };
        let words: Vec<Text> = text.split_whitespace().take(MAX_WORDS + 1).map(word).collect();
        if words.len() > MAX_WORDS {
            self.report.error("limit", text.span, format!("a type may have at most {MAX_WORDS} words"));
            return None;
        }
        Some(words)
    }

    fn exact_type_from(&mut self, topic: TopicId, whole: &Text, words: &[Text]) -> Option<ExactType> {
        let spelled: Vec<&str> = words.iter().map(|word| word.as_str()).collect();
        let mut inner = |from: usize| self.exact_type_from(topic, whole, &words[from..]).map(Box::new);
        Some(match spelled.as_slice() {
            ["void"] => ExactType::Void,
            ["const", "address" | "opaque"] => {
                ExactType::Pointer(ExactType::Const(ExactType::Void.into()).into())
            }
            ["const", _, ..] => ExactType::Const(inner(1)?),
            ["volatile", _, ..] => ExactType::Volatile(inner(1)?),
            ["ref", _, ..] => ExactType::Pointer(ExactType::Const(inner(1)?).into()),
            ["mut", _, ..] => ExactType::Pointer(inner(1)?),
            ["array", _, _, ..] => {
                let of = inner(2);
                let (len, constant) = self.array_length(topic, &words[1])?;
                ExactType::Array { of: of?, len, constant }
            }
            [name] if self.is_va_list(topic, name) => ExactType::VaList,
            _ => ExactType::from(&self.type_from(topic, whole, words, Place::Other)?.c_type()),
        })
    }

    fn type_from(&mut self, topic: TopicId, whole: &Text, words: &[Text], place: Place) -> Option<Type> {
        let spelled: Vec<&str> = words.iter().map(|word| word.as_str()).collect();
        let mut inner =
            |from: usize| self.type_from(topic, whole, &words[from..], Place::Other).map(Box::new);
        let advice = match spelled.as_slice() {
            ["string"] => return Some(Type::String),
            ["address"] => return Some(Type::Address { mutable: true }),
            ["const", "address"] => return Some(Type::Address { mutable: false }),
            ["opaque"] => return Some(Type::Opaque { mutable: true }),
            ["const", "opaque"] => return Some(Type::Opaque { mutable: false }),
            ["bytes"] if place == Place::Member => return Some(Type::Bytes),
            ["list", _, ..] if place == Place::Answer => return Some(Type::List(inner(1)?)),
            [kind @ ("ref" | "mut"), _, ..] => {
                return Some(Type::Pointer { to: inner(1)?, mutable: *kind == "mut" });
            }
            ["array", _, _, ..] => {
                let of = inner(2);
                let (len, constant) = self.array_length(topic, &words[1])?;
                return Some(Type::Array { of: of?, len, constant });
            }
            ["bytes"] => "only a parameter or a field can be `bytes`: write `list u8` or `opaque`",
            ["list", _, ..] => "only a query's answer can be a `list`: give the member a `len`",
            ["void"] => "write `opaque`, `address` or `bytes` for a pointer to void",
            _ if whole.contains('*') => {
                "a pointer is written `ref T` or `mut T`, or comes from `dir` or `len`"
            }
            [name] if !KEYWORDS.contains(name) => return self.named_type(topic, &words[0]),
            _ => "a type is a name, `ref T`, `mut T`, `array N T`, `const address` or `const opaque`",
        };
        self.report
            .error("invalid-type", whole.span, format!("`{}` is not a type here", whole.value))
            .help(advice);
        None
    }

    fn named_type(&mut self, topic: TopicId, name: &Text) -> Option<Type> {
        let namespace = &self.api[topic].namespace;
        let primitive = Primitive::all().find(|primitive| primitive.name() == name.value);
        let found = self.scope.types.get(namespace, name).map(Type::Named).or(primitive.map(Type::Primitive));
        if found.is_some() {
            return found;
        }
        if let Some(meant) = Primitive::all().filter(|primitive| primitive.c_name() == name.value).last() {
            self.report
                .error("unknown-type", name.span, format!("unknown type `{}`", name.value))
                .help(format!("did you mean `{}`?", meant.name()));
        } else {
            let built_in = Primitive::all().map(Primitive::name).chain(KEYWORDS[..4].iter().copied());
            let known = self.scope.types.visible(namespace).chain(built_in.map(|name| -> &str { name }));
            self.report.unknown(Harm::Fatal, "unknown-type", "type", name, known);
        }
        None
    }

    fn array_length(&mut self, topic: TopicId, word: &Text) -> Option<(u64, Option<ConstantId>)> {
        let (len, constant) = if word.starts_with(|c: char| c.is_ascii_alphabetic()) {
            let id =
                self.scope.constants.find(&self.api[topic].namespace, word, Harm::Fatal, &mut self.report)?;
            (self.api[id].integer().and_then(|value| u64::try_from(value).ok()), Some(id))
        } else {
            (parse_number(word), None)
        };
        let len = len.filter(|len| *len <= i32::MAX as u64 && (*len > 0 || constant.is_none()));
        if len.is_none() {
            let message = format!("the length `{}` is not an integer from 1 to {}", word.value, i32::MAX);
            self.report.error("invalid-length", word.span, message);
        }
        Some((len?, constant))
    }
}
