//! The key `returns` of a function or a callback.

use super::Resolver;
use super::members::{Owner, Written};
use crate::model::*;
use crate::read::syntax::{self, Text};
use crate::source::Span;

/// A keyword of C, so no parameter has it.
const NAME: &str = "return";

impl Resolver<'_> {
    /// What is returned, with nothing yet that depends on a parameter. `None` for `void`.
    pub(super) fn shape_returned(&mut self, owner: &Item, syntax: &syntax::Member) -> Option<Member> {
        if syntax.r#type.as_ref().is_some_and(|ty| ty.value == "void") {
            return None;
        }
        let name = name(owner, syntax);
        let mut member = self.shape_member(&Written { topic: owner.topic, name: &name, syntax, group: None });
        if let Some(dir) = &syntax.dir {
            self.report.error("misplaced-key", dir.span, "what is returned has no `dir`");
            member.dir = Direction::In;
        }
        Some(member)
    }

    pub(super) fn complete_returned(
        &mut self,
        owner: &Item,
        syntax: &syntax::Member,
        returned: Member,
        params: &[Member],
    ) -> Member {
        let name = name(owner, syntax);
        let written = Written { topic: owner.topic, name: &name, syntax, group: None };
        let returned = self.complete_member(Owner::Returned, &written, returned, params);
        self.refuse_returned_array(&returned_type(&returned), name.span);
        returned
    }

    /// In C a returned pointer to an array is written round the whole declaration, where its macros cannot go.
    fn refuse_returned_array(&mut self, ty: &Type, span: Span) {
        self.refuse_array_by_value(ty, span);
        let mut pointee = ty;
        while let Type::Pointer { to, .. } = pointee {
            pointee = to;
            if matches!(pointee, Type::Array { .. }) {
                let message = "a pointer to an array cannot be returned";
                self.report
                    .error("invalid-type", span, message)
                    .help("give the array an alias, and point to that");
            }
        }
    }
}

fn name(owner: &Item, syntax: &syntax::Member) -> Text {
    Text::new(NAME.to_owned(), syntax.r#type.as_ref().map_or(owner.span, |ty| ty.span))
}

/// The type that C returns: a pointer, if `returned` is an array.
pub fn returned_type(returned: &Member) -> Type {
    let mutable = returned.lacks_const;
    match &returned.ty {
        Type::Bytes => Type::Address { mutable },
        item if returned.is_indirect() => Type::Pointer { to: Box::new(item.clone()), mutable },
        value => value.clone(),
    }
}
