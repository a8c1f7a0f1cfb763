//! Changes to constants and types.

use super::{Comparison, NAME_IS_GONE, UNUSED_BEFORE, and_more};
use crate::abi::facts::Key;
use crate::abi::lock::{Constant, Lock, Record};
use std::collections::BTreeMap;

type Values = BTreeMap<String, i64>;

const OLD_VALUE: &str = "older programs have the old value compiled in";
const OLD_LAYOUT: &str = "older programs use the old layout";

impl Comparison<'_> {
    pub(super) fn types(&mut self) {
        let (old, new) = (self.old, self.new);
        for (name, before, now) in self.kept("constant", &old.constants, &new.constants, NAME_IS_GONE) {
            match (before, now) {
                _ if before == now => {}
                (Constant::Integer(before), Constant::Integer(now)) => {
                    self.breaking(name, revalued(name, *before, *now), OLD_VALUE);
                }
                // Format 1 recorded a text without its last line feeds.
                (Constant::Text { text: before }, Constant::Text { text: now })
                    if old.format == 1 && now.trim_end_matches('\n') == before =>
                {
                    let change = format!("the text of `{name}` keeps its last line feed");
                    self.compatible(name, change, "the spec has it so");
                }
                (Constant::Text { .. }, Constant::Text { .. }) => {
                    self.breaking(name, format!("the text of `{name}` has changed"), OLD_VALUE);
                }
                _ => _ = self.breaking(name, format!("the value of `{name}` has changed"), OLD_VALUE),
            }
        }
        let loss = "programs that use it no longer load";
        for (name, before, now) in self.kept("variable", &old.variables, &new.variables, loss) {
            self.retyped(name, None, &format!("`{name}`"), before, now);
        }
        let handles = |lock: &Lock| lock.handles.iter().map(|name| (name.clone(), ())).collect();
        self.kept("handle", &handles(old), &handles(new), NAME_IS_GONE);
        for (name, before, now) in self.kept("alias", &old.aliases, &new.aliases, NAME_IS_GONE) {
            self.retyped(name, None, &format!("`{name}`"), before, now);
        }
        for (_, before, now) in self.kept("enum", &old.enums, &new.enums, NAME_IS_GONE) {
            self.values(false, before, now);
        }
        for (_, before, now) in self.kept("set of flags", &old.flags, &new.flags, NAME_IS_GONE) {
            self.values(true, before, now);
        }
        for (name, before, now) in self.kept("struct", &old.structs, &new.structs, NAME_IS_GONE) {
            self.record(name, false, before, now);
        }
        for (name, before, now) in self.kept("union", &old.unions, &new.unions, NAME_IS_GONE) {
            self.record(name, true, before, now);
        }
        for (name, before, now) in self.kept("callback", &old.callbacks, &new.callbacks, NAME_IS_GONE) {
            self.signature(name, before, now);
        }
    }

    pub(super) fn values(&mut self, are_flags: bool, old: &Values, new: &Values) {
        let kept = self.kept(if are_flags { "flag" } else { "enumerator" }, old, new, NAME_IS_GONE);
        let steady = || kept.iter().filter(|(_, before, now)| before == now).map(|(_, value, _)| **value);
        for &(name, &before, &now) in kept.iter().filter(|(_, before, now)| before != now) {
            // Such as `CURRENT` among versions, or `ALL` among flags.
            let stood_for_others = if are_flags && before.count_ones() > 1 {
                steady().filter(|flag| flag & !before == 0).fold(0, |all, flag| all | flag) == before
            } else {
                steady().any(|value| value == before)
            };
            // The one that others stand for has the same value as they have, and only its facts tell.
            let is_original = self.old.has_facts() && !self.old.facts_of(name).has(Key::Of);
            let is_narrower = are_flags && before.count_ones() > 1 && before & !now != 0;
            let is_query = old.keys().any(|value| self.old.facts_of(value).has(Key::Type));
            if stood_for_others && !is_original && (is_narrower || is_query) {
                let reason = "programs that name it ask for something else once they are built again";
                self.breaking(name, revalued(name, before, now), reason);
            } else if stood_for_others && !is_original {
                let reason = "it stood for others, and they keep their values";
                self.compatible(name, revalued(name, before, now), reason);
            } else {
                self.breaking(name, revalued(name, before, now), OLD_VALUE);
            }
        }
    }

    /// Whether the union's new `field` is selected by an enumerator that programs have already.
    fn fills_an_old_case(&self, union: &str, field: &str) -> bool {
        let when = self.new.facts_of(&format!("{union}.{field}")).text(Key::When);
        when.is_some_and(|when| self.old.items().any(|(_, name)| name == when))
    }

    fn record(&mut self, name: &str, is_union: bool, before: &Record, now: &Record) {
        let known = self.changes.len();
        let mut moved = Vec::new();
        for (field, (was_at, old_type)) in &before.fields {
            let what = format!("the field `{field}` of `{name}`");
            match now.fields.get(field) {
                Some((at, new_type)) => {
                    self.retyped(name, Some(field), &what, old_type, new_type);
                    moved.extend((at != was_at).then_some((field, was_at, at)));
                }
                None => _ = self.breaking(name, format!("{what} is removed"), NAME_IS_GONE),
            }
        }
        for field in now.fields.keys().filter(|field| !before.fields.contains_key(*field)) {
            let change = format!("`{name}` gains the field `{field}`");
            let change = match (is_union, before.size == now.size) {
                (true, true) if self.fills_an_old_case(name, field) => {
                    self.breaking(name, change, "older programs choose its case, and do not set it")
                }
                (true, true) => self.compatible(name, change, UNUSED_BEFORE),
                (true, false) => self.breaking(name, change, "older programs leave no room for it"),
                (false, _) => {
                    self.breaking(name, change, "older programs neither set it nor leave room for it")
                }
            };
            change.member = Some(field.clone());
        }
        // A new layout is news only where nothing above explains it.
        if self.changes[known..].iter().any(|change| change.impact == super::Impact::Breaking) {
            return;
        }
        if let [(field, was_at, at), others @ ..] = moved.as_slice() {
            let others = and_more(others.len());
            let change =
                format!("the field `{field}` of `{name}` has moved from byte {was_at} to {at}{others}");
            self.breaking(name, change, OLD_LAYOUT).member = Some((*field).clone());
        } else if before.size != now.size {
            self.breaking(
                name,
                format!("`{name}` had {} bytes, and now has {}", before.size, now.size),
                OLD_LAYOUT,
            );
        }
    }
}

fn revalued(name: &str, before: i64, now: i64) -> String {
    // Below these it is more likely a 64-bit flag than a negative number.
    let small = i32::MIN.into()..0x1000;
    let shown = |value: i64| if small.contains(&value) { value.to_string() } else { format!("{value:#x}") };
    format!("`{name}` was {}, and is now {}", shown(before), shown(now))
}
