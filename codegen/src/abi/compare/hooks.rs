//! Changes to the trait `Hooks`, which has a method for each check that `bounds` names and each list of its types.

use super::facts::members;
use super::{Comparison, unaliased};
use crate::abi::facts::Key;
use crate::abi::lock::Lock;
use std::collections::BTreeMap;

impl Comparison<'_> {
    pub(super) fn hooks(&mut self) {
        let (before, now) = (methods(self.old), methods(self.new));
        for (method, item) in now.iter().filter(|(method, _)| !before.contains_key(*method)) {
            let change = format!("the trait `Hooks` gains the check `{method}`");
            self.breaking(item, change, "a loader that lacks the method does not compile");
        }
        for (method, item) in before.iter().filter(|(method, _)| !now.contains_key(*method)) {
            let change = format!("the trait `Hooks` loses the check `{method}`");
            self.breaking(item, change, "a loader that has the method does not compile");
        }
    }
}

/// Each check with its types, and an item that uses it.
fn methods(lock: &Lock) -> BTreeMap<String, &str> {
    let mut methods = BTreeMap::new();
    for (subject, facts) in &lock.facts {
        let Some((item, object)) = subject.split_once('.') else { continue };
        let Some((check, args)) = facts.text(Key::Bounds).and_then(|it| it.split_once('(')) else { continue };
        let mut types = vec![type_of(lock, item, object).unwrap_or_default()];
        for arg in arguments(args.strip_suffix(')').unwrap_or(args)) {
            let ty = type_of(lock, item, arg).filter(|ty| !is_integer(ty));
            types.push(ty.unwrap_or_else(|| "integer".to_owned()));
        }
        methods.entry(format!("{check}({})", types.join(", "))).or_insert(item);
    }
    methods
}

/// Parts `list` at the commas that no brackets enclose.
fn arguments(list: &str) -> Vec<&str> {
    let (mut all, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, character) in list.char_indices() {
        match character {
            '(' | '[' => depth += 1,
            ')' | ']' => depth -= 1,
            ',' if depth == 0 => {
                all.push(list[start..at].trim());
                start = at + 1;
            }
            _ => {}
        }
    }
    if !list.is_empty() {
        all.push(list[start..].trim());
    }
    all
}

/// The C type of a member of `item`, or of a field such as `pDesc.size`. `None` for any other expression.
fn type_of(lock: &Lock, item: &str, path: &str) -> Option<String> {
    let mut ty = item;
    for name in path.split('.') {
        let owner = unaliased(lock, ty.trim_start_matches("const ").trim_end_matches([' ', '*']));
        ty = members(lock, &owner).into_iter().find(|(member, _)| *member == name)?.1;
    }
    Some(unaliased(lock, ty))
}

/// A hook takes every integer as one type.
fn is_integer(ty: &str) -> bool {
    let signed = ty.strip_prefix('u').unwrap_or(ty);
    matches!(signed, "int" | "int8_t" | "int16_t" | "int32_t" | "int64_t" | "intptr_t" | "size_t")
}
