//! The typed form of the rule language, in which lengths and extents are written too.

use super::{Api, ConstantId, EnumeratorId, FormulaId, Item, Member, Type, TypeId};

#[derive(Debug, Clone)]
pub struct Expr {
    pub kind: ExprKind,
    pub ty: ExprType,
}

#[derive(Debug, Clone)]
pub enum ExprKind {
    Integer(u64),
    Bool(bool),
    Null,
    Constant(ConstantId),
    Enumerator(EnumeratorId),
    /// A parameter, or a field of the same struct.
    Member(String),
    /// A field of a struct, or of the struct that a pointer points to.
    Field(Box<Expr>, String),
    Index(Box<Expr>, Box<Expr>),
    Not(Box<Expr>),
    Binary(Box<Expr>, Operator, Box<Expr>),
    If {
        condition: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    IsPowerOfTwo(Box<Expr>),
    /// What the handle in this parameter answers to a query. Only in an extent.
    Answer(String, EnumeratorId),
    /// The use of a formula, with its arguments. Only in an extent or another formula.
    Formula(FormulaId, Vec<Expr>),
    /// An integer parameter of the formula that this is in, which holds any integer.
    Argument(String),
}

/// Arithmetic that extents share.
#[derive(Debug, Clone)]
pub struct Formula {
    pub item: Item,
    pub params: Vec<Member>,
    pub value: Expr,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum ExprType {
    /// The result of arithmetic, or a number as written.
    Integer,
    /// The result of a comparison.
    Bool,
    Null,
    /// A member, field, item or enumerator of this type.
    Value(Type),
    /// A member or field that C holds as a pointer to this type: an array or an output.
    Indirect(Type),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
    /// Whether any of the flags on the right is set on the left.
    Has,
    BitOr,
    BitAnd,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl Expr {
    /// The member that it names, if it is no more than that.
    pub fn as_member(&self) -> Option<&str> {
        if let ExprKind::Member(name) = &self.kind { Some(name) } else { None }
    }

    /// The parameter or field that it ends in, where `members` are those that it may name.
    pub fn named_member<'a>(&self, api: &'a Api, members: &'a [Member]) -> Option<&'a Member> {
        let (members, name) = match &self.kind {
            ExprKind::Member(name) => (members, name),
            ExprKind::Field(owner, name) => (owner.fields(api), name),
            _ => return None,
        };
        members.iter().find(|member| member.name == *name)
    }

    /// The fields of the struct or union that it is, or points to.
    pub fn fields<'a>(&self, api: &'a Api) -> &'a [Member] {
        self.record(api).map_or(&[], |id| api[id].fields())
    }

    /// The named type that it has, or points to.
    pub fn record(&self, api: &Api) -> Option<TypeId> {
        match &self.ty {
            ExprType::Indirect(ty) => api.named(ty),
            ExprType::Value(ty) => match api.unaliased(ty) {
                Type::Pointer { to, .. } => api.named(to),
                ty => api.named(ty),
            },
            _ => None,
        }
    }

    /// It, and every expression inside it.
    pub fn parts(&self) -> Vec<&Self> {
        let inner: Vec<&Self> = match &self.kind {
            ExprKind::Field(inner, _) | ExprKind::Not(inner) | ExprKind::IsPowerOfTwo(inner) => vec![inner],
            ExprKind::Index(left, right) | ExprKind::Binary(left, _, right) => vec![left, right],
            ExprKind::If { condition, then, otherwise } => vec![condition, then, otherwise],
            ExprKind::Formula(_, arguments) => arguments.iter().collect(),
            _ => Vec::new(),
        };
        [self].into_iter().chain(inner.into_iter().flat_map(Self::parts)).collect()
    }

    /// The formulas that it uses directly.
    pub fn formulas(&self) -> Vec<FormulaId> {
        let id = |part: &Self| if let ExprKind::Formula(id, _) = part.kind { Some(id) } else { None };
        self.parts().into_iter().filter_map(id).collect()
    }

    /// The queries that it asks, each once, with the parameter that holds the handle.
    pub fn answers(&self) -> Vec<(&str, EnumeratorId)> {
        let mut answers = Vec::new();
        for part in self.parts() {
            if let ExprKind::Answer(handle, query) = &part.kind
                && !answers.contains(&(handle.as_str(), *query))
            {
                answers.push((handle.as_str(), *query));
            }
        }
        answers
    }

    /// The members, fields and items that it reads, in its order.
    pub fn operands(&self) -> Vec<&Self> {
        match &self.kind {
            ExprKind::Member(_) | ExprKind::Field(..) | ExprKind::Index(..) => vec![self],
            ExprKind::Not(inner) | ExprKind::IsPowerOfTwo(inner) => inner.operands(),
            ExprKind::Binary(left, _, right) => [left.operands(), right.operands()].concat(),
            ExprKind::If { condition, then, otherwise } => {
                [condition.operands(), then.operands(), otherwise.operands()].concat()
            }
            _ => Vec::new(),
        }
    }
}
