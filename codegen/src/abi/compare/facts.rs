//! Changes to what C's declarations do not show. Only locks that both have facts can be compared so.

use super::decisions::{Edit, Holder, OTHER_RESULT, STRICTER, UNFINISHED, Verdict, decide};
use super::{Comparison, Impact, NAME_IS_GONE, unaliased};
use crate::abi::facts::{Facts, Key, RETURNED, Value};
use crate::abi::lock::{Lock, Signature};
use crate::model::names::replace_words;
use std::collections::{BTreeMap, BTreeSet, HashMap};

/// One thing that has facts, in both locks.
pub(super) struct Subject<'a> {
    pub item: &'a str,
    member: Option<&'a str>,
    holder: Holder,
    /// How a sentence names it.
    pub name: String,
    pub before: Facts,
    pub now: Facts,
}

/// A parameter's or a field's name and C type, before and now.
type Pair<'a> = [(&'a str, &'a String); 2];

impl<'a> Comparison<'a> {
    pub(super) fn facts(&mut self) {
        let (old, new) = (self.old, self.new);
        self.whole_api();
        self.definitions("macro", &old.macros, &new.macros);
        self.definitions("preset", &old.presets, &new.presets);
        self.formulas();
        self.values(false, &old.other_ids, &new.other_ids);
        for (item, holder) in kept_items(old, new) {
            let is_known = old.has_facts_of(item) && new.has_facts_of(item);
            if matches!(holder, Holder::Function | Holder::Handle) && !is_known {
                continue;
            }
            let members = kept_members(old, new, item);
            // A fact that names a parameter follows it to its new name.
            let renamed = members.iter().filter(|[before, now]| before.0 != now.0);
            let renames: HashMap<_, _> = renamed.map(|[before, now]| (before.0, now.0)).collect();

            let (before, now) = (after_renames(old.facts_of(item), &renames), new.facts_of(item).clone());
            self.subject(&Subject { item, member: None, holder, name: format!("`{item}`"), before, now });
            for pair in members {
                self.member(item, pair, &renames);
            }
            if let (Some(before), Some(now)) = (signature(old, item), signature(new, item)) {
                self.member(item, [(RETURNED, &before.returns), (RETURNED, &now.returns)], &renames);
            }
        }
    }

    fn whole_api(&mut self) {
        let (old, new) = (self.old, self.new);
        let (name, before, now) = ("the API".to_owned(), old.api.clone(), new.api.clone());
        let holder = if new.is_of_library() { Holder::Library } else { Holder::Api };
        self.subject(&Subject { item: "api", member: None, holder, name, before, now });
        if old.results.is_empty() != new.results.is_empty() {
            let change =
                format!("the API {} its `results`", if old.results.is_empty() { "gains" } else { "loses" });
            self.breaking("results", change, "the bindings tell of failure in another way").key =
                Some("results".to_owned());
        }
        for (key, before) in &old.results {
            if let Some(now) = new.results.get(key).filter(|now| *now != before) {
                let change = format!("the result for `{key}` was `{before}`, and is now `{now}`");
                self.breaking("results", change, OTHER_RESULT.1).key = Some(key.clone());
            }
        }
    }

    fn definitions(&mut self, kind: &str, old: &BTreeMap<String, String>, new: &BTreeMap<String, String>) {
        for (name, before, now) in self.kept(kind, old, new, NAME_IS_GONE) {
            if before != now {
                let change = format!("the {kind} `{name}` has another definition");
                self.breaking(name, change, "older programs have the old one compiled in");
            }
        }
    }

    /// No program names a formula, so one that comes or goes shows only in the extents that use it.
    fn formulas(&mut self) {
        for (name, before) in &self.old.formulas {
            if self.new.formulas.get(name).is_some_and(|now| now != before) {
                self.breaking(name, format!("the formula `{name}` has another definition"), STRICTER.1);
            }
        }
    }

    fn member(&mut self, item: &'a str, [was, is]: Pair<'a>, renames: &HashMap<&str, &str>) {
        // Another C type has been reported, and says enough.
        if unaliased(self.old, was.1) != unaliased(self.new, is.1) {
            return;
        }
        let before = after_renames(self.old.facts_of(&format!("{item}.{}", was.0)), renames);
        let now = self.new.facts_of(&format!("{item}.{}", is.0)).clone();
        let (holder, name) = if is.0 == RETURNED {
            (Holder::Returned, format!("the result of `{item}`"))
        } else {
            let holder = if now.text(Key::Dir) == Some("out") { Holder::Output } else { Holder::Input };
            let kind = if signature(self.new, item).is_some() { "parameter" } else { "field" };
            (holder, format!("the {kind} `{}` of `{item}`", is.0))
        };
        self.subject(&Subject { item, member: Some(is.0), holder, name, before, now });
    }

    fn subject(&mut self, subject: &Subject) {
        let (before, now) = (&subject.before.0, &subject.now.0);
        let keys: BTreeSet<Key> = before.keys().chain(now.keys()).copied().collect();
        for key in keys.into_iter().filter(|key| before.get(key) != now.get(key)) {
            match (key, before.get(&key), now.get(&key)) {
                // Some names belong to no one item, so all are compared together.
                (Key::Binding | Key::InsteadOf, ..) => {}
                // It only says how far the handle's other facts are frozen.
                (Key::Unfinished, ..) if subject.holder == Holder::Handle => {}
                (Key::Since, ..) if self.has_reported(subject.item, key) => {}
                (Key::Rules, ..) => self.rules(subject),
                (_, Some(Value::List(_)), _) | (_, _, Some(Value::List(_))) => self.list(subject, key),
                (_, before, now) => self.single(subject, key, before, now),
            }
        }
    }

    fn has_reported(&self, item: &str, key: Key) -> bool {
        self.changes.iter().any(|change| change.item == item && change.key == Some(key.to_string()))
    }

    fn single(&mut self, subject: &Subject, key: Key, before: Option<&Value>, now: Option<&Value>) {
        let (before, now) = (before.map(Value::to_string), now.map(Value::to_string));
        let edit = match (&before, &now) {
            (Some(before), Some(now)) => Edit::Changed { before, now },
            (None, Some(now)) => Edit::Added(now),
            (_, None) => Edit::Removed,
        };
        let verdict = match (key, subject.holder, before.as_deref(), &now) {
            // A handle that both make is an adapter's like any other.
            (Key::ImplementedBy, Holder::Handle, Some("both"), None) => {
                decide(key, subject.holder, Edit::Added("both"))
            }
            _ => decide(key, subject.holder, edit),
        };
        let change = describe(&subject.name, key, before.as_deref(), now.as_deref());
        self.report(subject, key, change, verdict);
    }

    fn list(&mut self, subject: &Subject, key: Key) {
        let (before, now, name) = (subject.before.list(key), subject.now.list(key), &subject.name);
        for lost in before.iter().filter(|item| !now.contains(item)) {
            if key == Key::ReservedBits && self.has_flag(subject.item, lost) {
                continue;
            }
            let change = match key {
                Key::Holds => format!("`{}` no longer holds {lost}", subject.item),
                _ => format!("{name} no longer has `{lost}` in `{key}`"),
            };
            self.report(subject, key, change, decide(key, subject.holder, Edit::Removed));
        }
        for gained in now.iter().filter(|item| !before.contains(item)) {
            let change = match key {
                Key::Holds => format!("`{}` now holds {gained}", subject.item),
                _ => format!("{name} now has `{gained}` in `{key}`"),
            };
            let verdict = if key == Key::Extends && before.is_empty() && self.had_links(subject.item) {
                Verdict(Impact::Breaking, "a link has no chain of its own in Rust and Python")
            } else {
                decide(key, subject.holder, Edit::Added(gained))
            };
            self.report(subject, key, change, verdict);
        }
    }

    /// Whether one of the set `flags` now has the bit of this number.
    fn has_flag(&self, flags: &str, bit: &str) -> bool {
        let Some(values) = self.new.flags.get(flags) else { return false };
        let Ok(bit @ 0..64) = bit.parse::<u32>() else { return false };
        values.values().any(|value| value & (1 << bit) != 0)
    }

    fn had_links(&self, head: &str) -> bool {
        self.old.facts.values().any(|facts| facts.list(Key::Extends).iter().any(|it| it == head))
    }

    pub(super) fn report(&mut self, subject: &Subject, key: Key, change: String, mut verdict: Verdict) {
        let is_open = self.old.facts_of(subject.item).has(Key::Unfinished)
            && if subject.holder == Holder::Handle { key == Key::Life } else { !key.is_of_c() };
        if is_open && verdict.0 == Impact::Breaking {
            verdict = UNFINISHED;
        }
        let change = self.add(verdict.0, subject.item, change, verdict.1);
        change.member = subject.member.map(str::to_owned);
        change.key = Some(key.to_string());
    }
}

fn describe(name: &str, key: Key, before: Option<&str>, now: Option<&str>) -> String {
    match (key, before, now) {
        (Key::Deprecated, Some(_), Some(_)) => format!("{name} is deprecated in other words"),
        (Key::Deprecated, _, Some(_)) => format!("{name} is deprecated"),
        (Key::Deprecated, _, None) => format!("{name} is no longer deprecated"),
        (Key::Unfinished, None, _) => format!("{name} has a `todo`, or reaches one"),
        (Key::Unfinished, ..) => format!("{name} no longer has a `todo`"),
        // The author's sentences are not repeated, since the result may be read as Markdown.
        (Key::Safety, Some(_), Some(_)) => format!("the `safety` of {name} is reworded"),
        (Key::Safety | Key::Of, None, _) | (_, None, Some("true")) => format!("{name} gains `{key}`"),
        (Key::Safety | Key::Of, _, None) | (_, Some("true"), None) => format!("{name} loses `{key}`"),
        (Key::Name, _, Some(now)) => format!("{name} is now called `{now}` in the spec"),
        (Key::Name, Some(before), None) => format!("{name} is no longer called `{before}` in the spec"),
        (Key::Life, Some(before), Some(now)) => {
            format!(
                "the functions that make and release {name} change its life from \"{before}\" to \"{now}\""
            )
        }
        (Key::OldestVersion, Some(before), Some(now)) => {
            format!("the oldest version that adapters serve was {before}, and is now {now}")
        }
        (Key::Replies, _, Some("handles")) => format!("{name} gets its first query that a handle answers"),
        (Key::Replies, None, _) => format!("{name} gets its first query"),
        (Key::Replies, _, Some(_)) => format!("{name} loses its last query that a handle answers"),
        (Key::Replies, _, None) => format!("{name} loses its last query"),
        (_, Some(before), Some(now)) => format!("the `{key}` of {name} was `{before}`, and is now `{now}`"),
        (_, None, now) => format!("{name} gains `{key}: {}`", now.unwrap_or_default()),
        (_, Some(before), None) => format!("{name} loses `{key}: {before}`"),
    }
}

fn after_renames(facts: &Facts, renames: &HashMap<&str, &str>) -> Facts {
    use Key::*;
    let rename =
        |text: &mut String| *text = replace_words(text, |word| renames.get(word).map(|it| (*it).to_owned()));
    let mut facts = facts.clone();
    for key in
        [Len, ItemLens, Extent, Written, Bounds, TypedBy, TotalOf, DataOf, Destroys, TaggedBy, Rules, Trace]
    {
        match facts.0.get_mut(&key) {
            Some(Value::Text(text)) => rename(text),
            Some(Value::List(items)) => items.iter_mut().for_each(rename),
            _ => {}
        }
    }
    facts
}

/// The items that both locks have, as the same kind of thing.
fn kept_items<'a>(old: &'a Lock, new: &'a Lock) -> Vec<(&'a str, Holder)> {
    let now: BTreeSet<_> = new.items().collect();
    let holder = |kind| match kind {
        "function" => Holder::Function,
        "handle" => Holder::Handle,
        "variable" => Holder::Variable,
        "enumerator" => Holder::Enumerator,
        _ => Holder::OtherItem,
    };
    old.items().filter(|item| now.contains(item)).map(|(kind, name)| (name, holder(kind))).collect()
}

fn signature<'a>(lock: &'a Lock, item: &str) -> Option<&'a Signature> {
    lock.functions.get(item).or(lock.callbacks.get(item))
}

pub(super) fn members<'a>(lock: &'a Lock, item: &str) -> Vec<(&'a str, &'a String)> {
    if let Some(signature) = signature(lock, item) {
        return signature.params.iter().map(|(name, ty)| (name.as_str(), ty)).collect();
    }
    match lock.structs.get(item).or(lock.unions.get(item)) {
        Some(record) => record.fields.iter().map(|(name, (_, ty))| (name.as_str(), ty)).collect(),
        None => Vec::new(),
    }
}

/// Members are matched by name. A parameter that has lost its name is the new one in its place.
fn kept_members<'a>(old: &'a Lock, new: &'a Lock, item: &str) -> Vec<Pair<'a>> {
    let (before, now) = (members(old, item), members(new, item));
    let keep_places = signature(old, item).is_some() && before.len() == now.len();
    let mut pairs = Vec::new();
    for (index, was) in before.iter().enumerate() {
        if let Some(is) = now.iter().find(|is| is.0 == was.0) {
            pairs.push([*was, *is]);
        } else if keep_places && !before.iter().any(|other| other.0 == now[index].0) {
            pairs.push([*was, now[index]]);
        }
    }
    pairs
}
