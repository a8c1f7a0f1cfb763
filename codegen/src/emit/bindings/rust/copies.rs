//! A received struct that holds pointers, as a struct that owns a copy of what they point to.

use super::forms;
use super::taking::{self, Taking};
use crate::emit::rust::{self, ident};
use crate::model::{Member, TypeId};
use crate::plan::{Life, Plan, Receipt, Value};
use proc_macro2::TokenStream;
use quote::quote;

pub fn definition(plan: &Plan, id: TypeId, fields: &[Receipt]) -> TokenStream {
    let (name, raw) = (ident(&plan.types.copy_name(id)), forms::sys_name(plan.api, id));
    let doc =
        format!("A copy of a `{}` that the API has given, with all that it points to.", plan.types.name(id));
    let doc = rust::doc(&doc);
    let names: Vec<_> = fields.iter().map(|field| ident(&field.name)).collect();
    let docs = fields.iter().map(|field| rust::doc(&field.member.doc));
    let types = fields.iter().map(|field| forms::of_receipt(plan, field));
    let read = |member: &Member| taking::field(&quote!(_raw), member);
    let values = fields.iter().map(|field| {
        Taking { plan, member: field.member, signature: None }.receipt(field, &read(field.member), read)
    });

    let copy = Value::Copied(id);
    let is_unique = |it: &Value| matches!(it, Value::Handle(kind) if matches!(plan.types.life(*kind), Life::Unique { .. }));
    let clone = (!plan.holds_any(&copy, &is_unique)).then(|| quote!(#[derive(Clone)]));
    let debug =
        (!plan.holds_any(&copy, &|it| matches!(it, Value::Struct(_)))).then(|| quote!(#[derive(Debug)]));
    quote! {
        #doc #clone #debug
        #[non_exhaustive]
        pub struct #name { #(#docs pub #names: #types),* }

        impl received::Received for #name {
            type Raw = #raw;

            fn blank() -> #raw { Default::default() }

            unsafe fn adopt(_raw: #raw) -> Option<Self> {
                unsafe { Some(Self { #(#names: (#values)?),* }) }
            }
        }
    }
}
