//! A caller's function and its user data, as one value that is safe to keep and to call.

use super::naming::{self, Generics, Site};
use super::{objects, output};
use crate::emit::rust::{self, doc};
use crate::model::{Api, Callback, Member, Ownership, Type, TypeId};
use crate::plan::adapter::{is_plain, is_truth, kind_of};
use proc_macro2::TokenStream;
use quote::quote;

/// What an adapter passes for one parameter.
struct Argument {
    ty: TokenStream,
    value: TokenStream,
    is_raw_pointer: bool,
}

pub fn definition(api: &Api, id: TypeId, callback: &Callback) -> TokenStream {
    let c_params = callback.params.iter().map(|param| rust::c_type(api, &param.c_type()));
    let dots = callback.is_variadic.then(|| quote!(, ...));
    let (doc, name, returns) = (doc(&api[id].item.doc), naming::named(api, id), returns(api, callback));
    let derive = (!callback.once).then(|| quote!(#[derive(Clone)]));
    let plain = call(api, callback, &quote!(call), false);
    let takes_null = callback.params.iter().any(|param| is_lent_or_null(api, param));
    let nullable = takes_null.then(|| {
        let call = call(api, callback, &quote!(call_nullable), true);
        quote!(#[doc = " As [`Self::call`], with `None` for null."] #call)
    });
    quote! {
        #doc
        #derive
        pub struct #name(pub(crate) unsafe extern "C" fn(#(#c_params),* #dots) #returns, pub(crate) Opaque);

        impl #name {
            /// Calls it with the user data that came with it, for both of which the C caller has vouched.
            #plain
            #nullable

            /// The caller's function and user data, for handing on to a driver.
            pub fn into_raw(self) -> (*const c_void, Opaque) {
                (self.0 as *const c_void, self.1)
            }
        }
    }
}

fn returns(api: &Api, callback: &Callback) -> Option<TokenStream> {
    let ty = rust::c_type(api, &callback.returns.as_ref()?.c_type());
    Some(quote!(-> #ty))
}

/// The method `name`. With `takes_null`, each handle or string that may be null is an `Option`.
fn call(api: &Api, callback: &Callback, name: &TokenStream, takes_null: bool) -> TokenStream {
    let is_data = |param: &&Member| matches!(param.ty, Type::Opaque { .. }) && !param.is_indirect();
    let data = callback.params.iter().rfind(is_data).map(|param| &param.name);
    let (mut params, mut values, mut is_unsafe) = (Vec::new(), Vec::new(), callback.is_variadic);
    for param in &callback.params {
        if data == Some(&param.name) {
            values.push(quote!(self.1.0));
            continue;
        }
        let name = naming::member(param, &callback.params);
        let Argument { ty, value, is_raw_pointer } = argument(api, param, &quote!(#name));
        is_unsafe |= is_raw_pointer;
        let is_given_or_null = param.optional && param.owns == Ownership::New && !is_raw_pointer;
        if is_given_or_null || takes_null && is_lent_or_null(api, param) {
            params.push(quote!(#name: Option<#ty>));
            values.push(quote!(match #name { Some(#name) => #value, None => core::ptr::null_mut() }));
        } else {
            params.push(quote!(#name: #ty));
            values.push(value);
        }
    }
    let generics = Generics { lifetime: false, ..Generics::of(&quote!(#(#params)*)) }.declare();
    let receiver = if callback.once { quote!(self) } else { quote!(&self) };
    let (unsafety, returns) = (is_unsafe.then(|| quote!(unsafe)), returns(api, callback));
    quote! {
        pub #unsafety fn #name #generics(#receiver, #(#params),*) #returns {
            unsafe { (self.0)(#(#values),*) }
        }
    }
}

fn is_lent_or_null(api: &Api, param: &Member) -> bool {
    param.optional && param.owns != Ownership::New && !argument(api, param, &quote!()).is_raw_pointer
}

fn argument(api: &Api, param: &Member, name: &TokenStream) -> Argument {
    let is_one = !param.is_indirect() && param.todo.is_none();
    let (ty, value) = match (kind_of(api, &param.ty), api.unaliased(&param.ty)) {
        (Some(kind), _) if is_one => {
            let (object, kind) =
                (objects::object_type(api, kind, Site::Function), objects::converter(api, kind));
            if param.owns == Ownership::New {
                (quote!(Ref<#object>), quote!(#kind.give(#name)))
            } else {
                (quote!(&Ref<#object>), quote!(#kind.lend(#name)))
            }
        }
        (_, Type::String) if is_one => (quote!(&CStr), quote!(#name.as_ptr())),
        (_, ty) if is_one && (is_plain(api, ty) || is_truth(api, ty)) => (
            output::rust_type(api, &param.ty, Site::Function),
            output::to_c(api, ty, Ownership::Borrowed, name),
        ),
        _ => {
            return Argument {
                ty: rust::c_type(api, &param.c_type()),
                value: name.clone(),
                is_raw_pointer: true,
            };
        }
    };
    Argument { ty, value, is_raw_pointer: false }
}
