//! What the mock does for each function.

use crate::emit::expr::Scope;
use crate::emit::outcome::{Freers, code_of_bits, is_address, is_owned};
use crate::emit::rust::{self, c_type, ident};
use crate::model::{Api, Direction, Function, Member, Ownership, Role, TopicId, Type, TypeId};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The names that a shim uses beside its parameters.
const TAKEN: &[&str] = &["block", "call", "index", "put", "answer", "known", "needed"];

pub fn of_topic(api: &Api, topic: TopicId) -> TokenStream {
    let freers = Freers::of(api);
    let functions = api.functions_of(topic).filter(|function| function.reaches_adapters());
    let (doc, shims) =
        (rust::module_doc(&api[topic].doc), functions.map(|function| shim(api, &freers, function)));
    let [sys, print] = ["sys", "print"].map(|part| ident(&api.crate_name(part)));
    quote! {
        #doc
        use crate::{Block, MOCK};
        use ::core::ffi::*;
        use ::tenon_runtime::block;
        use ::tenon_runtime::mock::{answer, put};
        use ::tenon_runtime::print::Shape;
        use ::tenon_runtime::rule::{at, int, item, length};
        use ::#print::tables as Tables;
        use ::#sys::*;

        #(#shims)*
    }
}

fn shim(api: &Api, freers: &Freers, function: &Function) -> TokenStream {
    let scope = Scope::of_params(api, &function.params, TAKEN);
    let (name, id) = (ident(&function.item.c_name), Literal::u32_unsuffixed(function.id));
    let args: Vec<_> = function.params.iter().map(|param| scope.member(&param.name)).collect();
    let types = function.params.iter().map(|param| c_type(api, &param.c_type()));
    let returns = function.return_type(api).map(|ty| c_type(api, &ty.c_type()));
    // A count that goes in and out is the length of its array until that has been filled.
    let mut params: Vec<_> = function.params.iter().filter(|param| scope.is_finished(param)).collect();
    params.sort_by_key(|param| param.total_of.is_some() && param.dir != Direction::Out);
    let effects: TokenStream =
        params.into_iter().filter_map(|param| effect(api, freers, function, &scope, param)).collect();
    let effects = (!effects.is_empty()).then(|| quote!(if call.is_default() { #effects }));
    let end = match function.returned.as_ref().and_then(|returned| dummy(api, &scope, returned)) {
        _ if function.returns_result(api) => code_of_bits(api, quote!(call.leave())),
        Some(dummy) => quote! {
            let answer = if call.is_default() { #dummy } else { ::core::mem::zeroed() };
            call.leave();
            answer
        },
        None => quote!(call.leave(); ::core::mem::zeroed()),
    };
    let (returns, params) = (returns.iter(), ident(&function.params_c_name(api)));
    quote! {
        unsafe impl Block for #params { const ID: u32 = #id; }

        pub unsafe extern "C" fn #name(#(mut #args: #types),*) #(-> #returns)* {
            let block = block![#(#args),*];
            let call = MOCK.enter(#id, &block);
            #effects
            #end
        }
    }
}

fn effect(
    api: &Api,
    freers: &Freers,
    function: &Function,
    scope: &Scope,
    param: &Member,
) -> Option<TokenStream> {
    let value = scope.member(&param.name);
    let (kind, ty) = (api.handle_kind(&param.ty), api.unaliased(&param.ty));
    if param.dir == Direction::In {
        return match param.owns {
            _ if param.is_indirect() => None,
            Ownership::Retain if kind.is_some() => Some(quote!(MOCK.retain(#value);)),
            _ if !freers.releases(function, param) || !is_address(api, ty) => None,
            _ if kind.is_some() => Some(quote!(MOCK.release(#value);)),
            _ => Some(quote!(MOCK.free(#value.cast());)),
        };
    }
    if param.until_zero.is_some() {
        return Some(quote!(put(#value, || ::core::mem::zeroed());));
    }
    if let Some(query) = param.typed_by.as_deref().and_then(|query| function.param(query)) {
        return answer(api, function, scope, param, query);
    }
    if let Some(kind) = kind {
        return Some(handles(api, function, scope, param, kind));
    }
    let counted = param.total_of.as_deref().and_then(|array| function.param(array));
    let made = match ty {
        _ if param.len.is_some() || counted.is_some_and(|array| array.typed_by.is_some()) => return None,
        _ if counted.is_some_and(|array| api.handle_kind(&array.ty).is_some()) => quote!(1),
        _ if is_owned(param) && is_address(api, ty) => dummy(api, scope, param)?,
        Type::Address { .. } | Type::Opaque { .. } => quote!(MOCK.permanent_handle::<c_void>("") as _),
        Type::String => quote!(c"".as_ptr()),
        Type::Primitive(_) if param.dir == Direction::Out || counted.is_some() => quote!(Default::default()),
        _ => return None,
    };
    Some(quote!(put(#value, || #made);))
}

/// What the caller is given to own. Memory is all zeros, so a string is empty.
fn dummy(api: &Api, scope: &Scope, member: &Member) -> Option<TokenStream> {
    if !is_owned(member) || member.todo.is_some() || member.is_array() {
        return None;
    }
    let size = match api.unaliased(&member.ty) {
        ty if api.handle_kind(ty).is_some() => return Some(quote!(MOCK.new_handle())),
        Type::Pointer { to, .. } => {
            let to = c_type(api, &to.c_type());
            quote!(size_of::<#to>())
        }
        _ => member.extent.as_ref().map_or(quote!(0), |extent| scope.length(extent)),
    };
    Some(quote!(MOCK.allocate(#size) as _))
}

/// A list whose full length the caller asks for has one handle.
fn handles(api: &Api, function: &Function, scope: &Scope, param: &Member, kind: TypeId) -> TokenStream {
    let (value, kind) = (scope.member(&param.name), &api[kind].item.name);
    let made = match param.owns {
        Ownership::New => quote!(MOCK.new_handle()),
        _ => quote!(MOCK.permanent_handle(#kind)),
    };
    let Some(len) = param.len.as_ref().map(|len| scope.length(len)) else {
        return quote!(put(#value, || #made););
    };
    if function.params.iter().any(|total| total.total_of.as_ref() == Some(&param.name)) {
        quote!(if #len > 0 { put(#value, || #made); })
    } else {
        quote!(for index in (0..#len).filter(|_| !#value.is_null()) { put(#value.add(index), || #made); })
    }
}

/// Zeros, but for the count of references.
fn answer(
    api: &Api,
    function: &Function,
    scope: &Scope,
    bytes: &Member,
    query: &Member,
) -> Option<TokenStream> {
    let enumeration = api.named(&query.ty).filter(|_| !query.is_indirect())?;
    let (output, asked, table) =
        (scope.member(&bytes.name), scope.member(&query.name), ident(&api[enumeration].item.c_name));
    let count =
        api[enumeration].as_enum()?.values.iter().find(|value| value.role == Some(Role::ReferenceCount));
    let owner = function.dispatch_param(api).filter(|owner| !owner.is_array());
    let known = count.zip(owner).map_or(quote!(0), |(count, owner)| {
        let (count, owner) = (ident(&count.item.name), scope.member(&owner.name));
        quote!(if #asked == #table::#count { MOCK.references(#owner) } else { 0 })
    });
    let capacity = bytes.len.as_ref().map_or(quote!(usize::MAX), |len| scope.length(len));
    let total = function.params.iter().find(|total| total.total_of.as_ref() == Some(&bytes.name));
    let total = total.map(|total| scope.member(&total.name)).into_iter();
    Some(quote! {
        let known = #known;
        let needed = answer(Shape::Enum(&Tables::#table).answer(#asked.0 as u32), known, #output, #capacity);
        #(put(#total, || needed as _);)*
    })
}
