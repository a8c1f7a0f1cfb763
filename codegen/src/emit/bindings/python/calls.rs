//! The extension module's function for each method, constructor and getter.

use super::arguments::{Reader, place};
use super::offers::{self, Making, Offer};
use super::{annotations, extents, lifetimes, native_name, raw};
use crate::emit::bindings::rust::forms::{self, Borrow};
use crate::emit::rust::{self, ident, together};
use crate::model::{Role, TypeId};
use crate::plan::{Builder, Plan, Returned, Signature, Value};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

fn entry(plan: &Plan, owner: Option<TypeId>, name: &str, body: &TokenStream) -> TokenStream {
    let name = rust::c_string(&native_name(plan, owner, name));
    quote!((#name, |_call| #body))
}

fn path(plan: &Plan, owner: Option<TypeId>, name: &str) -> TokenStream {
    let (owner, name) = (owner.into_iter().map(|id| forms::name(plan, id)), ident(name));
    quote!(api::#(#owner::)*#name)
}

pub fn method(plan: &Plan, offer: &Offer) -> TokenStream {
    let (method, signature) = (&*offer.method, &offer.method.signature);
    let (reader, order) = (Reader { plan, signature, borrow: Borrow::Call }, || offer.order.iter().copied());
    let (function, args) =
        (path(plan, method.owner, signature.rust_name(&method.name)), reader.args(order()));
    let (lifetimes, needs_parents) =
        (lifetimes::of_method(plan, method), lifetimes::needs_parents(plan, method));
    let is_plain = method.obligations.is_empty() && lifetimes.is_none() && !needs_parents;
    if method.has_receiver() && args.is_empty() && is_plain && !returns_raw_pointer(plan, offer) {
        let ask = ident(if lifetimes::asks(plan, method, Role::Ended) { "ask_progress" } else { "ask" });
        return entry(plan, method.owner, &method.name, &quote!(_call.#ask(#function)));
    }
    let this = method.has_receiver().then(|| format_ident!("_0_self"));
    let this = this.as_slice();
    let call = quote!(#function(#(#this,)* #(#args),*));
    let call = if method.obligations.is_empty() { call } else { quote!(unsafe { #call }) };

    let picks = offers::picks(signature).map(|slot| {
        let (name, text) = (ident(&slot.name), &slot.name);
        quote!(let #name: bool = _call.read(#text)?;)
    });
    let (read, checks) = (reader.read(order()), extents::of_method(plan, method));
    let (work, confine) = (with_all_outputs(plan, offer, call), lifetimes::confinement(plan, method));
    let run = match lifetimes {
        Some(lifetimes) => quote!(_call.perform(#lifetimes, move || #work)),
        None => quote!(_call.run(move || #work)),
    };
    let run = if needs_parents { quote!(_call.with_parents(#run)) } else { run };
    let body = quote!({ #(let #this = _call.read("self")?;)* #read #(#picks)* #checks #confine #run });
    entry(plan, method.owner, &method.name, &body)
}

fn returns_raw_pointer(plan: &Plan, offer: &Offer) -> bool {
    let Returned::Raw(ty) = &offer.method.returned else { return false };
    matches!(raw::returned(plan, ty), Some(Value::Address { .. }))
}

/// `call`, giving after what it returns its optional outputs, what it has updated, and what there is to wait for.
fn with_all_outputs(plan: &Plan, offer: &Offer, call: TokenStream) -> TokenStream {
    let signature = &offer.method.signature;
    let places: Vec<_> = signature.wanted().map(place).collect();
    let updated =
        signature.slots.iter().filter(|slot| offers::is_updated(slot)).map(|slot| ident(&slot.name));
    let added: Vec<_> = places.iter().cloned().chain(updated).map(ToTokens::into_token_stream).collect();
    let is_pointer = returns_raw_pointer(plan, offer);
    if added.is_empty() && !is_pointer && offer.delivery.is_none() {
        return call;
    }
    let count = annotations::own(plan, &offer.method).len();
    let mut all: Vec<_> = (0..count).map(|index| format_ident!("_{index}").into_token_stream()).collect();
    let mut pattern = together(&all);
    if is_pointer {
        all[0] = quote!(unsafe { crate::answer::address(_0) });
    }
    all.extend(added);
    if offer.delivery.is_some() {
        pattern = if count == 0 { quote!(_0_pending) } else { quote!((#pattern, _0_pending)) };
        all.push(quote!(_0_pending));
    }
    let all = together(&all);
    quote!({ #(let mut #places = None;)* let #pattern = #call?; Ok(#all) })
}

pub fn record(plan: &Plan, builder: &Builder) -> Vec<TokenStream> {
    let typed = builder.typed.iter().flat_map(|typed| &typed.getters);
    let getters = builder.getters.iter().chain(typed).map(|(name, ..)| {
        let getter = path(plan, Some(builder.id), name);
        entry(plan, Some(builder.id), name, &quote!(_call.get(#getter)))
    });
    offers::makings(plan, builder).iter().map(|it| constructor(plan, builder, it)).chain(getters).collect()
}

/// Statements that read the arguments of a constructor or a setter, and its call.
fn build(plan: &Plan, function: &TokenStream, signature: &Signature) -> (TokenStream, TokenStream) {
    let (reader, order) = (Reader { plan, signature, borrow: Borrow::Struct }, || 0..signature.slots.len());
    let args = reader.args(order());
    let call = quote!(#function(#(#args),*));
    let call = if signature.obligations(&plan.types).is_empty() { call } else { quote!(unsafe { #call }) };
    let call = if signature.checks_counts(&plan.types) { quote!(_call.check(#call)?) } else { call };
    (reader.read(order()), call)
}

fn constructor(plan: &Plan, builder: &Builder, making: &Making) -> TokenStream {
    let setters = making.setters.iter().map(|(name, setter)| {
        let (name, count) =
            (ident(setter.rust_name(name)), Literal::usize_unsuffixed(setter.given().count()));
        let (read, set) = build(plan, &quote!(_it.#name), setter);
        quote!(if _call.gives(#count) { #read _it = #set; })
    });
    let links: Vec<_> = plan.links(builder.id).map(|link| forms::name(plan, link)).collect();
    let chain = (!links.is_empty()).then(|| {
        quote! {
            for _link in _call.read::<&[&Held]>("chain")? {
                _it = #(if let Some(_link) = _call.link::<api::#links>(_link) { _it.chain(_link) } else)* {
                    return Err(_call.wrong_link());
                };
            }
        }
    });
    let signature = &making.constructor.signature;
    let function = path(plan, Some(builder.id), signature.rust_name(&making.constructor.name));
    let ((read, new), checks) =
        (build(plan, &function, signature), extents::of_struct(plan, builder, making));
    let body = quote!({ #read let mut _it = #new; #(#setters)* #checks #chain _call.hold(_it) });
    entry(plan, Some(builder.id), &making.name, &body)
}
