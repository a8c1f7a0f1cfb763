//! How a method learns that its call has failed, and finds the message.

use super::calls::raw;
use super::forms;
use super::taking::{self, Taking};
use crate::emit::rust::ident;
use crate::model::{Direction, Failure, Function, Member, Ownership, Role, TypeId};
use crate::plan::{ErrorObject, Life, Method, Passing, Plan, Reading, Returned, Slot, Value};
use proc_macro2::TokenStream;
use quote::quote;

/// The function that gives the last error, and the kind of handle that stands for an adapter there.
pub fn last_error<'a>(plan: &Plan<'a>) -> Option<(&'a Function, TypeId)> {
    let function = plan.api.functions.iter().find(|function| function.role == Some(Role::LastError))?;
    let inputs: Vec<_> = function.params.iter().filter(|param| param.dir == Direction::In).collect();
    let [adapter] = inputs.as_slice() else { return None };
    let kind = plan.api.handle_kind(&adapter.ty).filter(|_| !adapter.is_indirect())?;
    let lasts = matches!(plan.types.life(kind), Life::Counted { .. } | Life::Permanent);
    (lasts && plan.api.library.is_none()).then_some((function, kind))
}

/// `call`, to an adapter's function that has one code of success, as a `Result<()>`.
pub fn of_adapter(plan: &Plan, method: &Method, call: &TokenStream) -> TokenStream {
    let (c_name, subject) = (&method.function.item.c_name, subject(plan, method));
    let is_needed =
        |slot: &&Slot| matches!(slot.passing, Passing::Slice(Value::Handle(_))) && !slot.member.optional;
    let needed = method.signature.slots.iter().filter(is_needed).map(|slot| {
        let (name, text) = (ident(&slot.name), &slot.name);
        quote!(.map_err(|_error| _error.noting_empty(#text, #name.is_empty())))
    });
    quote!(adapters::check(#call, #c_name, #subject) #(#needed)*)
}

/// The handle that tells which adapter has the message.
fn subject(plan: &Plan, method: &Method) -> TokenStream {
    let subject = method.function.dispatch_param(plan.api).and_then(|it| method.signature.position(&it.name));
    let subject = subject.map(|index| &method.signature.slots[index]);
    match subject.map(|slot| (ident(&slot.name), &slot.passing)) {
        Some((_, Passing::Receiver(_))) => quote!(self.as_raw().cast()),
        Some((name, Passing::One(_))) => quote!(#name.as_raw().cast()),
        Some((name, Passing::Slice(_))) => quote!(given::handle(#name.first())),
        _ => quote!(ptr::null_mut()),
    }
}

/// Statements that return the error, if the call that has given `_returned` has failed.
pub fn checks(plan: &Plan, method: &Method) -> TokenStream {
    let (api, c_name) = (plan.api, &method.function.item.c_name);
    let code = match (method.function.failure(api), &method.returned) {
        (_, Returned::Code | Returned::Status) => Some(quote!(_returned)),
        (Failure::OutputCode(member), _) => {
            let slot = method.signature.slots.iter().find(|slot| slot.member.name == member.name);
            slot.filter(|slot| slot.passing != Passing::Raw).map(raw)
        }
        _ => None,
    };
    let (object, messages) = (error_object(plan, method), asked(plan, method, Role::Message));
    let mut checks = object.iter().map(|object| quote!(let _error = #object;)).collect::<TokenStream>();
    if let Some(code) = code {
        let successes = api.successes(method.function).into_iter().map(|id| forms::enumerator(api, id));
        let own = object.map(|_| quote!(_error.and_then(|_error| _error.1)));
        let (made, message) = (made_despite_failure(plan, method), first_of(own.into_iter().chain(messages)));
        let error = match api.library {
            Some(_) => quote!(error::failed(#code, #c_name, #message)),
            None => {
                let subject = subject(plan, method);
                quote!(adapters::failure(#code, #c_name, #subject))
            }
        };
        checks.extend(quote!(if ![#(#successes),*].contains(&#code) { #made return Err(#error); }));
    } else if object.is_some() {
        let made = made_despite_failure(plan, method);
        checks.extend(quote! {
            if let Some((_code, _message)) = _error {
                #made
                return Err(error::failed(Option::unwrap_or(_code, facts::INTERNAL), #c_name, _message));
            }
        });
    } else if gives_null_on_failure(method) && !messages.is_empty() {
        let (made, message) = (made_despite_failure(plan, method), first_of(messages));
        let code = first_of(asked(plan, method, Role::Result));
        checks.extend(quote! {
            if _returned.is_null() {
                #made
                return Err(error::failed(Option::unwrap_or(#code, facts::INTERNAL), #c_name, #message));
            }
        });
    }
    checks
}

fn gives_null_on_failure(method: &Method) -> bool {
    let Returned::Value(receipt) = &method.returned else { return false };
    matches!(receipt.reading, Reading::One(Value::Handle(_))) && !receipt.is_nullable
}

fn first_of(options: impl IntoIterator<Item = TokenStream>) -> TokenStream {
    let mut options = options.into_iter();
    let first = options.next().unwrap_or(quote!(None));
    quote!(#first #(.or_else(|| #options))*)
}

/// The outputs that hold a handle even after a failure, if they are not null.
fn survivors<'m>(plan: &Plan, method: &'m Method) -> Vec<(&'m Slot<'m>, TypeId)> {
    let mut survivors = Vec::new();
    for slot in method.signature.slots.iter().filter(|_| plan.api.library.is_some()) {
        if let Passing::Output(Value::Handle(kind)) | Passing::Wanted(Value::Handle(kind)) = slot.passing
            && slot.member.null_on_failure
            && slot.member.owns == Ownership::New
        {
            survivors.push((slot, kind));
        }
    }
    survivors
}

/// Statements that take each of [`survivors`], so that it can be asked for the message and is then released.
fn made_despite_failure(plan: &Plan, method: &Method) -> TokenStream {
    let take = |(slot, kind): (&Slot, TypeId)| {
        let (raw, ty) = (raw(slot), forms::name(plan, kind));
        quote!(let #raw = received::adopt::<#ty>(#raw);)
    };
    survivors(plan, method).into_iter().map(take).collect()
}

/// Expressions that ask for the message or the code of the last failure: first the handles that the call has
/// made or was given, and then those that the latter keep alive.
fn asked(plan: &Plan, method: &Method, role: Role) -> Vec<TokenStream> {
    if plan.api.library.is_none() || matches!(method.function.role, Some(Role::Message | Role::Result)) {
        return Vec::new();
    }
    let (mut own, mut of_parents) = (Vec::new(), Vec::new());
    for (slot, kind) in survivors(plan, method) {
        let (made, ask) = (raw(slot), ask(plan, kind, role, &quote!(_made), false));
        own.extend(ask.map(|ask| quote!(#made.as_ref().and_then(|_made| #ask))));
    }
    for slot in &method.signature.slots {
        let name = ident(&slot.name);
        let (kind, handle) = match slot.passing {
            Passing::Receiver(kind) => (kind, quote!(self)),
            Passing::One(Value::Handle(kind)) if !slot.member.optional => (kind, quote!(#name)),
            _ => continue,
        };
        own.extend(ask(plan, kind, role, &handle, false));
        for parent in plan.types.holds(kind) {
            let (ty, ask) = (forms::name(plan, parent), ask(plan, parent, role, &quote!(_parent), false));
            of_parents.extend(ask.map(|ask| quote!(ledger::ask_parent(#handle, |_parent: &#ty| #ask))));
        }
    }
    [own, of_parents].concat()
}

/// The message or the code of `handle`, as an `Option`, if a method gives just that. That method may take the
/// handle itself only if the caller `gives_it_up`, and otherwise takes a reference.
fn ask(
    plan: &Plan,
    kind: TypeId,
    role: Role,
    handle: &TokenStream,
    gives_it_up: bool,
) -> Option<TokenStream> {
    let function = plan.types.reader(kind, role)?;
    let method = plan.methods.iter().rfind(|it| it.function.id == function.id && it.owner == Some(kind))?;
    let wanted = if gives_it_up { Passing::Surrendered(kind) } else { Passing::Receiver(kind) };
    let (first, rest) = method.signature.slots.split_first()?;
    let code = Value::Enum(plan.api.results.enumeration);
    let is_answer = |value: &Value| if role == Role::Message { value.is_text() } else { *value == code };
    let gives_it = match (&method.returned, rest) {
        (Returned::Value(it), []) => matches!(&it.reading, Reading::One(value) if is_answer(value)),
        (Returned::Raw(_), []) => role == Role::Result && function.returns_result(plan.api),
        (Returned::Code | Returned::Nothing, [Slot { passing: Passing::Output(value), .. }]) => {
            is_answer(value)
        }
        _ => false,
    };
    let (owner, name) = (forms::name(plan, kind), ident(&method.name));
    let call = quote!(#owner::#name(#handle));
    let answer = if role == Role::Message { quote!(received::message(#call)) } else { quote!(#call.ok()) };
    (gives_it && first.passing == wanted).then_some(answer)
}

/// The code and the message of the call's error object, as an `Option<(Option<Code>, Option<String>)>`. The
/// object itself is given back.
fn error_object(plan: &Plan, method: &Method) -> Option<TokenStream> {
    let of_slot = |slot: &Slot| if let Passing::Error(object) = slot.passing { Some(object) } else { None };
    let (object, member, raw) = match (&method.returned, &method.function.returned) {
        (Returned::Error(object), Some(member)) => (*object, member, quote!(_returned)),
        _ => method.signature.slots.iter().find_map(|slot| Some((of_slot(slot)?, slot.member, raw(slot))))?,
    };
    let taking = Taking { plan, member, signature: None };
    let report = match object {
        ErrorObject::Text => taking.then_free(&quote!((None::<Code>, received::share::<String>(#raw))), &raw),
        ErrorObject::Handle(kind) => of_error_handle(plan, kind, member, &raw),
        ErrorObject::Struct(id) => {
            let (message, code) = plan.types.error_fields(id);
            let read = |field: &Member| taking::field(&quote!((*#raw)), field);
            let code = code.map(read).map_or(quote!(None::<Code>), |code| quote!(Some(#code)));
            let message = message.map_or(quote!(None), |message| {
                let text = Taking { member: message.member, ..taking }.receipt(
                    &message,
                    &read(message.member),
                    read,
                );
                if message.is_nullable { quote!((#text).flatten()) } else { text }
            });
            taking.then_free(&quote!((#code, #message)), &raw)
        }
    };
    Some(quote!(if #raw.is_null() { None } else { Some(#report) }))
}

fn of_error_handle(plan: &Plan, kind: TypeId, member: &Member, raw: &TokenStream) -> TokenStream {
    let (ty, is_owned) = (forms::name(plan, kind), member.owns == Ownership::New);
    let ty =
        if is_owned || !plan.types.life(kind).is_owned() { quote!(#ty) } else { quote!(ManuallyDrop<#ty>) };
    let code = ask(plan, kind, Role::Result, &quote!(&_object), false).unwrap_or(quote!(None::<Code>));
    let consuming = ask(plan, kind, Role::Message, &quote!(_object), true).filter(|_| is_owned);
    let message =
        ask(plan, kind, Role::Message, &quote!(&_object), false).or(consuming).unwrap_or(quote!(None));
    quote!(received::adopt::<#ty>(#raw as *mut c_void).map_or((None, None), |_object| (#code, #message)))
}
