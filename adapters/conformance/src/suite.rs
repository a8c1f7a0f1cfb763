//! How cases are named and listed.

use crate::harness::Test;
use std::fmt::Debug;

pub struct Case {
    /// `topic::function`, and then `/value` for each parameter.
    pub name: String,
    pub run: Box<dyn Fn(Test)>,
}

/// Lists a module's cases. `case(a in A, b in B)` is one case for each pair of values, which the
/// function gets after the [`Test`].
macro_rules! cases {
    ($($case:ident $(($($param:ident in $values:expr),+))?),+ $(,)?) => {
        pub fn register(all: &mut Vec<crate::suite::Case>) {
            $(cases!(@each all, $case, [] $($($param in $values,)+)?);)+
        }
    };
    (@each $all:ident, $case:ident, [$($bound:ident)*] $param:ident in $values:expr, $($rest:tt)*) => {
        for $param in $values {
            cases!(@each $all, $case, [$($bound)* $param] $($rest)*);
        }
    };
    (@each $all:ident, $case:ident, [$($bound:ident)*]) => {
        $all.push(crate::suite::Case {
            name: crate::suite::name(module_path!(), stringify!($case), &[$(&$bound),*]),
            run: Box::new(move |t| $case(t $(, $bound)*)),
        })
    };
}

/// A name that needs no quoting in a shell.
pub fn name(module: &str, function: &str, values: &[&dyn Debug]) -> String {
    let topic = module.rsplit("::").next().unwrap_or(module);
    let mut name = format!("{topic}::{function}");
    for value in values {
        let value = format!("{value:?}");
        let words = value.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
        name = format!("{name}/{}", words.collect::<Vec<_>>().join("-"));
    }
    name
}
