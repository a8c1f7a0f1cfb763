//! What compiles, but cannot be what the author meant.

use crate::diagnostic::Diagnostics;
use crate::model::{Api, Expr, ExprKind, Role, TypeId};

pub fn check(api: &Api, diagnostics: &mut Diagnostics) {
    for function in api.functions.iter().filter(|function| function.since > api.version) {
        let (name, since) = (&function.item.name, function.since);
        let message = format!("`{name}` came in {since}, but the API's version is {}", api.version);
        diagnostics
            .warning("future-version", function.item.span, message)
            .help("raise `version` in `api.yml`: until then no table has this function");
    }
    let structs = || api.types.iter().filter_map(|ty| Some((&ty.item, ty.as_struct()?)));
    for (item, structure) in structs() {
        let has_chain = |id: TypeId| api[id].fields().iter().any(|field| field.role == Some(Role::Next));
        if let Some(head) = structure.extends.iter().find(|head| !has_chain(**head)) {
            let head = &api[*head].item;
            diagnostics
                .warning(
                    "no-chain",
                    item.span,
                    format!("`{}` extends `{}`, which has no chain", item.name, head.name),
                )
                .related(head.span, "it has no `role: next` field");
        }
    }
    let rules = api.functions.iter().flat_map(|function| &function.rules);
    for rule in rules.chain(structs().flat_map(|(_, structure)| &structure.rules)) {
        if !reads_a_member(&rule.condition) {
            let message = format!("`{}` is the same for every call", rule.text);
            diagnostics
                .warning("constant-rule", rule.span, message)
                .help("a rule names a parameter or a field");
        }
    }
}

fn reads_a_member(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Member(_) | ExprKind::Field(..) | ExprKind::Index(..) => true,
        ExprKind::Not(operand) | ExprKind::IsPowerOfTwo(operand) => reads_a_member(operand),
        ExprKind::Binary(left, _, right) => reads_a_member(left) || reads_a_member(right),
        ExprKind::If { condition, then, otherwise } => {
            [condition, then, otherwise].into_iter().any(|part| reads_a_member(part))
        }
        _ => false,
    }
}
