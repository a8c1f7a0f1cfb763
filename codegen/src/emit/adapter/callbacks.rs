//! A caller's function and its user data, as one value that is safe to keep and to call.

use super::naming::{self, Generics, Site};
use super::{objects, output};
use crate::emit::rust::{self, doc};
use crate::model::{Api, Callback, Ownership, Type, TypeId};
use crate::plan::adapter::{is_plain, is_truth, kind_of};
use proc_macro2::TokenStream;
use quote::quote;

pub fn definition(api: &Api, id: TypeId, callback: &Callback) -> TokenStream {
    let is_data =
        |param: &&crate::model::Member| matches!(param.ty, Type::Opaque { .. }) && !param.is_indirect();
    let data = callback.params.iter().rfind(is_data).map(|param| &param.name);
    let (mut params, mut values, mut has_raw_pointer) = (Vec::new(), Vec::new(), false);
    for param in &callback.params {
        let name = naming::member(param, &callback.params);
        let (ty, value) = match (kind_of(api, &param.ty), api.unaliased(&param.ty)) {
            _ if data == Some(&param.name) => {
                values.push(quote!(self.1.0));
                continue;
            }
            (Some(kind), _) if !param.is_indirect() => {
                let (object, kind) =
                    (objects::object_type(api, kind, Site::Function), objects::converter(api, kind));
                (quote!(&Ref<#object>), quote!(#kind.lend(#name)))
            }
            (_, Type::String) if !param.is_indirect() => (quote!(&CStr), quote!(#name.as_ptr())),
            (_, ty) if !param.is_indirect() && (is_plain(api, ty) || is_truth(api, ty)) => {
                let value = output::to_c(api, ty, Ownership::Borrowed, &quote!(#name));
                (output::rust_type(api, &param.ty, Site::Function), value)
            }
            _ => {
                has_raw_pointer = true;
                (rust::c_type(api, &param.c_type()), quote!(#name))
            }
        };
        params.push(quote!(#name: #ty));
        values.push(value);
    }
    let c_params = callback.params.iter().map(|param| rust::c_type(api, &param.c_type()));
    let returns = callback.returns.as_ref().map(|ty| {
        let ty = rust::c_type(api, &ty.c_type());
        quote!(-> #ty)
    });
    let (doc, name) = (doc(&api[id].item.doc), naming::named(api, id));
    let generics = Generics { lifetime: false, ..Generics::of(&quote!(#(#params)*)) }.declare();
    let (derive, receiver) =
        if callback.once { (quote!(), quote!(self)) } else { (quote!(#[derive(Clone)]), quote!(&self)) };
    let unsafety = has_raw_pointer.then(|| quote!(unsafe));
    quote! {
        #doc
        #derive
        pub struct #name(pub(crate) unsafe extern "C" fn(#(#c_params),*) #returns, pub(crate) Opaque);

        impl #name {
            /// Calls it with the user data that came with it, for both of which the C caller has vouched.
            pub #unsafety fn call #generics(#receiver, #(#params),*) #returns {
                unsafe { (self.0)(#(#values),*) }
            }

            /// The caller's function and user data, for handing on to a driver.
            pub fn into_raw(self) -> (*const c_void, Opaque) {
                (self.0 as *const c_void, self.1)
            }
        }
    }
}
