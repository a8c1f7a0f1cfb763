//! The types of operators and their operands.

use super::Expected;
use super::parse::{self, Kind, Node};
use super::sort::{self, Sort};
use crate::diagnostic::Diagnostic;
use crate::model::{Api, Expr, ExprKind, ExprType, Member, Operator, Type, TypeId};
use crate::read::syntax::Text;
use crate::resolve::report::Report;
use crate::resolve::scope::Scope;
use std::ops::Range;

/// Each method gives `None` once it has reported a fault.
pub struct Checker<'a> {
    pub api: &'a Api,
    pub scope: &'a Scope,
    pub report: &'a mut Report,
    pub namespace: &'a str,
    pub text: &'a Text,
    pub members: &'a [Member],
    pub expected: Expected,
}

impl Checker<'_> {
    pub fn whole(&mut self, tree: &Node) -> Option<Expr> {
        match self.expected {
            Expected::Condition => self.check_as(tree, Sort::Bool),
            Expected::Integer | Expected::FieldExtent | Expected::InputExtent | Expected::Formula => {
                self.check_as(tree, Sort::Integer)
            }
            Expected::Value => self.check(tree, None),
            Expected::Length => {
                let length = self.check(tree, None)?;
                let sort = Sort::of(self.api, &length);
                if sort == Sort::Integer {
                    return Some(length);
                }
                let message = format!(
                    "a length is an integer, but `{}` is {}",
                    self.text.value,
                    sort.describe(self.api)
                );
                let fault = self.report.slip("invalid-length", self.text.span, message);
                if matches!(&length.ty, ExprType::Indirect(ty) if self.api.is_integer(ty)) {
                    fault.help(format!("the value that it points to is `{}[0]`", self.text.value));
                }
                None
            }
        }
    }

    pub fn fault(&mut self, range: &Range<usize>, message: String) -> &mut Diagnostic {
        let span = self.report.span_within(self.text, range.clone());
        self.report.slip("rule-type", span, message)
    }

    /// A part of the text, with its place.
    pub fn part(&self, range: Range<usize>) -> Text {
        Text::new(self.text[range.clone()].to_owned(), self.report.span_within(self.text, range))
    }

    pub fn check_as(&mut self, node: &Node, expected: Sort) -> Option<Expr> {
        let expr = self.check(node, None)?;
        let found = Sort::of(self.api, &expr);
        if found == expected {
            return Some(expr);
        }
        let text = &self.text[node.range.clone()];
        let message =
            format!("expected {}, but `{text}` is {}", expected.describe(self.api), found.describe(self.api));
        let help = match (expected, found) {
            (Sort::Bool, Sort::Pointer) => Some(format!("write `{text} != null`")),
            (Sort::Bool, Sort::Integer | Sort::Flags(_)) => Some(format!("write `{text} != 0`")),
            _ => None,
        };
        self.fault(&node.range, message).help = help;
        None
    }

    /// `hint` is the enum that a bare enumerator would belong to.
    pub fn check(&mut self, node: &Node, hint: Option<TypeId>) -> Option<Expr> {
        let condition = |kind| Some(Expr { kind, ty: ExprType::Bool });
        match &node.kind {
            Kind::Word(word) => self.word(word, node.range.clone(), hint),
            Kind::Field(owner, field) => self.field(owner, *field),
            Kind::Index(array, index) => self.index(array, index),
            Kind::Not(operand) => condition(ExprKind::Not(Box::new(self.check_as(operand, Sort::Bool)?))),
            Kind::Call(name, arguments) => self.call(*name, arguments),
            Kind::Binary(left, operator @ (Operator::And | Operator::Or), right) => {
                let (left, right) = (self.check_as(left, Sort::Bool), self.check_as(right, Sort::Bool));
                condition(ExprKind::Binary(Box::new(left?), *operator, Box::new(right?)))
            }
            Kind::Binary(left, operator, right) => self.binary(node, [left, right], *operator, hint),
            Kind::If(parts) => self.choice(node, parts, hint),
        }
    }

    /// Two operands, each of which may tell the other its enum.
    fn pair(&mut self, [left, right]: [&Node; 2], hint: Option<TypeId>) -> Option<(Expr, Expr)> {
        let swapped = self.needs_hint(left) && !self.needs_hint(right);
        let (first, second) = if swapped { (right, left) } else { (left, right) };
        let Some(first) = self.check(first, hint) else {
            if !self.needs_hint(second) {
                self.check(second, hint);
            }
            return None;
        };
        let second = self.check(second, Sort::of(self.api, &first).enumeration().or(hint))?;
        Some(if swapped { (second, first) } else { (first, second) })
    }

    fn binary(
        &mut self,
        node: &Node,
        operands: [&Node; 2],
        operator: Operator,
        hint: Option<TypeId>,
    ) -> Option<Expr> {
        let hint = hint.filter(|_| matches!(operator, Operator::BitOr | Operator::BitAnd));
        let (left, right) = self.pair(operands, hint)?;
        let Some(ty) = sort::common(self.api, &left, &right).and_then(|sort| sort::result(operator, sort))
        else {
            let [left, right] = [&left, &right].map(|operand| Sort::of(self.api, operand).describe(self.api));
            self.fault(&node.range, format!("`{}` cannot take {left} and {right}", parse::symbol(operator)));
            return None;
        };
        Some(Expr { kind: ExprKind::Binary(Box::new(left), operator, Box::new(right)), ty })
    }

    fn choice(
        &mut self,
        node: &Node,
        [condition, then, otherwise]: &[Node; 3],
        hint: Option<TypeId>,
    ) -> Option<Expr> {
        let condition = self.check_as(condition, Sort::Bool);
        let (then, otherwise) = self.pair([then, otherwise], hint)?;
        let ty = match sort::common(self.api, &then, &otherwise) {
            Some(Sort::Integer) => ExprType::Integer,
            Some(Sort::Bool) => ExprType::Bool,
            Some(Sort::Enum(id) | Sort::Flags(id)) => ExprType::Value(Type::Named(id)),
            _ => {
                let message = "both results of an `if` must be integers, conditions or values of one enum";
                self.fault(&node.range, message.to_owned());
                return None;
            }
        };
        let (condition, then, otherwise) = (Box::new(condition?), Box::new(then), Box::new(otherwise));
        Some(Expr { kind: ExprKind::If { condition, then, otherwise }, ty })
    }
}
