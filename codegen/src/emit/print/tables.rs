//! The table of each type and function.

use crate::emit::rust::{self, ident};
use crate::model::{
    Api, Direction, Enum, Expr, ExprKind, Layouts, Member, Primitive, Role, Struct, TopicId, Type, TypeId,
    TypeKind,
};
use indexmap::IndexMap;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

pub fn of_topic(api: &Api, layouts: &Layouts, topic: TopicId) -> TokenStream {
    let types = api.type_ids().filter(|&id| api[id].item.topic == topic).map(|id| of_type(api, layouts, id));
    let functions = api.functions_of(topic).map(|function| {
        let (name, text) = (ident(&function.item.c_name), &function.item.c_name);
        let params = function.params.iter().map(|param| field(api, param, &function.params, None));
        quote!(pub static #name: Record = Record::function(#text, &[#(#params),*]);)
    });
    quote! {
        use super::*;
        #(#types)*
        #(#functions)*
    }
}

fn of_type(api: &Api, layouts: &Layouts, id: TypeId) -> TokenStream {
    let definition = &api[id];
    let (name, text) = (ident(&definition.item.c_name), &definition.item.c_name);
    if let Some(enumeration) = definition.as_enum() {
        let kind = if enumeration.flags.is_some() { quote!(Flags) } else { quote!(Enum) };
        let answers = answers(api, enumeration);
        return quote! {
            pub static #name: Enumeration = Enumeration { names: sys::#name::names(), answers: &[#(#answers),*] };
            described!(#name, #kind);
        };
    }
    let members = definition.fields();
    let fields = members.iter().zip(layouts.offsets(id)).map(|(member, &offset)| {
        let at = Some(Literal::u64_unsuffixed(offset)).filter(|_| offset > 0).into_iter();
        let field = match definition.as_struct() {
            Some(owner) => field(api, member, members, Some(owner)),
            None => union_member(api, member),
        };
        quote!(#field #(.at(#at))*)
    });
    let record = || quote!(pub static #name: Record = Record::of::<sys::#name>(#text, &[#(#fields),*]););
    match definition.kind {
        TypeKind::Struct(_) => [record(), quote!(described!(#name, Struct);)].into_iter().collect(),
        TypeKind::Union(_) => record(),
        _ => TokenStream::new(),
    }
}

fn answers(api: &Api, enumeration: &Enum) -> impl Iterator<Item = TokenStream> {
    enumeration.values.iter().filter_map(move |query| {
        let shape = match api.unaliased(query.answer.as_ref()?) {
            Type::String => quote!(List(&Char)),
            ty => shape(api, ty),
        };
        let value = Literal::u32_unsuffixed(query.value as u32);
        Some(quote!((#value, #shape)))
    })
}

fn field(api: &Api, member: &Member, neighbours: &[Member], owner: Option<&Struct>) -> TokenStream {
    let name = &member.name;
    let index =
        |name: &str| neighbours.iter().position(|each| each.name == name).map(Literal::usize_unsuffixed);
    let length = member.len.as_ref().and_then(|len| length(api, len, neighbours));
    let (shape, form) = if member.role == Some(Role::Next) {
        let chain = owner.and_then(|owner| tag_enum(api, owner)).map(|tags| chain_name(api, tags));
        (chain.map_or(quote!(Address), |chain| quote!(Next(&#chain))), None)
    } else if let Some(query) = member.typed_by.as_deref().and_then(index) {
        let length = length.unwrap_or(quote!(Length::OfType));
        (quote!(Address), Some(quote!(.answers(#query, #length))))
    } else if member.ty == Type::Bytes || (member.len.is_some() && length.is_none()) {
        return quote!(Field::new(#name, Address));
    } else if let Some(length) = length {
        // An item that has a length of its own is not one value, nor text that a NUL ends.
        let item = if member.item_lens.is_some() { quote!(Address) } else { shape(api, &member.ty) };
        (item, Some(quote!(.items(#length))))
    } else {
        let tag = member.tagged_by.as_deref().and_then(index);
        (shape(api, &member.ty), tag.map(|tag| quote!(.tagged_by(#tag))))
    };
    let output = (member.dir != Direction::In).then(|| quote!(.output()));
    let total = neighbours
        .iter()
        .find(|each| each.total_of.as_ref() == Some(name))
        .and_then(|total| index(&total.name));
    let total = total.into_iter();
    quote!(Field::new(#name, #shape) #form #output #(.total_in(#total))*)
}

fn union_member(api: &Api, member: &Member) -> TokenStream {
    let name = &member.name;
    let shape = if member.is_indirect() { quote!(Address) } else { shape(api, &member.ty) };
    let tag = member.when.into_iter().map(|tag| Literal::u32_unsuffixed(api[tag].value as u32));
    quote!(Field::new(#name, #shape) #(.when(#tag))*)
}

/// A length that takes no arithmetic. An array with any other is shown as its address.
fn length(api: &Api, len: &Expr, neighbours: &[Member]) -> Option<TokenStream> {
    let fixed = match &len.kind {
        ExprKind::Integer(value) => *value,
        ExprKind::Constant(id) => api[*id].integer()?.try_into().ok()?,
        ExprKind::Member(name) => {
            let count = neighbours.iter().position(|each| each.name == *name && !each.is_indirect())?;
            let count = Literal::usize_unsuffixed(count);
            return Some(quote!(Length::In(#count)));
        }
        _ => return None,
    };
    let fixed = Literal::u64_unsuffixed(fixed);
    Some(quote!(Length::Fixed(#fixed)))
}

/// The runtime's `Shape` of a type, for a module that has its variants and the tables in scope.
fn shape(api: &Api, ty: &Type) -> TokenStream {
    let inner = |ty| shape(api, ty);
    match api.unaliased(ty) {
        Type::Primitive(primitive) => primitive_shape(*primitive),
        Type::String => quote!(Text),
        Type::Bytes | Type::Address { .. } | Type::Opaque { .. } => quote!(Address),
        Type::Pointer { to, .. } => match api.unaliased(to) {
            Type::Primitive(Primitive::Char) => quote!(Text),
            _ => {
                let to = inner(to);
                quote!(Pointer(&#to))
            }
        },
        Type::Array { of, len, .. } => {
            let (item, len) = (inner(of), Literal::u64_unsuffixed(*len));
            quote!(Array(&#item, #len))
        }
        Type::List(of) => {
            let item = inner(of);
            quote!(List(&#item))
        }
        Type::Named(id) => {
            let name = ident(&api[*id].item.c_name);
            match &api[*id].kind {
                TypeKind::Enum(Enum { flags: Some(_), .. }) => quote!(Flags(&#name)),
                TypeKind::Enum(_) => quote!(Enum(&#name)),
                TypeKind::Struct(_) => quote!(Struct(&#name)),
                TypeKind::Union(_) => quote!(Union(&#name)),
                TypeKind::Alias(_) | TypeKind::Handle(_) | TypeKind::Callback(_) => quote!(Address),
            }
        }
    }
}

fn primitive_shape(primitive: Primitive) -> TokenStream {
    use Primitive::*;
    let size = Literal::u64_unsuffixed(primitive.size());
    match primitive {
        Bool | Bool8 => quote!(Bool),
        Char => quote!(Char),
        F32 => quote!(F32),
        F64 => quote!(F64),
        Uintptr => quote!(Address),
        _ if primitive.is_signed() => quote!(Signed(#size)),
        _ => quote!(Unsigned(#size)),
    }
}

fn tag_enum(api: &Api, structure: &Struct) -> Option<TypeId> {
    api.named(&structure.field_with(Role::Tag)?.ty)
}

fn chain_name(api: &Api, tags: TypeId) -> Ident {
    format_ident!("CHAIN_OF_{}", api[tags].item.c_name)
}

/// For each enum of tags, the struct that each tag stands for.
pub fn chains(api: &Api) -> TokenStream {
    let layouts = Layouts::new(api);
    let mut chains: IndexMap<TypeId, (u64, Vec<TokenStream>)> = IndexMap::new();
    for id in api.type_ids() {
        let Some(structure) = api[id].as_struct() else { continue };
        let Some(tags) = tag_enum(api, structure) else { continue };
        let position = structure.fields.iter().position(|field| field.role == Some(Role::Tag));
        let offset = position.map_or(0, |position| layouts.offsets(id)[position]);
        let (_, links) = chains.entry(tags).or_insert((offset, Vec::new()));
        links.extend(structure.tag.map(|tag| {
            let (tag, name) = (rust::hex(api[tag].value as u32), ident(&api[id].item.c_name));
            quote!((#tag, &#name))
        }));
    }
    let chain = |(tags, (offset, links)): (TypeId, (u64, Vec<TokenStream>))| {
        let (name, offset) = (chain_name(api, tags), Literal::u64_unsuffixed(offset));
        quote!(pub static #name: Chain = Chain { tag_offset: #offset, links: &[#(#links),*] };)
    };
    chains.into_iter().map(chain).collect()
}
