//! The loader's own table getters, which hand out its exports.

use super::{imports, symbol_versions};
use crate::emit::rust::{self, c_type, ident};
use crate::model::{Api, Table};
use proc_macro2::TokenStream;
use quote::quote;

pub fn all(api: &Api) -> TokenStream {
    let (imports, result) = (imports(api), ident(&api[api.results.enumeration].item.c_name));
    let getters = api.tables.iter().map(|table| getter(api, table));
    let versions = symbol_versions(api, api.tables.iter().map(|table| table.getter_c_name(api)));
    let [null_pointer, unsupported_version, success] =
        [api.results.null_pointer, api.results.unsupported_version, api.results.success]
            .map(|id| rust::enumerator(api, id));
    quote! {
        #![doc = " The table getters."]
        use crate::loader::LOADER;
        use crate::{DESCRIPTION, exported};
        #imports

        #[doc = " Each slot comes with the version that added it: an older caller's table ends before it."]
        unsafe fn fill(version: u32, table: *mut *const (), slots: &[(u32, *const ())]) -> #result {
            if table.is_null() {
                return #null_pointer;
            }
            if version > DESCRIPTION.version {
                return #unsupported_version;
            }
            LOADER.entered_as_adapter();
            for (index, &(since, function)) in slots.iter().enumerate() {
                if since <= version {
                    table.add(index).write(function);
                }
            }
            #success
        }

        #(#getters)*
        #versions
    }
}

fn getter(api: &Api, table: &Table) -> TokenStream {
    let (name, ty) = (ident(&table.getter_c_name(api)), ident(&table.c_name(api)));
    let result = ident(&api[api.results.enumeration].item.c_name);
    let version_type = c_type(api, &api.version_type().c_type());
    let version = if api.version_enum.is_some() { quote!(version.0) } else { quote!(version) };
    let slots = table.slots.iter().map(|&id| {
        let (since, function) = (rust::hex(api[id].since.packed()), ident(&api[id].item.c_name));
        quote!((#since, exported::#function as _))
    });
    quote! {
        #[unsafe(no_mangle)]
        pub unsafe extern "C" fn #name(version: #version_type, table: *mut #ty) -> #result {
            fill(#version, table.cast(), &[#(#slots),*])
        }
    }
}
