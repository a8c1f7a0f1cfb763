//! Closures as C callbacks.

use super::forms;
use crate::emit::rust::{self, ident};
use crate::model::{Callback, Ownership, Primitive, TypeId};
use crate::plan::{Plan, Value};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

fn closure<'a>(plan: &Plan<'a>, id: TypeId) -> Option<(&'a Callback, Vec<Value>)> {
    let callback = plan.api[id].as_callback()?;
    Some((callback, plan.types.closure(callback)?))
}

pub fn bounds(plan: &Plan, id: TypeId) -> TokenStream {
    let (callback, values) = closure(plan, id).expect("the plan passes only these as closures");
    let types = values.iter().map(|value| forms::received(plan, value));
    if callback.once {
        quote!(FnOnce(#(#types),*) + Send + 'static)
    } else {
        quote!(Fn(#(#types),*) + Send + Sync + 'static)
    }
}

pub fn module(plan: &Plan) -> TokenStream {
    let wrappers = plan.api.type_ids().filter_map(|id| wrapper(plan, id));
    quote! {
        #![doc = " Closures as a C function and its user data. One that is never called, or may be called again, is never dropped."]
        use crate::prelude::*;
        use std::cell::Cell;
        use std::panic;

        thread_local! {
            static IS_INSIDE: Cell<bool> = const { Cell::new(false) };
        }

        #[doc = " Whether this thread is running a closure that the API has called, and may be waiting for."]
        pub fn is_in_callback() -> bool {
            IS_INSIDE.get()
        }

        #(#wrappers)*
    }
}

fn wrapper(plan: &Plan, id: TypeId) -> Option<TokenStream> {
    let (callback, values) = closure(plan, id)?;
    let (name, bounds) = (ident(&plan.api[id].item.c_name), bounds(plan, id));
    let (mut values, mut params, mut args) = (values.iter(), Vec::new(), Vec::new());
    for (index, param) in callback.params.iter().enumerate() {
        let ty = rust::c_type(plan.api, &param.c_type());
        if plan.types.is_data(param) {
            params.push(quote!(data: #ty));
            continue;
        }
        let (arg, value) = (format_ident!("arg{index}"), values.next()?);
        params.push(quote!(#arg: #ty));
        let raw = match value {
            Value::Handle(_) => quote!(#arg.cast()),
            Value::Text => quote!(#arg as _),
            Value::Number(Primitive::Bool) => quote!(#arg.into()),
            _ => quote!(#arg),
        };
        let (ty, take) = (
            forms::received(plan, value),
            if param.owns == Ownership::New { quote!(adopt) } else { quote!(share) },
        );
        args.push(quote!(<#ty>::#take(#raw)?));
    }
    let function =
        if callback.once { quote!(Box::from_raw(data as *mut F)) } else { quote!(&*(data as *const F)) };
    Some(quote! {
        pub fn #name<F: #bounds>(function: F) -> (sys::#name, *mut c_void) {
            unsafe extern "C" fn call<F: #bounds>(#(#params),*) {
                let was_inside = IS_INSIDE.replace(true);
                let _ = panic::catch_unwind(panic::AssertUnwindSafe(|| unsafe {
                    let function = #function;
                    function(#(#args),*);
                    Some(())
                }));
                IS_INSIDE.set(was_inside);
            }
            (Some(call::<F>), Box::into_raw(Box::new(function)).cast())
        }
    })
}
