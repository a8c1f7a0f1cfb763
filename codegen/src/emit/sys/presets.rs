//! Constants that are structs.

use super::item_doc;
use crate::emit::rust::{self, ident};
use crate::model::{Api, Member, Preset, PresetValue, Role, TypeId};
use proc_macro2::{Literal, TokenStream};
use quote::{ToTokens, quote};

pub fn definition(api: &Api, preset: &Preset) -> TokenStream {
    let (doc, name) = (item_doc(&preset.item), ident(&preset.item.c_name));
    let ty = ident(&api[preset.structure].item.c_name);
    let value = structure(api, preset.structure, Some(preset));
    quote!(#doc pub const #name: #ty = #value;)
}

/// The struct `id` with the values of `preset`, and otherwise as its `Default`, which a constant cannot call.
fn structure(api: &Api, id: TypeId, preset: Option<&Preset>) -> TokenStream {
    let mut fields = Vec::new();
    for field in api[id].fields() {
        let given = preset.and_then(|preset| preset.value_of(field)).map(|value| literal(api, value));
        if let Some(value) = given.or_else(|| default(api, id, field)) {
            let name = ident(&field.name);
            fields.push(quote!(#name: #value,));
        }
    }
    let is_whole = fields.len() == api[id].fields().len() && !api[id].storage.is_opaque;
    let rest = (!is_whole).then(|| quote!(..unsafe { core::mem::zeroed() }));
    let ty = ident(&api[id].item.c_name);
    quote!(#ty { #(#fields)* #rest })
}

/// The value of a field that does not start as zero: a tag, or a struct, which may have one.
fn default(api: &Api, owner: TypeId, field: &Member) -> Option<TokenStream> {
    if field.role == Some(Role::Tag) {
        return Some(rust::enumerator(api, api[owner].as_struct()?.tag?));
    }
    let inner = api.named(&field.ty)?;
    (api[inner].as_struct().is_some() && !field.is_indirect()).then(|| structure(api, inner, None))
}

fn literal(api: &Api, value: &PresetValue) -> TokenStream {
    match value {
        PresetValue::Bool(truth) => quote!(#truth),
        PresetValue::Integer(number) => rust::integer(*number).into_token_stream(),
        PresetValue::Float(number) => Literal::f64_unsuffixed(*number).into_token_stream(),
        PresetValue::Enumerators(ids) => {
            let values = ids.iter().map(|id| rust::enumerator(api, *id));
            values.reduce(|all, next| quote!(#all.union(#next))).unwrap_or_default()
        }
    }
}
