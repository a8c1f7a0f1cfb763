//! Changes to rules. A new rule is a break unless it can be shown to refuse no call that was right.

use super::decisions::{LOOSER, OTHER_RESULT, STRICTER, Verdict};
use super::facts::Subject;
use super::{Comparison, Impact};
use crate::abi::facts::{Key, conjuncts};
use std::ops::RangeInclusive;

/// `RESULT if a and b`, as the lock has it.
struct Rule<'a> {
    result: &'a str,
    conditions: Vec<&'a str>,
}

impl<'a> Rule<'a> {
    fn new(text: &'a str) -> Self {
        let (result, condition) = text.split_once(" if ").unwrap_or(("", text));
        Self { result, conditions: conjuncts(condition) }
    }

    /// Whether `other` holds for every call for which this one does.
    fn implies(&self, other: &Rule) -> bool {
        other.conditions.iter().all(|theirs| self.conditions.iter().any(|ours| implies(ours, theirs)))
    }
}

impl Comparison<'_> {
    pub(super) fn rules(&mut self, subject: &Subject) {
        let (before, now, name) =
            (subject.before.list(Key::Rules), subject.now.list(Key::Rules), &subject.name);
        for gained in now.iter().filter(|rule| !before.contains(rule)) {
            let verdict = self.of_new_rule(&Rule::new(gained), before);
            self.report(subject, Key::Rules, format!("{name} gains the rule `{gained}`"), verdict);
        }
        for lost in before.iter().filter(|rule| !now.contains(rule)) {
            self.report(subject, Key::Rules, format!("{name} loses the rule `{lost}`"), LOOSER);
        }
        if results_in_order(before, now) != results_in_order(now, before) {
            let verdict = Verdict(Impact::Compatible, "only a call that breaks two of them sees it");
            self.report(subject, Key::Rules, format!("{name} checks its rules in another order"), verdict);
        }
    }

    fn of_new_rule(&self, rule: &Rule, earlier: &[String]) -> Verdict {
        let wider: Vec<_> =
            earlier.iter().map(|text| Rule::new(text)).filter(|it| rule.implies(it)).collect();
        if wider.iter().any(|wider| wider.result == rule.result) {
            Verdict(Impact::Compatible, "an earlier rule refused those calls already")
        } else if rule.conditions.iter().any(|condition| self.needs_new_value(condition)) {
            Verdict(Impact::Compatible, "it holds only for a value that older programs do not have")
        } else if wider.is_empty() {
            STRICTER
        } else {
            OTHER_RESULT
        }
    }

    /// Whether `condition` holds only for an enumerator or a flag whose number was not accepted before.
    fn needs_new_value(&self, condition: &str) -> bool {
        let Some((_, "==" | "has", name)) = comparison(condition) else { return false };
        for (owner, values) in &self.new.enums {
            if let (Some(value), Some(earlier)) = (values.get(name), self.old.enums.get(owner)) {
                return !earlier.values().any(|known| known == value);
            }
        }
        for (owner, flags) in &self.new.flags {
            if let (Some(flag), Some(earlier)) = (flags.get(name), self.old.flags.get(owner)) {
                let reserved = self.old.facts_of(owner).list(Key::ReservedBits).iter();
                let reserved = reserved.filter_map(|bit| 1_i64.checked_shl(bit.parse().ok()?));
                return *flag != 0
                    && !earlier.values().copied().chain(reserved).any(|known| known & flag != 0);
            }
        }
        false
    }
}

/// The results of those of `rules` that `others` has too, each run of one result named once.
fn results_in_order<'a>(rules: &'a [String], others: &[String]) -> Vec<&'a str> {
    let shared = rules.iter().filter(|rule| others.contains(rule));
    let mut results: Vec<_> = shared.map(|rule| Rule::new(rule).result).collect();
    results.dedup();
    results
}

/// The two sides and the operator of `condition`, where its right side is one word.
fn comparison(condition: &str) -> Option<(&str, &str, &str)> {
    let (rest, right) = condition.rsplit_once(' ')?;
    let (left, operator) = rest.rsplit_once(' ')?;
    Some((left, operator, right))
}

fn implies(ours: &str, theirs: &str) -> bool {
    match (numbers(ours), numbers(theirs)) {
        (Some((our_side, ours)), Some((their_side, theirs))) if our_side == their_side => ours
            .iter()
            .all(|ours| theirs.iter().any(|it| it.contains(ours.start()) && it.contains(ours.end()))),
        _ => ours == theirs,
    }
}

/// For a comparison with a number: what is compared, and its values for which the comparison holds.
fn numbers(condition: &str) -> Option<(&str, Vec<RangeInclusive<i128>>)> {
    let (left, operator, right) = comparison(condition)?;
    let number: i128 = right.parse().ok()?;
    let (below, above) = (i128::MIN..=number.checked_sub(1)?, number.checked_add(1)?..=i128::MAX);
    let ranges = match operator {
        "==" => vec![number..=number],
        "!=" => vec![below, above],
        "<" => vec![below],
        ">" => vec![above],
        "<=" => vec![i128::MIN..=number],
        ">=" => vec![number..=i128::MAX],
        _ => return None,
    };
    Some((left, ranges))
}
