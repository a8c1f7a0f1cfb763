//! What the words of a name suggest.

use crate::model::names;

/// The words of `name` in lower case.
pub fn lower(name: &str) -> Vec<String> {
    names::words(name).into_iter().map(str::to_ascii_lowercase).collect()
}

/// Whether one of the words of `name` is among `wanted`.
pub fn has(name: &str, wanted: &[&str]) -> bool {
    names::words(name).iter().any(|word| wanted.iter().any(|wanted| word.eq_ignore_ascii_case(wanted)))
}

/// Whether `name` has one of `parts` anywhere, as `gzclose` has `close`.
pub fn contains(name: &str, parts: &[&str]) -> bool {
    let name = name.to_ascii_lowercase();
    parts.iter().any(|part| name.contains(part))
}

/// The words of a member's name, without one that only says "pointer".
pub fn of_member(name: &str) -> Vec<String> {
    let mut words = lower(name);
    if words.len() > 1 && ["p", "pp", "ph", "h"].contains(&words[0].as_str()) {
        words.remove(0);
    }
    words
}

pub fn is_plural(word: &str) -> bool {
    word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us")
}

/// Whether `one` and `other` are the same noun, in the singular or the plural.
pub fn is_same_noun(one: &str, other: &str) -> bool {
    let is_plural_of = |plural: &str, noun: &str| {
        plural.strip_prefix(noun).is_some_and(|ending| ["", "s", "es"].contains(&ending))
            || plural.strip_suffix("ies").is_some_and(|stem| Some(stem) == noun.strip_suffix('y'))
            || plural.strip_suffix("ices").is_some_and(|stem| Some(stem) == noun.strip_suffix("ex"))
    };
    is_plural_of(one, other) || is_plural_of(other, one)
}

/// Where `part` stands in `words`, whole and in order.
pub fn find(words: &[String], part: &[String]) -> Option<usize> {
    if part.is_empty() { None } else { words.windows(part.len()).position(|window| window == part) }
}

/// The start that all `names` share, up to and with an underscore, and that leaves each of them something.
pub fn common_start<'a>(names: &[&'a str]) -> &'a str {
    let Some(first) = names.first() else { return "" };
    let starts = first.rmatch_indices('_').map(|(at, _)| &first[..=at]);
    let is_shared =
        |start: &&str| names.iter().all(|name| name.len() > start.len() && name.starts_with(*start));
    starts.into_iter().find(is_shared).unwrap_or("")
}

/// The most frequent of `items` with its count; of several, the first.
pub fn most_frequent<T: Eq + std::hash::Hash>(items: impl IntoIterator<Item = T>) -> Option<(T, usize)> {
    let mut counts = indexmap::IndexMap::new();
    for item in items {
        *counts.entry(item).or_insert(0) += 1;
    }
    counts.into_iter().rev().max_by_key(|(_, count)| *count)
}
