//! What the names, fields and items in a rule stand for.

use super::Expected;
use super::check::Checker;
use super::parse::{Kind, Node, Token};
use super::sort::Sort;
use crate::model::*;
use crate::read::decode::is_beyond_64_bits;
use crate::resolve::report::Harm;
use crate::resolve::type_text::{is_unknown, parse_number};
use std::ops::Range;

impl<'a> Checker<'a> {
    fn member(&self, name: &str) -> Option<&'a Member> {
        self.members.iter().find(|member| member.name == name && !member.is_padding())
    }

    /// Whether `node` is made of bare enumerators and numbers, and so takes its enum from elsewhere.
    pub fn needs_hint(&self, node: &Node) -> bool {
        match &node.kind {
            Kind::Word(word) => self.member(word).is_none() && !word.starts_with(char::is_lowercase),
            Kind::Binary(left, Operator::BitOr | Operator::BitAnd, right) => {
                self.needs_hint(left) && self.needs_hint(right)
            }
            Kind::If(parts) => self.needs_hint(&parts[1]) && self.needs_hint(&parts[2]),
            _ => false,
        }
    }

    pub fn word(&mut self, word: &str, range: Range<usize>, hint: Option<TypeId>) -> Option<Expr> {
        if let Some(member) = self.member(word) {
            if self.expected == Expected::Formula && self.api.is_integer(&member.ty) {
                return Some(Expr { kind: ExprKind::Argument(member.name.clone()), ty: ExprType::Integer });
            }
            return self.read(member, ExprKind::Member(member.name.clone()));
        }
        if let Some(id) = hint.and_then(|enumeration| self.scope.enumerator(enumeration, word)) {
            return Some(enumerator(id));
        }
        let (kind, ty) = match (word, parse_number(word), self.scope.constants.get(self.namespace, word)) {
            ("null", ..) => (ExprKind::Null, ExprType::Null),
            ("true" | "false", ..) => (ExprKind::Bool(word == "true"), ExprType::Bool),
            (_, Some(number), _) => (ExprKind::Integer(number), ExprType::Integer),
            (.., Some(id)) if self.api[id].integer().is_some() => (ExprKind::Constant(id), ExprType::Integer),
            (.., Some(id)) => {
                let kind = match self.api[id].value {
                    ConstantValue::Float(_) => "a float",
                    ConstantValue::Pointer(_) => "a pointer",
                    _ => "text",
                };
                self.fault(&range, format!("`{word}` is {kind}, which an expression cannot use"));
                return None;
            }
            _ if is_beyond_64_bits(word) => {
                self.fault(&range, format!("`{word}` does not fit in 64 bits"));
                return None;
            }
            _ => {
                let members = self.members.iter().map(|member| member.name.as_str());
                let values =
                    hint.into_iter().flat_map(|enumeration| self.scope.enumerator_names(enumeration));
                let known =
                    members.chain(values).chain(self.scope.constants.visible(self.namespace)).chain(["null"]);
                self.report.unknown(Harm::Droppable, "unknown-member", "name", &self.part(range), known);
                return None;
            }
        };
        Some(Expr { kind, ty })
    }

    /// A member whose type is unknown has been reported already.
    fn read(&self, member: &Member, kind: ExprKind) -> Option<Expr> {
        let ty = if member.is_indirect() { ExprType::Indirect } else { ExprType::Value };
        (!is_unknown(self.api.unaliased(&member.ty))).then(|| Expr { kind, ty: ty(member.ty.clone()) })
    }

    /// The enum that `node` names, as in `device_type.GPU` or `ze.device_type.GPU`.
    fn enum_named(&self, node: &Node) -> Option<TypeId> {
        let path = &self.text[node.range.clone()];
        let is_member = self.member(path.split('.').next()?).is_some();
        self.scope
            .types
            .get(self.namespace, path)
            .filter(|id| !is_member && self.api[*id].as_enum().is_some())
    }

    pub fn field(&mut self, owner: &Node, name: Token) -> Option<Expr> {
        let name = self.part(name.range());
        if let Some(enumeration) = self.enum_named(owner) {
            let found = self.scope.enumerator(enumeration, &name);
            if found.is_none() {
                let what = format!("`{}` value", self.api[enumeration].item.name);
                let known = self.scope.enumerator_names(enumeration);
                self.report.unknown(Harm::Droppable, "unknown-enumerator", &what, &name, known);
            }
            return found.map(enumerator);
        }
        let record = self.check(owner, None)?;
        let fields = record.fields(self.api);
        if fields.is_empty() {
            self.fault(&owner.range, format!("`{}` has no fields", &self.text[owner.range.clone()]));
            return None;
        }
        if self.expected == Expected::Length && self.is_array(&record) {
            self.fault(&owner.range, "a length cannot depend on the items of an array".to_owned());
            return None;
        }
        let Some(field) = fields.iter().find(|field| field.name == name.value && !field.is_padding()) else {
            self.report.unknown(
                Harm::Droppable,
                "unknown-member",
                "field",
                &name,
                fields.iter().map(|field| &field.name),
            );
            return None;
        };
        self.read(field, ExprKind::Field(Box::new(record), name.value))
    }

    fn is_array(&self, expr: &Expr) -> bool {
        expr.named_member(self.api, self.members).is_some_and(|member| member.len.is_some())
    }

    pub fn index(&mut self, owner: &Node, position: &Node) -> Option<Expr> {
        let (array, index) = (self.check(owner, None), self.check_as(position, Sort::Integer));
        let (array, index) = (array?, index?);
        let name = &self.text[owner.range.clone()];
        let (item, len) = match &array.ty {
            ExprType::Indirect(Type::Bytes) => (Some(&Type::Primitive(Primitive::U8)), None),
            ExprType::Indirect(item) => (Some(item), (!self.is_array(&array)).then_some(1)),
            ExprType::Value(ty) => match self.api.unaliased(ty) {
                Type::Array { of, len, .. } => (Some(&**of), Some(*len)),
                Type::Pointer { to, .. } => (Some(&**to), Some(1)),
                _ => (None, None),
            },
            _ => (None, None),
        };
        let message = match (item, len, &index.kind) {
            (None, ..) => format!("`{name}` is not an array"),
            (_, None, _) if self.expected == Expected::Length => {
                "a length cannot depend on the items of an array".to_owned()
            }
            (_, Some(len), ExprKind::Integer(at)) if *at >= len => {
                format!("`{name}` has no item {at}: its length is {len}")
            }
            (Some(item), ..) => {
                let ty = ExprType::Value(item.clone());
                return Some(Expr { kind: ExprKind::Index(Box::new(array), Box::new(index)), ty });
            }
        };
        self.fault(&owner.range, message);
        None
    }
}

fn enumerator(id: EnumeratorId) -> Expr {
    Expr { kind: ExprKind::Enumerator(id), ty: ExprType::Value(Type::Named(id.enumeration)) }
}
