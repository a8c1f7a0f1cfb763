//! Constants and types.

use super::item_doc;
use crate::emit::rust::{self, c_type, ident};
use crate::model::{Api, Constant, ConstantValue, Enum, Member, Role, Struct, Type, TypeDef, TypeKind};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

pub fn constant(constant: &Constant) -> TokenStream {
    let (doc, name) = (item_doc(&constant.item), ident(&constant.item.c_name));
    let value = match &constant.value {
        ConstantValue::Text(text) => rust::c_string(text),
        ConstantValue::Integer(_) => rust::integer(constant.integer().unwrap_or_default()),
    };
    let ty = rust::constant_type(constant);
    quote!(#doc pub const #name: #ty = #value;)
}

pub fn definition(api: &Api, definition: &TypeDef) -> TokenStream {
    let (doc, name) = (item_doc(&definition.item), ident(&definition.item.c_name));
    match &definition.kind {
        TypeKind::Alias(target) => {
            let target = c_type(api, &target.c_type());
            quote!(#doc pub type #name = #target;)
        }
        TypeKind::Handle(_) => {
            let object = format_ident!("{name}_");
            quote! {
                #doc
                pub type #name = *mut #object;
                #[repr(C)]
                pub struct #object([u8; 0]);
            }
        }
        TypeKind::Enum(enumeration) => {
            let items = enumerators(api, &name, enumeration);
            quote! {
                #doc
                #[repr(transparent)]
                #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
                pub struct #name(pub u32);
                #items
            }
        }
        TypeKind::Struct(structure) => {
            let (fields, defaults) = (fields(api, &structure.fields), defaults(api, structure));
            quote! {
                #doc
                #[repr(C)]
                #[derive(Clone, Copy)]
                pub struct #name { #fields }
                zero_by_default!(#name #(, #defaults)*);
            }
        }
        TypeKind::Union(members) => {
            let fields = fields(api, members);
            quote! {
                #doc
                #[repr(C)]
                #[derive(Clone, Copy)]
                pub union #name { #fields }
                zero_by_default!(#name);
            }
        }
        TypeKind::Callback(callback) => {
            let params = super::functions::params(api, &callback.params);
            let returns = callback.returns.iter().map(|ty| c_type(api, &ty.c_type()));
            quote!(#doc pub type #name = Option<unsafe extern "C" fn(#params) #(-> #returns)*>;)
        }
    }
}

fn enumerators(api: &Api, name: &Ident, enumeration: &Enum) -> TokenStream {
    // A negative value keeps its bits, as it does in C.
    let number = |value: i64| match value as u32 {
        small @ ..0x1000 if enumeration.flags.is_none() => Literal::u32_unsuffixed(small),
        bits => rust::hex(bits),
    };
    let constants = enumeration.values.iter().map(|value| {
        let (doc, name, number) = (item_doc(&value.item), ident(&value.item.name), number(value.value));
        quote!(#doc pub const #name: Self = Self(#number);)
    });
    let names = enumeration.values.iter().filter(|value| !value.derived).map(|value| {
        let (number, name) = (number(value.value), &value.item.c_name);
        quote!((#number, #name))
    });
    let queries = enumeration.is_query().then(|| queries(api, enumeration));
    let common = match &enumeration.flags {
        None => quote!(enumeration!(#name);),
        Some(flags) => {
            let (mask, refused) = (ident(&flags.mask_c_name), rust::hex(!flags.accepted));
            quote! {
                flags!(#name);
                #[doc = " The bits that must not be set."]
                pub const #mask: u32 = #refused;
            }
        }
    };
    quote! {
        impl #name {
            #(#constants)*
            #[doc = " Each distinct value, with its name in C."]
            pub const fn names() -> &'static [(u32, &'static str)] { &[#(#names),*] }
            #queries
        }
        #common
    }
}

fn queries(api: &Api, enumeration: &Enum) -> TokenStream {
    let size = |ty: &Type| {
        let ty = c_type(api, &ty.c_type());
        quote!(size_of::<#ty>())
    };
    let current = enumeration.values.iter().filter(|value| value.item.deprecated.is_none());
    let queries = current.filter_map(|value| {
        let shape = match value.answer.as_ref()? {
            Type::String => quote!(Text),
            Type::List(item) => {
                let size = size(item);
                quote!(List(#size))
            }
            one => {
                let size = size(one);
                quote!(One(#size))
            }
        };
        let (name, optional) = (ident(&value.item.name), value.optional);
        Some(quote!(Query { name: Self::#name, shape: Shape::#shape, optional: #optional }))
    });
    quote! {
        #[doc = " Each query that is not deprecated."]
        pub const fn queries() -> &'static [Query<Self>] { const { &[#(#queries),*] } }
    }
}

fn fields(api: &Api, fields: &[Member]) -> TokenStream {
    let fields = fields.iter().map(|field| {
        let (doc, name, ty) = (rust::doc(&field.doc), ident(&field.name), c_type(api, &field.c_type()));
        quote!(#doc pub #name: #ty,)
    });
    quote!(#(#fields)*)
}

/// The fields that do not start as zero: the tag, and structs inside it, which may have tags too.
fn defaults(api: &Api, structure: &Struct) -> Vec<TokenStream> {
    let is_struct = |ty: &Type| api.definition(ty).and_then(TypeDef::as_struct).is_some();
    let default = |field: &Member| {
        let value = match (field.role, structure.tag) {
            (Some(Role::Tag), Some(tag)) => rust::enumerator(api, tag),
            _ if !field.is_indirect() && is_struct(&field.ty) => quote!(Default::default()),
            _ => return None,
        };
        let name = ident(&field.name);
        Some(quote!(#name = #value))
    };
    structure.fields.iter().filter_map(default).collect()
}
