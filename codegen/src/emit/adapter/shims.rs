//! The C functions that call an adapter's methods.

use super::input::{Input, Scope};
use super::method::{Method, Special, special};
use super::naming::{self, Site};
use super::queries;
use crate::emit::rust::{self, ident};
use crate::model::{Api, Direction, Function, Returns, Type};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn index(api: &Api) -> TokenStream {
    let modules = super::classes(api).into_iter().map(naming::class_module);
    quote! {
        //! The C side of each method: checks the arguments, converts them, and writes the outputs.
        //!
        //! Every `unsafe` block here is sound for one reason. The C caller promises that each pointer is null
        //! or valid for what the spec says of it, and that each handle is null or alive.

        #(mod #modules;)*
    }
}

pub fn module(api: &Api, class: &str) -> TokenStream {
    let (class_trait, constant) = (naming::class_trait(class), naming::class_slots(class));
    let slots = api.adapter_functions().enumerate().filter(|(_, function)| function.class == class);
    let slots = slots.map(|(slot, function)| {
        let (slot, name) = (Literal::usize_unsuffixed(slot), ident(&function.item.c_name));
        quote!((#slot, #name::<A> as *const c_void))
    });
    let shims = super::functions_of(api, class).map(|function| shim(api, function));
    quote! {
        use crate::export::{Probe, Slots};
        use crate::prelude::*;

        impl<A: api::#class_trait> Probe<A> {
            pub const #constant: Slots = &[#(#slots),*];
        }

        #(#shims)*
    }
}

fn shim(api: &Api, function: &Function) -> TokenStream {
    let (c_name, class) = (&function.item.c_name, naming::class_trait(&function.class));
    let params = function.params.iter().map(|param| {
        let (name, ty) = (ident(&param.name), rust::c_type(api, &param.c_type()));
        quote!(#name: #ty)
    });
    let name = ident(c_name);
    let body = body(api, function);
    let guarded = quote!(crate::error::guard(#c_name, || unsafe { #body }));
    let (returns, guarded) = match &function.returns {
        None => (quote!(-> Code), guarded),
        Some(Returns::Nothing) => (quote!(), quote!(#guarded;)),
        Some(Returns::Value(ty)) => {
            let ty = rust::c_type(api, &ty.c_type());
            (
                quote!(-> #ty),
                quote!(let mut __returned: #ty = unsafe { core::mem::zeroed() }; #guarded; __returned),
            )
        }
    };
    quote!(unsafe extern "C" fn #name<A: api::#class>(#(#params),*) #returns { #guarded })
}

fn body(api: &Api, function: &Function) -> TokenStream {
    let scope = Scope { api, members: &function.params, fields: false, site: Site::Function };
    let (class, name) = (naming::class_trait(&function.class), naming::method(api, function));
    let callee = quote!(<A as api::#class>::#name);
    match special(api, function) {
        Some(Special::Retain(handle)) => {
            let object = scope.lower(handle).value;
            quote!(object::retain(#object); Ok(()))
        }
        Some(Special::Release(handle)) => {
            let (object, name) = (scope.lower(handle).value, &handle.name);
            quote!(object::release(#object, #name)?.map_or(Ok(()), #callee))
        }
        Some(Special::LastError) => last_error(scope),
        None => call(scope, function, &callee),
    }
}

fn call(scope: Scope<'_>, function: &Function, callee: &TokenStream) -> TokenStream {
    let api = scope.api;
    let method = Method::new(api, function, Site::Function);
    let values = method.parameters().into_iter().map(|(_, _, value)| value);
    let mut call = quote!(#callee(#(#values),*)?);

    let counted =
        function.dispatch_param(api).filter(|handle| handle.len.is_none() && method.returned.len() == 1);
    if let (Some(query), Some(handle)) = (method.query, counted)
        && let Some((reference_count, ty)) = queries::reference_count(api, query)
    {
        let (query, object) = (ident(&query.name), scope.lower(handle).value);
        let count = quote!(reply::Value::new(_destination).set(Ref::reference_count(#object) as #ty));
        call = quote!(if #query == #reference_count { #count } else { #call });
    }
    let call = match method.returned.as_slice() {
        [] => quote!(#call;),
        [(_, _, variable)] => quote!(let #variable = #call;),
        all => {
            let variables = all.iter().map(|(_, _, variable)| variable);
            quote!(let (#(#variables),*) = #call;)
        }
    };
    let (before, after) = (&method.before, &method.after);
    quote!(#(#before)* #call #(#after)* Ok(()))
}

fn last_error(scope: Scope<'_>) -> TokenStream {
    let statements = scope.members.iter().map(|param| {
        let (place, name) = (ident(&param.name), &param.name);
        let value = match scope.api.unaliased(&param.ty) {
            _ if param.dir == Direction::In => {
                let Input { ty, value, .. } = scope.lower(param);
                return quote!(let _: #ty = #value;);
            }
            Type::String => quote!(last_error::get().0),
            _ => quote!(last_error::get().1 as _),
        };
        let missing =
            (!param.optional).then(|| quote!(else { return Err(Fault::NullPointer(#name).into()); }));
        quote!(if !#place.is_null() { #place.write_unaligned(#value); } #missing)
    });
    quote!(#(#statements)* Ok(()))
}
