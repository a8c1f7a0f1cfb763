//! What the emitters of Rust share.

use super::{BANNER, Job};
use crate::model::{Api, CType, EnumeratorId, Primitive};
use proc_macro2::{Ident, Literal, Span, TokenStream};
use quote::quote;
use std::path::PathBuf;

const KEYWORDS: &[&str] = &[
    "Self", "abstract", "as", "async", "await", "become", "box", "break", "const", "continue", "crate", "do",
    "dyn", "else", "enum", "extern", "false", "final", "fn", "for", "gen", "if", "impl", "in", "let", "loop",
    "macro", "match", "mod", "move", "mut", "override", "priv", "pub", "ref", "return", "self", "static",
    "struct", "super", "trait", "true", "try", "type", "typeof", "unsafe", "unsized", "use", "virtual",
    "where", "while", "yield",
];

/// A Rust file, rendered from tokens.
pub fn file<'a>(path: impl Into<PathBuf>, tokens: impl FnOnce() -> TokenStream + Send + 'a) -> Job<'a> {
    Job::new(path, || {
        let tokens = tokens();
        let parsed = syn::parse2(tokens).expect("an emitter builds valid Rust");
        format!("// {BANNER}\n\n{}", prettyplease::unparse(&parsed))
    })
}

/// `name` as an identifier: a keyword gains an underscore at the end, a leading digit one in front.
pub fn ident(name: &str) -> Ident {
    if KEYWORDS.contains(&name) {
        Ident::new(&format!("{name}_"), Span::call_site())
    } else if name.starts_with(|c: char| c.is_ascii_digit()) {
        Ident::new(&format!("_{name}"), Span::call_site())
    } else {
        Ident::new(name, Span::call_site())
    }
}

/// Doc attributes that show `text`.
pub fn doc(text: &str) -> TokenStream {
    let lines = text.lines().map(|line| format!(" {line}"));
    quote!(#(#[doc = #lines])*)
}

/// A C type in Rust, for a module that has `core::ffi::*` and the `sys` crate's items in scope.
pub fn c_type(api: &Api, ty: &CType) -> TokenStream {
    match ty {
        CType::Void => quote!(c_void),
        CType::Primitive(kind) => primitive(*kind),
        CType::Named(id) => {
            let name = ident(&api[*id].item.c_name);
            quote!(#name)
        }
        CType::Pointer { to, mutable } => {
            let to = c_type(api, to);
            if *mutable { quote!(*mut #to) } else { quote!(*const #to) }
        }
        CType::Array { of, len, .. } => {
            let (of, len) = (c_type(api, of), Literal::u64_unsuffixed(*len));
            quote!([#of; #len])
        }
    }
}

pub fn primitive(kind: Primitive) -> TokenStream {
    let name = ident(kind.rust_name());
    quote!(#name)
}

/// An enumerator as the `sys` crate has it: `ur_result_t::SUCCESS`.
pub fn enumerator(api: &Api, id: EnumeratorId) -> TokenStream {
    let (owner, name) = (ident(&api[id.enumeration].item.c_name), ident(&api[id].item.name));
    quote!(#owner::#name)
}
