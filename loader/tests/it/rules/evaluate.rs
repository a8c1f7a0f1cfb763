//! The rule language once more, as an interpreter that shares no code with the generated checks.

use super::value::{Value, input_struct};
use tenon_codegen::model::{Api, ConstantValue, Expr, ExprKind, Member, Operator, Rule};

pub struct Scope<'a> {
    pub api: &'a Api,
    pub members: &'a [Member],
    pub values: &'a [Value],
}

/// How far the arguments are from having `wanted` as their only fault of those that could be reported first.
pub fn first_fault(scope: &Scope<'_>, rules: &[Rule], wanted: &Rule) -> usize {
    let held = scope.held(rules);
    let position = held.iter().position(|rule| std::ptr::eq(*rule, wanted));
    position.unwrap_or(held.len() + 100)
}

impl<'a> Scope<'a> {
    /// The rules that hold, those of the structs inside first.
    pub fn held(&self, rules: &'a [Rule]) -> Vec<&'a Rule> {
        let mut held = Vec::new();
        self.collect(rules, &mut held);
        held
    }

    fn collect(&self, rules: &'a [Rule], held: &mut Vec<&'a Rule>) {
        for (member, value) in self.members.iter().zip(self.values) {
            let Some(record) = input_struct(self.api, member).and_then(|id| self.api[id].as_struct()) else {
                continue;
            };
            let len = member.len.as_ref().map_or(1, |len| self.number(len).unwrap_or(0) as usize);
            let items = if let Value::Pointer(items) = value { items } else { std::slice::from_ref(value) };
            for item in items.iter().take(len) {
                if let Value::Struct(values) = item {
                    Scope { api: self.api, members: &record.fields, values }.collect(&record.rules, held);
                }
            }
        }
        held.extend(rules.iter().filter(|rule| self.number(&rule.condition) == Some(1)));
    }

    fn place(&self, expr: &Expr) -> Option<&'a Value> {
        let position = |members: &[Member], name: &str| members.iter().position(|member| member.name == name);
        match &expr.kind {
            ExprKind::Member(name) => self.values.get(position(self.members, name)?),
            ExprKind::Field(owner, name) => {
                let record = match self.place(owner)? {
                    Value::Pointer(items) => items.first()?,
                    value => value,
                };
                let Value::Struct(fields) = record else { return None };
                fields.get(position(owner.fields(self.api), name)?)
            }
            ExprKind::Index(array, index) => {
                let (Value::Pointer(items) | Value::Struct(items)) = self.place(array)? else { return None };
                let len =
                    array.named_member(self.api, self.members)?.len.as_ref().and_then(|len| self.number(len));
                let index = self.number(index).filter(|index| len.is_none_or(|len| *index < len))?;
                items.get(index as usize)
            }
            _ => None,
        }
    }

    /// A truth is 0 or 1, and so is a pointer.
    pub fn number(&self, expr: &Expr) -> Option<i128> {
        Some(match &expr.kind {
            ExprKind::Integer(value) => (*value).into(),
            ExprKind::Bool(value) => (*value).into(),
            ExprKind::Null => 0,
            ExprKind::Constant(id) => match self.api[*id].value {
                ConstantValue::Integer(value) => value.into(),
                ConstantValue::Text(_) | ConstantValue::Float(_) | ConstantValue::Pointer(_) => return None,
            },
            ExprKind::Enumerator(id) => self.api[*id].value.into(),
            ExprKind::Not(inner) => (self.number(inner)? == 0).into(),
            ExprKind::IsPowerOfTwo(inner) => (self.number(inner)?.count_ones() == 1).into(),
            ExprKind::If { condition, then, otherwise } => {
                self.number(if self.number(condition)? != 0 { then } else { otherwise })?
            }
            ExprKind::Binary(left, operator, right) => self.binary(self.number(left)?, *operator, right)?,
            _ => match self.place(expr)? {
                Value::Number(number) => *number,
                value => (!matches!(value, Value::Null)).into(),
            },
        })
    }

    fn binary(&self, left: i128, operator: Operator, right: &Expr) -> Option<i128> {
        let right = || self.number(right);
        Some(match operator {
            Operator::Or => (left != 0 || right()? != 0).into(),
            Operator::And => (left != 0 && right()? != 0).into(),
            Operator::Equal => (left == right()?).into(),
            Operator::NotEqual => (left != right()?).into(),
            Operator::Less => (left < right()?).into(),
            Operator::LessOrEqual => (left <= right()?).into(),
            Operator::Greater => (left > right()?).into(),
            Operator::GreaterOrEqual => (left >= right()?).into(),
            Operator::Has => (left & right()? != 0).into(),
            Operator::BitOr => left | right()?,
            Operator::BitAnd => left & right()?,
            Operator::Add => left + right()?,
            Operator::Subtract => left - right()?,
            Operator::Multiply => left * right()?,
            Operator::Divide => left.checked_div(right()?)?,
            Operator::Remainder => left.checked_rem(right()?)?,
        })
    }
}
