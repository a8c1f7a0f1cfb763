//! YAML laid out as people write it. serde_yaml has only the block style, which takes a line for each key.

use serde_yaml::Value;
use std::fmt::Write;

/// How one entry of a mapping is laid out.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// On one line, however long.
    Line,
    /// On one line if it fits.
    Fit,
    /// A line or more for each of its own entries.
    Block,
    /// As [`Self::Block`], with a blank line above.
    Paragraph,
}

const WIDTH: usize = 110;
/// Numbers from here on are ranges and masks, which read better in hexadecimal.
const HEXADECIMAL_FROM: u64 = 0x1000;

struct Layout<'a> {
    style: &'a dyn Fn(&[&str]) -> Style,
    /// Text that reads as a whole number is written as one.
    bare_numbers: bool,
}

/// For a spec, in which a number and its text are the same. `style` is given the keys that lead to an entry.
pub fn write(document: &Value, style: &dyn Fn(&[&str]) -> Style) -> String {
    laid_out(document, &Layout { style, bare_numbers: true })
}

/// As [`write`], for a reader that tells text from numbers.
pub fn write_exactly(document: &Value, style: &dyn Fn(&[&str]) -> Style) -> String {
    laid_out(document, &Layout { style, bare_numbers: false })
}

/// `value` as [`write`] has it on one line.
pub fn write_line(value: &Value) -> String {
    flow(value, false, &Layout { style: &|_| Style::Line, bare_numbers: true })
}

fn laid_out(document: &Value, layout: &Layout) -> String {
    let mut text = String::new();
    block(document, &mut Vec::new(), layout, &mut text);
    text
}

fn block<'a>(value: &'a Value, path: &mut Vec<&'a str>, layout: &Layout, text: &mut String) {
    let indent = "  ".repeat(path.len());
    for item in value.as_sequence().into_iter().flatten() {
        let _ = writeln!(text, "{indent}- {}", flow(item, false, layout));
    }
    for (index, (key, value)) in value.as_mapping().into_iter().flatten().enumerate() {
        path.push(key.as_str().unwrap_or_default());
        let chosen = (layout.style)(path);
        let separator = if chosen == Style::Paragraph && index > 0 { "\n" } else { "" };
        let head = format!("{indent}{}:", flow(key, false, layout));
        let has_entries =
            value.as_mapping().map(|it| it.len()).or(value.as_sequence().map(Vec::len)) > Some(0);
        let line =
            (!has_entries || matches!(chosen, Style::Line | Style::Fit)).then(|| flow(value, false, layout));
        match line.filter(|line| !has_entries || chosen == Style::Line || head.len() + line.len() < WIDTH) {
            Some(line) => _ = writeln!(text, "{separator}{head} {line}"),
            None => {
                let _ = writeln!(text, "{separator}{head}");
                block(value, path, layout, text);
            }
        }
        path.pop();
    }
}

fn flow(value: &Value, nested: bool, layout: &Layout) -> String {
    match value {
        Value::String(text) if is_plain(text, nested) || layout.bare_numbers && is_number(text) => {
            text.clone()
        }
        Value::String(text) => quoted(text),
        Value::Number(number) => match number.as_u64() {
            Some(number @ HEXADECIMAL_FROM..) => format!("{number:#x}"),
            _ => number.to_string(),
        },
        Value::Bool(value) => value.to_string(),
        Value::Sequence(items) => {
            format!("[{}]", items.iter().map(|it| flow(it, true, layout)).collect::<Vec<_>>().join(", "))
        }
        Value::Mapping(entries) if entries.is_empty() => "{}".to_owned(),
        Value::Mapping(entries) => {
            let entry = |(key, value): (&Value, &Value)| match value {
                // A constant's text stays text, however much it looks like a number.
                Value::String(text) if key == "text" && is_number(text) => format!("text: {}", quoted(text)),
                _ => format!("{}: {}", flow(key, true, layout), flow(value, true, layout)),
            };
            format!("{{ {} }}", entries.iter().map(entry).collect::<Vec<_>>().join(", "))
        }
        Value::Null | Value::Tagged(_) => "null".to_owned(),
    }
}

fn is_number(text: &str) -> bool {
    !text.contains('_') && crate::read::decode::integer(text).is_some()
}

/// Whether every YAML reader takes `text` without quotes as that same text.
fn is_plain(text: &str, nested: bool) -> bool {
    let is_word = ["null", "true", "false", "yes", "no", "on", "off"]
        .iter()
        .any(|word| text.eq_ignore_ascii_case(word));
    let is_safe = |c: char| {
        c.is_ascii_alphanumeric() || " _.()*/%+-&|=!<>'`;".contains(c) || !nested && ",[]".contains(c)
    };
    let starts_well = text.starts_with(|c: char| c.is_ascii_alphabetic() || "_(".contains(c));
    starts_well && !is_word && !text.ends_with(' ') && text.chars().all(is_safe)
}

fn quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\n' => c.escape_default().to_string(),
        _ if c.is_control()
            || matches!(c, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}') =>
        {
            format!("\\u{:04x}", u32::from(c))
        }
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn text_is_read_back_unchanged(text in r"[a-z]?(null|true|7|1\.10|[ ,:#\[\]{}'\x22\\\n-]|\PC|\p{Cc}){0,6}") {
            let document = serde_yaml::to_value(indexmap::indexmap! { &text => [&text] }).unwrap();
            for style in [Style::Line, Style::Block] {
                prop_assert_eq!(&serde_yaml::from_str::<Value>(&write_exactly(&document, &|_| style)).unwrap(), &document);
            }
        }
    }
}
