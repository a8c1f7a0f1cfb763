//! Functions as methods, and the names that they get.

use super::life::{CLONE, DROP};
use super::namer::{self, Claim, Namer, Naming};
use super::{Builder, Future, Life, Passing, Question, Returned, Signature, Types, Value, former, home};
use crate::model::{Api, Function, Item, TypeId};
use std::collections::BTreeMap;

#[derive(Clone)]
pub struct Method<'a> {
    pub function: &'a Function,
    /// The kind of handle that it belongs to; none for a free function.
    pub owner: Option<TypeId>,
    pub name: String,
    pub signature: Signature<'a>,
    pub returned: Returned<'a>,
    pub question: Option<Question>,
    pub obligations: Vec<String>,
    /// It is a released form, which is deprecated: the name of the method to use instead.
    pub superseded_by: Option<String>,
    pub future: Option<Future>,
}

/// A method that has yet to get its name.
#[derive(Clone)]
pub(super) struct Draft<'a> {
    pub method: Method<'a>,
    pub claim: Claim,
    /// The subject of the draft that replaces it.
    pub successor: Option<String>,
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
        types.received_item(&items.ty, items.owns)
    }

    /// Whether both make the same C call with the same arguments, as the queries of one function do.
    pub fn shares_call_with(&self, other: &Self) -> bool {
        std::ptr::eq(self.function, other.function) && former::are_alike(&self.signature, &other.signature)
    }
}

/// Every method, and the functions that are there only as their queries' methods.
pub fn all<'a>(
    types: &Types<'a>,
    builders: &[Builder<'a>],
    namings: &mut Vec<Naming>,
) -> (Vec<Method<'a>>, Vec<(&'a Function, TypeId)>) {
    let (api, former_types) = (types.api, types.former());
    let (mut all, mut asking) = (Vec::new(), Vec::new());
    let with_future = |method: Method<'a>| Method { future: Future::new(types, builders, &method), ..method };
    for function in api.functions.iter().filter(|function| !function.is_variadic) {
        let forms = function.forms.iter().flat_map(|form| drafts(types, with_future(method(types, form))));
        let forms: Vec<_> = forms.collect();
        if let Some((kind, name)) = lifecycle(types, function) {
            let name = namer::join(Some(&types.name(kind)), name);
            namings.push(Naming { subject: function.item.c_name.clone(), name, instead_of: None });
            all.extend(forms);
            continue;
        }
        let method = with_future(method(types, function));
        asking.extend(asked(api, &method).map(|enumeration| (function, enumeration)));
        let current = drafts(types, method);
        let former = former_types.as_ref().map(|types| drafts(types, self::method(types, function)));
        all.extend(former::methods(types, function, current, former, namings));
        all.extend(forms);
    }
    settle_names(types, &mut all, namings);
    (all.into_iter().map(|draft| draft.method).collect(), asking)
}

/// The enum of the queries that it asks.
fn asked(api: &Api, method: &Method) -> Option<TypeId> {
    api.named(&method.signature.find(&Passing::Question)?.member.ty)
}

/// The method itself, or one for each of its queries.
fn drafts<'a>(types: &Types<'a>, method: Method<'a>) -> Vec<Draft<'a>> {
    let api = types.api;
    let whole_name = types.snake(&method.function.item.qualified_name(api));
    let Some(enumeration) = asked(api, &method) else { return vec![draft(types, method, whole_name)] };
    let mut drafts = Vec::new();
    for question in Question::all(types, enumeration) {
        let whole_name = format!("{whole_name}_{}", types.snake(&api[question.id()].item.name));
        let name = question.wish(types, method.owner);
        drafts.push(draft(types, Method { name, question: Some(question), ..method.clone() }, whole_name));
    }
    drafts
}

/// A method wishes for its name, and for its whole name if that one is taken.
fn draft<'a>(types: &Types, method: Method<'a>, whole_name: String) -> Draft<'a> {
    let api = types.api;
    let mut items = vec![method.function.item.c_name.as_str()];
    if let Some(question) = &method.question {
        items.push(&api[question.id()].item.c_name);
    }
    let mut wishes = vec![method.name.clone(), whole_name];
    if types.is_former {
        former::drop_reserved_wishes(&mut wishes, method.owner.is_some());
    } else {
        if Namer::of_methods(method.owner.is_some()).has(&wishes[1]) {
            wishes[1] = format!("{}_{}", api.prefix, wishes[1]);
        }
        if let Some(name) = &method.item(api).binding_name {
            wishes[0].clone_from(name);
        }
    }
    if method.function.is_form {
        wishes[1] = format!("{}_{}", wishes[1], wishes[0]);
        let subject = format!("{}.{}.form", items[0], wishes[0]);
        return Draft { claim: Claim { subject, wishes, is_released: false }, method, successor: None };
    }
    let is_released = items.iter().all(|item| api.released.has(item));
    Draft { claim: Claim { subject: items.join("."), wishes, is_released }, method, successor: None }
}

fn settle_names(types: &Types, drafts: &mut [Draft], namings: &mut Vec<Naming>) {
    let api = types.api;
    let mut by_owner = BTreeMap::<_, Vec<_>>::new();
    for draft in drafts {
        by_owner.entry(draft.method.owner).or_default().push(draft);
    }
    for (owner, mut drafts) in by_owner {
        // Where no lock tells which came first, a number from the private range marks what came later.
        drafts.sort_by_key(|Draft { method, .. }| {
            let query = method.question.as_ref().map(|question| api[question.id()].value as u32);
            let is_later = api.private_range.contains(&method.function.id)
                || query.is_some_and(|query| api.private_range.contains(&query));
            (is_later, query.is_some(), method.function.id)
        });
        let (mut claims, mut names, mut futures) = (Vec::new(), Vec::new(), Vec::new());
        for Draft { method, claim, .. } in drafts.iter_mut().map(|draft| &mut **draft) {
            claims.push(claim.clone());
            names.push(&mut method.name);
            if method.signature.states_a_count() && api.library.is_none() {
                claims.push(claim.counted());
                names.push(method.signature.counted_name.insert(String::new()));
            }
            futures
                .extend(method.future.as_mut().map(|future| (claim.with_ending("future"), &mut future.name)));
        }
        for (claim, name) in futures {
            claims.push(claim);
            names.push(name);
        }
        let namer = Namer::of_methods(owner.is_some());
        let settled = namer.settle(&api.released, owner.map(|kind| types.owner(kind)), &claims);
        for (name, naming) in names.into_iter().zip(&settled) {
            *name = naming.own_name();
        }
        for draft in drafts {
            let Some(successor) = &draft.successor else { continue };
            let naming = settled.iter().find(|naming| naming.subject == *successor);
            draft.method.superseded_by = naming.map(Naming::own_name);
        }
        namings.extend(settled);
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
    let returned = Returned::new(types, function);
    let mut signature = Signature::of_function(types, function, &returned);
    let (owner, name) = home::of(types, function, &signature, &returned);
    // A library's function is a method only of its first parameter.
    let candidates = if types.api.library.is_some() { 1 } else { usize::MAX };
    let mut slots = signature.slots.iter_mut().take(candidates);
    if let Some(kind) = owner
        && let Some(receiver) = slots.find(|slot| home::required_handle(slot) == Some(kind))
    {
        receiver.passing = Passing::Receiver(kind);
    }
    let (question, obligations, superseded_by, future) = (None, Vec::new(), None, None);
    let mut method =
        Method { function, owner, name, signature, returned, question, obligations, superseded_by, future };
    method.obligations = method.find_obligations(types);
    method
}
