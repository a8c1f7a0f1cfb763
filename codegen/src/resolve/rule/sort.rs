//! What operators care about in a type.

use crate::model::{Api, Expr, ExprKind, ExprType, Operator, Primitive, Type, TypeId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sort {
    Integer,
    Bool,
    Enum(TypeId),
    Flags(TypeId),
    /// A handle or a callback too.
    Pointer,
    Null,
    Other,
}

impl Sort {
    pub fn of(api: &Api, expr: &Expr) -> Self {
        let ty = match &expr.ty {
            ExprType::Integer => return Self::Integer,
            ExprType::Bool => return Self::Bool,
            ExprType::Null => return Self::Null,
            ExprType::Indirect(_) => return Self::Pointer,
            ExprType::Value(ty) => api.unaliased(ty),
        };
        match ty {
            Type::Primitive(Primitive::Bool | Primitive::Bool8) => Self::Bool,
            _ if api.is_integer(ty) => Self::Integer,
            _ if api.is_pointer(ty) => Self::Pointer,
            Type::Named(id) => match api[*id].as_enum() {
                Some(enumeration) if enumeration.flags.is_some() => Self::Flags(*id),
                Some(_) => Self::Enum(*id),
                None => Self::Other,
            },
            _ => Self::Other,
        }
    }

    pub fn enumeration(self) -> Option<TypeId> {
        if let Self::Enum(id) | Self::Flags(id) = self { Some(id) } else { None }
    }

    pub fn describe(self, api: &Api) -> String {
        match self {
            Self::Integer => "an integer".to_owned(),
            Self::Bool => "a condition".to_owned(),
            Self::Enum(id) | Self::Flags(id) => format!("a `{}`", api[id].item.name),
            Self::Pointer => "a pointer".to_owned(),
            Self::Null => "`null`".to_owned(),
            Self::Other => "a struct, an array or a float".to_owned(),
        }
    }
}

/// The sort that two operands have in common. A plain number goes with any enum or flags.
pub fn common(api: &Api, left: &Expr, right: &Expr) -> Option<Sort> {
    let is_number = |expr: &Expr| matches!(expr.kind, ExprKind::Integer(_));
    match (Sort::of(api, left), Sort::of(api, right)) {
        (Sort::Pointer, Sort::Null) | (Sort::Null, Sort::Pointer) => Some(Sort::Pointer),
        (sort, _) if sort.enumeration().is_some() && is_number(right) => Some(sort),
        (_, sort) if sort.enumeration().is_some() && is_number(left) => Some(sort),
        (left, right) => (left == right).then_some(left),
    }
}

/// What `operator` makes of two operands of `sort`, if it takes them.
pub fn result(operator: Operator, sort: Sort) -> Option<ExprType> {
    use Operator::*;
    match (operator, sort) {
        (Or | And, Sort::Bool)
        | (Equal | NotEqual, Sort::Integer | Sort::Bool | Sort::Enum(_) | Sort::Flags(_) | Sort::Pointer)
        | (Less | LessOrEqual | Greater | GreaterOrEqual, Sort::Integer | Sort::Enum(_))
        | (Has, Sort::Flags(_)) => Some(ExprType::Bool),
        (BitOr | BitAnd, Sort::Flags(id)) => Some(ExprType::Value(Type::Named(id))),
        (BitOr | BitAnd | Add | Subtract | Multiply | Divide | Remainder, Sort::Integer) => {
            Some(ExprType::Integer)
        }
        _ => None,
    }
}
