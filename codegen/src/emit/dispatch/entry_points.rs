//! Each function twice: as it is exported, and as it is routed below the layers.

use super::{args, failure, imports, method_name, params, returns, symbol_versions, unused_name};
use crate::emit::rust::{self, ident};
use crate::model::{Api, EnumeratorId, ExprKind, ExprType, Function, Implementer, Member, Operator, TopicId};
use proc_macro2::TokenStream;
use quote::quote;

pub fn of_topic(api: &Api, topic: TopicId) -> TokenStream {
    let functions: Vec<_> = api.functions_of(topic).collect();
    let (doc, imports) = (rust::module_doc(&api[topic].doc), imports(api));
    let versions = symbol_versions(api, functions.iter().map(|function| &function.item.c_name));
    let exported = functions.iter().map(|function| {
        let (cleared, body) = (clear_outputs(function), exported_body(api, function));
        let definition = definition(api, function, quote!(#cleared #body));
        quote!(#[unsafe(no_mangle)] #definition)
    });
    let layered = functions.iter().filter(|function| function.passes_layers(api));
    let routed = layered.map(|function| definition(api, function, routed_body(api, function)));
    quote! {
        #doc
        use crate::loader::LOADER;
        use crate::{ROUTER, TOP, index};
        use tenon_runtime::loader::{self, Refusal};
        #imports

        pub mod exported {
            use super::*;
            #(#exported)*
            #versions
        }

        pub mod routed {
            use super::*;
            #(#routed)*
        }
    }
}

fn definition(api: &Api, function: &Function, body: TokenStream) -> TokenStream {
    let (name, params, returns) =
        (ident(&function.item.c_name), params(api, function), returns(api, function));
    quote!(pub unsafe extern "C" fn #name(#(#params),*) #returns { #body })
}

/// It comes before all else, since a layer, the router and an adapter may each refuse the call.
fn clear_outputs(function: &Function) -> TokenStream {
    let outputs =
        function.params.iter().filter(|param| param.null_on_failure).map(|param| ident(&param.name));
    quote!(#(if !#outputs.is_null() { #outputs.write_unaligned(core::ptr::null_mut()); })*)
}

fn exported_body(api: &Api, function: &Function) -> TokenStream {
    let (name, args) = (ident(&function.item.c_name), args(function));
    let target = unused_name(function, "function");
    let is_direct = function.implemented_by == Implementer::Adapter && function.table.is_some();
    match function.dispatch_param(api).filter(|_| is_direct).map(handle) {
        _ if !function.passes_layers(api) => own_body(api, function),
        Some(handle) => quote! {
            let #target = ROUTER.enter(#handle, index::#name, &TOP.#name);
            #target(#args)
        },
        None if function.dispatch_param(api).is_some() => quote!(TOP.#name.get()(#args)),
        None => quote! {
            loader::guard((), || LOADER.start_on_demand());
            TOP.#name.get()(#args)
        },
    }
}

fn routed_body(api: &Api, function: &Function) -> TokenStream {
    if function.implemented_by != Implementer::Adapter {
        return own_body(api, function);
    }
    let Some(handle) = function.dispatch_param(api).map(handle) else {
        return search_body(api, function);
    };
    let (name, args) = (ident(&function.item.c_name), args(function));
    let (search, body) = (unused_name(function, "search"), search_body(api, function));
    let (params, returns) = (params(api, function), returns(api, function));
    quote! {
        #[inline(never)]
        unsafe extern "C" fn #search(#(#params),*) #returns { #body }
        ROUTER.shortcut(#handle, index::#name, #search)(#args)
    }
}

/// Finds the adapter for any handle, or says why there is none.
fn search_body(api: &Api, function: &Function) -> TokenStream {
    let (name, args) = (ident(&function.item.c_name), args(function));
    let param = function.dispatch_param(api);
    let route = match param.map(handle) {
        Some(handle) => quote!(ROUTER.route(#handle, index::#name)),
        None => quote!(ROUTER.route_to_first(index::#name)),
    };
    let no_item = param.filter(|param| param.is_array()).map(|array| no_first_item(api, function, array));
    let (target, refusal) = (unused_name(function, "function"), unused_name(function, "refusal"));
    let refused = failure(api, function, quote!(crate::refused(#refusal)));
    quote! {
        match #route {
            Ok(#target) => #target(#args),
            #no_item
            Err(#refusal) => #refused,
        }
    }
}

/// The arms for an array of handles that is null or empty, so that no adapter can be asked.
fn no_first_item(api: &Api, function: &Function, array: &Member) -> TokenStream {
    let answer = |result| failure(api, function, rust::enumerator(api, result));
    let (name, null) = (ident(&array.name), answer(api.results.null_pointer));
    let empty = count(array).map(|count| {
        let empty = answer(result_for_zero(function, count).unwrap_or(api.results.invalid_size));
        let count = ident(count);
        quote!(Err(Refusal::NullHandle) if #count == 0 => #empty,)
    });
    quote!(Err(Refusal::NullHandle) if #name.is_null() => #null, #empty)
}

/// The result of the rule `count == 0`, if the function has one.
fn result_for_zero(function: &Function, count: &str) -> Option<EnumeratorId> {
    let rule = function.rules.iter().find(|rule| match &rule.condition.kind {
        ExprKind::Binary(left, Operator::Equal, right) => {
            left.as_member() == Some(count) && matches!(right.kind, ExprKind::Integer(0))
        }
        _ => false,
    });
    rule.map(|rule| rule.result)
}

fn own_body(api: &Api, function: &Function) -> TokenStream {
    let (method, args) = (method_name(api, function), args(function));
    let panicked = failure(api, function, rust::enumerator(api, api.results.internal));
    quote!(loader::guard(#panicked, || LOADER.#method(#args)))
}

/// The handle that says which adapter is meant.
fn handle(param: &Member) -> TokenStream {
    let name = ident(&param.name);
    match count(param).map(ident) {
        _ if !param.is_array() => quote!(#name),
        Some(count) => quote!(loader::first(#name, #count as usize)),
        None => quote!(loader::first(#name, 1)),
    }
}

/// The parameter that holds an array's length by value.
fn count(array: &Member) -> Option<&str> {
    array.len.as_ref().filter(|len| matches!(len.ty, ExprType::Value(_)))?.as_member()
}
