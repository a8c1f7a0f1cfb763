//! Upstream's back-quoted C conditions, rewritten in our rule language.

use super::annotation::Annotations;
use super::catalog::{Catalog, is_flags};
use super::declarator::Declarator;
use super::document::{Item, Kind};
use super::expression::CExpr;

/// Why a condition has no counterpart.
#[derive(Debug, PartialEq, Eq)]
pub enum Untranslated {
    /// It names something that does not exist.
    Unknown(String),
    /// Our language cannot say it safely, as with an index into an array of no stated length.
    Unsupported,
}

type Translation<T> = Result<T, Untranslated>;

/// How tightly our operators bind, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Binding {
    If,
    Or,
    And,
    Not,
    Comparison,
    BitOr,
    BitAnd,
    Sum,
    Product,
    Atom,
}

struct Rendered(String, Binding);

impl Rendered {
    fn at_least(self, binding: Binding) -> String {
        if self.1 < binding { format!("({})", self.0) } else { self.0 }
    }
}

/// The parameters or fields that an expression may name.
pub struct Scope<'a> {
    pub catalog: &'a Catalog<'a>,
    pub members: &'a [Item],
}

impl Scope<'_> {
    /// The rules that together say `condition`, less what is checked without any rule.
    pub fn rules(&self, condition: &str) -> Translation<Vec<String>> {
        let condition = CExpr::parse(condition).ok_or(Untranslated::Unsupported)?;
        let explicit = condition.operands("||").into_iter().filter(|case| !self.is_implicit(case));
        explicit.map(|case| Ok(self.truth(case)?.0)).collect()
    }

    /// A length or an offset.
    pub fn quantity(&self, text: &str) -> Translation<String> {
        match self.catalog.number(text) {
            Some(number) => Ok(number.to_string()),
            None => Ok(self.value(&CExpr::parse(text).ok_or(Untranslated::Unsupported)?)?.0),
        }
    }

    /// Whether `text` names a member that is no integer, such as a pointer to one.
    pub fn is_unfit_as_length(&self, text: &str) -> bool {
        let is_integer = |ty: &Declarator| {
            let aliased = self.catalog.definition(&ty.base).and_then(|it| it.document.value.as_ref());
            let primitive = ty.primitive().or_else(|| Declarator::parse(aliased?)?.primitive());
            ty.is_value() && primitive.is_some_and(|primitive| primitive.is_integer())
        };
        CExpr::parse(text).and_then(|length| self.type_of(&length)).is_some_and(|ty| !is_integer(&ty))
    }

    fn is_implicit(&self, condition: &CExpr) -> bool {
        let is_mask = |side: &CExpr| matches!(side, CExpr::Name(name) if name.ends_with("_FLAGS_MASK"));
        let is_required = |side: &CExpr| {
            let annotations = self.member(side).map(|member| Annotations::parse(&member.description));
            annotations.is_ok_and(|found| !found.optional && !found.unchecked)
        };
        match condition {
            CExpr::Binary(left, "&", right) => is_mask(left) || is_mask(right),
            CExpr::Binary(left, "==", right) => {
                is_null(left) && is_required(right) || is_null(right) && is_required(left)
            }
            _ => false,
        }
    }

    fn member(&self, path: &CExpr) -> Translation<&Item> {
        let (name, members, inherited) = match path {
            CExpr::Name(name) => (name, self.members, &[][..]),
            CExpr::Field(owner, name) => {
                let owner = self.type_of(owner).and_then(|ty| self.catalog.definition(&ty.base));
                let owner = owner.ok_or(Untranslated::Unsupported)?.document;
                let base = owner.base.as_ref().and_then(|base| self.catalog.definition(base));
                (name, &owner.members[..], base.map_or(&[][..], |base| &base.document.members))
            }
            _ => return Err(Untranslated::Unsupported),
        };
        let found = members.iter().chain(inherited).find(|member| member.name.value == *name);
        found.ok_or_else(|| Untranslated::Unknown((*name).to_owned()))
    }

    fn type_of(&self, path: &CExpr) -> Option<Declarator> {
        Declarator::parse(&self.member(path).ok()?.ty)
    }

    /// `expression` where C takes it as true or false.
    fn truth(&self, expression: &CExpr) -> Translation<Rendered> {
        match expression {
            CExpr::Binary(_, "||", _) => self.joined(expression.operands("||"), " or ", Binding::Or),
            CExpr::Binary(_, "&&", _) => self.joined(self.unguarded(expression), " and ", Binding::And),
            CExpr::Binary(left, operator @ ("==" | "!=" | "<" | "<=" | ">" | ">="), right) => {
                self.comparison(left, operator, right)
            }
            CExpr::Unary("!", operand) => Ok(negated(self.truth(operand)?)),
            _ => match self.type_of(expression) {
                Some(ty) if self.catalog.is_nullable(&ty) => {
                    self.comparison(expression, "!=", &CExpr::Name("NULL"))
                }
                Some(ty) if is_boolean(&ty.base) => self.value(expression),
                _ => self.comparison(expression, "!=", &CExpr::Number(0)),
            },
        }
    }

    fn joined(&self, operands: Vec<&CExpr>, word: &str, binding: Binding) -> Translation<Rendered> {
        if let [only] = operands[..] {
            return self.truth(only);
        }
        let parts = operands.into_iter().map(|operand| Ok(self.truth(operand)?.at_least(binding)));
        Ok(Rendered(parts.collect::<Translation<Vec<_>>>()?.join(word), binding))
    }

    /// The terms of `p && p->x` without `p`: our rules do not hold where they would follow a null pointer.
    fn unguarded<'e>(&self, conjunction: &'e CExpr<'e>) -> Vec<&'e CExpr<'e>> {
        let terms = conjunction.operands("&&");
        let is_guard = |term: &CExpr| {
            let pointer = match term {
                CExpr::Binary(left, "!=", right) if is_null(left) => right,
                CExpr::Binary(left, "!=", right) if is_null(right) => left,
                _ => term,
            };
            terms.iter().any(|other| always_follows(other, pointer))
        };
        terms.iter().copied().filter(|term| !is_guard(term)).collect()
    }

    fn comparison(&self, left: &CExpr, operator: &str, right: &CExpr) -> Translation<Rendered> {
        if self.is_literal(left) && !self.is_literal(right) {
            let mirrored: String = operator.chars().map(mirror).collect();
            return self.comparison(right, &mirrored, left);
        }
        if let (CExpr::Binary(value, "&", bits), "==" | "!=", CExpr::Number(0)) = (left, operator, right)
            && self.type_of(value).is_some_and(|ty| is_flags(&ty.base))
        {
            let has = self.binary(value, "has", bits, Binding::Comparison)?;
            return Ok(if operator == "==" { negated(has) } else { has });
        }
        self.binary(left, operator, right, Binding::Comparison)
    }

    fn is_literal(&self, expression: &CExpr) -> bool {
        match expression {
            CExpr::Name(name) => is_null(expression) || self.catalog.enumerators.contains_key(*name),
            _ => matches!(expression, CExpr::Number(_)),
        }
    }

    fn binary(&self, left: &CExpr, operator: &str, right: &CExpr, binding: Binding) -> Translation<Rendered> {
        let (left, right) = (self.value(left)?, self.value(right)?);
        // Brackets around `&` spare the reader from knowing that it binds tighter than in C.
        let left = left.at_least(if binding == Binding::Comparison { Binding::Sum } else { binding });
        let right = if right.1 <= binding { format!("({})", right.0) } else { right.0 };
        Ok(Rendered(format!("{left} {operator} {right}"), binding))
    }

    fn value(&self, expression: &CExpr) -> Translation<Rendered> {
        let atom = |text: String| Ok(Rendered(text, Binding::Atom));
        match expression {
            CExpr::Number(number) => atom(number.to_string()),
            CExpr::Name(_) if is_null(expression) => atom("null".to_owned()),
            CExpr::Name(name @ ("true" | "false")) => atom((*name).to_owned()),
            CExpr::Name(name) => match self.catalog.enumerators.get(*name) {
                Some((_, short)) if short.starts_with(char::is_alphabetic) => atom((*short).to_owned()),
                Some(_) => Err(Untranslated::Unsupported),
                None if self.catalog.macros.contains_key(name) => {
                    atom(self.catalog.number(name).ok_or(Untranslated::Unsupported)?.to_string())
                }
                None => atom(self.member(expression)?.name.value.clone()),
            },
            CExpr::Field(owner, _) => {
                atom(format!("{}.{}", self.value(owner)?.0, *self.member(expression)?.name))
            }
            CExpr::Index(array, index) => {
                let has_length = Annotations::parse(&self.member(array)?.description).range.is_some();
                if !has_length && self.type_of(array).is_none_or(|ty| ty.dimensions.is_empty()) {
                    return Err(Untranslated::Unsupported);
                }
                atom(format!("{}[{}]", self.value(array)?.0, self.value(index)?.0))
            }
            CExpr::Unary("*", count) if self.type_of(count).is_some_and(|ty| ty.primitive().is_some()) => {
                atom(format!("{}[0]", self.value(count)?.0))
            }
            CExpr::Binary(left, operator, right) => match *operator {
                "|" => self.binary(left, operator, right, Binding::BitOr),
                "&" => self.binary(left, operator, right, Binding::BitAnd),
                "+" | "-" => self.binary(left, operator, right, Binding::Sum),
                "*" | "/" | "%" => self.binary(left, operator, right, Binding::Product),
                "<<" | ">>" => Err(Untranslated::Unsupported),
                _ => self.truth(expression),
            },
            CExpr::Conditional(condition, then, otherwise) => {
                let parts = [self.truth(condition)?, self.value(then)?, self.value(otherwise)?];
                let [condition, then, otherwise] = parts.map(|part| part.at_least(Binding::Or));
                Ok(Rendered(format!("if {condition} then {then} else {otherwise}"), Binding::If))
            }
            CExpr::Unary("!", _) => self.truth(expression),
            CExpr::Unary(..) | CExpr::Call(..) => Err(Untranslated::Unsupported),
        }
    }

    pub fn is_struct(&self, name: &str) -> bool {
        let ty = self.type_of(&CExpr::Name(name));
        ty.is_some_and(|ty| self.catalog.kind_of(&ty.base) == Some(Kind::Struct))
    }
}

fn negated(operand: Rendered) -> Rendered {
    Rendered(format!("not {}", operand.at_least(Binding::Atom)), Binding::Not)
}

fn mirror(c: char) -> char {
    match c {
        '<' => '>',
        '>' => '<',
        _ => c,
    }
}

fn is_null(expression: &CExpr) -> bool {
    matches!(expression, CExpr::Name("NULL" | "nullptr"))
}

pub fn is_boolean(c_name: &str) -> bool {
    c_name == "bool" || c_name.split_once('_').is_some_and(|(_, rest)| rest == "bool_t")
}

/// Whether `expression` cannot be evaluated without reading through `pointer`.
fn always_follows(expression: &CExpr, pointer: &CExpr) -> bool {
    match expression {
        CExpr::Field(owner, _) => **owner == *pointer || always_follows(owner, pointer),
        CExpr::Binary(left, "||" | "&&", _) => always_follows(left, pointer),
        CExpr::Binary(left, _, right) => always_follows(left, pointer) || always_follows(right, pointer),
        _ => false,
    }
}
