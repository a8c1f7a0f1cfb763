//! What a binding reads from C: a returned value, an argument of a closure, a field of a copy.

use super::{Length, Shape, Siblings, Types, Value};
use crate::model::{Callback, Member, Primitive, Role, Type};

#[derive(Clone)]
pub struct Receipt<'a> {
    pub member: &'a Member,
    /// In snake case.
    pub name: String,
    pub reading: Reading<'a>,
    /// It may be null, which the caller sees. A null array is empty, and a null address stays one.
    pub is_nullable: bool,
}

/// A member in one of these is the sibling that has the length, or what the function of [`Member::len_from`] returns.
#[derive(Clone)]
pub enum Reading<'a> {
    One(Value),
    /// The value behind a pointer.
    Behind(Value),
    Items(Value, &'a Member),
    Text(&'a Member),
    /// The items before the first zero.
    UntilZero(Value),
}

/// A callback as a closure.
#[derive(Clone)]
pub struct Closure<'a> {
    pub callback: &'a Callback,
    /// What it is called with: all but the user data and the lengths of arrays.
    pub arguments: Vec<Receipt<'a>>,
    /// The parameters that are user data. Each is given the same pointer.
    pub data: Vec<&'a Member>,
    /// A number or an enum.
    pub returns: Option<Value>,
}

impl<'a> Receipt<'a> {
    /// The value, or each item.
    pub fn value(&self) -> &Value {
        match &self.reading {
            Reading::One(value)
            | Reading::Behind(value)
            | Reading::Items(value, _)
            | Reading::UntilZero(value) => value,
            Reading::Text(_) => &Value::Text,
        }
    }

    pub fn length(&self) -> Option<&'a Member> {
        if let Reading::Items(_, length) | Reading::Text(length) = self.reading { Some(length) } else { None }
    }
}

impl<'a> Closure<'a> {
    /// The argument that has this role.
    pub fn argument(&self, role: Role) -> Option<&Receipt<'a>> {
        self.arguments.iter().find(|argument| argument.member.role == Some(role))
    }
}

impl<'a> Types<'a> {
    pub fn receipt(&self, siblings: Siblings<'a>, member: &'a Member, name: String) -> Option<Receipt<'a>> {
        let is_char = *self.api.unaliased(&member.ty) == Type::Primitive(Primitive::Char);
        let measure = member.len_from.and_then(|measurer| self.api[measurer].returned.as_ref());
        let reading = match siblings.shape(member) {
            Shape::Input if measure.is_some() => match self.api.unaliased(&member.ty) {
                Type::String => Reading::Text(measure?),
                _ => Reading::Items(Value::Number(Primitive::U8), measure?),
            },
            Shape::Input => match (self.received(&member.ty, member.owns), self.api.unaliased(&member.ty)) {
                (Some(value), _) => Reading::One(value),
                // What the caller may change through a pointer is no use to it as a copy.
                (None, Type::Pointer { to, mutable }) if !mutable || member.free_with.is_some() => {
                    Reading::Behind(self.pointee(to, member)?)
                }
                (None, _) => return None,
            },
            Shape::Items { length: Length::Count(length) | Length::Written(length), lengths: None } => {
                if is_char {
                    Reading::Text(length)
                } else {
                    Reading::Items(self.pointee(&member.ty, member)?, length)
                }
            }
            Shape::Items { length: Length::UntilZero { stride: 1 }, .. } => Reading::UntilZero(
                self.pointee(&member.ty, member).filter(|_| self.can_end_list(&member.ty))?,
            ),
            _ => return None,
        };
        let can_be_null = matches!(
            reading,
            Reading::One(Value::Handle(_) | Value::Lent(_) | Value::Text)
                | Reading::Behind(_)
                | Reading::Text(_)
        );
        Some(Receipt { member, name, reading, is_nullable: member.optional && can_be_null })
    }

    /// Whether a list can end with a `ty` that is zero: all of its bytes count.
    pub(super) fn can_end_list(&self, ty: &Type) -> bool {
        self.api.primitive(ty).is_some() || self.api.is_pointer(ty)
    }

    /// The form of a `ty` in the callee's memory, where a struct's chain would not last.
    fn pointee(&self, ty: &Type, member: &Member) -> Option<Value> {
        match self.received(ty, member.owns)? {
            Value::Struct(id) if self.borrows(id) => self.copied(id),
            value => Some(value),
        }
    }

    /// A receipt for each of `members` that is not `left_out` and is no length of another, if all have one.
    pub(super) fn receipts(
        &self,
        members: &'a [Member],
        is_left_out: impl Fn(&Member) -> bool,
    ) -> Option<Vec<Receipt<'a>>> {
        let siblings = Siblings { api: self.api, members };
        let is_length = |member: &Member| {
            members.iter().filter_map(|array| siblings.count(array)).any(|count| count.name == member.name)
        };
        let mut receipts = Vec::new();
        for (member, name) in members.iter().zip(Member::short_names(members)) {
            if !is_left_out(member) && !is_length(member) {
                let receipt = self.receipt(siblings, member, name)?;
                let is_lent = matches!(receipt.value(), Value::Lent(_));
                if is_lent || receipt.length().is_some_and(Member::is_indirect) {
                    return None;
                }
                receipts.push(receipt);
            }
        }
        Some(receipts)
    }

    /// The closure that can stand for `callback`, if any can.
    pub fn closure(&self, callback: &'a Callback) -> Option<Closure<'a>> {
        let data: Vec<_> = callback.params.iter().filter(|param| self.is_data(param)).collect();
        let is_unfinished = callback.params.iter().chain(&callback.returned).any(|it| it.todo.is_some());
        if data.is_empty() || callback.is_variadic || is_unfinished {
            return None;
        }
        let returns = match &callback.returns {
            Some(ty) => Some(self.given(ty).filter(|it| matches!(it, Value::Number(_) | Value::Enum(_)))?),
            None => None,
        };
        let arguments = self.receipts(&callback.params, |param| self.is_data(param))?;
        let closure = Closure { callback, arguments, data, returns };
        (!self.is_former || closure.was_offered(self)).then_some(closure)
    }
}
