//! Functions and queries, as methods of their handles.

use super::forms::{self, Borrow};
use super::{calls, fetching, futures, item_doc, safety};
use crate::emit::rust::{self, ident};
use crate::model::{TopicId, TypeId};
use crate::plan::{Method, Passing, Plan, Signature};
use indexmap::IndexMap;
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub fn of_topic(plan: &Plan, topic: TopicId) -> TokenStream {
    let mut by_owner = IndexMap::<_, Vec<_>>::new();
    for methods in plan
        .methods_of(topic)
        .chunk_by(|one, other| one.function.id == other.function.id && one.owner == other.owner)
    {
        by_owner.entry(methods[0].owner).or_default().extend(of_function(plan, methods));
    }
    let block =
        |(owner, methods): (Option<TypeId>, Vec<TokenStream>)| match owner.map(|it| forms::name(plan, it)) {
            Some(owner) => quote!(impl #owner { #(#methods)* }),
            None => quote!(#(#methods)*),
        };
    by_owner.into_iter().map(block).collect()
}

/// The methods of one function: one for each of its queries, in each form that it has.
fn of_function<'a>(plan: &Plan, methods: &[Method<'a>]) -> Vec<TokenStream> {
    let mut forms: Vec<(Method<'a>, Option<String>)> = Vec::new();
    let superseded = |method: &Method| method.superseded_by.as_ref().map(|name| format!("Use `{name}`."));
    for method in methods {
        if let Some(signature) = method.signature.uncounted() {
            let advice = superseded(method).or_else(|| forms::uncounted_advice(&method.signature));
            forms.push((Method { signature, ..method.clone() }, advice));
        }
    }
    let all = methods.iter().map(|method| (method, superseded(method)));
    let all: Vec<_> = all.chain(forms.iter().map(|(method, advice)| (method, advice.clone()))).collect();

    let mut items = Vec::new();
    for (number, sharing) in all.chunk_by(|one, other| one.0.shares_call_with(other.0)).enumerate() {
        let first = sharing[0].0;
        let mark = if number == 0 { String::new() } else { format!("_{number}") };
        let fetcher = format_ident!("{mark}_{}", first.function.item.c_name);
        let fetcher = first.signature.find(&Passing::Fetched).map(|_| fetcher);
        for (method, advice) in sharing {
            items.push(definition(plan, method, advice.as_deref(), fetcher.as_ref()));
            items.extend(method.future.as_ref().map(|future| futures::method(plan, method, future)));
        }
        items.extend(fetcher.map(|name| fetching::fetcher(plan, first, &name)));
    }
    items
}

pub fn param_docs(signature: &Signature) -> TokenStream {
    let described = signature.slots.iter().filter(|slot| !slot.member.doc.is_empty());
    let described =
        described.filter(|slot| slot.passing.is_given() || matches!(slot.passing, Passing::Wanted(_)));
    rust::doc_list(described.map(|slot| format!("`{}`: {}", slot.name, slot.member.doc)))
}

/// With `advice` it is deprecated.
fn definition(plan: &Plan, method: &Method, advice: Option<&str>, fetcher: Option<&Ident>) -> TokenStream {
    let (item, signature) = (method.item(plan.api), &method.signature);
    let (doc, described) = (item_doc(item), param_docs(signature));
    let (name, (safety, unsafety)) = (ident(signature.rust_name(&method.name)), safety(&method.obligations));
    let advice = advice.filter(|_| item.deprecated.is_none()).into_iter();
    let alias = (name != item.c_name).then_some(&item.c_name).into_iter();
    let (receiver, params) =
        (method.has_receiver().then(|| quote!(&self,)), forms::params(plan, signature, Borrow::Call));
    let (preparation, (returns, body)) = match fetcher {
        Some(fetcher) => (quote!(), fetching::body(plan, method, fetcher)),
        None => (calls::preparation(plan, method), calls::once(plan, method)),
    };
    quote! {
        #doc #described #safety
        #(#[deprecated = #advice])*
        #(#[doc(alias = #alias)])*
        #[inline]
        pub #unsafety fn #name(#receiver #(#params),*) -> Result<#returns> {
            #preparation
            unsafe { #body }
        }
    }
}
