//! Nodes to syntax. A fault is reported and passed over, so that one run finds them all.

use super::syntax::{
    Digits, Direction, EnumStyle, Implementer, List, Map, Numbering, Ownership, Role, Text, Threads,
};
use super::yaml::{Node, Style, Value};
use crate::diagnostic::{Diagnostics, NO_BREAK_SPACE, closest};
use crate::source::{Span, Spanned};
use serde::de::{self, DeserializeOwned, value::StrDeserializer};

pub trait Decode: Sized {
    /// `None` only after a fault has been reported.
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self>;
}

impl<T: Decode> Decode for Option<T> {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        if !node.is_null() {
            return T::decode(node, diagnostics).map(Some);
        }
        // A `null` that is spelt out is meant: it takes back a key that `<<` has merged.
        if node.span.range().is_empty() {
            diagnostics
                .warning("no-effect", node.span, "this key has no value, so it has no effect")
                .help("give it one, or remove it");
        }
        Some(None)
    }
}

impl<T: Decode> Decode for Spanned<T> {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        T::decode(node, diagnostics).map(|value| Self::new(value, node.span))
    }
}

impl<T: Decode> Decode for List<T> {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        let items = match &node.value {
            Value::Null => &[],
            Value::Sequence(items) => items.as_slice(),
            _ => std::slice::from_ref(node),
        };
        Some(Self(items.iter().filter_map(|item| T::decode(item, diagnostics)).collect()))
    }
}

impl<T: Decode> Decode for Map<T> {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        let entries = match &node.value {
            Value::Null => &[],
            Value::Mapping(entries) => entries.as_slice(),
            _ => return wrong_shape(node, "a mapping", diagnostics),
        };
        let decoded =
            |(key, value): &(Spanned<String>, Node)| Some((key.clone(), T::decode(value, diagnostics)?));
        Some(Self(entries.iter().filter_map(decoded).collect()))
    }
}

impl Decode for String {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        match &node.value {
            Value::Null => Some(Self::new()),
            Value::Scalar(text, style) if key_without_colon(node).is_none() => {
                if *style == Style::Plain && loses_a_zero(text) {
                    let message =
                        format!("other YAML tools read `{text}` as `{}`", text.trim_end_matches('0'));
                    diagnostics
                        .warning("unquoted-version", node.span, message)
                        .help(format!("write `\"{text}\"`"));
                }
                Some(text.trim_end_matches('\n').to_owned())
            }
            _ => wrong_shape(node, "text", diagnostics),
        }
    }
}

/// Text that is data: unlike a name or a description, it keeps the line feeds at its end.
pub(super) fn verbatim(node: &Node, diagnostics: &mut Diagnostics) -> Option<Option<Text>> {
    match node.as_text() {
        Some(text) => Some(Some(text)),
        None => Decode::decode(node, diagnostics),
    }
}

/// Any value of `i64` or `u64`.
impl Decode for i128 {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        let Some(text) = node.as_str() else { return wrong_shape(node, "a whole number", diagnostics) };
        let text = text.trim();
        let number = wide_integer(text);
        if is_beyond_64_bits(text) {
            diagnostics
                .error("out-of-range", node.span, format!("`{text}` does not fit in 64 bits"))
                .help("a number is within -0x8000000000000000 to 0xffffffffffffffff");
        } else if number.is_none() {
            diagnostics
                .error("invalid-number", node.span, format!("`{text}` is not a whole number"))
                .help("write it as `12`, `-1` or `0x10`, with no leading zero and no suffix");
        }
        number
    }
}

impl Decode for i64 {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        let wide = i128::decode(node, diagnostics)?;
        let number = Self::try_from(wide).ok();
        if number.is_none() {
            diagnostics
                .error("out-of-range", node.span, format!("{wide:#x} is too large for this key"))
                .help("only the `value` of a constant or an enumerator can have 64 bits");
        }
        number
    }
}

impl Decode for bool {
    fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
        let Some(text) = node.as_str() else { return wrong_shape(node, "`true` or `false`", diagnostics) };
        match text.to_ascii_lowercase().as_str() {
            "true" | "yes" => Some(true),
            "false" | "no" => Some(false),
            _ => unknown_word(text, node.span, &["true", "false"], diagnostics),
        }
    }
}

macro_rules! decode_as_word {
    ($($ty:ty),*) => {$(
        impl Decode for $ty {
            fn decode(node: &Node, diagnostics: &mut Diagnostics) -> Option<Self> {
                word(node, diagnostics)
            }
        }
    )*};
}

decode_as_word!(Digits, Direction, EnumStyle, Implementer, Numbering, Ownership, Role, Threads);

/// A decimal or hexadecimal number. `010` is refused, because YAML's versions disagree on its value.
pub fn integer(text: &str) -> Option<i64> {
    wide_integer(text)?.try_into().ok()
}

/// As [`integer`], for any value of `i64` or `u64`.
pub(crate) fn wide_integer(text: &str) -> Option<i128> {
    let (sign, radix, digits) = numeral(text)?;
    let number = sign * i128::from(u64::from_str_radix(&digits, radix).ok()?);
    (number >= i64::MIN.into()).then_some(number)
}

/// Whether `text` is a number that neither `i64` nor `u64` holds.
pub(crate) fn is_beyond_64_bits(text: &str) -> bool {
    numeral(text).is_some() && wide_integer(text).is_none()
}

/// The sign, the radix and the digits of a number.
fn numeral(text: &str) -> Option<(i128, u32, String)> {
    let (sign, digits) = text.strip_prefix('-').map_or((1, text), |digits| (-1, digits));
    let (radix, digits) = match digits.strip_prefix("0x").or_else(|| digits.strip_prefix("0X")) {
        Some(digits) => (16, digits),
        None if digits.len() > 1 && digits.starts_with('0') => return None,
        None => (10, digits),
    };
    let digits = digits.strip_prefix('+').unwrap_or(digits).replace('_', "");
    let are_digits = !digits.is_empty() && digits.chars().all(|c| c.is_digit(radix));
    are_digits.then_some((sign, radix, digits))
}

/// Calls `set` with each key of a record that is one of `keys`, and reports the others.
pub(super) fn fields(
    node: &Node,
    keys: &[&str],
    shorthand: Option<&str>,
    diagnostics: &mut Diagnostics,
    set: &mut dyn FnMut(&str, &Node, &mut Diagnostics),
) {
    let entries = match (&node.value, shorthand) {
        (Value::Null, _) => return,
        (Value::Mapping(entries), _) => entries,
        (Value::Scalar(..), Some(key)) => return set(key, node, diagnostics),
        _ => return wrong_shape(node, "a mapping", diagnostics).unwrap_or(()),
    };
    for (key, value) in entries {
        if keys.contains(&key.as_str()) {
            set(key, value, diagnostics);
            continue;
        }
        let is_bare = value.is_null() && value.span.start == key.span.start;
        let first_word = key.split([' ', ':']).next().unwrap_or_default();
        let lacks_colon = is_bare && keys.contains(&first_word);
        let meant = closest(key, keys.iter().filter(|key| node.get(key).is_none())).filter(|_| !lacks_colon);
        let help = match meant {
            _ if is_misread_space(key) => NO_BREAK_SPACE.to_owned(),
            Some(meant) => format!("did you mean `{meant}`?"),
            None if lacks_colon => format!("put a colon and a space after `{first_word}`"),
            None if is_bare => {
                "inside `{ }` a comma ends the value: put text that holds one in quotes".into()
            }
            None => format!("the keys here are {}", quoted(keys)),
        };
        diagnostics.error("unknown-key", key.span, format!("unknown key `{}`", key.value)).help(help);
        // Reading it as what was meant finds the faults below it, and spares those that its absence would cause.
        if let Some(meant) = meant
            && !is_bare
        {
            set(meant, value, diagnostics);
        }
    }
}

fn wrong_shape<T>(node: &Node, expected: &str, diagnostics: &mut Diagnostics) -> Option<T> {
    if let Some(key) = key_without_colon(node) {
        let span = Span { end: node.span.start + key.len() as u32, ..node.span };
        diagnostics
            .error(
                "missing-colon",
                span,
                format!("`{key}` has no colon, so the list below it is read as text"),
            )
            .help(format!("write `{key}:`"));
        return None;
    }
    let message = format!("expected {expected}, found {}", node.describe());
    let diagnostic = diagnostics.error("wrong-shape", node.span, message);
    match (&node.value, expected) {
        (Value::Sequence(_), "a mapping") => diagnostic.help("write `name: value` on each line, with no `-`"),
        (Value::Scalar(text, Style::Plain | Style::Wrapped), "a mapping") if is_misread_space(text) => {
            diagnostic.help(NO_BREAK_SPACE)
        }
        (Value::Scalar(..), "a mapping") => {
            diagnostic.help("write `name: value`, with a space after the colon")
        }
        (_, "text") => diagnostic.help("put text that holds `: `, or starts with `[` or `{`, in quotes"),
        _ => diagnostic,
    };
    None
}

/// Whether a no-break space stands where a plain one would have ended a key, or indented it.
fn is_misread_space(text: &str) -> bool {
    let first_word = text.split(' ').next().unwrap_or_default();
    first_word.starts_with('\u{a0}') || first_word.contains(":\u{a0}") || text.ends_with('\u{a0}')
}

/// The word that starts a text such as `keeps`, new line, `- context`.
fn key_without_colon(node: &Node) -> Option<&str> {
    let Value::Scalar(text, Style::Wrapped) = &node.value else { return None };
    let (key, _) = text.split_once(" - ")?;
    key.chars().all(|c| c.is_ascii_alphanumeric() || c == '_').then_some(key)
}

/// Whether `text` is a version such as `1.10`, which is not the same as the number that it looks like.
fn loses_a_zero(text: &str) -> bool {
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    text.split_once('.').is_some_and(|(major, minor)| {
        digits(major) && digits(minor) && minor.ends_with('0') && !minor.starts_with('0')
    })
}

fn word<T: DeserializeOwned>(node: &Node, diagnostics: &mut Diagnostics) -> Option<T> {
    let Some(text) = node.as_str() else { return wrong_shape(node, "a word", diagnostics) };
    T::deserialize(StrDeserializer::new(text))
        .map_or_else(|Choices(choices)| unknown_word(text, node.span, choices, diagnostics), Some)
}

fn unknown_word<T>(text: &str, span: Span, choices: &[&str], diagnostics: &mut Diagnostics) -> Option<T> {
    let message = format!("`{text}` is not one of {}", quoted(choices));
    diagnostics.error("unknown-word", span, message).suggest(text, choices);
    None
}

fn quoted(words: &[&str]) -> String {
    format!("`{}`", words.join("`, `"))
}

/// The words that an enum would have taken, which serde tells only through its error.
#[derive(Debug, thiserror::Error)]
#[error("expected one of {0:?}")]
struct Choices(&'static [&'static str]);

impl de::Error for Choices {
    fn custom<T>(_: T) -> Self {
        Self(&[])
    }

    fn unknown_variant(_: &str, expected: &'static [&'static str]) -> Self {
        Self(expected)
    }
}
