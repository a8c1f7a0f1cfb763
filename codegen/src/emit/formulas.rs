//! The spec's formulas as Rust functions, for each package that works out extents.

use super::expr::Scope;
use super::rust::{self, ident};
use crate::model::{Api, Formula, Member};
use proc_macro2::TokenStream;
use quote::quote;

/// The module `formulas`. `sys` is the path of the API's C types.
pub fn module(api: &Api, sys: &TokenStream) -> TokenStream {
    let functions = api.formulas.iter().map(|formula| function(api, formula));
    quote! {
        #![doc = " The spec's formulas. Each gives `None` if it has no answer, and follows the pointers that it is given."]
        #![allow(unused)]
        use super::formulas;
        use core::ffi::*;
        use tenon_runtime::rule::{Int, at, int, item};
        use #sys::*;

        #(#functions)*
    }
}

fn function(api: &Api, formula: &Formula) -> TokenStream {
    let scope = Scope::of_params(api, &formula.params, &[]);
    let declare = |param: &Member| {
        let ty = if api.is_integer(&param.ty) { quote!(Int) } else { rust::c_type(api, &param.c_type()) };
        let name = scope.member(&param.name);
        quote!(#name: #ty)
    };
    let (doc, name) = (rust::doc(&formula.item.doc), ident(&formula.item.c_name));
    let (params, value) = (formula.params.iter().map(declare), scope.int(&formula.value));
    quote! {
        #doc
        #[inline]
        pub unsafe fn #name(#(#params),*) -> Option<Int> {
            Some(#value)
        }
    }
}
