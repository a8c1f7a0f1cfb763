//! Each layer's function for one of the library's.
//!
//! They let an exception through, since a callback may throw one and the program catch it.

use super::Resources;
use super::effects::{self, Effects};
use crate::emit::expr::Scope;
use crate::emit::validation::Walk;
use crate::emit::{outcome, print, rust, sys_path, tracing};
use crate::model::{Api, Function};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

/// The names that the functions use beside their parameters.
const TAKEN: &[&str] = &[
    "address",
    "aside",
    "before",
    "below",
    "block",
    "call",
    "it",
    "kept",
    "link",
    "result",
    "succeeded",
    "tag",
    "transmute",
    "work",
    "EXPORTS",
    "FUNCTION",
    "INTERPOSER",
    "TRACER",
    "VALIDATOR",
];

pub fn traced_name(function: &Function) -> Ident {
    format_ident!("traced_{}", function.item.c_name)
}

pub fn checked_name(function: &Function) -> Ident {
    format_ident!("checked_{}", function.item.c_name)
}

struct Signature {
    args: Vec<TokenStream>,
    types: Vec<TokenStream>,
    returns: Option<TokenStream>,
}

impl Signature {
    fn new(api: &Api, function: &Function, scope: &Scope) -> Self {
        let returned = function.return_type(api).map(|ty| sys_path::c_type(api, &ty.c_type()));
        Self {
            args: function.params.iter().map(|param| scope.member(&param.name)).collect(),
            types: function.params.iter().map(|param| sys_path::c_type(api, &param.c_type())).collect(),
            returns: returned.map(|ty| quote!(-> #ty)),
        }
    }

    /// Declares `below`, which the method of this name gives.
    fn below(&self, index: usize, method: TokenStream) -> TokenStream {
        let (Self { types, returns, .. }, index) = (self, Literal::usize_unsuffixed(index));
        quote!(let below: unsafe extern "C-unwind" fn(#(#types),*) #returns = transmute(EXPORTS[#index].#method());)
    }
}

/// `index` is the function's place among the exports.
pub fn traced(api: &Api, function: &Function, index: usize) -> TokenStream {
    let scope = Scope::of_params(api, &function.params, TAKEN).in_layer();
    let signature = Signature::new(api, function, &scope);
    let (below, Signature { args, types, returns }) = (signature.below(index, quote!(own)), &signature);
    let (name, text) = (traced_name(function), rust::c_string(&function.item.c_name));
    let (id, table) = (Literal::u32_unsuffixed(function.id), print::table_name(api, &function.item));
    let succeeded = outcome::succeeded(api, function, &scope);
    let leave = match &function.device_work {
        Some(work) => {
            let work = tracing::describe(api, function, work, &scope, None);
            quote!(call.leave_work(&result, #succeeded, || { #work });)
        }
        None => quote!(call.leave(&result, #succeeded);),
    };
    quote! {
        pub unsafe extern "C-unwind" fn #name(#(mut #args: #types),*) #returns {
            static FUNCTION: Function = Function { id: #id, name: #text, params: &tables::#table };
            #below
            let block = block![#(#args),*];
            let call = INTERPOSER.trace(&FUNCTION, &block);
            let result = below(#(#args),*);
            #leave
            result
        }
    }
}

pub fn checked(walk: &mut Walk, resources: &Resources, function: &Function, index: usize) -> TokenStream {
    let api = walk.api;
    let scope = Scope::of_params(api, &function.params, TAKEN).in_layer();
    let signature = Signature::new(api, function, &scope);
    let (below, Signature { args, types, returns }) =
        (signature.below(index, quote!(below_validation)), &signature);
    let (name, text) = (checked_name(function), &function.item.c_name);
    let checks = walk.params(function, &scope);
    let chains = walk.chains(&function.params, &scope);
    let Effects { before, after, noted } = effects::of(api, resources, function, &scope);
    let notes = (noted > 0).then(|| {
        let noted = Literal::usize_unsuffixed(noted);
        quote!(let mut before = [0; #noted];)
    });
    let succeeded = (!after.is_empty()).then(|| {
        let succeeded = outcome::succeeded(api, function, &scope);
        quote!(let succeeded = #succeeded;)
    });
    quote! {
        pub unsafe extern "C-unwind" fn #name(#(#args: #types),*) #returns {
            #below
            let Some(call) = &mut INTERPOSER.check(#text) else { return below(#(#args),*) };
            #notes
            aside(|| {
                #checks
                #chains
                #before
                call.pass_on();
            });
            let result = below(#(#args),*);
            aside(|| {
                call.has_returned();
                #succeeded
                #after
            });
            result
        }
    }
}
