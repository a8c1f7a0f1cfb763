//! Functions as methods: whose they are, what they are called, and one for each query.

use super::namer::{self, Claim, Namer, Naming};
use super::value::{CLONE, DROP};
use super::{Life, Passing, Signature, Slot, Types, Value};
use crate::model::names::snake;
use crate::model::{Api, EnumeratorId, Function, Item, Ownership, Primitive, Type, TypeId};
use std::collections::BTreeMap;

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

    pub fn new(types: &Types, id: EnumeratorId) -> Option<Self> {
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

/// Every method, and the functions that are there only as their queries' methods.
pub fn all<'a>(
    types: &Types<'a>,
    namings: &mut Vec<Naming>,
) -> (Vec<Method<'a>>, Vec<(&'a Function, TypeId)>) {
    let api = types.api;
    let (mut methods, mut asking) = (Vec::new(), Vec::new());
    for function in &api.functions {
        if let Some((kind, name)) = lifecycle(types, function) {
            let name = namer::join(Some(&types.name(kind)), name);
            namings.push(Naming { subject: function.item.c_name.clone(), name, instead_of: None });
            continue;
        }
        let (method, whole_name) = (method(types, function), snake(&function.item.qualified_name(api)));
        match method.signature.find(&Passing::Question).and_then(|slot| api.named(&slot.member.ty)) {
            Some(enumeration) => {
                methods.extend(queries(types, &method, enumeration, &whole_name));
                asking.push((function, enumeration));
            }
            None => methods.push((method, whole_name)),
        }
    }
    settle_names(types, &mut methods, namings);
    (methods.into_iter().map(|(method, _)| method).collect(), asking)
}

/// Each method comes with the name that it wishes for, and with its whole name, for when that one is taken.
fn settle_names(types: &Types, methods: &mut [(Method, String)], namings: &mut Vec<Naming>) {
    let api = types.api;
    let mut by_owner = BTreeMap::<_, Vec<_>>::new();
    for entry in methods {
        by_owner.entry(entry.0.owner).or_default().push(entry);
    }
    for (owner, mut methods) in by_owner {
        // Where no lock tells which came first, a number from the private range marks what came later.
        methods.sort_by_key(|(method, _)| {
            let query = method.question.as_ref().map(|question| api[question.id()].value as u32);
            let is_later = api.private_range.contains(&method.function.id)
                || query.is_some_and(|query| api.private_range.contains(&query));
            (is_later, query.is_some(), method.function.id)
        });
        let (mut claims, mut names) = (Vec::new(), Vec::new());
        for (method, whole_name) in methods {
            let claim = claim(api, method, whole_name);
            let counted = method.signature.states_a_count().then(|| claim.counted());
            claims.push(claim);
            names.push(&mut method.name);
            if let Some(counted) = counted {
                claims.push(counted);
                names.push(method.signature.counted_name.insert(String::new()));
            }
        }
        let settled = Namer::of_members().settle(&api.released, owner.map(|kind| types.owner(kind)), &claims);
        for (name, naming) in names.into_iter().zip(&settled) {
            *name = naming.own_name();
        }
        namings.extend(settled);
    }
}

fn claim(api: &Api, method: &Method, whole_name: &str) -> Claim {
    let mut items = vec![method.function.item.c_name.as_str()];
    if let Some(question) = &method.question {
        items.push(&api[question.id()].item.c_name);
    }
    Claim {
        subject: items.join("."),
        wishes: vec![method.name.clone(), whole_name.to_owned()],
        is_released: items.iter().all(|item| api.released.has(item)),
    }
}

/// If it is what copying or dropping a handle does: the kind of handle, and which of the two.
fn lifecycle(types: &Types, function: &Function) -> Option<(TypeId, &'static str)> {
    let kind = types.api.handle_kind(&function.params.first()?.ty)?;
    match types.life(kind) {
        Life::Counted { retain, .. } if retain.id == function.id => Some((kind, CLONE)),
        Life::Counted { release, .. } | Life::Unique { release } if release.id == function.id => {
            Some((kind, DROP))
        }
        _ => None,
    }
}

fn method<'a>(types: &Types<'a>, function: &'a Function) -> Method<'a> {
    let mut signature = Signature::of_params(types, &function.params, function.returns.is_none());
    let (owner, name) = home(types, function, &signature);
    if let Some(kind) = owner
        && let Some(receiver) = signature.slots.iter_mut().find(|slot| required_handle(slot) == Some(kind))
    {
        receiver.passing = Passing::Receiver(kind);
    }
    let obligations = function.item.safety.iter().cloned().chain(signature.obligations(types)).collect();
    Method { function, owner, name, signature, question: None, obligations }
}

fn required_handle(slot: &Slot) -> Option<TypeId> {
    match slot.passing {
        Passing::One(Value::Handle(kind)) if !slot.member.optional => Some(kind),
        _ => None,
    }
}

/// The kind of handle that a function belongs to, and the name that it wishes for there. A released function
/// stays where it is, even if a later kind of handle fits its name better.
fn home(types: &Types, function: &Function, signature: &Signature) -> (Option<TypeId>, String) {
    let (api, c_name) = (types.api, &function.item.c_name);
    let by_first_param =
        (signature.slots.first().and_then(required_handle), snake(&function.item.qualified_name(api)));
    let mut homes: Vec<_> =
        namesakes(types, function).into_iter().map(|(kind, name)| (Some(kind), name)).collect();
    homes.push(by_first_param);

    let locked_owner = api.released.any_name_of(c_name).map(|name| namer::split(name).0);
    let was_home = |(kind, _): &(Option<TypeId>, String)| match locked_owner {
        Some(locked) => kind.map(|kind| types.name(kind)).as_deref() == locked,
        None => api.released.has(c_name) && kind.is_none_or(|kind| api.released.has(&api[kind].item.c_name)),
    };
    homes.swap_remove(homes.iter().position(was_home).unwrap_or(0))
}

/// The kinds of handle that a function is named after, the best first, each with the rest of its name:
/// `QueueFinish` gives `queue` and `finish`. Then come the kinds whose names end with the function's class.
fn namesakes(types: &Types, function: &Function) -> Vec<(TypeId, String)> {
    let (name, class) = (snake(&function.item.name), snake(&function.class));
    let rest = |start: &str| Some(name.strip_prefix(start)?.strip_prefix('_')?.to_owned());
    let kinds = types.handles_in(&types.api[function.item.topic].namespace);

    let mut found: Vec<_> = kinds.iter().filter_map(|(kind, name)| Some((*kind, rest(name)?))).collect();
    found.sort_by_key(|(_, rest)| rest.len());
    if let Some(rest) = rest(&class) {
        let ending = format!("_{class}");
        let mut of_class: Vec<_> = kinds.iter().filter(|(_, name)| name.ends_with(&ending)).collect();
        of_class.sort_by_key(|(_, name)| name.len());
        found.extend(of_class.into_iter().map(|(kind, _)| (*kind, rest.clone())));
    }
    found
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
