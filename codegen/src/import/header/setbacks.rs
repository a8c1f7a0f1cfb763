//! The declarations that cannot be imported as they are. Each attempt at an import adds to them, until one passes.

use super::convert::Reason;
use crate::import::left_out::LeftOutList;
use std::collections::{BTreeSet, HashMap};

#[derive(Debug, Default)]
pub struct Setbacks {
    left_out: HashMap<String, Reason>,
    /// What is imported with no facts inferred.
    doubted: BTreeSet<String>,
    /// What is imported in a simpler form: a struct as its bytes, a constant as a macro that only C has.
    reduced: HashMap<String, Reason>,
    /// Other libraries' headers that do not compile without the API's. The spec defines their types itself.
    pub unincludable: BTreeSet<String>,
    pub listed: LeftOutList,
    /// What an earlier import added, and the author has since removed.
    pub removed: BTreeSet<String>,
}

impl Setbacks {
    pub fn new(listed: LeftOutList, removed: BTreeSet<String>) -> Self {
        Self { listed, removed, ..Self::default() }
    }

    /// Notes a fault of `id`, which is first reduced if it `can_be`. Gives whether that is news.
    pub fn add(&mut self, id: &str, reason: &str, can_be_reduced: bool) -> bool {
        let is_first = can_be_reduced && !self.is_reduced(id);
        let list = if is_first { &mut self.reduced } else { &mut self.left_out };
        let is_news = !list.contains_key(id);
        list.entry(id.to_owned()).or_insert_with(|| reason.to_owned());
        is_news
    }

    /// Notes that what was inferred of `id` may be at fault. Gives whether that is news.
    pub fn doubt(&mut self, id: &str) -> bool {
        self.doubted.insert(id.to_owned())
    }

    pub fn is_doubted(&self, id: &str) -> bool {
        self.doubted.contains(id)
    }

    pub fn is_reduced(&self, id: &str) -> bool {
        self.reduced.contains_key(id)
    }

    /// Whether it has failed for good.
    pub fn is_left_out(&self, id: &str) -> bool {
        self.left_out.contains_key(id)
    }

    /// Whether it has failed for good, or the author wants it out.
    pub fn leaves_out(&self, id: &str) -> bool {
        self.reason_to_leave_out(id).is_some()
    }

    pub fn reason_to_leave_out(&self, id: &str) -> Option<&str> {
        let is_unwanted = || self.removed.contains(id) || self.listed.has(id);
        self.left_out
            .get(id)
            .map(String::as_str)
            .or_else(|| is_unwanted().then_some("it needs a type that is left out"))
    }

    /// What `left-out.txt` is to say of `id`.
    pub fn explain(&self, id: &str) -> Option<String> {
        let reduced =
            self.reduced.get(id).map(|reason| format!("the spec has its size, and not its fields: {reason}"));
        self.left_out.get(id).cloned().or(reduced)
    }
}
