//! The list of functions by which a layer's library and a loader match their tables.

use crate::emit::rust;
use crate::model::{Api, Function, Layouts};
use proc_macro2::TokenStream;
use quote::quote;

/// The functions that pass through layers, in the order of every table of them.
pub fn functions(api: &Api) -> impl Iterator<Item = &Function> {
    api.functions.iter().filter(|function| function.passes_layers(api))
}

/// The name of a layer's one export.
pub fn entry(api: &Api) -> String {
    format!("{}TenonLayer", api.prefix)
}

/// The bytes of each parameter and of the result: `(8, 4) -> 4`. No compatible edit to a spec changes them.
pub fn sizes(api: &Api, layouts: &Layouts, function: &Function) -> String {
    let params: Vec<_> = function.params.iter().map(|it| layouts.of(&it.c_type()).size.to_string()).collect();
    let result = function.return_type(api).map_or(0, |ty| layouts.of(&ty.c_type()).size);
    format!("({}) -> {result}", params.join(", "))
}

/// The list as an array of the runtime's `Signature`.
pub fn array(api: &Api) -> TokenStream {
    let layouts = Layouts::new(api);
    let items = functions(api).map(|function| {
        let name = rust::c_string(&function.item.c_name);
        let sizes = rust::c_string(&sizes(api, &layouts, function));
        quote!(Signature::new(#name, #sizes))
    });
    quote!([#(#items),*])
}
