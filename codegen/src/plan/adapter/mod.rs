//! What an adapter is given, and gives, for each parameter and field.

mod seen;
mod serving;

pub use seen::{Seen, is_plain, is_truth};
pub use serving::Serving;

use super::{Shape, Siblings};
use crate::model::names::pascal;
use crate::model::{Api, EnumeratorId, GroupId, Implementer, Member, Type, TypeId, Version, keywords};

/// Names that the adapters' package uses unqualified, so that a spec's type or class may not take them.
const TAKEN: &[&str] = &[
    "A", "Address", "Answered", "CStr", "Chained", "Clone", "Code", "Copy", "Err", "Error", "Fault", "InOut",
    "Iterator", "Listing", "None", "Objects", "Ok", "Opaque", "Option", "Out", "Ref", "Result", "Send",
    "Sized", "Slices", "Some", "Sync",
];

/// The name of a type, trait, variant or kind of handle.
pub fn type_name(name: &str) -> String {
    let name = pascal(name);
    if TAKEN.contains(&name.as_str()) || keywords::is_rust(&name) { name + "_" } else { name }
}

/// The oldest version that a caller may ask for: the first of this major version, or any that a function names.
/// Before 1.0 each minor version stands alone.
pub fn oldest_version(api: &Api) -> Version {
    let first = if api.version.major == 0 { api.version } else { Version { minor: 0, ..api.version } };
    api.adapter_functions()
        .map(|function| function.since)
        .filter(|since| *since != Version::default())
        .fold(first, Ord::min)
}

/// Whether it is a kind of handle that adapters make.
pub fn is_kind(api: &Api, id: TypeId) -> bool {
    api[id].as_handle().is_some_and(|handle| handle.implemented_by != Implementer::Loader)
}

pub fn kind_of(api: &Api, ty: &Type) -> Option<TypeId> {
    api.handle_kind(ty).filter(|id| is_kind(api, *id))
}

/// The queries of one enum, each with its answer.
pub fn queries(api: &Api, enumeration: TypeId) -> impl Iterator<Item = (EnumeratorId, &Type)> {
    let values = api[enumeration].as_enum().into_iter().flat_map(|definition| &definition.values);
    values
        .enumerate()
        .filter(|(_, value)| !value.derived)
        .filter_map(move |(index, value)| Some((EnumeratorId { enumeration, index }, value.answer.as_ref()?)))
}

/// Whether an adapter answers any of the enum's queries with handles.
pub fn replies_with_handles(api: &Api, enumeration: TypeId) -> bool {
    queries(api, enumeration).any(|(_, answer)| match api.unaliased(answer) {
        Type::List(of) => kind_of(api, of).is_some(),
        _ => kind_of(api, answer).is_some(),
    })
}

impl<'a> Siblings<'a> {
    /// The bundle that `member` travels in. A group that takes part in a query is never one, since the
    /// query's type differs from function to function.
    pub fn bundle(self, member: &Member) -> Option<GroupId> {
        let group = member.group.filter(|group| self.api[*group].bundle)?;
        let in_query = |other: &Member| {
            let query = self.find(|query| other.typed_by.as_ref() == Some(&query.name));
            query.is_some_and(|query| query.group == Some(group) || other.group == Some(group))
        };
        (!self.members.iter().any(in_query)).then_some(group)
    }

    /// The enum of the queries whose answers `member` receives.
    pub fn queries_answered_in(self, member: &'a Member) -> Option<TypeId> {
        let Shape::Answer { query, .. } = self.shape(member) else { return None };
        let enumeration = self.api.named(&query.ty)?;
        self.api[enumeration].as_enum()?.is_query().then_some(enumeration)
    }
}
