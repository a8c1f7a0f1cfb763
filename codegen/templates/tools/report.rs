//! What the info command has found, as text or as JSON.

#![allow(dead_code, reason = "an API may have nothing to list")]

use serde_json::{Map, Value, json};
use std::fmt::Display;
use std::path::PathBuf;

/// Changes only if a key changes its meaning or goes.
const JSON_FORMAT: u32 = 1;

pub struct Report {
    pub library: PathBuf,
    /// The functions of the spec that the library lacks.
    pub missing: Vec<String>,
    pub listings: Vec<Listing>,
}

/// The objects of one kind, or why they cannot be listed.
pub struct Listing {
    kind: &'static str,
    objects: Result<Vec<Object>, String>,
}

pub struct Object {
    pub answers: Vec<Answer>,
    pub listings: Vec<Listing>,
}

pub struct Answer {
    query: &'static str,
    value: Result<Value, String>,
}

/// The flags that are set in `bits`, as C would write them.
pub fn flag_names(mut bits: u64, flags: &[(u64, &str)]) -> Value {
    let mut names = Vec::new();
    for (bit, name) in flags {
        if bits & bit != 0 {
            names.push((*name).to_owned());
            bits &= !bit;
        }
    }
    if bits != 0 || names.is_empty() {
        names.push(format!("{bits:#x}"));
    }
    names.join(" | ").into()
}

impl Answer {
    pub fn new(query: &'static str, value: Result<Value, impl Display>) -> Self {
        Self { query, value: value.map_err(|error| error.to_string()) }
    }

    fn to_line(&self) -> String {
        let text = match &self.value {
            Ok(Value::String(text)) => text.clone(),
            Ok(value) => value.to_string(),
            Err(cause) => format!("({cause})"),
        };
        // What a library says must not steer the terminal, nor pass for another line.
        let shown = |c: char| if c.is_control() { c.escape_default().to_string() } else { c.to_string() };
        format!("{}: {}", self.query, text.chars().map(shown).collect::<String>())
    }
}

impl Listing {
    pub fn new<H>(kind: &'static str, handles: Result<Vec<H>, impl Display>, describe: fn(&H) -> Object) -> Self {
        let objects = handles.map(|handles| handles.iter().map(describe).collect());
        Self { kind, objects: objects.map_err(|error| error.to_string()) }
    }

    fn add_lines(&self, indent: &str, lines: &mut Vec<String>) {
        match &self.objects {
            Err(cause) => lines.push(format!("{indent}No {}: {cause}", self.kind)),
            Ok(objects) if objects.is_empty() => lines.push(format!("{indent}No {}.", self.kind)),
            Ok(objects) => {
                let inner = format!("{indent}  ");
                for (number, object) in objects.iter().enumerate() {
                    lines.push(format!("{indent}{} {number}", self.kind));
                    lines.extend(object.answers.iter().map(|answer| format!("{inner}{}", answer.to_line())));
                    object.listings.iter().for_each(|listing| listing.add_lines(&inner, lines));
                }
            }
        }
    }

    /// A query that has no answer is null.
    fn to_json(&self) -> Value {
        let object = |object: &Object| {
            let answers = object.answers.iter().map(|it| (it.query.to_owned(), it.value.clone().unwrap_or_default()));
            let listings: Value = object.listings.iter().map(Self::to_json).collect();
            json!({ "info": answers.collect::<Map<_, _>>(), "listings": listings })
        };
        match &self.objects {
            Ok(objects) => json!({ "kind": self.kind, "objects": objects.iter().map(object).collect::<Value>() }),
            Err(cause) => json!({ "kind": self.kind, "objects": [], "error": cause }),
        }
    }
}

impl Report {
    pub fn to_text(&self) -> String {
        let (all, missing) = (facts::FUNCTIONS.len(), self.missing.len());
        let mut lines = vec![
            format!("{} {}", facts::NAME, facts::VERSION),
            format!("Library: {}", self.library.display()),
            format!("Functions: {} of {all}", all - missing),
        ];
        lines.extend(self.missing.iter().map(|name| format!("  missing: {name}")));
        self.listings.iter().for_each(|listing| listing.add_lines("", &mut lines));
        lines.join("\n")
    }

    pub fn to_json(&self) -> String {
        let json = json!({
            "format": JSON_FORMAT,
            "name": facts::NAME,
            "version": facts::VERSION,
            "library": self.library.to_string_lossy(),
            "missing": self.missing,
            "listings": self.listings.iter().map(Listing::to_json).collect::<Value>(),
        });
        format!("{json:#}")
    }
}
