//! Functions as methods: whose they are, what they are called, and one for each query.

use super::namer::Namer;
use super::{Life, Passing, Signature, Types, Value};
use crate::model::names::snake;
use crate::model::{Api, EnumeratorId, Function, Item, Ownership, Primitive, Type, TypeId};
use std::collections::HashMap;

#[derive(Clone)]
pub struct Method<'a> {
    pub function: &'a Function,
    /// The kind of handle that it belongs to; none for a free function.
    pub owner: Option<TypeId>,
    pub name: String,
    pub signature: Signature<'a>,
    pub question: Option<Question>,
    pub obligations: Vec<String>,
}

/// One query, and the form of its answer.
#[derive(Clone)]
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

    fn new(types: &Types, id: EnumeratorId) -> Option<Self> {
        let (api, query) = (types.api, &types.api[id]);
        let value = |ty| {
            types.received(ty, Ownership::Borrowed).filter(|it| !matches!(it, Value::Lent(_) | Value::Text))
        };
        Some(match api.unaliased(query.answer.as_ref().filter(|_| !query.derived)?) {
            Type::String => Self::Text(id),
            Type::List(of) if **of == Type::Primitive(Primitive::Char) => Self::Text(id),
            Type::List(of) => Self::List(id, value(of)?),
            ty @ Type::Bytes => Self::List(id, value(ty)?),
            ty if query.nullable => Self::Nullable(id, value(ty)?),
            ty => Self::One(id, value(ty)?),
        })
    }
}

impl<'a> Method<'a> {
    /// The function, or the query.
    pub fn item(&self, api: &'a Api) -> &'a Item {
        self.question.as_ref().map_or(&self.function.item, |question| &api[question.id()].item)
    }

    pub fn has_receiver(&self) -> bool {
        self.signature.slots.iter().any(|slot| matches!(slot.passing, Passing::Receiver(_)))
    }

    /// What it lists, if it is a listing.
    pub fn listed(&self, types: &Types) -> Option<Value> {
        let items = self.signature.find(&Passing::Fetched).filter(|_| self.question.is_none())?.member;
        types.received(&items.ty, items.owns)
    }
}

pub fn all<'a>(types: &Types<'a>) -> Vec<Method<'a>> {
    let api = types.api;
    let mut methods: Vec<(Method, String)> = Vec::new();
    for function in api.functions.iter().filter(|function| !is_lifecycle(types, function)) {
        let (method, whole_name) = (method(types, function), snake(&function.item.qualified_name(api)));
        match method.signature.find(&Passing::Question).and_then(|slot| api.named(&slot.member.ty)) {
            Some(enumeration) => methods.extend(queries(types, &method, enumeration, &whole_name)),
            None => methods.push((method, whole_name)),
        }
    }
    // What is added later takes its number from the private range, and must not take an older name.
    let mut by_age: Vec<_> = methods.iter_mut().collect();
    by_age.sort_by_key(|(method, _)| {
        let query = method.question.as_ref().map(|question| api[question.id()].value as u32);
        let is_later =
            query.into_iter().chain([method.function.id]).any(|it| api.private_range.contains(&it));
        (is_later, query.is_some(), method.function.id)
    });
    let mut namers = HashMap::new();
    for (method, whole_name) in by_age {
        let namer = namers.entry(method.owner).or_insert_with(Namer::of_members);
        method.name = namer.take([method.name.clone(), whole_name.clone()]);
    }
    methods.into_iter().map(|(method, _)| method).collect()
}

/// Whether it is what copying or dropping a handle does.
fn is_lifecycle(types: &Types, function: &Function) -> bool {
    let kind = function.params.first().and_then(|param| types.api.handle_kind(&param.ty));
    match kind.map(|kind| types.life(kind)) {
        Some(Life::Counted { retain, release }) => [retain.id, release.id].contains(&function.id),
        Some(Life::Unique { release }) => release.id == function.id,
        _ => false,
    }
}

fn method<'a>(types: &Types<'a>, function: &'a Function) -> Method<'a> {
    let mut signature = Signature::of_params(types, &function.params, function.returns.is_none());
    let subject = subject(types, function);
    let handles = signature.slots.iter().enumerate().filter_map(|(index, slot)| match slot.passing {
        Passing::One(Value::Handle(kind)) if !slot.member.optional => Some((index, kind)),
        _ => None,
    });
    let receiver =
        handles.into_iter().find(|(index, kind)| subject.as_ref().map_or(*index == 0, |it| it.0 == *kind));
    if let Some((index, kind)) = receiver {
        signature.slots[index].passing = Passing::Receiver(kind);
    }
    let (owner, name) = match subject {
        Some((kind, name)) => (Some(kind), name),
        None => (receiver.map(|(_, kind)| kind), snake(&function.item.qualified_name(types.api))),
    };
    let obligations = function.item.safety.iter().cloned().chain(signature.obligations(types)).collect();
    Method { function, owner, name, signature, question: None, obligations }
}

/// The kind of handle that a function is named after, and the rest of its name: `QueueFinish` gives
/// `queue` and `finish`. Failing that, it is the kind whose name ends with the function's class.
fn subject(types: &Types, function: &Function) -> Option<(TypeId, String)> {
    let api = types.api;
    let (name, class) = (snake(&function.item.name), snake(&function.class));
    let rest = |start: &str| Some(name.strip_prefix(start)?.strip_prefix('_')?.to_owned());
    let kinds = types.handles_in(&api[function.item.topic].namespace);
    let named = kinds.iter().filter_map(|(kind, name)| Some((*kind, rest(name)?)));
    named.min_by_key(|(_, rest)| rest.len()).or_else(|| {
        let of_class =
            kinds.iter().filter(|(_, name)| name.strip_suffix(&class).is_some_and(|it| it.ends_with('_')));
        Some((of_class.min_by_key(|(_, name)| name.len())?.0, rest(&class)?))
    })
}

/// A method for each query. Those of `queue_info` have their own names as methods of `queue`, and those
/// of `queue_timing_info` start with `timing`.
fn queries<'a>(
    types: &Types<'a>,
    asking: &Method<'a>,
    enumeration: TypeId,
    whole_name: &str,
) -> Vec<(Method<'a>, String)> {
    let api = types.api;
    let topic = snake(&api[enumeration].item.name);
    let topic = topic.strip_suffix("info").unwrap_or(&topic);
    let owner = asking.owner.map(|kind| snake(&api[kind].item.name) + "_").unwrap_or_default();
    let topic = topic.strip_prefix(&owner).unwrap_or(topic);
    let count = api[enumeration].as_enum().map_or(0, |it| it.values.len());
    let questions = (0..count).filter_map(|index| Question::new(types, EnumeratorId { enumeration, index }));
    let method = |question: Question| {
        let name = snake(&api[question.id()].item.name);
        let method =
            Method { name: snake(&format!("{topic}_{name}")), question: Some(question), ..asking.clone() };
        (method, format!("{whole_name}_{name}"))
    };
    questions.map(method).collect()
}
