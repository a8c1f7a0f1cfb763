//! Each slot's type in Rust, and its value in C.

use crate::emit::rust::{self, ident};
use crate::model::{Ownership, Primitive, TypeId};
use crate::plan::{Passing, Plan, Signature, Slot, Value};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

/// How long what is passed is borrowed for.
#[derive(Clone, Copy)]
pub enum Borrow {
    Call,
    /// As long as the struct that holds it.
    Struct,
}

pub fn name(plan: &Plan, id: TypeId) -> Ident {
    ident(&plan.types.name(id))
}

pub fn received(plan: &Plan, value: &Value) -> TokenStream {
    owned(plan, value, &quote!('static))
}

fn owned(plan: &Plan, value: &Value, life: &TokenStream) -> TokenStream {
    match value {
        Value::Number(Primitive::Bool8) => quote!(bool),
        Value::Number(primitive) => rust::primitive(*primitive),
        Value::Array(item, len) => {
            let (item, len) = (owned(plan, item, life), Literal::u64_unsuffixed(*len));
            quote!([#item; #len])
        }
        Value::Struct(id) if plan.types.borrows(*id) => {
            let name = name(plan, *id);
            quote!(#name<#life>)
        }
        Value::Enum(id) | Value::Struct(id) | Value::Handle(id) => {
            let name = name(plan, *id);
            quote!(#name)
        }
        Value::Lent(id) => {
            let name = name(plan, *id);
            quote!(ManuallyDrop<#name>)
        }
        Value::Address { mutable: true } => quote!(*mut c_void),
        Value::Address { mutable: false } => quote!(*const c_void),
        Value::Text => quote!(String),
    }
}

/// How an output becomes the caller's.
pub fn take(plan: &Plan, slot: &Slot, value: &Value) -> TokenStream {
    let ty = received(plan, value);
    if slot.member.owns == Ownership::New { quote!(<#ty>::adopt) } else { quote!(<#ty>::share) }
}

/// The declarations of what the caller gives.
pub fn params(plan: &Plan, signature: &Signature, borrow: Borrow) -> Vec<TokenStream> {
    let (by, life) = match borrow {
        Borrow::Call => (quote!(&), quote!('_)),
        Borrow::Struct => (quote!(&'a), quote!('a)),
    };
    let param = |slot: &Slot| {
        let item = |value| owned(plan, value, &life);
        let nullable = |ty| if slot.member.optional { quote!(Option<#by #ty>) } else { quote!(#by #ty) };
        let ty = match &slot.passing {
            Passing::One(Value::Text) => nullable(quote!(CStr)),
            Passing::One(value @ Value::Handle(_)) | Passing::Reference(value) => nullable(item(value)),
            Passing::One(value) => item(value),
            Passing::Surrendered(kind) => item(&Value::Handle(*kind)),
            Passing::Slice(value) => {
                let item = item(value);
                quote!(#by [#item])
            }
            Passing::Slices(value) => {
                let item = item(value);
                quote!(&[&[#item]])
            }
            Passing::Closure(id) => {
                let bounds = super::callbacks::bounds(plan, *id);
                quote!(impl #bounds)
            }
            Passing::Wanted(value) => {
                let item = received(plan, value);
                quote!(Option<&mut Option<#item>>)
            }
            Passing::Raw | Passing::Stated(_) => rust::c_type(plan.api, &slot.member.c_type()),
            _ => return None,
        };
        let name = ident(&slot.name);
        Some(quote!(#name: #ty))
    };
    signature.slots.iter().filter_map(param).collect()
}

/// Statements that give each derived slot a variable of its name.
pub fn derive(plan: &Plan, signature: &Signature, c_name: &str) -> TokenStream {
    let statement = |slot: &Slot| {
        let name = ident(&slot.name);
        let other = |index: usize| ident(&signature.slots[index].name);
        Some(match &slot.passing {
            Passing::Count(arrays) if slot.checks_count(&plan.types) => {
                let ty = rust::c_type(plan.api, &slot.member.c_type());
                let arrays = arrays.iter().map(|index| {
                    let (array, text) = (other(*index), &signature.slots[*index].name);
                    let kind = if signature.slots[*index].member.optional {
                        quote!(Optional)
                    } else {
                        quote!(Required)
                    };
                    quote!(given::Array::#kind(#text, #array.len()))
                });
                quote!(let #name: #ty = given::count(#c_name, [#(#arrays),*])?;)
            }
            Passing::Count(arrays) => {
                let array = other(arrays[0]);
                quote!(let #name = #array.len();)
            }
            Passing::Stated(arrays) => {
                let text = &slot.name;
                let arrays = arrays.iter().map(|index| {
                    let (array, text) = (other(*index), &signature.slots[*index].name);
                    quote!((#text, #array.len()))
                });
                quote!(given::stated(#c_name, #text, #name, [#(#arrays),*])?;)
            }
            Passing::Lengths(arrays) => {
                let arrays = other(*arrays);
                quote!(let (#arrays, #name) = given::slices(#arrays);)
            }
            _ => return None,
        })
    };
    // A closure is boxed only once nothing can fail.
    let closure = |slot: &Slot| {
        let Passing::Data(index) = slot.passing else { return None };
        let Passing::Closure(id) = signature.slots[index].passing else { return None };
        let (data, function) = (ident(&slot.name), ident(&signature.slots[index].name));
        let wrap = ident(&plan.api[id].item.c_name);
        Some(quote!(let (#function, #data) = callbacks::#wrap(#function);))
    };
    signature.slots.iter().filter_map(statement).chain(signature.slots.iter().filter_map(closure)).collect()
}

/// The attribute of the form that takes a count from its optional slices alone.
pub fn uncounted_deprecation(stating: &Signature) -> TokenStream {
    let advice = stating.counted_name.iter().map(|name| {
        format!("Its count is 0 when the optional arrays are empty. Use `{name}`, which is given the count.")
    });
    quote!(#(#[deprecated = #advice])*)
}

/// The value in C of a slot that is given or derived.
pub fn value(slot: &Slot) -> TokenStream {
    let (name, optional) = (ident(&slot.name), slot.member.optional);
    let nullable = if optional { quote!(#name) } else { quote!(Some(#name)) };
    match &slot.passing {
        Passing::Receiver(_) => quote!(self.as_raw()),
        Passing::One(Value::Number(Primitive::Bool8)) => quote!(#name.into()),
        Passing::One(Value::Struct(_)) => quote!(*#name.as_raw()),
        Passing::One(Value::Handle(_)) if optional => quote!(given::handle(#name)),
        Passing::One(Value::Handle(_)) => quote!(#name.as_raw()),
        Passing::One(Value::Text) => quote!(given::text(#nullable)),
        Passing::Reference(_) => quote!(given::reference(#nullable)),
        // A loader reads the first of some handles to find their adapter.
        Passing::Slice(value) if optional || matches!(value, Value::Handle(_)) => {
            quote!(given::slice_or_null(#name))
        }
        Passing::Slice(_) => quote!(given::slice(#name)),
        Passing::Slices(_) | Passing::Lengths(_) => quote!(given::slice_or_null(&#name)),
        Passing::Surrendered(_) => quote!(#name.into_raw()),
        _ => quote!(#name),
    }
}
