//! The printers that a loader exports.

use crate::emit::rust::ident;
use crate::model::Api;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub struct Exports {
    pub names: Vec<String>,
    /// Their definitions, for a module of a package that depends on the `sys` and `print` packages.
    pub items: TokenStream,
}

pub fn exports(api: &Api) -> Exports {
    let (sys, print) = (ident(&api.crate_name("sys")), ident(&api.crate_name("print")));
    let of_types = api.types.iter().filter_map(|definition| {
        let name = definition.printer_c_name(api)?;
        let (printer, ty) = (ident(&name), ident(&definition.item.c_name));
        Some((name, quote!(value_printer!(#printer, #ty);)))
    });
    let of_functions = api.functions.iter().flat_map(|function| {
        let names = [Some(function.printer_c_name(api)), function.former_printer_c_name(api)];
        names.into_iter().flatten().map(|name| {
            let (printer, id) = (ident(&name), Literal::u32_unsuffixed(function.id));
            (name, quote!(params_printer!(#printer, #id);))
        })
    });
    let of_any = ident(&api.params_printer_c_name());
    let of_any = (of_any.to_string(), quote!(params_printer!(#of_any);));
    let (names, printers): (_, Vec<_>) = of_types.chain(of_functions).chain([of_any]).unzip();
    let items = quote! {
        use #print::{params_printer, value_printer};
        use #sys::*;
        #(#printers)*
    };
    Exports { names, items }
}
