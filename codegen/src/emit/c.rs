//! What the emitters of C share.

pub use crate::model::c_text::{declare, ident, params, returning};

use super::text::wrap;
use crate::model::{Api, Constant, ConstantValue, Macro, Primitive, Type};
use std::fmt::Write;

/// A macro's definitions, with the lines that choose among them.
pub fn define_macro(definition: &Macro) -> Vec<String> {
    let name = &definition.item.c_name;
    let params =
        definition.params.as_ref().map(|params| format!("({})", params.join(", "))).unwrap_or_default();
    let continued = |code: &str| code.trim().lines().collect::<Vec<_>>().join(" \\\n    ");
    let mut lines = Vec::new();
    for (index, (condition, body)) in definition.cases.iter().enumerate() {
        match (index, condition) {
            (0, None) => {}
            (0, Some(condition)) => lines.push(format!("#if {}", continued(condition))),
            (_, Some(condition)) => lines.push(format!("#elif {}", continued(condition))),
            (_, None) => lines.push("#else".to_owned()),
        }
        lines.push(format!("#define {name}{params} {}", continued(body)).trim_end().to_owned());
    }
    if definition.cases.first().is_some_and(|(condition, _)| condition.is_some()) {
        lines.push("#endif".to_owned());
    }
    lines
}

/// Without the API it cannot name a constant's `type`, which [`constant_value`] does.
pub fn define_constant(constant: &Constant) -> String {
    format!("#define {} {}", constant.item.c_name, untyped_value(constant))
}

/// The value of `constant`, with the type that the spec gives it.
pub fn constant_value(api: &Api, constant: &Constant) -> String {
    let value = untyped_value(constant);
    let Some(ty) = &constant.ty else { return value };
    match (ty, constant.integer()) {
        (Type::Primitive(Primitive::F32 | Primitive::F64), _) => value,
        (Type::Primitive(primitive), Some(number))
            if let Some(literal) = typed_literal(*primitive, number) =>
        {
            literal
        }
        _ => format!("(({}){value})", declare(api, &ty.c_type(), "")),
    }
}

fn untyped_value(constant: &Constant) -> String {
    match &constant.value {
        ConstantValue::Text(text) => string_literal(text),
        ConstantValue::Integer(_) => integer_literal(constant.integer().unwrap_or_default()),
        ConstantValue::Pointer(address) => integer_literal((*address).into()),
        ConstantValue::Float(bits) => {
            float_literal(f64::from_bits(*bits), constant.primitive == Some(Primitive::F32))
        }
    }
}

/// `number` as a `primitive` with no cast, which `#if` could not read, if C has such a literal.
fn typed_literal(primitive: Primitive, number: i128) -> Option<String> {
    let literal = |digits: i128| {
        let digits = if digits < 0x1000 { digits.to_string() } else { format!("{digits:#x}") };
        Some(match primitive {
            Primitive::Int | Primitive::I32 => digits,
            Primitive::UInt | Primitive::U32 => format!("{digits}u"),
            Primitive::Long => format!("{digits}l"),
            Primitive::ULong => format!("{digits}ul"),
            Primitive::LongLong => format!("{digits}ll"),
            Primitive::ULongLong => format!("{digits}ull"),
            Primitive::I64 => format!("INT64_C({digits})"),
            Primitive::U64 => format!("UINT64_C({digits})"),
            _ => return None,
        })
    };
    match number {
        0.. => literal(number),
        // The lowest has no positive twin.
        _ if number == *primitive.range()?.start() => Some(format!("(-{} - 1)", literal(-number - 1)?)),
        _ => Some(format!("(-{})", literal(-number)?)),
    }
}

fn float_literal(number: f64, is_single: bool) -> String {
    let suffix = if is_single { "f" } else { "" };
    let size = if number.is_nan() {
        format!("__builtin_nan{suffix}(\"\")")
    } else if number.is_infinite() {
        format!("__builtin_inf{suffix}()")
    } else if is_single {
        format!("{:?}f", number.abs() as f32)
    } else {
        format!("{:?}", number.abs())
    };
    if number.is_sign_negative() { format!("(-{size})") } else { size }
}

/// Any value of `i64` or `u64`.
pub fn integer_literal(value: i128) -> String {
    match i64::try_from(value) {
        Ok(0..) => value.to_string(),
        // C reads a minus sign and a number apart, and the lowest has no positive twin.
        Ok(i64::MIN) => "INT64_MIN".to_owned(),
        Ok(-0x8000_0000) => "(-2147483647 - 1)".to_owned(),
        Ok(_) => format!("({value})"),
        Err(_) => format!("{value:#x}u"),
    }
}

/// `text` as a string literal.
pub fn string_literal(text: &str) -> String {
    let mut literal = String::from('"');
    for byte in text.bytes() {
        match byte {
            // Two question marks would start a trigraph.
            b'"' | b'\\' | b'?' => literal.extend(['\\', char::from(byte)]),
            b' '..=b'~' => literal.push(char::from(byte)),
            _ => write!(literal, "\\{byte:03o}").expect("a string takes any text"),
        }
    }
    literal + "\""
}

/// A documentation comment.
#[derive(Debug, Default)]
pub struct Comment {
    lines: Vec<String>,
}

impl Comment {
    const WIDTH: usize = 96;

    pub fn new(text: &str) -> Self {
        Self { lines: wrap(&Self::escaped(text), Self::WIDTH) }
    }

    /// Adds a paragraph that a Doxygen command opens, such as `param[in] size`.
    pub fn command(&mut self, command: &str, text: &str) {
        let lines = wrap(&format!("@{command} {}", Self::escaped(text)), Self::WIDTH - 4);
        let indented = |(index, line): (usize, String)| if index == 0 { line } else { format!("    {line}") };
        self.lines.extend(lines.into_iter().filter(|line| !line.is_empty()).enumerate().map(indented));
    }

    /// Leaves a blank line after what there is.
    pub fn end_paragraph(&mut self) {
        if self.lines.last().is_some_and(|line| !line.is_empty()) {
            self.lines.push(String::new());
        }
    }

    /// Its lines, each indented and ended; nothing if it has no text.
    pub fn render(mut self, indent: usize) -> String {
        self.lines.pop_if(|line| line.is_empty());
        let indent = " ".repeat(indent);
        match self.lines.as_slice() {
            [] => String::new(),
            [line] => format!("{indent}/** {line} */\n"),
            lines => {
                let line =
                    |line: &String| format!("{indent} *{}{line}\n", if line.is_empty() { "" } else { " " });
                format!("{indent}/**\n{}{indent} */\n", lines.iter().map(line).collect::<String>())
            }
        }
    }

    /// `text` with nothing that would end the comment, open another, make a trigraph or command Doxygen.
    fn escaped(text: &str) -> String {
        let mut escaped = String::with_capacity(text.len());
        let mut previous = ' ';
        for c in text.chars() {
            if matches!((previous, c), (_, '\\' | '@') | ('*', '/') | ('/', '*') | ('?', '?')) {
                escaped.push('\\');
            }
            escaped.push(c);
            previous = c;
        }
        escaped
    }
}
