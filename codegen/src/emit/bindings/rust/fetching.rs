//! Listings and queries, whose function is called for the size and then for the items.

use super::forms::{self, Borrow};
use super::{calls, failures};
use crate::emit::rust::ident;
use crate::model::Implementer;
use crate::plan::{Method, Passing, Plan, Question, Returned, Slot, Value};
use proc_macro2::{Ident, TokenStream};
use quote::quote;

/// The private method `name` that gives the C call of a listing, or of all the queries of one function.
pub fn fetcher(plan: &Plan, method: &Method, name: &Ident) -> TokenStream {
    let signature = &method.signature;
    let type_of = |slot: &Slot| forms::c_type(plan.api, &slot.member.ty.c_type());
    let both = signature.find(&Passing::RoomAndTotal);
    let [room, total] =
        [Passing::Room, Passing::Total].map(|part| signature.find(&part).or(both).map(type_of));
    let query = signature.find(&Passing::Question).map(type_of).into_iter();
    let receiver = method.has_receiver().then(|| quote!(&self,));
    let (params, preparation) =
        (forms::params(plan, signature, Borrow::Call), calls::preparation(plan, method));
    let call = match (both.map(calls::raw), calls::simple_call(plan, method)) {
        (None, Some(call)) => call,
        (count, _) => {
            let (call, count) = (calls::checked_call(plan, method), count.into_iter());
            // Another code of success, with all the room used, says that there was more.
            let ran_out = |count: &TokenStream| match method.returned {
                Returned::Status => {
                    quote!(_returned != facts::SUCCESS && !_items.is_null() && #count == _room)
                }
                _ => quote!(false),
            };
            let ran_out = count.clone().map(|count| ran_out(&count));
            quote!(#call #(fetch::tell(_total, #count, #ran_out);)* Ok(()))
        }
    };
    quote! {
        #[inline(always)]
        unsafe fn #name(#receiver #(_query: #query,)* #(#params),*) -> impl fetch::Fetch<#room, #total> {
            move |_room: #room, _items: *mut c_void, _total: *mut #total| unsafe { #preparation #call }
        }
    }
}

/// What a listing or a query returns, and its body, which is `unsafe`.
pub fn body(plan: &Plan, method: &Method, fetcher: &Ident) -> (TokenStream, TokenStream) {
    let c_name = &method.function.item.c_name;
    let owner = match method.owner {
        Some(_) if method.has_receiver() => quote!(self.),
        Some(_) => quote!(Self::),
        None => quote!(),
    };
    let query = method.question.iter().map(|question| forms::enumerator(plan.api, question.id()));
    let args = method.signature.given().map(|slot| ident(&slot.name));
    let fetch = quote!(#owner #fetcher(#(#query,)* #(#args),*));
    let item = method.question.as_ref().and_then(Question::value).map(|value| forms::received(plan, value));
    let (ty, how) = match &method.question {
        Some(Question::One(..)) => (quote!(#item), quote!(answer)),
        Some(Question::Nullable(..)) => (quote!(Option<#item>), quote!(answer)),
        Some(Question::List(..)) => (quote!(Vec<#item>), quote!(answers)),
        None if !method.signature.fetches_text => return listing(plan, method, &fetch),
        Some(Question::Text(_)) | None => (quote!(String), quote!(text)),
    };
    (ty, quote!(fetch::#how(#c_name, #fetch)))
}

fn listing(plan: &Plan, method: &Method, fetch: &TokenStream) -> (TokenStream, TokenStream) {
    let (Some(value), Some(items)) = (method.listed(&plan.types), method.signature.find(&Passing::Fetched))
    else {
        unreachable!("the plan fetches only what can be received")
    };
    let (c_name, ty) = (&method.function.item.c_name, forms::received(plan, &value));
    let taken = calls::taking(plan, method, items.member).item(&value, &quote!(_item));
    let how =
        if matches!(value, Value::Handle(_) | Value::Lent(_)) { quote!(handles) } else { quote!(values) };
    let lists_adapters = method.function.implemented_by == Implementer::Both
        && failures::last_error(plan).is_some_and(|(_, kind)| value == Value::Handle(kind));
    let keep = lists_adapters.then(|| quote!(.inspect(|adapters| adapters::keep_adapters(adapters))));
    (quote!(Vec<#ty>), quote!(fetch::#how(#c_name, |_item| #taken, #fetch) #keep))
}
