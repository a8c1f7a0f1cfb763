//! What the extension module must know to keep arrays alive and to heed signals: the spec's `waits`, `stores`
//! and `role: ended`.

use super::extents::Arguments;
use crate::emit::rust::{self, ident};
use crate::model::{Expr, ExprType, Function, Ownership, Primitive, Role, Threads, TypeId};
use crate::plan::{Life, Method, Passing, Plan, Question, Returned, Slot, Value};
use proc_macro2::TokenStream;
use quote::quote;

/// The methods of `held::Value` in which a kind of handle differs from the default.
pub fn of_handle(plan: &Plan, kind: TypeId) -> TokenStream {
    let (mut methods, life) = (TokenStream::new(), plan.types.life(kind));
    if let Some(has_ended) = has_ended(plan, kind) {
        methods.extend(quote!(fn has_ended(&self) -> Option<bool> { Some(#has_ended) }));
        if matches!(life, Life::Counted { .. }) && plan.types.threads(kind) == Threads::Shared {
            methods.extend(quote!(
                fn follow(&self) -> Option<Box<dyn Value>> {
                    Some(Box::new(Clone::clone(self)))
                }
            ));
        }
    }
    if let Life::Counted { release, .. } | Life::Unique { release } = life
        && release.waits.is_some()
    {
        let is_last = match query(plan, kind, Role::ReferenceCount) {
            Some((ask, _)) => quote!(!#ask.is_ok_and(|count| count > 1)),
            None => quote!(true),
        };
        methods.extend(quote!(fn release_waits(&self) -> bool { #is_last }));
    }
    if matches!(life, Life::Unique { .. }) {
        methods.extend(quote!(
            fn has_one_owner(&self) -> bool {
                true
            }
        ));
    }
    let family = family(plan, kind);
    let has =
        |threads| family.iter().any(|it| plan.api[*it].as_handle().is_some_and(|it| it.threads == threads));
    methods.extend(has(Threads::Bound).then(|| {
        quote!(
            fn is_bound(&self) -> bool {
                true
            }
        )
    }));
    methods.extend(has(Threads::Movable).then(|| {
        quote!(
            fn takes_turns(&self) -> bool {
                true
            }
        )
    }));
    methods
}

/// `kind`, and every kind that it keeps alive.
fn family(plan: &Plan, kind: TypeId) -> Vec<TypeId> {
    let (mut family, mut next) = (vec![kind], 0);
    while let Some(&child) = family.get(next) {
        let mut parents = plan.types.holds(child);
        parents.retain(|parent| !family.contains(parent));
        family.extend(parents);
        next += 1;
    }
    family
}

/// The handles that the call gives.
fn received(plan: &Plan, method: &Method) -> Vec<Value> {
    let mut all = Vec::from_iter(method.listed(&plan.types));
    if let Returned::Value(receipt) = &method.returned {
        all.push(receipt.value().clone());
    }
    for slot in &method.signature.slots {
        if let Passing::Output(value) | Passing::Wanted(value) | Passing::Outputs(value, _) = &slot.passing {
            all.push(value.clone());
        }
    }
    all.retain(|value| matches!(value, Value::Handle(_) | Value::Lent(_)));
    all
}

/// A statement that keeps a call on its thread, if it waits and gives a handle that threads may not share.
pub fn confinement(plan: &Plan, method: &Method) -> Option<TokenStream> {
    method.function.waits.as_ref()?;
    let is_limited = |value: &Value| matches!(value, Value::Handle(kind) | Value::Lent(kind) if plan.types.threads(*kind) != Threads::Shared);
    received(plan, method).iter().any(is_limited).then(|| quote!(_call.is_confined.set(true);))
}

/// Whether the handles that it gives keep the Python objects of those that it takes. One that is lent needs its
/// lender. The `api` package keeps a parent itself, but not the arrays that were stored in that.
pub fn needs_parents(plan: &Plan, method: &Method) -> bool {
    let is_any_stored = || plan.api.functions.iter().any(|function| function.storing.is_some());
    let needs_them = |value: &Value| match value {
        Value::Handle(kind) => !plan.types.holds(*kind).is_empty() && is_any_stored(),
        _ => true,
    };
    plan.api.library.is_some() && received(plan, method).iter().any(needs_them)
}

/// Whether `method` asks for a query that has `role`.
pub fn asks(plan: &Plan, method: &Method, role: Role) -> bool {
    method.question.as_ref().is_some_and(|question| plan.api[question.id()].role == Some(role))
}

/// The call that puts the query with `role` to `self`, and the form of its answer.
fn query<'p>(plan: &'p Plan, kind: TypeId, role: Role) -> Option<(TokenStream, &'p Value)> {
    let method = plan.methods.iter().find(|method| {
        asks(plan, method, role)
            && method.signature.find(&Passing::Receiver(kind)).is_some()
            && method.signature.given().next().is_none()
            && method.obligations.is_empty()
    })?;
    let Some(Question::One(_, answer)) = &method.question else { return None };
    let name = ident(&method.name);
    Some((quote!(Self::#name(self)), answer))
}

/// A handle that cannot answer is not known to have ended.
fn has_ended(plan: &Plan, kind: TypeId) -> Option<TokenStream> {
    match query(plan, kind, Role::Ended)? {
        (ask, Value::Number(Primitive::Bool | Primitive::Bool8)) => Some(quote!(#ask.unwrap_or(false))),
        (ask, Value::Enum(id)) => {
            let states = plan.api[*id].as_enum()?;
            let ends = states.values.iter().filter(|value| value.role == Some(Role::Ended));
            let ends = ends.map(|value| rust::integer(states.number(value)));
            Some(quote!(#ask.is_ok_and(|answer| matches!(answer.0, #(#ends)|*))))
        }
        _ => None,
    }
}

/// The `Wait` and the `Keeper` of a call, unless it has neither.
pub fn of_method(plan: &Plan, method: &Method) -> Option<TokenStream> {
    let arguments = Arguments::new(plan, method);
    let (wait, keeper) = (wait(plan, method.function, &arguments), keeper(plan, method, &arguments));
    if wait.is_none() && keeper.is_none() {
        return None;
    }
    let (wait, keeper) = (wait.unwrap_or(quote!(Wait::Never)), keeper.unwrap_or(quote!(Keeper::Nobody)));
    Some(quote!(#wait, #keeper))
}

fn wait(plan: &Plan, function: &Function, arguments: &Arguments) -> Option<TokenStream> {
    let condition = arguments.truth(function.waits.as_ref()?);
    Some(match bytes_moved(plan, function).map(|bytes| arguments.integer(bytes)) {
        Some(bytes) => quote!(Wait::moving(#condition, #bytes)),
        None => quote!(Wait::when(#condition)),
    })
}

fn bytes_moved<'f>(plan: &Plan, function: &'f Function) -> Option<&'f Expr> {
    let is_integer = |fact: &Expr| match &fact.ty {
        ExprType::Value(ty) => plan.api.is_integer(ty),
        other => *other == ExprType::Integer,
    };
    let mut facts = function.device_work.iter().flat_map(|work| &work.facts);
    match facts.find(|(name, fact)| name == "bytes" && is_integer(fact)) {
        Some((_, bytes)) => Some(bytes),
        None => function.params.iter().filter(|param| !param.is_indirect()).find_map(|it| it.extent.as_ref()),
    }
}

fn keeper(plan: &Plan, method: &Method, arguments: &Arguments) -> Option<TokenStream> {
    let slots = &method.signature.slots;
    let Some(storing) = &method.function.storing else {
        let is_command = |slot: &Slot| match slot.passing {
            Passing::Output(Value::Handle(kind)) | Passing::Wanted(Value::Handle(kind)) => {
                has_ended(plan, kind).is_some()
            }
            _ => false,
        };
        let returns_command = method.returned.made().is_some_and(|kind| has_ended(plan, kind).is_some());
        return (returns_command || slots.iter().any(is_command)).then(|| quote!(Keeper::Command));
    };
    let is_made = |slot: &Slot| {
        matches!(slot.passing, Passing::Output(Value::Handle(_))) && slot.member.owns == Ownership::New
    };
    let keeper = match &storing.place {
        _ if method.returned.made().is_some() || slots.iter().any(is_made) => quote!(Keeper::Made),
        Some(place) => {
            let place = arguments.integer(place);
            quote!(Keeper::at(#place))
        }
        None => quote!(Keeper::First(None)),
    };
    let condition = arguments.truth(&storing.condition);
    Some(quote!(#keeper.when(#condition)))
}
