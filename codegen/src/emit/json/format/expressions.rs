//! Rules, lengths and extents.

use super::Type;
use schemars::JsonSchema;
use serde::Serialize;

/// A condition under which a call is refused. It does not hold if it would divide by zero, follow a null pointer or
/// index past an array.
#[derive(Serialize, JsonSchema)]
pub struct Rule<'a> {
    pub result: &'a str,
    /// The condition as the spec writes it.
    pub text: &'a str,
    #[serde(rename = "if")]
    pub condition: Expression<'a>,
}

/// Arithmetic that extents share.
#[derive(Serialize, JsonSchema)]
pub struct Formula<'a> {
    /// A formula has no name in C, so expressions use this one.
    pub name: String,
    pub topic: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    pub doc: &'a str,
    pub params: Vec<FormulaParam<'a>>,
    pub value: Expression<'a>,
}

#[derive(Serialize, JsonSchema)]
pub struct FormulaParam<'a> {
    pub name: &'a str,
    /// Left out if it takes any integer.
    #[serde(rename = "type", skip_serializing_if = "Option::is_none")]
    pub ty: Option<Type<'a>>,
}

/// Its arithmetic is that of whole numbers, which cannot overflow.
#[derive(Serialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Expression<'a> {
    Integer {
        value: u64,
    },
    Bool {
        value: bool,
    },
    Null,
    Constant {
        c_name: &'a str,
    },
    Enumerator {
        c_name: &'a str,
    },
    /// A parameter of the same function or formula, or a field of the same struct.
    Member {
        name: &'a str,
    },
    /// A field of a struct, or of the struct that a pointer points to.
    Field {
        of: Box<Expression<'a>>,
        name: &'a str,
    },
    Index {
        of: Box<Expression<'a>>,
        index: Box<Expression<'a>>,
    },
    Not {
        of: Box<Expression<'a>>,
    },
    Binary {
        /// `has` holds if any of the flags on the right is set on the left.
        #[schemars(extend("enum" = [
            "or", "and", "==", "!=", "<", "<=", ">", ">=", "has", "|", "&", "+", "-", "*", "/", "%"
        ]))]
        operator: &'a str,
        left: Box<Expression<'a>>,
        right: Box<Expression<'a>>,
    },
    If {
        condition: Box<Expression<'a>>,
        then: Box<Expression<'a>>,
        otherwise: Box<Expression<'a>>,
    },
    /// False for 0.
    IsPowerOfTwo {
        of: Box<Expression<'a>>,
    },
    /// What the handle in the parameter `handle` answers to the query.
    Answer {
        handle: &'a str,
        query: &'a str,
    },
    /// The value of one of `formulas`.
    Formula {
        name: String,
        args: Vec<Expression<'a>>,
    },
}
