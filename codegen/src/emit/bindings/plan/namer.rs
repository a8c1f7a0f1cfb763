//! Names that are unique within one type or module.

use std::collections::HashSet;

/// What every type has of its own in Rust or in Python, and what Python's annotations use.
#[rustfmt::skip]
const MEMBERS: &[&str] = &[
    "as_raw", "bool", "bytes", "chain", "classmethod", "clone", "default", "drop", "enums", "float",
    "from_raw", "functions", "handle", "int", "into_raw", "list", "open", "property", "release",
    "staticmethod", "str", "sys", "tuple",
];

#[derive(Default)]
pub struct Namer(HashSet<String>);

impl Namer {
    pub fn reserving(names: &[&str]) -> Self {
        Self(names.iter().map(|name| (*name).to_owned()).collect())
    }

    /// For methods and functions.
    pub fn of_members() -> Self {
        Self::reserving(MEMBERS)
    }

    /// The first of `wishes` that is free, or else the last with a number.
    pub fn take<const N: usize>(&mut self, wishes: [String; N]) -> String {
        let last = wishes[N - 1].clone();
        let mut names = wishes.into_iter().chain((2..).map(|number| format!("{last}_{number}")));
        let name = names.find(|name| !name.is_empty() && !self.0.contains(name)).expect("numbers do not end");
        self.0.insert(name.clone());
        name
    }
}
