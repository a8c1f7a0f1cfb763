//! Python's names and literals.

use crate::emit::text::wrap;
use crate::model::keywords;
use std::fmt::Write;

const WIDTH: usize = 110;

/// `name` as an identifier: a keyword gains an underscore at the end, a leading digit one in front.
pub fn ident(name: &str) -> String {
    if keywords::is_python(name) {
        format!("{name}_")
    } else if name.starts_with(|c: char| c.is_ascii_digit()) {
        format!("_{name}")
    } else {
        name.to_owned()
    }
}

pub fn string(text: &str) -> String {
    let mut literal = String::from('"');
    for c in text.chars() {
        match c {
            '"' | '\\' => literal.extend(['\\', c]),
            ' '..='~' => literal.push(c),
            _ => write!(literal, "\\U{:08x}", u32::from(c)).expect("a string takes any text"),
        }
    }
    literal + "\""
}

/// A docstring, indented and ended; nothing if it has no text.
pub fn docstring(text: &str, indent: usize) -> String {
    let pad = " ".repeat(indent);
    let lines = wrap(&text.replace('\\', "\\\\").replace('"', "\\\""), WIDTH - indent - 6);
    match lines.as_slice() {
        [] => String::new(),
        [line] => format!("{pad}\"\"\"{line}\"\"\"\n"),
        [first, rest @ ..] => {
            let line =
                |line: &String| if line.is_empty() { "\n".to_owned() } else { format!("{pad}{line}\n") };
            format!("{pad}\"\"\"{first}\n{}{pad}\"\"\"\n", rest.iter().map(line).collect::<String>())
        }
    }
}

/// `start(items)end` on one line, or with an item a line if that is too long.
pub fn parenthesised(indent: usize, start: &str, items: &[String], end: &str) -> String {
    let pad = " ".repeat(indent);
    let line = format!("{pad}{start}({}){end}", items.join(", "));
    if line.len() <= WIDTH || items.is_empty() {
        return line;
    }
    let items: String = items.iter().map(|item| format!("{pad}    {item},\n")).collect();
    format!("{pad}{start}(\n{items}{pad}){end}")
}

/// The lines inside `__all__`.
pub fn exports<'a>(names: impl Iterator<Item = &'a String>) -> String {
    let mut names: Vec<_> = names.map(|name| format!("    \"{name}\",\n")).collect();
    names.sort();
    names.concat()
}
