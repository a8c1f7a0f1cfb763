//! Expressions in one spelling, so that writing the same thing in another way is no change.
//!
//! Constants become their values, enumerators their C names, and operands are sorted where their order is free.

use crate::model::{Api, Expr, ExprKind, Operator};
use crate::plan::describe::symbol;

pub fn text(api: &Api, expr: &Expr) -> String {
    match &expr.kind {
        ExprKind::Integer(value) => value.to_string(),
        ExprKind::Bool(value) => value.to_string(),
        ExprKind::Null => "null".to_owned(),
        ExprKind::Constant(id) => match api[*id].integer() {
            Some(value) => value.to_string(),
            None => api[*id].item.c_name.clone(),
        },
        ExprKind::Enumerator(id) => api[*id].item.c_name.clone(),
        ExprKind::Member(name) | ExprKind::Argument(name) => name.clone(),
        ExprKind::Field(of, name) => format!("{}.{name}", operand(api, of)),
        ExprKind::Index(of, index) => format!("{}[{}]", operand(api, of), text(api, index)),
        ExprKind::Not(inner) => format!("not {}", operand(api, inner)),
        ExprKind::Binary(left, operator, right) => binary(api, expr, (left, *operator, right)),
        ExprKind::If { condition, then, otherwise } => {
            let [condition, then, otherwise] = [condition, then, otherwise].map(|part| operand(api, part));
            format!("if {condition} then {then} else {otherwise}")
        }
        ExprKind::IsPowerOfTwo(inner) => format!("is_power_of_two({})", text(api, inner)),
        ExprKind::Answer(handle, query) => format!("answer({handle}, {})", api[*query].item.c_name),
        ExprKind::Formula(id, arguments) => {
            let arguments: Vec<_> = arguments.iter().map(|argument| text(api, argument)).collect();
            format!("{}({})", api[*id].item.qualified_name(api), arguments.join(", "))
        }
    }
}

/// The conditions of which any one makes `condition` hold.
pub fn alternatives(api: &Api, condition: &Expr) -> Vec<String> {
    let mut all = Vec::new();
    for part in chain(condition, Operator::Or) {
        if let ExprKind::Binary(flags, Operator::Has, wanted) = &part.kind {
            for flag in chain(wanted, Operator::BitOr) {
                all.push(format!("{} has {}", operand(api, flags), operand(api, flag)));
            }
        } else {
            all.push(text(api, part));
        }
    }
    all
}

/// The conditions that must all hold for one of the [`alternatives`] to hold.
pub fn conjuncts(condition: &str) -> Vec<&str> {
    const AND: &str = " and ";
    let mut parts = Vec::new();
    let mut start = 0;
    for (at, _) in condition.match_indices(AND) {
        let Some(part) = condition.get(start..at) else { continue };
        if part.matches(['(', '[']).count() == part.matches([')', ']']).count() {
            parts.push(part);
            start = at + AND.len();
        }
    }
    parts.push(&condition[start..]);
    parts
}

fn binary(api: &Api, whole: &Expr, (left, operator, right): (&Expr, Operator, &Expr)) -> String {
    use Operator::*;
    if matches!(operator, Or | And | BitOr | BitAnd | Add | Multiply) {
        let spell = |part: &Expr| match part.kind {
            ExprKind::Binary(_, inner, _) if operator == And && inner != Or => text(api, part),
            _ => operand(api, part),
        };
        let mut parts: Vec<_> =
            chain(whole, operator).into_iter().map(|part| (is_fixed(part), spell(part))).collect();
        parts.sort();
        let parts: Vec<_> = parts.into_iter().map(|(_, text)| text).collect();
        return parts.join(&format!(" {} ", symbol(operator)));
    }
    let [left, right] = [left, right].map(|part| (is_fixed(part), operand(api, part)));
    match mirrored(operator) {
        Some(mirrored) if left > right => format!("{} {} {}", right.1, symbol(mirrored), left.1),
        _ => format!("{} {} {}", left.1, symbol(operator), right.1),
    }
}

/// The comparison that says the same with its operands swapped.
fn mirrored(operator: Operator) -> Option<Operator> {
    use Operator::*;
    match operator {
        Equal | NotEqual => Some(operator),
        Less => Some(Greater),
        Greater => Some(Less),
        LessOrEqual => Some(GreaterOrEqual),
        GreaterOrEqual => Some(LessOrEqual),
        _ => None,
    }
}

/// Whether it is the same in every call. Such an operand is written last.
fn is_fixed(expr: &Expr) -> bool {
    expr.operands().is_empty()
}

fn operand(api: &Api, expr: &Expr) -> String {
    match expr.kind {
        ExprKind::Binary(..) | ExprKind::If { .. } | ExprKind::Not(_) => format!("({})", text(api, expr)),
        _ => text(api, expr),
    }
}

/// `a`, `b` and `c` of `a + b + c`.
fn chain(expr: &Expr, operator: Operator) -> Vec<&Expr> {
    match &expr.kind {
        ExprKind::Binary(left, own, right) if *own == operator => {
            [chain(left, operator), chain(right, operator)].concat()
        }
        _ => vec![expr],
    }
}
