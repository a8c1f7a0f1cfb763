//! What an expression may call: the language's own functions, and the spec's formulas.

use super::Expected;
use super::check::Checker;
use super::parse::{Node, Token};
use super::sort::Sort;
use crate::model::*;
use crate::read::syntax::Text;
use crate::resolve::Resolver;
use crate::resolve::report::Harm;
use crate::resolve::type_text::is_unknown;

pub const BUILT_IN: [&str; 2] = ["is_power_of_two", "answer"];

impl Resolver<'_> {
    /// Reports each query in an extent that no function asks of its handle.
    pub(in crate::resolve) fn check_answers(&mut self) {
        let api = &self.api;
        for function in &api.functions {
            for param in &function.params {
                for (handle, query) in param.extent.iter().flat_map(Expr::answers) {
                    let kind = function.param(handle).and_then(|handle| api.handle_kind(&handle.ty));
                    if !api.functions.iter().any(|asking| asks(api, asking, kind, query.enumeration)) {
                        let queries = &api[query.enumeration].item.name;
                        let message = format!("no function answers a `{queries}` about `{handle}`");
                        self.report.error("rule-type", param.span, message);
                    }
                }
            }
        }
    }
}

fn asks(api: &Api, function: &Function, kind: Option<TypeId>, queries: TypeId) -> bool {
    let mut asked = function.params.iter().filter_map(|bytes| function.param(bytes.typed_by.as_ref()?));
    asked.any(|query| api.named(&query.ty) == Some(queries))
        && function.params.iter().any(|param| api.handle_kind(&param.ty) == kind)
}

impl Checker<'_> {
    pub fn call(&mut self, name: Token, arguments: &[Node]) -> Option<Expr> {
        let name = self.part(name.range());
        if let Some(id) = self.scope.formulas.get(self.namespace, &name) {
            return self.formula(&name, id, arguments);
        }
        match (name.as_str(), arguments) {
            ("is_power_of_two", [operand]) => {
                let operand = Box::new(self.check_as(operand, Sort::Integer)?);
                Some(Expr { kind: ExprKind::IsPowerOfTwo(operand), ty: ExprType::Bool })
            }
            ("is_power_of_two", _) => self.refuse(&name, "takes one integer"),
            ("answer", [handle, query]) => self.answer(&name, handle, query),
            ("answer", _) => self.refuse(&name, "takes a handle and a query"),
            _ => {
                let known = BUILT_IN.into_iter().chain(self.scope.formulas.visible(self.namespace));
                self.report.unknown(Harm::Droppable, "rule-type", "function", &name, known);
                None
            }
        }
    }

    fn refuse(&mut self, name: &Text, reason: &str) -> Option<Expr> {
        self.report.slip("rule-type", name.span, format!("`{}` {reason}", name.value));
        None
    }

    fn answer(&mut self, name: &Text, handle: &Node, query: &Node) -> Option<Expr> {
        if self.expected != Expected::InputExtent {
            return self.refuse(name, "is only for the extent of a function's input");
        }
        let (api, handle, query) = (self.api, self.check(handle, None)?, self.check(query, None)?);
        let is_handle = |member: &Member| {
            api.handle_kind(&member.ty).is_some() && !member.is_indirect() && !member.optional
        };
        let (ExprKind::Member(parameter), ExprKind::Enumerator(query)) = (&handle.kind, query.kind) else {
            return self.refuse(name, "takes a handle and a query");
        };
        if !handle.named_member(api, self.members).is_some_and(is_handle) {
            return self.refuse(name, "takes one input handle that cannot be null");
        }
        if !api[query].answer.as_ref().is_some_and(|ty| api.is_integer(ty)) {
            return self.refuse(name, "takes a query that is answered with an integer");
        }
        Some(Expr { kind: ExprKind::Answer(parameter.clone(), query), ty: ExprType::Integer })
    }

    fn formula(&mut self, name: &Text, id: FormulaId, given: &[Node]) -> Option<Expr> {
        let params = &self.api[id].params;
        if !matches!(self.expected, Expected::FieldExtent | Expected::InputExtent | Expected::Formula) {
            return self.refuse(name, "is a formula, which is only for the extent of an input or a field");
        }
        if given.len() != params.len() {
            let names: Vec<_> = params.iter().map(|param| param.name.as_str()).collect();
            return self.refuse(name, &format!("takes `{}`", names.join("`, `")));
        }
        let arguments: Vec<_> =
            params.iter().zip(given).map(|(param, node)| self.argument(param, node)).collect();
        let arguments = arguments.into_iter().collect::<Option<_>>()?;
        Some(Expr { kind: ExprKind::Formula(id, arguments), ty: ExprType::Integer })
    }

    fn argument(&mut self, param: &Member, node: &Node) -> Option<Expr> {
        let api = self.api;
        if is_unknown(&param.ty) {
            return None;
        }
        if api.is_integer(&param.ty) {
            return self.check_as(node, Sort::Integer);
        }
        let enumeration = api.named(&param.ty).filter(|id| api[*id].as_enum().is_some());
        let argument = self.check(node, enumeration)?;
        let (id, is_pointer) = named_or_pointed_to(api, &param.ty)?;
        if matches!(&argument.ty, ExprType::Value(ty) if named_or_pointed_to(api, ty) == Some((id, is_pointer)))
        {
            return Some(argument);
        }
        let ty = format!("{}{}", if is_pointer { "ref " } else { "" }, api[id].item.name);
        let text = &self.text[node.range.clone()];
        self.fault(&node.range, format!("`{}` is a `{ty}`, and `{text}` is not", param.name));
        None
    }
}

/// The named type that `ty` is or points to, and whether it points.
fn named_or_pointed_to(api: &Api, ty: &Type) -> Option<(TypeId, bool)> {
    match api.unaliased(ty) {
        Type::Pointer { to, .. } => Some((api.named(to)?, true)),
        ty => Some((api.named(ty)?, false)),
    }
}
