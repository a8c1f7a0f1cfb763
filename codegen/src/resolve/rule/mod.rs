//! The rule language: text to a tree, and the tree to a typed [`Expr`].

mod calls;
mod check;
mod names;
mod parse;
mod sort;

use super::Resolver;
use super::report::Harm;
use crate::model::{Expr, Member, Rule, TopicId};
use crate::read::syntax::{List, Text};
use check::Checker;

pub use calls::BUILT_IN;

/// What an expression must come to.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Expected {
    Condition,
    Integer,
    /// An integer that depends on no array's items, whose bounds would need lengths in turn.
    Length,
    /// An integer that may use formulas.
    FieldExtent,
    /// An integer that may use formulas, and the answers to queries.
    InputExtent,
    /// An integer that may use other formulas.
    Formula,
    Value,
}

impl Resolver<'_> {
    pub(super) fn expression(
        &mut self,
        topic: TopicId,
        text: &Text,
        members: &[Member],
        expected: Expected,
    ) -> Option<Expr> {
        let tree = match parse::parse(text) {
            Ok(tree) => tree,
            Err(fault) => {
                let span = self.report.span_within(text, fault.range);
                self.report.slip("rule-syntax", span, fault.message).help = fault.help.map(str::to_owned);
                return None;
            }
        };
        let Self { api, scope, report, .. } = self;
        Checker { api, scope, report, namespace: &api[topic].namespace, text, members, expected }.whole(&tree)
    }

    /// The rules of one entry: a result, and the conditions that give it.
    pub(super) fn rules(
        &mut self,
        topic: TopicId,
        (name, conditions): &(Text, List<Text>),
        members: &[Member],
    ) -> Vec<Rule> {
        let result = self.find_result(name, Harm::Droppable);
        if result == Some(self.api.results.success) {
            self.report.slip(
                "misplaced-key",
                name.span,
                "a rule refuses a call, so its result cannot be success",
            );
            return Vec::new();
        }
        let rule = |text: &Text| {
            let condition = self.expression(topic, text, members, Expected::Condition)?;
            let words: Vec<&str> = text.split_whitespace().collect();
            Some(Rule { result: result?, condition, text: words.join(" "), span: text.span })
        };
        conditions.0.iter().filter_map(rule).collect()
    }
}
