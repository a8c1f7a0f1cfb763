//! Arithmetic that extents share: first each formula's parameters, then the values, which use one another.

use super::Resolver;
use super::declare::{Common, Declared};
use super::rule::{BUILT_IN, Expected};
use super::type_text::{Place, is_unknown, unknown_type};
use crate::model::*;
use crate::read::syntax::{self, Text};
use std::collections::HashSet;

impl<'s> Resolver<'s> {
    pub(super) fn declare_formulas(
        &mut self,
        topic: TopicId,
        file: &'s syntax::Topic,
        declared: &mut Declared<'s>,
    ) {
        for (name, syntax) in &file.formulas.0 {
            if BUILT_IN.contains(&name.as_str()) {
                let message = format!("the spec language has its own `{}`", name.value);
                self.report.error("reserved-name", name.span, message);
                continue;
            }
            self.report.required(&syntax.value, "value", name);
            let (namespace, id) = (&self.api[topic].namespace, FormulaId(self.api.formulas.len()));
            if self.scope.formulas.declare(namespace, name, id, &mut self.report) {
                let c_name = format!("{namespace}_{}", name.value);
                let item = self.item(topic, name, c_name, Common::only(&syntax.doc));
                let value = Expr { kind: ExprKind::Integer(0), ty: ExprType::Integer };
                self.api.formulas.push(Formula { item, params: Vec::new(), value });
                declared.formulas.push(syntax);
            }
        }
    }

    pub(super) fn define_formulas(&mut self, declared: &Declared) {
        for (index, syntax) in declared.formulas.iter().enumerate() {
            let topic = self.api.formulas[index].item.topic;
            let mut params: Vec<Member> = Vec::new();
            for (name, ty) in &syntax.params.0 {
                self.report.check_name(name);
                if let Some(first) = params.iter().find(|first| first.name == name.value) {
                    self.report.duplicate("member", name, first.span);
                }
                params.push(Member::plain(name.value.clone(), self.formula_param_type(topic, ty), name.span));
            }
            self.api.formulas[index].params = params;
        }
        for (index, syntax) in declared.formulas.iter().enumerate() {
            let Formula { item, params, .. } = self.api.formulas[index].clone();
            if let Some(text) = &syntax.value
                && let Some(value) = self.expression(item.topic, text, &params, Expected::Formula)
            {
                self.api.formulas[index].value = value;
            }
        }
        self.refuse_endless_formulas();
    }

    fn formula_param_type(&mut self, topic: TopicId, text: &Text) -> Type {
        if text.as_str() == "integer" {
            return Type::Primitive(Primitive::U64);
        }
        let ty = self.parse_type(topic, text, Place::Other);
        let is_allowed = match self.api.unaliased(&ty) {
            Type::Pointer { to, mutable: false } => {
                self.api.definition(to).is_some_and(|it| it.as_struct().is_some())
            }
            ty => {
                self.api.definition(ty).is_some_and(|it| it.as_struct().is_some() || it.as_enum().is_some())
            }
        };
        if is_allowed {
            return ty;
        }
        if !is_unknown(self.api.unaliased(&ty)) {
            self.report
                .error("invalid-type", text.span, format!("a formula cannot take a `{}`", text.value))
                .help("it takes an `integer`, an enum, flags, a struct or a `ref` to a struct");
        }
        unknown_type()
    }

    fn refuse_endless_formulas(&mut self) {
        let formulas = &self.api.formulas;
        let uses: Vec<_> = formulas.iter().map(|formula| formula.value.formulas()).collect();
        for (index, formula) in formulas.iter().enumerate() {
            let (mut reached, mut pending) = (HashSet::new(), uses[index].clone());
            while let Some(id) = pending.pop() {
                if reached.insert(id) {
                    pending.extend(&uses[id.0]);
                }
            }
            if reached.contains(&FormulaId(index)) {
                let message = format!("the formula `{}` uses itself", formula.item.name);
                self.report.error("rule-type", formula.item.span, message);
            }
        }
    }
}
