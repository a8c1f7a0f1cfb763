//! Changes to rules. A new rule is a break unless it can be shown to refuse no call that was right, and so is
//! any edit after which one fault gets another result.

use super::decisions::{LOOSER, OTHER_RESULT, STRICTER, Verdict};
use super::facts::{Subject, members};
use super::{Comparison, Impact, unaliased};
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

    /// Whether one fault can make both hold: one covers the other, or they bound one value and overlap.
    fn shares_a_fault_with(&self, other: &Rule) -> bool {
        let mut overlaps = false;
        for ours in &self.conditions {
            for theirs in other.conditions.iter().filter(|theirs| *theirs != ours) {
                match overlap(ours, theirs) {
                    Some(false) => return false,
                    Some(true) => overlaps = true,
                    None => {}
                }
            }
        }
        overlaps || self.implies(other) || other.implies(self)
    }
}

impl Comparison<'_> {
    pub(super) fn rules(&mut self, subject: &Subject) {
        let (before, now, name) =
            (subject.before.list(Key::Rules), subject.now.list(Key::Rules), &subject.name);
        let known = self.changes.len();
        for gained in now.iter().filter(|rule| !before.contains(rule)) {
            let verdict = self.of_new_rule(subject, &Rule::new(gained), before);
            self.report(subject, Key::Rules, format!("{name} gains the rule `{gained}`"), verdict);
        }
        if self.changes[known..].iter().all(|change| change.impact != Impact::Breaking)
            && let Some((was, is)) = self.other_answer(subject, before, now)
        {
            let change = format!("{name} answers by the rule `{is}` where it answered by `{was}`");
            return self.report(subject, Key::Rules, change, OTHER_RESULT);
        }
        for lost in before.iter().filter(|rule| !now.contains(rule)) {
            self.report(subject, Key::Rules, format!("{name} loses the rule `{lost}`"), LOOSER);
        }
        if results_in_order(before, now) != results_in_order(now, before) {
            let verdict = Verdict(Impact::Compatible, "only a call that breaks two of them sees it");
            self.report(subject, Key::Rules, format!("{name} checks its rules in another order"), verdict);
        }
    }

    /// An old and a new rule with different results, each of which may be the first to hold for the same fault.
    fn other_answer<'r>(
        &self,
        subject: &Subject,
        before: &'r [String],
        now: &'r [String],
    ) -> Option<(&'r str, &'r str)> {
        for (old_place, old_text) in before.iter().enumerate() {
            for (new_place, new_text) in now.iter().enumerate() {
                let (was, is) = (Rule::new(old_text), Rule::new(new_text));
                if was.result == is.result || !was.shares_a_fault_with(&is) {
                    continue;
                }
                let both = Rule { result: "", conditions: [was.conditions, is.conditions].concat() };
                let mut earlier = before[..old_place].iter().chain(&now[..new_place]);
                let is_answered_earlier = earlier.any(|rule| both.implies(&Rule::new(rule)));
                let is_new_call = both.conditions.iter().any(|it| self.needs_new_value(subject, it));
                if !is_answered_earlier && !is_new_call {
                    return Some((old_text, new_text));
                }
            }
        }
        None
    }

    /// Whether the member at `path`, such as `pDesc.flags`, is of the type `owner`, and validation checks that.
    fn is_checked(&self, subject: &Subject, path: &str, owner: &str) -> bool {
        let mut holder = subject.item.to_owned();
        for step in path.split('.') {
            let name = step.split('[').next().unwrap_or(step);
            let Some((_, ty)) = members(self.new, &holder).into_iter().find(|(it, _)| *it == name) else {
                return false;
            };
            if self.new.facts_of(&format!("{holder}.{name}")).has(Key::Unchecked) {
                return false;
            }
            let item = ty.trim_start_matches("const ").split([' ', '*', '[']).next().unwrap_or(ty);
            holder = unaliased(self.new, item);
        }
        holder == owner
    }

    fn of_new_rule(&self, subject: &Subject, rule: &Rule, earlier: &[String]) -> Verdict {
        let wider: Vec<_> =
            earlier.iter().map(|text| Rule::new(text)).filter(|it| rule.implies(it)).collect();
        if wider.iter().any(|wider| wider.result == rule.result) {
            Verdict(Impact::Compatible, "an earlier rule refused those calls already")
        } else if rule.conditions.iter().any(|condition| self.needs_new_value(subject, condition)) {
            Verdict(Impact::Compatible, "it holds only for a value that older programs do not have")
        } else if wider.is_empty() {
            STRICTER
        } else {
            OTHER_RESULT
        }
    }

    /// Whether `condition` holds only for an enumerator or a flag whose number was not accepted before.
    fn needs_new_value(&self, subject: &Subject, condition: &str) -> bool {
        let Some((member, "==" | "has", name)) = comparison(condition) else { return false };
        for (owner, values) in &self.new.enums {
            if let (Some(value), Some(earlier)) = (values.get(name), self.old.enums.get(owner)) {
                return self.is_checked(subject, member, owner)
                    && !earlier.values().any(|known| known == value);
            }
        }
        for (owner, flags) in &self.new.flags {
            if let (Some(flag), Some(earlier)) = (flags.get(name), self.old.flags.get(owner)) {
                let reserved = self.old.facts_of(owner).list(Key::ReservedBits).iter();
                let reserved = reserved.filter_map(|bit| 1_i64.checked_shl(bit.parse().ok()?));
                return *flag != 0
                    && self.is_checked(subject, member, owner)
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

/// Whether both can hold. `None` unless they compare the same thing with numbers.
fn overlap(ours: &str, theirs: &str) -> Option<bool> {
    let ((our_side, ours), (their_side, theirs)) = (numbers(ours)?, numbers(theirs)?);
    let meets =
        |a: &RangeInclusive<i128>| theirs.iter().any(|b| a.start() <= b.end() && b.start() <= a.end());
    (our_side == their_side).then(|| ours.iter().any(meets))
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
