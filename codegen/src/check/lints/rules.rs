//! Rules that refuse every call, or none.

use super::formula::{Formula, Variables};
use crate::diagnostic::Diagnostics;
use crate::model::{Api, Direction, Expr, ExprKind, Member, Operator, Rule};

/// Each rule is held against this many before it, so that the time grows no faster than the spec.
const MAX_EARLIER: usize = 64;

/// `members` are those that the rules name.
pub fn check(api: &Api, rules: &[Rule], members: &[Member], diagnostics: &mut Diagnostics) {
    let mut variables = Variables::new(api, members);
    let mut earlier: Vec<(&Rule, Formula)> = Vec::new();
    for rule in rules {
        let formula = variables.formula(&rule.condition);
        let (text, result) = (&rule.text, &api[rule.result].item.name);
        if !variables.can_hold(&formula) {
            let help = match required_pointer(&rule.condition, members) {
                Some(name) => format!(
                    "a null `{name}` is refused before any rule: make it optional, or remove the rule"
                ),
                None => "correct it, or remove it".to_owned(),
            };
            diagnostics.warning("constant-rule", rule.span, format!("`{text}` never holds")).help(help);
            continue;
        }
        if !variables.can_hold(&formula.clone().negated()) {
            diagnostics
                .warning(
                    "constant-rule",
                    rule.span,
                    format!("`{text}` always holds, so every call gives `{result}`"),
                )
                .help("a rule is the condition under which a call is refused");
            continue;
        }
        let covers = |(other, other_formula): &&(&Rule, Formula)| {
            // A rule that has no answer lets the call through to the next.
            let always_answers =
                !may_lack_answer(&other.condition) || variables.implies(other_formula, &formula);
            always_answers && variables.implies(&formula, other_formula)
        };
        let complements =
            |(_, other): &&(&Rule, Formula)| variables.implies(&other.clone().negated(), &formula);
        if let Some(holds) = formula.settled_part() {
            let message =
                format!("a comparison in `{text}` {} holds", if holds { "always" } else { "never" });
            diagnostics
                .warning("constant-rule", rule.span, message)
                .help("see what values its type can have, and correct the comparison or remove it");
        } else if let Some((other, _)) = earlier.iter().rev().take(MAX_EARLIER).find(covers) {
            diagnostics
                .warning("repeated-rule", rule.span, format!("`{text}` is never reached"))
                .related(other.span, "this earlier rule holds whenever it would")
                .help("remove one, or put this one first");
        } else if let Some((other, _)) = earlier.iter().rev().take(MAX_EARLIER).find(complements) {
            diagnostics
                .warning("constant-rule", rule.span, format!("`{text}` refuses every call that reaches it"))
                .related(other.span, "it holds whenever this earlier rule does not")
                .help("a rule is the condition under which a call is refused");
        } else if let Some(output) = output_read(&rule.condition, members) {
            diagnostics
                .warning(
                    "rule-reads-output",
                    rule.span,
                    format!("`{text}` reads `{output}` before the call has set it"),
                )
                .help(format!("if the caller sets it too, give `{output}` `dir: inout`"));
        }
        earlier.push((rule, formula));
    }
}

/// A member that `condition` names, and that is checked for null without any rule.
fn required_pointer<'a>(condition: &'a Expr, members: &[Member]) -> Option<&'a str> {
    let (left, right) = match &condition.kind {
        ExprKind::Binary(left, Operator::Equal, right) => (left, right),
        ExprKind::Binary(left, Operator::And | Operator::Or, right) => {
            return required_pointer(left, members).or(required_pointer(right, members));
        }
        _ => return None,
    };
    let name = match (&left.kind, &right.kind) {
        (ExprKind::Member(name), ExprKind::Null) | (ExprKind::Null, ExprKind::Member(name)) => name,
        _ => return None,
    };
    members.iter().any(|member| member.name == *name && !member.optional).then_some(name)
}

fn may_lack_answer(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Field(..) | ExprKind::Index(..) => true,
        ExprKind::Binary(_, Operator::Divide | Operator::Remainder, _) => true,
        ExprKind::Binary(left, _, right) => may_lack_answer(left) || may_lack_answer(right),
        ExprKind::Not(inner) | ExprKind::IsPowerOfTwo(inner) => may_lack_answer(inner),
        ExprKind::If { condition, then, otherwise } => {
            [condition, then, otherwise].iter().any(|it| may_lack_answer(it))
        }
        _ => false,
    }
}

/// An output whose contents `condition` reads.
fn output_read<'a>(condition: &Expr, members: &'a [Member]) -> Option<&'a str> {
    for operand in condition.operands() {
        let mut root = operand;
        while let ExprKind::Field(owner, _) | ExprKind::Index(owner, _) = &root.kind {
            root = owner;
        }
        let member = members.iter().find(|member| Some(member.name.as_str()) == root.as_member());
        if let Some(member) = member
            && member.dir == Direction::Out
            && operand.as_member().is_none()
        {
            return Some(&member.name);
        }
    }
    None
}
