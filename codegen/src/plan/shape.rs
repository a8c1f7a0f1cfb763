//! The one classification of parameters and fields: which way each carries data, how much of it, and which of
//! its siblings go with it. The callers' [`Passing`](super::Passing) and the adapters'
//! [`Serving`](super::adapter::Serving) both start from it.

use crate::model::{Api, Direction, Expr, ExprKind, ExprType, Member, Operator, Type, TypeId};

#[derive(Clone, Copy)]
pub enum Shape<'a> {
    /// One value that the callee reads, or a pointer to one.
    Input,
    /// A function that the callee calls, and the user data that it passes to that.
    Callback { id: TypeId, data: Option<&'a Member> },
    /// An array that the callee reads. An array of arrays has the `lengths` of those.
    Items { length: Length<'a>, lengths: Option<&'a Member> },
    /// One value that the callee writes.
    Output,
    /// One value that the callee reads and writes.
    Updated,
    /// An array that the callee writes. `total` receives the length that it would need.
    Filled { length: Length<'a>, total: Option<&'a Member> },
    /// An array that the callee reads and writes.
    UpdatedItems { length: Length<'a> },
    /// Bytes that the callee writes, whose type `query` gives.
    Answer { length: Length<'a>, total: Option<&'a Member>, query: &'a Member },
    /// It has one value in this form of its function.
    Fixed,
    /// The spec has yet to say, so only its C type can be trusted.
    Unknown,
}

/// How many items an array has.
#[derive(Clone, Copy)]
pub enum Length<'a> {
    /// The value of this integer input.
    Count(&'a Member),
    /// The value of this integer, which the callee writes. One that it reads too says first how much room there is.
    Written(&'a Member),
    /// It ends at the first zero among the items 0, `stride`, twice `stride`, and so on.
    UntilZero {
        stride: u32,
    },
    /// Any other expression.
    Formula(&'a Expr),
    Unknown,
}

/// A length that takes only sums and products, so that any language can work it out.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Size {
    Number(u64),
    /// An integer input, by its name in the spec.
    Member(String),
    Sum(Box<Size>, Box<Size>),
    Product(Box<Size>, Box<Size>),
}

/// The parameters of one function or callback, or the fields of one struct.
#[derive(Clone, Copy)]
pub struct Siblings<'a> {
    pub api: &'a Api,
    pub members: &'a [Member],
}

impl<'a> Siblings<'a> {
    /// The shape of one of them, or of a member of a union that one of them is.
    pub fn shape(self, member: &'a Member) -> Shape<'a> {
        if member.fixed.is_some() {
            return Shape::Fixed;
        }
        if member.todo.is_some() {
            return Shape::Unknown;
        }
        if !member.is_array() && member.ty != Type::Bytes {
            return self.shape_of_one(member);
        }
        let length = self.length(member);
        if member.dir == Direction::In {
            return Shape::Items { length, lengths: self.named(&member.item_lens) };
        }
        let total = self.find(|other| other.total_of.as_ref() == Some(&member.name));
        match self.named(&member.typed_by) {
            Some(query) => Shape::Answer { length, total, query },
            None if member.dir == Direction::Out => Shape::Filled { length, total },
            None => Shape::UpdatedItems { length },
        }
    }

    pub fn find(self, test: impl Fn(&'a Member) -> bool) -> Option<&'a Member> {
        self.members.iter().find(|member| test(member))
    }

    /// The input that is the whole length of `array`.
    pub fn count(self, array: &'a Member) -> Option<&'a Member> {
        if let Length::Count(count) = self.length(array) { Some(count) } else { None }
    }

    fn named(self, name: &Option<String>) -> Option<&'a Member> {
        let name = name.as_ref()?;
        self.find(|member| member.name == *name)
    }

    fn shape_of_one(self, member: &'a Member) -> Shape<'a> {
        match (member.dir, self.api.named(&member.ty)) {
            (Direction::In, Some(id)) if self.api[id].as_callback().is_some() => {
                Shape::Callback { id, data: self.find(|data| data.data_of.as_ref() == Some(&member.name)) }
            }
            (Direction::In, _) => Shape::Input,
            (Direction::Out, _) => Shape::Output,
            (Direction::Inout, _) => Shape::Updated,
        }
    }

    fn length(self, array: &'a Member) -> Length<'a> {
        if let Some(stride) = array.until_zero {
            return Length::UntilZero { stride };
        }
        let Some(len) = &array.len else { return Length::Unknown };
        let named = match &len.kind {
            ExprKind::Index(pointer, index) if matches!(index.kind, ExprKind::Integer(0)) => {
                pointer.as_member()
            }
            _ => len.as_member(),
        };
        let count = self.find(|count| named == Some(&count.name) && self.api.is_integer(&count.ty));
        match count {
            Some(count) if count.todo.is_some() || count.fixed.is_some() => Length::Unknown,
            Some(count) if !count.is_indirect() => Length::Count(count),
            Some(count) if !count.is_array() && count.dir != Direction::In => Length::Written(count),
            _ => Length::Formula(len),
        }
    }
}

impl Length<'_> {
    pub fn size(self, api: &Api) -> Option<Size> {
        match self {
            Self::Count(count) => Some(Size::Member(count.name.clone())),
            Self::Formula(expr) => Size::of(api, expr),
            Self::Written(_) | Self::UntilZero { .. } | Self::Unknown => None,
        }
    }
}

impl Size {
    pub fn of(api: &Api, expr: &Expr) -> Option<Self> {
        let part = |expr| Self::of(api, expr).map(Box::new);
        Some(match (&expr.kind, &expr.ty) {
            (ExprKind::Integer(value), _) => Self::Number(*value),
            (ExprKind::Constant(id), _) => Self::Number(api[*id].integer()?.try_into().ok()?),
            (ExprKind::Member(name), ExprType::Value(ty)) if api.is_integer(ty) => Self::Member(name.clone()),
            (ExprKind::Binary(left, Operator::Add, right), _) => Self::Sum(part(left)?, part(right)?),
            (ExprKind::Binary(left, Operator::Multiply, right), _) => {
                Self::Product(part(left)?, part(right)?)
            }
            _ => return None,
        })
    }
}
