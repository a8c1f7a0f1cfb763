//! Constants and types.

use super::{item_doc, records};
use crate::emit::rust::{self, c_type, ident};
use crate::model::{Api, Constant, ConstantValue, Enum, EnumStyle, Handle, Layouts, Type, TypeId, TypeKind};
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, format_ident, quote};

pub fn constant(constant: &Constant) -> TokenStream {
    let (doc, name) = (item_doc(&constant.item), ident(&constant.item.c_name));
    let ty = rust::constant_type(constant);
    let value = match &constant.value {
        ConstantValue::Text(text) => rust::c_string(text).into_token_stream(),
        ConstantValue::Integer(_) => {
            rust::integer(constant.integer().unwrap_or_default()).into_token_stream()
        }
        ConstantValue::Float(bits) => float(f64::from_bits(*bits), &ty),
        ConstantValue::Pointer(address) => {
            let address = Literal::isize_suffixed(*address as isize);
            quote!(#address as #ty)
        }
    };
    quote!(#doc pub const #name: #ty = #value;)
}

fn float(number: f64, ty: &TokenStream) -> TokenStream {
    match number {
        f64::INFINITY => quote!(#ty::INFINITY),
        f64::NEG_INFINITY => quote!(#ty::NEG_INFINITY),
        _ if number.is_nan() => quote!(#ty::NAN),
        _ => format!("{number:?}").parse().expect("a finite number is a literal"),
    }
}

pub fn definition(api: &Api, layouts: &Layouts, id: TypeId) -> TokenStream {
    let definition = &api[id];
    let (doc, name) = (item_doc(&definition.item), ident(&definition.item.c_name));
    match &definition.kind {
        TypeKind::Alias(target) => {
            let target = c_type(api, &target.c_type());
            quote!(#doc pub type #name = #target;)
        }
        TypeKind::Handle(Handle { pointer: Some(Type::Pointer { to, .. }), .. }) => {
            let object = c_type(api, &to.c_type());
            quote!(#doc pub type #name = *mut #object;)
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
            let (repr, items) = (rust::primitive(enumeration.repr), enumerators(api, &name, enumeration));
            quote! {
                #doc
                #[repr(transparent)]
                #[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
                pub struct #name(pub #repr);
                #items
            }
        }
        TypeKind::Struct(_) | TypeKind::Union(_) => records::definition(api, layouts, id),
        TypeKind::Callback(callback) => {
            let params = super::functions::params(api, &callback.params);
            let rest = callback.is_variadic.then(|| quote!(, ...));
            let returns = callback.returns.iter().map(|ty| c_type(api, &ty.c_type()));
            quote!(#doc pub type #name = Option<unsafe extern "C" fn(#params #rest) #(-> #returns)*>;)
        }
    }
}

fn enumerators(api: &Api, name: &Ident, enumeration: &Enum) -> TokenStream {
    let repr = rust::primitive(enumeration.repr);
    let constants = enumeration.values.iter().map(|value| {
        let (doc, name, number) =
            (item_doc(&value.item), ident(&value.item.name), rust::number(enumeration, value));
        quote!(#doc pub const #name: Self = Self(#number);)
    });
    let names = enumeration.values.iter().filter(|value| !value.derived).map(|value| {
        let (number, name) = (rust::number(enumeration, value), &value.item.c_name);
        quote!((#number, #name))
    });
    let queries = enumeration.is_query().then(|| queries(api, enumeration));
    let common = match &enumeration.flags {
        None => quote!(enumeration!(#name);),
        Some(_) if enumeration.style != EnumStyle::Widened => quote!(flags!(#name);),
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
            pub const fn names() -> &'static [(#repr, &'static str)] { &[#(#names),*] }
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
