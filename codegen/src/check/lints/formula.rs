//! Whether a condition can hold.
//!
//! Each comparison becomes one of a variable with a number. A variable is any term, such as `size % 4` or
//! `first - last`, and is taken to be free of all others, within the range that the types allow. So a formula
//! that cannot hold stands for a condition that cannot, though not the other way round.

use super::term::{Range, Term};
use crate::model::{Api, Expr, ExprKind, ExprType, Member, Operator, Primitive, Type};
use indexmap::IndexMap;
use std::collections::{BTreeMap, BTreeSet};

/// A formula with more cases than this is taken to be able to hold.
const MAX_CASES: usize = 1024;

#[derive(Clone)]
pub enum Formula {
    /// `true` or `false` as written, or a test of a pointer that cannot be null.
    Fixed(bool),
    /// A comparison of numbers whose types decide it.
    Settled(bool),
    Compare {
        variable: usize,
        operator: Operator,
        bound: i128,
    },
    Not(Box<Self>),
    And(Box<Self>, Box<Self>),
    Or(Box<Self>, Box<Self>),
}

impl Formula {
    pub fn negated(self) -> Self {
        Self::Not(Box::new(self))
    }

    fn and(self, other: Self) -> Self {
        Self::And(Box::new(self), Box::new(other))
    }

    fn or(self, other: Self) -> Self {
        Self::Or(Box::new(self), Box::new(other))
    }

    /// The outcome of a comparison in it that has only one.
    pub fn settled_part(&self) -> Option<bool> {
        match self {
            Self::Settled(holds) => Some(*holds),
            Self::Fixed(_) | Self::Compare { .. } => None,
            Self::Not(inner) => inner.settled_part(),
            Self::And(left, right) | Self::Or(left, right) => left.settled_part().or(right.settled_part()),
        }
    }

    /// Adds the numbers that each variable is compared with.
    fn add_bounds(&self, bounds: &mut BTreeMap<usize, Vec<i128>>) {
        match self {
            Self::Fixed(_) | Self::Settled(_) => {}
            Self::Compare { variable, bound, .. } => bounds.entry(*variable).or_default().push(*bound),
            Self::Not(inner) => inner.add_bounds(bounds),
            Self::And(left, right) | Self::Or(left, right) => {
                left.add_bounds(bounds);
                right.add_bounds(bounds);
            }
        }
    }

    fn holds(&self, values: &BTreeMap<usize, i128>) -> bool {
        match self {
            Self::Fixed(holds) | Self::Settled(holds) => *holds,
            Self::Compare { variable, operator, bound } => compare(values[variable], *operator, *bound),
            Self::Not(inner) => !inner.holds(values),
            Self::And(left, right) => left.holds(values) && right.holds(values),
            Self::Or(left, right) => left.holds(values) || right.holds(values),
        }
    }
}

/// The variables of the rules of one function or struct.
pub struct Variables<'a> {
    api: &'a Api,
    members: &'a [Member],
    /// By the text of the term.
    ranges: IndexMap<String, Range>,
}

impl<'a> Variables<'a> {
    pub fn new(api: &'a Api, members: &'a [Member]) -> Self {
        Self { api, members, ranges: IndexMap::new() }
    }

    pub fn can_hold(&self, formula: &Formula) -> bool {
        let mut bounds = BTreeMap::new();
        formula.add_bounds(&mut bounds);
        let choices: Vec<_> =
            bounds.iter().map(|(&it, bounds)| (it, self.ranges[it].samples(bounds))).collect();
        let cases = choices.iter().fold(1_usize, |cases, (_, samples)| cases.saturating_mul(samples.len()));
        if cases > MAX_CASES {
            return true;
        }
        let mut values = BTreeMap::new();
        for mut case in 0..cases {
            for (variable, samples) in &choices {
                values.insert(*variable, samples[case % samples.len()]);
                case /= samples.len();
            }
            if formula.holds(&values) {
                return true;
            }
        }
        false
    }

    pub fn implies(&self, cause: &Formula, effect: &Formula) -> bool {
        !self.can_hold(&cause.clone().and(effect.clone().negated()))
    }

    pub fn formula(&mut self, condition: &Expr) -> Formula {
        match &condition.kind {
            ExprKind::Bool(truth) => Formula::Fixed(*truth),
            ExprKind::Not(inner) => self.formula(inner).negated(),
            ExprKind::Binary(left, Operator::And, right) => self.formula(left).and(self.formula(right)),
            ExprKind::Binary(left, Operator::Or, right) => self.formula(left).or(self.formula(right)),
            ExprKind::Binary(left, Operator::Has, right) => {
                let common = self.term(left).combined(Operator::BitAnd, &self.term(right));
                self.comparison(common, Operator::NotEqual, Term::number(0))
            }
            ExprKind::Binary(left, operator, right) => {
                // Nothing overflows, so `offset + size < offset` is `size < 0`.
                if let Some(rest) = self.rest_of_sum(left, right) {
                    return self.comparison(rest, *operator, Term::number(0));
                }
                if let Some(rest) = self.rest_of_sum(right, left) {
                    return self.comparison(Term::number(0), *operator, rest);
                }
                let tests_pointer = [left, right].iter().any(|side| side.ty == ExprType::Null);
                match self.comparison(self.term(left), *operator, self.term(right)) {
                    // To guard a use of a pointer that cannot be null does no harm.
                    Formula::Settled(holds) if tests_pointer => Formula::Fixed(holds),
                    formula => formula,
                }
            }
            _ => self.comparison(self.term(condition), Operator::NotEqual, Term::number(0)),
        }
    }

    /// What `sum` adds to `part`, if that is one of its two operands.
    fn rest_of_sum(&self, sum: &Expr, part: &Expr) -> Option<Term> {
        let ExprKind::Binary(first, Operator::Add, second) = &sum.kind else { return None };
        let [first, second, part] = [first, second, part].map(|expr| self.term(expr));
        if first.text == part.text { Some(second) } else { (second.text == part.text).then_some(first) }
    }

    fn comparison(&mut self, left: Term, operator: Operator, right: Term) -> Formula {
        let (term, bound) = match (left.range.only(), right.range.only()) {
            (_, Some(bound)) => (left, bound),
            (Some(_), None) => return self.comparison(right, mirrored(operator), left),
            // In one order, so that `a < b` and `b > a` share their variable.
            (None, None) if left.text > right.text => {
                return self.comparison(right, mirrored(operator), left);
            }
            (None, None) => (left.combined(Operator::Subtract, &right), 0),
        };
        let samples = term.range.samples(&[bound]);
        let outcomes: BTreeSet<_> = samples.iter().map(|value| compare(*value, operator, bound)).collect();
        if outcomes.len() < 2 {
            return Formula::Settled(outcomes.contains(&true));
        }
        let (variable, _) = self.ranges.insert_full(term.text, term.range);
        Formula::Compare { variable, operator, bound }
    }

    /// A truth is 0 or 1, and a pointer is its address.
    fn term(&self, expr: &Expr) -> Term {
        let text = match &expr.kind {
            ExprKind::Integer(number) => return Term::number((*number).into()),
            ExprKind::Bool(truth) => return Term::number((*truth).into()),
            ExprKind::Null => return Term::number(0),
            ExprKind::Constant(id) => return Term::number(self.api[*id].integer().unwrap_or_default()),
            ExprKind::Enumerator(id) => return Term::number(self.api[*id].value.into()),
            ExprKind::Binary(left, operator, right) => {
                return self.term(left).combined(*operator, &self.term(right));
            }
            ExprKind::If { condition, then, otherwise } => {
                let [condition, then, otherwise] = [condition, then, otherwise].map(|part| self.term(part));
                let text = format!("({} ? {} : {})", condition.text, then.text, otherwise.text);
                return Term {
                    text,
                    range: Range::around([then.range, otherwise.range].iter().flat_map(|it| it.ends())),
                };
            }
            ExprKind::IsPowerOfTwo(inner) => {
                let inner = self.term(inner);
                if let Some(number) = inner.range.only() {
                    return Term::number((number > 0 && number.count_ones() == 1).into());
                }
                format!("is_power_of_two({})", inner.text)
            }
            ExprKind::Not(inner) => format!("(not {})", self.term(inner).text),
            ExprKind::Member(name) | ExprKind::Argument(name) => name.clone(),
            ExprKind::Answer(..) | ExprKind::Formula(..) => unreachable!("only an extent has these"),
            ExprKind::Field(owner, name) => format!("{}.{name}", self.term(owner).text),
            ExprKind::Index(array, index) => format!("{}[{}]", self.term(array).text, self.term(index).text),
        };
        Term { text, range: self.range_of(expr) }
    }

    fn range_of(&self, expr: &Expr) -> Range {
        let ty = match &expr.ty {
            ExprType::Bool => return Range::TRUTH,
            ExprType::Value(ty) if !self.api.is_pointer(ty) => self.api.unaliased(ty),
            _ => return Range { least: self.is_required(expr).into(), most: u64::MAX.into() },
        };
        match ty {
            Type::Primitive(Primitive::Bool | Primitive::Bool8) => Range::TRUTH,
            Type::Primitive(primitive) => {
                primitive.range().map_or(Range::ALL, |it| Range::around([*it.start(), *it.end()]))
            }
            // An enum or a set of flags.
            _ => Range { least: i32::MIN.into(), most: u32::MAX.into() },
        }
    }

    /// Whether a call is refused before its rules are looked at, if the pointer `expr` is null.
    fn is_required(&self, expr: &Expr) -> bool {
        let member = self.members.iter().find(|member| Some(member.name.as_str()) == expr.as_member());
        member.is_some_and(|member| !member.optional && !member.unchecked && member.role.is_none())
    }
}

fn compare(left: i128, operator: Operator, right: i128) -> bool {
    match operator {
        Operator::Equal => left == right,
        Operator::Less => left < right,
        Operator::LessOrEqual => left <= right,
        Operator::Greater => left > right,
        Operator::GreaterOrEqual => left >= right,
        _ => left != right,
    }
}

/// The operator that gives the same with its operands swapped.
fn mirrored(operator: Operator) -> Operator {
    match operator {
        Operator::Less => Operator::Greater,
        Operator::LessOrEqual => Operator::GreaterOrEqual,
        Operator::Greater => Operator::Less,
        Operator::GreaterOrEqual => Operator::LessOrEqual,
        _ => operator,
    }
}
