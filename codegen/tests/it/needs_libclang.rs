//! The committed headers against the committed `sys` package. What bindgen reads from the headers becomes
//! claims about the package, which the Rust compiler checks.

use crate::project::fixture;
use proc_macro2::TokenStream;
use quote::quote;
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;
use std::process::Command;
use syn::{Fields, FnArg, ForeignItem, Item};
use tenon_codegen::Generator;
use tenon_codegen::emit::rust::ident;
use tenon_codegen::model::Api;

#[test]
#[ignore = "needs libclang"]
fn the_headers_and_the_sys_package_agree() {
    let checked = Generator::new(fixture("../../spec")).check().unwrap();
    let bindings = bindgen::builder()
        .header(fixture("../../generated/include/ur_ddi.h").display().to_string())
        .allowlist_item("(ur|UR_).*")
        .prepend_enum_name(false)
        .generate_comments(false)
        .formatter(bindgen::Formatter::None)
        .generate()
        .unwrap();
    let items = syn::parse_file(&bindings.to_string()).unwrap().items;
    let functions = items.iter().filter(|item| matches!(item, Item::ForeignMod(_))).count();
    assert_eq!(functions, checked.api().functions.len() + checked.api().tables.len());
    let enums = Enums::of(checked.api());
    let claims: TokenStream = items.iter().map(|item| claim(item, &enums)).collect();

    let scratch = tempfile::tempdir().unwrap();
    assert_eq!(errors(scratch.path(), &fixture("../../generated/sys/src/lib.rs"), "ur_sys"), "");
    let check = |claims: TokenStream| {
        let source = scratch.path().join("claims.rs");
        fs::write(&source, format!("extern crate ur_sys; use ur_sys::*; {claims}").replace("; ", ";\n"))
            .unwrap();
        errors(scratch.path(), &source, "claims")
    };
    assert_eq!(check(claims), "");
    let wrong = syn::parse_quote!(
        unsafe extern "C" {
            pub fn urQueueFlush(hQueue: ur_event_handle_t) -> ur_result_t;
        }
    );
    assert!(check(claim(&wrong, &enums)).contains("error"));
}

/// C has integers where the package has newtypes with associated constants.
struct Enums {
    types: HashSet<String>,
    /// The C enums that only name the bits of a set of flags.
    bits: HashSet<String>,
    values: HashMap<String, TokenStream>,
    /// The macros and constants that are only for C.
    macros: HashSet<String>,
}

impl Enums {
    fn of(api: &Api) -> Self {
        let macros = api.macros.iter().map(|each| each.item.c_name.clone()).collect();
        let mut enums = Self { types: HashSet::new(), bits: HashSet::new(), values: HashMap::new(), macros };
        for definition in &api.types {
            let Some(enumeration) = definition.as_enum() else { continue };
            enums.types.insert(definition.item.c_name.clone());
            enums.bits.extend(enumeration.flags.iter().map(|flags| flags.bits_c_name.clone()));
            for value in &enumeration.values {
                let (owner, name) = (ident(&definition.item.c_name), ident(&value.item.name));
                enums.values.insert(value.item.c_name.clone(), quote!(#owner::#name.0));
            }
        }
        enums
    }
}

fn claim(item: &Item, enums: &Enums) -> TokenStream {
    match item {
        Item::Const(layout) if layout.ident == "_" => quote!(#layout),
        Item::Const(constant) => {
            let (name, value) = (&constant.ident, &constant.expr);
            match enums.values.get(&name.to_string()) {
                Some(ours) => quote!(
                    const _: () = assert!(#ours == #value as u32);
                ),
                None if name.to_string().ends_with("_FORCE_UINT32") => quote!(),
                None if enums.macros.contains(&name.to_string()) => quote!(),
                None if matches!(*constant.ty, syn::Type::Reference(_)) => {
                    quote!(
                        const _: () = assert!(matches!(#name.to_bytes_with_nul(), #value));
                    )
                }
                None => quote!(
                    const _: () = assert!(#name as i64 == #value);
                ),
            }
        }
        Item::Type(alias) => {
            let (name, target) = (&alias.ident, &alias.ty);
            if enums.bits.contains(&name.to_string()) {
                quote!()
            } else if enums.types.contains(&name.to_string()) {
                quote!(
                    const _: () = assert!(size_of::<#name>() == size_of::<#target>());
                )
            } else {
                quote!(const _: fn(#name) -> #target = |same| same;)
            }
        }
        Item::Struct(record) => fields(&record.ident, &record.fields),
        Item::Union(record) => fields(&record.ident, &Fields::Named(record.fields.clone())),
        Item::ForeignMod(block) => block.items.iter().map(signature).collect(),
        _ => quote!(),
    }
}

fn fields(record: &syn::Ident, fields: &Fields) -> TokenStream {
    let public = fields.iter().filter(|field| matches!(field.vis, syn::Visibility::Public(_)));
    let (names, types): (Vec<_>, Vec<_>) = public.map(|field| (&field.ident, &field.ty)).unzip();
    // Behind `*mut`, no type is coerced to another.
    quote!(#(const _: fn(&mut #record) -> *mut #types = |record| unsafe { &raw mut record.#names };)*)
}

fn signature(item: &ForeignItem) -> TokenStream {
    let ForeignItem::Fn(function) = item else { return quote!() };
    let (name, returns) = (&function.sig.ident, &function.sig.output);
    let params = function.sig.inputs.iter().filter_map(|param| match param {
        FnArg::Typed(param) => Some(&param.ty),
        FnArg::Receiver(_) => None,
    });
    quote!(const _: unsafe extern "C" fn(#(#params),*) #returns = #name;)
}

fn errors(folder: &Path, source: &Path, name: &str) -> String {
    let mut rustc = Command::new("rustc");
    rustc.args([
        "--edition=2024",
        "--crate-type=lib",
        "--emit=metadata",
        "--cap-lints=allow",
        "--error-format=short",
    ]);
    rustc.args(["--crate-name", name]).arg(source).arg("--out-dir").arg(folder).arg("-L").arg(folder);
    String::from_utf8_lossy(&rustc.output().unwrap().stderr).into_owned()
}
