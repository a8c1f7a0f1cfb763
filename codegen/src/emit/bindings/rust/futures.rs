//! The second method of a function whose result arrives through a callback.

use super::forms::{self, Borrow};
use super::{calls, safety};
use crate::emit::rust::{self, ident, together};
use crate::model::{Role, Threads};
use crate::plan::{Closure, Future, Method, Passing, Plan, Reading, Receipt, Slot, Value};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

pub fn method(plan: &Plan, method: &Method, future: &Future) -> TokenStream {
    let (signature, c_name) = (&method.signature, &method.function.item.c_name);
    let closure = plan.types.closure_of(future.callback);
    let (delivered, sending) = sending(plan, method, &closure);
    let (mut params, mut args) = (Vec::new(), Vec::new());
    for (index, slot) in signature.slots.iter().enumerate() {
        let name = ident(&slot.name);
        if index == future.slot {
            args.push(carrier(plan, slot, future, &mut params));
        } else if let Some(ty) = forms::param_type(plan, signature, index, Borrow::Call) {
            params.push(quote!(#name: #ty));
            args.push(quote!(#name));
        }
    }
    let (receiver, this) = method.has_receiver().then(|| (quote!(&self,), quote!(self,))).unzip();
    let (owner, plain) =
        (if method.owner.is_some() { quote!(Self) } else { quote!(crate) }, ident(&method.name));
    let call = quote!(#owner::#plain(#this #(#args),*));
    let call = if method.obligations.is_empty() { call } else { quote!(unsafe { #call }) };

    let (own, pending) = (calls::once(plan, method).0, quote!(future::Pending<#delivered>));
    let (returns, result) = if own.to_string() == "()" {
        (pending, quote!(#call.map(|()| _pending)))
    } else {
        (quote!((#own, #pending)), quote!(#call.map(|_returned| (_returned, _pending))))
    };
    let is_bound =
        |value: &Value| matches!(value, Value::Handle(kind) if plan.types.threads(*kind) == Threads::Bound);
    let is_bound = closure.arguments.iter().any(|argument| plan.holds_any(argument.value(), &is_bound));
    let doc = format!("As `{}`, with what its callback is given as something to wait for.", method.name);
    let (doc, name, (safety, unsafety)) = (rust::doc(&doc), ident(&future.name), safety(&method.obligations));
    quote! {
        #doc #safety
        pub #unsafety fn #name(#receiver #(#params),*) -> Result<#returns> {
            let (_sender, _pending) = future::channel(#c_name, #is_bound);
            let _closure = #sending;
            #result
        }
    }
}

/// The argument for `slot`: `_closure`, or the struct that holds it, whose other fields are added to `params`.
fn carrier(plan: &Plan, slot: &Slot, future: &Future, params: &mut Vec<TokenStream>) -> TokenStream {
    let closure =
        |slot: &Slot| if slot.member.optional { quote!(Some(Box::new(_closure))) } else { quote!(_closure) };
    let Some((id, closure_index)) = future.holder else { return closure(slot) };
    let builder = plan.builders.iter().find(|builder| builder.id == id).expect("the plan has found it there");
    let (constructor, mut args) = (&builder.constructors[0], Vec::new());
    for (index, field) in constructor.signature.slots.iter().enumerate() {
        let name = format_ident!("{}__{}", slot.name, field.name);
        if index == closure_index {
            args.push(closure(field));
        } else if let Some(ty) = forms::param_type(plan, &constructor.signature, index, Borrow::Call) {
            params.push(quote!(#name: #ty));
            args.push(quote!(#name));
        }
    }
    let (holder, new) = (forms::name(plan, id), ident(constructor.signature.rust_name(&constructor.name)));
    let check = constructor.signature.checks_counts(&plan.types).then(|| quote!(?));
    let holder = quote!(#holder::#new(#(#args),*) #check);
    match slot.passing {
        Passing::Reference(_) if slot.member.optional => quote!(Some(&#holder)),
        Passing::Reference(_) => quote!(&#holder),
        _ => holder,
    }
}

/// The type of what is delivered, and the closure that sends it. With a result code, a failure is an error that has
/// the message, and a success has the other arguments, of which no handle is null.
fn sending(plan: &Plan, method: &Method, closure: &Closure) -> (TokenStream, TokenStream) {
    let (api, c_name) = (plan.api, &method.function.item.c_name);
    let variable = |argument: &Receipt| format_ident!("_{}", argument.member.name);
    let is_code =
        |it: &&Receipt| matches!(it.reading, Reading::One(Value::Enum(id)) if id == api.results.enumeration);
    let code = closure.argument(Role::Result).filter(is_code).map(variable);
    let is_text =
        |it: &&Receipt| it.value().is_text() && matches!(it.reading, Reading::One(_) | Reading::Text(_));
    let message = closure.argument(Role::Message).filter(is_text).filter(|_| code.is_some()).map(variable);

    let (mut params, mut types, mut values, mut nulls) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for argument in &closure.arguments {
        let (name, ty) = (variable(argument), forms::of_receipt(plan, argument));
        params.push(quote!(#name: #ty));
        if [&code, &message].contains(&&Some(name.clone())) {
            continue;
        }
        if code.is_some() && argument.is_nullable && matches!(argument.value(), Value::Handle(_)) {
            types.push(forms::received(plan, argument.value()));
            nulls.push(quote!(let #name = received::one(#c_name, #name)?;));
        } else {
            types.push(ty);
        }
        values.push(name);
    }
    let check = code.map(|code| {
        let successes = api.successes(method.function).into_iter().map(|id| forms::enumerator(api, id));
        let message = message.map_or(quote!(None), |message| quote!(#message.into()));
        quote!(if ![#(#successes),*].contains(&#code) { return Err(error::failed(#code, #c_name, #message)); })
    });
    let values = together(&values);
    let sending = quote!(move |#(#params),*| _sender.send(|| { #check #(#nulls)* Ok(#values) }));
    (together(&types), sending)
}
