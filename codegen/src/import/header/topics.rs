//! Which file of a new spec each item goes to.

use super::convert::Item;
use super::words;
use crate::model::{keywords, names};
use crate::read::c_header::Header;
use std::collections::{BTreeSet, HashMap};

/// A header with more functions is divided by their subjects; or with the second number, if it has sibling headers.
const MOST_FUNCTIONS: [usize; 2] = [12, 80];
/// A subject with fewer functions gets no topic.
const FEWEST_FUNCTIONS: usize = 3;
/// First words that say what a function does, and not what it is about.
#[rustfmt::skip]
const VERBS: &[&str] = &[
    "add", "allocate", "begin", "create", "delete", "destroy", "end", "enumerate", "free", "get", "has", "init", "is",
    "new", "release", "reset", "retain", "set",
];

/// The topic of each of `items`.
pub fn assign(items: &[Item], header: &Header, result_enum: Option<&str>) -> Vec<String> {
    let mut topics: Vec<Option<String>> = vec![None; items.len()];
    let mut functions_in: HashMap<usize, usize> = HashMap::new();
    for place in items.iter().filter(|item| item.section == "functions").filter_map(|item| item.place) {
        *functions_in.entry(place.file).or_default() += 1;
    }
    let most = MOST_FUNCTIONS[usize::from(functions_in.len() > 1)];
    for (item, topic) in items.iter().zip(&mut topics) {
        let Some(place) = item.place else { continue };
        let file = &header.files[place.file];
        if !file.is_own {
            *topic = Some("foreign".to_owned());
        } else if functions_in.get(&place.file).is_none_or(|count| *count <= most) {
            *topic = Some(file.stem());
        } else if item.section == "macros" {
            *topic = Some("macros".to_owned());
        } else if item.section == "enums" && result_enum == Some(&item.name) {
            *topic = Some("results".to_owned());
        }
    }
    let subjects = place_functions(items, &mut topics);
    place_by_name(items, &subjects, &mut topics);
    place_by_use(items, &mut topics);
    let last_resort = |item: &Item| {
        let words = words::lower(&item.name);
        let subject =
            subjects.iter().filter(|it| words::find(&words, it).is_some()).max_by_key(|it| it.len());
        match item.section {
            "callbacks" if words.first().is_some_and(|word| word == "pfn" || word == "proc") => {
                "function_pointers".to_owned()
            }
            "constants" | "variables" => item.section.to_owned(),
            _ => subject.map_or("types".to_owned(), |subject| subject.join("_")),
        }
    };
    items
        .iter()
        .zip(topics)
        .map(|(item, topic)| file_name(&topic.unwrap_or_else(|| last_resort(item))))
        .collect()
}

/// Gives the subjects that have become topics, as their words.
fn place_functions(items: &[Item], topics: &mut [Option<String>]) -> BTreeSet<Vec<String>> {
    let handles = items.iter().filter(|item| item.section == "handles");
    let handles: Vec<_> = handles.map(|item| (item.id.as_str(), words::lower(&item.name))).collect();
    let open = (0..items.len()).filter(|&at| items[at].section == "functions" && topics[at].is_none());
    let functions: Vec<_> = open.map(|at| (at, words::lower(&items[at].name))).collect();
    let first_words = counts(functions.iter().map(|(_, words)| &words[0]));
    let subject = |(at, words): &(usize, Vec<String>)| {
        let named = handles.iter().filter_map(|(_, handle)| Some((words::find(words, handle)?, handle)));
        let named = named.min_by_key(|(start, handle)| (*start, usize::MAX - handle.len()));
        let is_class = first_words[&words[0]] > FEWEST_FUNCTIONS && !VERBS.contains(&words[0].as_str());
        let taken = items[*at].uses.iter().find_map(|used| handles.iter().find(|(id, _)| id == used));
        match named {
            Some((0, handle)) => Some(handle.clone()),
            _ if is_class => Some(vec![words[0].clone()]),
            Some((_, handle)) => Some(handle.clone()),
            None => taken.map(|(_, handle)| handle.clone()),
        }
    };
    let subjects: Vec<_> = functions.iter().map(subject).collect();
    let sizes = counts(subjects.iter().flatten());
    let mut kept = BTreeSet::new();
    for ((at, _), subject) in functions.iter().zip(&subjects) {
        let subject = subject.as_ref().filter(|subject| sizes[subject] >= FEWEST_FUNCTIONS);
        topics[*at] = Some(subject.map_or("general".to_owned(), |subject| subject.join("_")));
        kept.extend(subject.cloned());
    }
    kept
}

/// An item whose name starts with a subject is about it.
fn place_by_name(items: &[Item], subjects: &BTreeSet<Vec<String>>, topics: &mut [Option<String>]) {
    for (item, topic) in
        items.iter().zip(topics).filter(|(item, topic)| topic.is_none() && item.place.is_some())
    {
        let words = words::lower(&item.name);
        let subject =
            subjects.iter().filter(|subject| words.starts_with(subject)).max_by_key(|subject| subject.len());
        *topic = subject.map(|subject| subject.join("_"));
    }
}

/// A type that only one topic uses goes there.
fn place_by_use(items: &[Item], topics: &mut [Option<String>]) {
    loop {
        let mut users: HashMap<&str, BTreeSet<String>> = HashMap::new();
        for (item, topic) in items.iter().zip(&*topics) {
            for used in topic.iter().flat_map(|_| &item.uses) {
                users.entry(used).or_default().extend(topic.clone());
            }
        }
        let mut has_changed = false;
        for (item, topic) in items.iter().zip(&mut *topics).filter(|(_, topic)| topic.is_none()) {
            if let Some(only) = users.get(item.id.as_str()).filter(|users| users.len() == 1) {
                *topic = only.first().cloned();
                has_changed = true;
            }
        }
        if !has_changed {
            return;
        }
    }
}

fn counts<T: Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> HashMap<T, usize> {
    let mut counts = HashMap::new();
    items.for_each(|item| *counts.entry(item).or_default() += 1);
    counts
}

/// A topic's name also names a module and a page.
fn file_name(topic: &str) -> String {
    let name = names::snake(topic);
    let is_reserved = ["api", "lib", "main", "index", "core", "std"].contains(&name.as_str());
    if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        format!("topic_{name}").trim_end_matches('_').to_owned()
    } else if is_reserved || keywords::is_rust(&name) || keywords::is_python(&name) {
        format!("{name}_items")
    } else {
        name
    }
}
