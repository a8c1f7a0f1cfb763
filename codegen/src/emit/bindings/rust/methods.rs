//! Functions and queries, as methods of their handles.

use super::forms::{self, Borrow};
use super::{item_doc, safety};
use crate::emit::rust::{self, ident, together};
use crate::model::{Direction, Function, Implementer, Role, TopicId, TypeId};
use crate::plan::{Life, Method, Passing, Plan, Question, Signature, Slot, Value};
use indexmap::IndexMap;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub fn of_topic<'a>(plan: &Plan<'a>, topic: TopicId) -> TokenStream {
    let mut by_owner = IndexMap::<_, Vec<_>>::new();
    for methods in plan.methods_of(topic).chunk_by(|one, other| one.function.id == other.function.id) {
        let items = by_owner.entry(methods[0].owner).or_default();
        items.extend(of_function(plan, methods, &quote!()));
        if let Some(signature) = methods[0].signature.uncounted() {
            let uncounted = |method: &Method<'a>| Method { signature: signature.clone(), ..method.clone() };
            let uncounted: Vec<_> = methods.iter().map(uncounted).collect();
            items.extend(of_function(plan, &uncounted, &forms::uncounted_deprecation(&methods[0].signature)));
        }
    }
    let block =
        |(owner, methods): (Option<TypeId>, Vec<TokenStream>)| match owner.map(|it| forms::name(plan, it)) {
            Some(owner) => quote!(impl #owner { #(#methods)* }),
            None => quote!(#(#methods)*),
        };
    by_owner.into_iter().map(block).collect()
}

/// The methods of one function, which is one or a method for each query.
fn of_function(plan: &Plan, methods: &[Method], deprecation: &TokenStream) -> Vec<TokenStream> {
    let mut items: Vec<_> = methods.iter().map(|method| definition(plan, method, deprecation)).collect();
    items.extend(methods[0].signature.find(&Passing::Total).map(|total| fetcher(plan, &methods[0], total)));
    items
}

/// The function that gives the last error, and the kind of handle that stands for an adapter there.
pub fn last_error<'a>(plan: &Plan<'a>) -> Option<(&'a Function, TypeId)> {
    let function = plan.api.functions.iter().find(|function| function.role == Some(Role::LastError))?;
    let inputs: Vec<_> = function.params.iter().filter(|param| param.dir == Direction::In).collect();
    let [adapter] = inputs.as_slice() else { return None };
    let kind = plan.api.handle_kind(&adapter.ty).filter(|_| !adapter.is_indirect())?;
    matches!(plan.types.life(kind), Life::Counted { .. } | Life::Permanent).then_some((function, kind))
}

pub fn param_docs(signature: &Signature) -> TokenStream {
    let described = signature.slots.iter().filter(|slot| !slot.member.doc.is_empty());
    let described =
        described.filter(|slot| slot.passing.is_given() || matches!(slot.passing, Passing::Wanted(_)));
    rust::doc_list(described.map(|slot| format!("`{}`: {}", slot.name, slot.member.doc)))
}

fn definition(plan: &Plan, method: &Method, deprecation: &TokenStream) -> TokenStream {
    let (item, signature) = (method.item(plan.api), &method.signature);
    let (doc, described, alias) = (item_doc(item), param_docs(signature), &item.c_name);
    let (name, (safety, unsafety)) = (ident(signature.rust_name(&method.name)), safety(&method.obligations));
    let deprecation = item.deprecated.is_none().then_some(deprecation);
    let (receiver, params) =
        (method.has_receiver().then(|| quote!(&self,)), forms::params(plan, signature, Borrow::Call));
    let (derived, (returns, body)) = match signature.find(&Passing::Fetched) {
        Some(_) => (quote!(), fetching(plan, method)),
        None => (forms::derive(plan, signature, &method.function.item.c_name), calling(plan, method)),
    };
    quote! {
        #doc #described #safety
        #deprecation
        #[doc(alias = #alias)]
        #[inline]
        pub #unsafety fn #name(#receiver #(#params),*) -> Result<#returns> {
            #derived
            unsafe { #body }
        }
    }
}

/// Where an output's value in C is kept.
fn raw(slot: &Slot) -> Ident {
    format_ident!("_raw_{}", slot.name)
}

/// The C call. It is a `Result<()>` if the function returns a result code.
fn call(plan: &Plan, method: &Method) -> TokenStream {
    let (function, c_name) = (method.function, &method.function.item.c_name);
    let argument = |slot: &Slot| {
        let (name, raw) = (ident(&slot.name), raw(slot));
        match &slot.passing {
            Passing::Output(_) => quote!((&raw mut #raw).cast()),
            Passing::Wanted(_) => {
                quote!(if #name.is_some() { (&raw mut #raw).cast() } else { ptr::null_mut() })
            }
            Passing::Outputs(..) => quote!(#raw.as_mut_ptr().cast()),
            Passing::Fetched => quote!(_items.cast()),
            Passing::Room => quote!(_room),
            Passing::Total if slot.member.optional => quote!(_total),
            Passing::Total => quote!(_total.as_mut().unwrap_or(&mut 0)),
            Passing::Question => quote!(_query),
            _ => forms::value(slot),
        }
    };
    let (name, args) = (ident(c_name), method.signature.slots.iter().map(argument));
    let functions =
        if method.has_receiver() { quote!(library::opened()) } else { quote!(library::functions()?) };
    let call = quote!((#functions.#name)(#(#args),*));
    if function.returns.is_some() {
        return call;
    }
    let subject = function.dispatch_param(plan.api).and_then(|param| method.signature.position(&param.name));
    let subject = subject.map(|index| &method.signature.slots[index]);
    let subject = match subject.map(|slot| (ident(&slot.name), &slot.passing)) {
        Some((_, Passing::Receiver(_))) => quote!(self.as_raw().cast()),
        Some((name, Passing::One(_))) => quote!(#name.as_raw().cast()),
        Some((name, Passing::Slice(_))) => quote!(given::handle(#name.first())),
        _ => quote!(ptr::null_mut()),
    };
    let is_needed =
        |slot: &&Slot| matches!(slot.passing, Passing::Slice(Value::Handle(_))) && !slot.member.optional;
    let needed = method.signature.slots.iter().filter(is_needed).map(|slot| {
        let (name, text) = (ident(&slot.name), &slot.name);
        quote!(.map_err(|_error| _error.noting_empty(#text, #name.is_empty())))
    });
    quote!(error::check(#call, #c_name, #subject) #(#needed)*)
}

/// What a function that is called once returns, and its body.
fn calling(plan: &Plan, method: &Method) -> (TokenStream, TokenStream) {
    let c_name = &method.function.item.c_name;
    let (mut before, mut after, mut types, mut values) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    let mut last = None;
    for slot in &method.signature.slots {
        let (Passing::Output(value) | Passing::Wanted(value) | Passing::Outputs(value, _)) = &slot.passing
        else {
            continue;
        };
        let (name, raw) = (ident(&slot.name), raw(slot));
        let (ty, take) = (forms::received(plan, value), forms::take(plan, slot, value));
        if let Passing::Outputs(_, count) = slot.passing {
            let count = ident(&method.signature.slots[count].name);
            before.push(quote!(let mut #raw = received::room::<#ty>(#count);));
            types.push(quote!(Vec<#ty>));
            values.push(quote!(received::all(#raw, #take)));
            continue;
        }
        before.push(quote!(let mut #raw = <#ty>::blank();));
        if let Passing::Wanted(_) = slot.passing {
            after.push(quote!(if let Some(#name) = #name { *#name = #take(#raw); }));
        } else {
            types.push(ty);
            last = Some(quote!(received::one(#c_name, #raw, #take)));
            values.push(quote!(#last?));
        }
    }
    let call = call(plan, method);
    let call = match (&method.function.returns, method.function.return_type(plan.api)) {
        (None, _) if before.is_empty() => return (quote!(()), call),
        (None, _) => quote!(#call?;),
        (_, None) => quote!(#call;),
        (_, Some(ty)) => {
            types.insert(0, rust::c_type(plan.api, &ty.c_type()));
            values.insert(0, quote!(_returned));
            quote!(let _returned = #call;)
        }
    };
    let result = match (values.as_slice(), last) {
        ([_], Some(only)) => only,
        _ => {
            let values = together(&values);
            quote!(Ok(#values))
        }
    };
    (together(&types), quote!(#(#before)* #call #(#after)* #result))
}

fn fetcher_name(method: &Method) -> Ident {
    let mark = if method.signature.states_a_count() { "_0" } else { "" };
    format_ident!("{mark}_{}", method.function.item.c_name)
}

/// The private method that gives the C call of a listing, or of all the queries of one function.
fn fetcher(plan: &Plan, method: &Method, total: &Slot) -> TokenStream {
    let (name, signature) = (fetcher_name(method), &method.signature);
    let type_of = |slot: &Slot| rust::c_type(plan.api, &slot.member.ty.c_type());
    let (room, total) = (signature.find(&Passing::Room).map(type_of), type_of(total));
    let query = signature.find(&Passing::Question).map(type_of).into_iter();
    let (receiver, params) =
        (method.has_receiver().then(|| quote!(&self,)), forms::params(plan, signature, Borrow::Call));
    let (derived, call) = (forms::derive(plan, signature, &method.function.item.c_name), call(plan, method));
    quote! {
        #[inline(always)]
        unsafe fn #name(#receiver #(_query: #query,)* #(#params),*) -> impl fetch::Fetch<#room, #total> {
            move |_room, _items: *mut c_void, _total: *mut #total| unsafe { #derived #call }
        }
    }
}

/// What a listing or a query returns, and its body.
fn fetching(plan: &Plan, method: &Method) -> (TokenStream, TokenStream) {
    let (c_name, fetcher) = (&method.function.item.c_name, fetcher_name(method));
    let owner = if method.has_receiver() {
        quote!(self.)
    } else if method.owner.is_some() {
        quote!(Self::)
    } else {
        quote!()
    };
    let query = method.question.iter().map(|question| rust::enumerator(plan.api, question.id()));
    let args = method.signature.given().map(|slot| ident(&slot.name));
    let fetch = quote!(#owner #fetcher(#(#query,)* #(#args),*));
    let received = |value| forms::received(plan, value);
    let (ty, how) = match &method.question {
        Some(Question::One(_, value)) => (received(value), quote!(answer)),
        Some(Question::Nullable(_, value)) => (wrapped(quote!(Option), received(value)), quote!(answer)),
        Some(Question::List(_, value)) => (wrapped(quote!(Vec), received(value)), quote!(answers)),
        Some(Question::Text(_)) => (quote!(String), quote!(text)),
        None => return listing(plan, method, &fetch),
    };
    (ty, quote!(fetch::#how(#c_name, #fetch)))
}

fn listing(plan: &Plan, method: &Method, fetch: &TokenStream) -> (TokenStream, TokenStream) {
    let (Some(value), Some(items)) = (method.listed(&plan.types), method.signature.find(&Passing::Fetched))
    else {
        unreachable!("the plan fetches only what can be received")
    };
    let (c_name, take) = (&method.function.item.c_name, forms::take(plan, items, &value));
    let how =
        if matches!(value, Value::Handle(_) | Value::Lent(_)) { quote!(handles) } else { quote!(values) };
    let lists_adapters = method.function.implemented_by == Implementer::Both
        && last_error(plan).is_some_and(|(_, kind)| value == Value::Handle(kind));
    let keep = lists_adapters.then(|| quote!(.inspect(|adapters| error::keep_adapters(adapters))));
    (wrapped(quote!(Vec), forms::received(plan, &value)), quote!(fetch::#how(#c_name, #take, #fetch) #keep))
}

fn wrapped(wrapper: TokenStream, ty: TokenStream) -> TokenStream {
    quote!(#wrapper<#ty>)
}
