//! The parts of a comparison, and the values that they may have.

use crate::model::Operator;
use std::collections::BTreeSet;

pub struct Term {
    /// The same for two terms that are written alike.
    pub text: String,
    pub range: Range,
}

impl Term {
    pub fn number(number: i128) -> Self {
        Self { text: number.to_string(), range: Range { least: number, most: number } }
    }

    pub fn combined(&self, operator: Operator, other: &Self) -> Self {
        match operator {
            Operator::Subtract | Operator::Remainder if self.text == other.text => return Self::number(0),
            Operator::Divide if self.text == other.text => return Self::number(1),
            _ => {}
        }
        let mut sides = [&self.text, &other.text];
        if matches!(operator, Operator::Add | Operator::Multiply | Operator::BitAnd | Operator::BitOr) {
            sides.sort();
        }
        Self {
            text: format!("({} {operator:?} {})", sides[0], sides[1]),
            range: self.range.combined(operator, other.range),
        }
    }
}

/// The values that a term may have. It has none if it divides by zero.
#[derive(Clone, Copy)]
pub struct Range {
    pub least: i128,
    pub most: i128,
}

impl Range {
    pub const ALL: Self = Self { least: i128::MIN, most: i128::MAX };
    pub const EMPTY: Self = Self { least: i128::MAX, most: i128::MIN };
    pub const TRUTH: Self = Self { least: 0, most: 1 };

    pub fn around(values: impl IntoIterator<Item = i128>) -> Self {
        let widen = |range: Self, value| Self { least: range.least.min(value), most: range.most.max(value) };
        values.into_iter().fold(Self::EMPTY, widen)
    }

    pub fn ends(self) -> [i128; 2] {
        [self.least, self.most]
    }

    pub fn only(self) -> Option<i128> {
        (self.least == self.most).then_some(self.least)
    }

    /// A value from each part into which `bounds` cut the range.
    pub fn samples(self, bounds: &[i128]) -> Vec<i128> {
        let near = bounds.iter().flat_map(|bound| [bound.saturating_sub(1), *bound, bound.saturating_add(1)]);
        if self.least > self.most {
            return Vec::new();
        }
        near.map(|value| value.clamp(self.least, self.most)).collect::<BTreeSet<_>>().into_iter().collect()
    }

    pub fn combined(self, operator: Operator, other: Self) -> Self {
        let at_corners = |compute: fn(i128, i128) -> i128| {
            Self::around(
                self.ends().into_iter().flat_map(|left| other.ends().map(|right| compute(left, right))),
            )
        };
        let are_numbers = self.only().is_some() && other.only().is_some();
        let are_unsigned = self.least >= 0 && other.least >= 0;
        match operator {
            _ if self.least > self.most || other.least > other.most => Self::EMPTY,
            Operator::Add => at_corners(i128::saturating_add),
            Operator::Subtract => at_corners(i128::saturating_sub),
            Operator::Multiply => at_corners(i128::saturating_mul),
            Operator::Divide | Operator::Remainder if other.only() == Some(0) => Self::EMPTY,
            Operator::Divide if are_unsigned => at_corners(|left, right| left / right.max(1)),
            Operator::Remainder if are_unsigned && are_numbers => at_corners(|left, right| left % right),
            Operator::Remainder if are_unsigned => Self { least: 0, most: self.most.min(other.most - 1) },
            Operator::BitAnd if are_numbers => at_corners(|left, right| left & right),
            Operator::BitOr if are_numbers => at_corners(|left, right| left | right),
            Operator::BitAnd if are_unsigned => Self { least: 0, most: self.most.min(other.most) },
            Operator::BitAnd if other.least >= 0 => Self { least: 0, most: other.most },
            Operator::BitAnd | Operator::BitOr | Operator::Divide | Operator::Remainder => Self::ALL,
            _ => Self::TRUTH,
        }
    }
}
