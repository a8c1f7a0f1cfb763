//! The data by which calls are routed.

use crate::emit::layer::signatures;
use crate::emit::rust::{self, ident};
use crate::model::{Api, Table};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn indices(api: &Api) -> TokenStream {
    let sys = ident(&api.crate_name("sys"));
    let indices = api.adapter_functions().enumerate().map(|(index, function)| {
        let (name, ty) = (ident(&function.item.c_name), ident(&function.pointer_c_name(api)));
        let index = Literal::usize_unsuffixed(index);
        quote!(pub const #name: Index<#ty> = unsafe { Index::new(#index) };)
    });
    quote! {
        #![doc = " Each adapter function's place, for `Adapter::get`."]
        use tenon_runtime::loader::Index;
        use #sys::*;

        #(#indices)*
    }
}

pub fn description(api: &Api) -> TokenStream {
    let (version, handshake) = (rust::hex(api.version.packed()), rust::c_string(&api.handshake_c_name()));
    let success = Literal::u32_unsuffixed(api[api.results.success].value as u32);
    let fingerprint = Literal::u64_unsuffixed(api.layout_fingerprint());
    let functions = api.adapter_functions().map(|function| {
        let (name, id) = (&function.item.c_name, Literal::u32_unsuffixed(function.id));
        quote!((#name, #id))
    });
    let own_tables = api.tables.iter().map(|table| {
        table_layout(&table.getter_c_name(api), table.slots.iter().map(|&id| api[id].item.c_name.as_str()))
    });
    let own = layout("current", own_tables);
    let recorded = api.releases.iter().filter(|release| !release.tables.is_empty()).map(|release| {
        let tables = release.tables.iter().map(|(name, slots)| {
            let table = Table { name: name.clone(), slots: Vec::new() };
            table_layout(&table.getter_c_name(api), slots.iter().map(String::as_str))
        });
        layout(&release.name, tables)
    });
    quote! {
        #![doc = " What the loader knows of the API and of its table layouts."]
        use tenon_runtime::loader::{Description, Layout, TableLayout};

        pub static DESCRIPTION: Description = Description {
            version: #version,
            success: #success,
            handshake: #handshake,
            fingerprint: #fingerprint,
            functions: &[#(#functions),*],
            layout: #own,
            recorded: &[#(#recorded),*],
        };
    }
}

fn layout(name: &str, tables: impl Iterator<Item = TokenStream>) -> TokenStream {
    quote!(Layout { name: #name, tables: &[#(#tables),*] })
}

fn table_layout<'a>(getter: &str, slots: impl Iterator<Item = &'a str>) -> TokenStream {
    let getter = rust::c_string(getter);
    quote!(TableLayout { getter: #getter, slots: &[#(#slots),*] })
}

/// The table that layers are chained through.
pub fn chain(api: &Api) -> TokenStream {
    let sys = ident(&api.crate_name("sys"));
    let functions: Vec<_> = signatures::functions(api).collect();
    let (prefix, signatures) = (&api.prefix, signatures::array(api));
    let names: Vec<_> = functions.iter().map(|function| ident(&function.item.c_name)).collect();
    let types: Vec<_> = functions.iter().map(|function| ident(&function.pointer_c_name(api))).collect();
    quote! {
        #![doc = " One link in the chain of layers."]
        use crate::routed;
        use tenon_runtime::layer::Signature;
        use tenon_runtime::loader::{Layer, LayerInterface, Slot};
        use tenon_runtime::log::Logger;
        use #sys::*;

        #[doc = " A layer copies the top table to one of its own, replaces functions in the top one, and calls"]
        #[doc = " on through its copy. No handle is read before the bottom of the chain."]
        #[repr(C)]
        pub struct Table { #(pub #names: Slot<#types>),* }

        impl Table {
            #[doc = " The bottom of the chain."]
            pub const fn new() -> Self {
                Self { #(#names: Slot::<#types>::new(routed::#names)),* }
            }

            pub fn copy_from(&self, source: &Self) {
                unsafe { Slot::copy_all(source, self) }
            }

            #[doc = " Puts layers' libraries on top of the chain, with the first of them nearest to the program."]
            #[doc = " It gives those that have started, in that order. `log` is told of the others."]
            #[doc = ""]
            #[doc = " # Safety"]
            #[doc = " The layers must have been opened with [`LAYER_INTERFACE`], and be in no chain."]
            pub unsafe fn add_libraries(&self, layers: &[Layer], log: &Logger) -> Vec<Layer> {
                unsafe { Layer::start_all(layers, Slot::all(self), log) }
            }
        }

        impl PartialEq for Table {
            fn eq(&self, other: &Self) -> bool {
                unsafe { Slot::all_equal(self, other) }
            }
        }

        #[doc = " What a layer's library is matched against."]
        pub static LAYER_INTERFACE: LayerInterface = LayerInterface { prefix: #prefix, functions: &#signatures };
    }
}
