//! A function that asks queries, as a method for each.

use super::{Types, Value};
use crate::model::{EnumeratorId, Ownership, Primitive, Type, TypeId};

/// One query, and the form of its answer.
#[derive(Clone, PartialEq, Eq)]
pub enum Question {
    One(EnumeratorId, Value),
    Nullable(EnumeratorId, Value),
    List(EnumeratorId, Value),
    Text(EnumeratorId),
}

impl Question {
    pub fn id(&self) -> EnumeratorId {
        let (Self::One(id, _) | Self::Nullable(id, _) | Self::List(id, _) | Self::Text(id)) = self;
        *id
    }

    /// The answer, or each of its items, unless it is text.
    pub fn value(&self) -> Option<&Value> {
        match self {
            Self::One(_, value) | Self::Nullable(_, value) | Self::List(_, value) => Some(value),
            Self::Text(_) => None,
        }
    }

    pub fn new(types: &Types, id: EnumeratorId) -> Option<Self> {
        let (api, query) = (types.api, &types.api[id]);
        let value = |ty| {
            types
                .received_item(ty, Ownership::Borrowed)
                .filter(|it| !matches!(it, Value::Lent(_) | Value::Text))
        };
        Some(match api.unaliased(query.answer.as_ref().filter(|_| !query.derived)?) {
            Type::String => Self::Text(id),
            Type::List(of) if **of == Type::Primitive(Primitive::Char) => Self::Text(id),
            Type::List(of) => Self::List(id, value(of)?),
            ty @ Type::Bytes => Self::List(id, value(ty)?),
            ty if matches!(types.given(ty), Some(Value::Chars(_))) => Self::Text(id),
            ty if query.nullable => Self::Nullable(id, value(ty)?),
            ty => Self::One(id, value(ty)?),
        })
    }

    /// Each query of the enum that has a form.
    pub(super) fn all(types: &Types, enumeration: TypeId) -> Vec<Self> {
        let count = types.api[enumeration].as_enum().map_or(0, |it| it.values.len());
        (0..count).filter_map(|index| Self::new(types, EnumeratorId { enumeration, index })).collect()
    }

    /// The name that its method wishes for. The queries of `queue_info` have their own names as methods of
    /// `queue`, and those of `queue_timing_info` start with `timing`.
    pub(super) fn wish(&self, types: &Types, owner: Option<TypeId>) -> String {
        let api = types.api;
        let (topic, name) = (&api[self.id().enumeration].item.name, &api[self.id()].item.name);
        let (topic, name) = (types.snake(topic), types.snake(name));
        if let (Some(kind), Some(_)) = (owner, &api.library) {
            // There an enumerator's name often repeats both: `PROGRAM_BUILD_LOG` in `program_build_info`.
            let (topic, name) = (types.without_kind(&topic, kind), types.without_kind(&name, kind));
            let topic = topic.strip_suffix("info").unwrap_or(&topic);
            let is_said = |word: &str| name.split('_').any(|said| said == word);
            return if topic.split('_').any(is_said) {
                name
            } else {
                types.snake(&format!("{topic}_{name}"))
            };
        }
        let topic = topic.strip_suffix("info").unwrap_or(&topic);
        let owner = owner.map(|kind| types.snake(&api[kind].item.name) + "_").unwrap_or_default();
        types.snake(&format!("{}_{name}", topic.strip_prefix(&owner).unwrap_or(topic)))
    }
}
