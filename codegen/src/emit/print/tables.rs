//! The table of each type and function.

use crate::emit::outcome::Freers;
use crate::emit::rust::ident;
use crate::model::{
    Api, Direction, Enum, EnumeratorId, Expr, ExprKind, ExprType, Function, Item, Layouts, Member, Primitive,
    Role, Struct, TopicId, Type, TypeId, TypeKind,
};
use indexmap::IndexMap;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote};

/// An existing library's names can be anything, such as that of a `Shape`, so its tables have longer ones.
pub fn table_name(api: &Api, item: &Item) -> Ident {
    if api.library.is_some() { format_ident!("of_{}", item.c_name) } else { ident(&item.c_name) }
}

pub fn of_topic(api: &Api, layouts: &Layouts, freers: &Freers, topic: TopicId) -> TokenStream {
    let types = api.type_ids().filter(|&id| api[id].item.topic == topic).map(|id| of_type(api, layouts, id));
    let functions = api.functions_of(topic).map(|function| of_function(api, freers, function));
    quote! {
        use super::*;
        use crate::sys;
        #(#types)*
        #(#functions)*
    }
}

fn of_function(api: &Api, freers: &Freers, function: &Function) -> TokenStream {
    let (name, text) = (table_name(api, &function.item), &function.item.c_name);
    let neighbours: Vec<_> = function.params.iter().collect();
    // Arguments are read after the call, when what it has freed is gone.
    let is_gone = |param: &Member| {
        let is_destroyed = function.params.iter().any(|it| it.destroys.as_ref() == Some(&param.name));
        (freers.releases(function, param) && api.handle_kind(&param.ty).is_none())
            || (is_destroyed && api.library.is_none())
    };
    let params = function.params.iter().map(|param| match is_gone(param) {
        true => unfollowed(api, param),
        false => field(api, param, &neighbours, None),
    });
    let returning = match &function.returned {
        Some(returned) => {
            let returned = field(api, returned, &neighbours, None);
            Some(quote!(.returning(&#returned)))
        }
        None => function.returns_result(api).then(|| quote!(.returning(&RETURNED_CODE))),
    };
    // A count that goes in and out may come back greater than its array.
    let has_such_count =
        function.params.iter().flat_map(|it| &it.len).any(|len| matches!(len.kind, ExprKind::Index(..)));
    let wary = (api.library.is_some() || has_such_count).then(|| quote!(.wary()));
    quote!(pub static #name: Record = Record::function(#text, &[#(#params),*]) #returning #wary;)
}

fn of_type(api: &Api, layouts: &Layouts, id: TypeId) -> TokenStream {
    let definition = &api[id];
    let (name, text) = (table_name(api, &definition.item), &definition.item.c_name);
    let ty = ident(text);
    if let Some(enumeration) = definition.as_enum() {
        let kind = if enumeration.flags.is_some() { quote!(Flags) } else { quote!(Enum) };
        let table = of_enum(api, &ty, enumeration);
        return quote! {
            pub static #name: Enumeration = #table;
            described!(#ty, #kind(#name));
        };
    }
    if !definition.is_record() {
        return TokenStream::new();
    }
    let placed = definition.fields().iter().zip(layouts.bit_offsets(id));
    let (members, offsets): (Vec<_>, Vec<u64>) = placed.filter(|(member, _)| !member.is_padding()).unzip();
    let fields = members.iter().zip(offsets).map(|(member, offset)| {
        let mut field = match definition.as_struct() {
            Some(owner) => field(api, member, &members, Some(owner)),
            None => union_member(api, member),
        };
        if let Some(width) = member.bits {
            let (shift, width) = (Literal::u64_unsuffixed(offset % 8), Literal::u32_unsuffixed(width));
            field.extend(quote!(.bits(#shift, #width)));
        }
        let at = (offset >= 8).then(|| Literal::u64_unsuffixed(offset / 8)).into_iter();
        quote!(#field #(.at(#at))*)
    });
    let record = quote!(pub static #name: Record = Record::of::<sys::#ty>(#text, &[#(#fields),*]););
    let is_described = definition.as_struct().is_some() && !definition.storage.is_opaque;
    let described = is_described.then(|| quote!(described!(#ty, Struct(#name));));
    quote!(#record #described)
}

fn of_enum(api: &Api, ty: &Ident, enumeration: &Enum) -> TokenStream {
    let answers = enumeration.values.iter().filter_map(|query| {
        let shape = match api.unaliased(query.answer.as_ref()?) {
            Type::String => quote!(List(&Char)),
            ty => shape(api, ty),
        };
        let value = Literal::u32_unsuffixed(enumeration.bits(query).try_into().ok()?);
        Some(quote!((#value, #shape)))
    });
    if enumeration.repr == Primitive::U32 {
        return quote!(Enumeration::new(sys::#ty::names(), &[#(#answers),*]));
    }
    let names = enumeration.values.iter().filter(|value| !value.derived).map(|value| {
        let (bits, name) = (Literal::u64_unsuffixed(enumeration.bits(value)), &value.item.c_name);
        quote!((#bits, #name))
    });
    let (size, is_signed) = (Literal::u64_unsuffixed(enumeration.repr.size()), enumeration.repr.is_signed());
    quote!(Enumeration::of(#size, #is_signed, &[#(#names),*], &[#(#answers),*]))
}

/// A member of which only its own bytes are shown.
fn unfollowed(api: &Api, member: &Member) -> TokenStream {
    let name = &member.name;
    if member.is_indirect() || api.is_pointer(&member.ty) {
        return quote!(Field::new(#name, Address));
    }
    let shape = shape(api, &member.ty);
    quote!(Field::new(#name, #shape).unfollowed())
}

fn field(api: &Api, member: &Member, neighbours: &[&Member], owner: Option<&Struct>) -> TokenStream {
    if member.todo.is_some() {
        return unfollowed(api, member);
    }
    let name = &member.name;
    let index = |name: &str| {
        neighbours
            .iter()
            .position(|each| each.name == name && each.todo.is_none())
            .map(Literal::usize_unsuffixed)
    };
    let length = match (&member.len, member.until_zero) {
        (Some(len), _) => length(api, len, neighbours, owner),
        (None, stride) => {
            stride.map(Literal::u32_unsuffixed).map(|stride| quote!(Length::UntilZero(#stride)))
        }
    };
    let is_length_unknown = member.is_array() && length.is_none();
    let (shape, form) = if member.role == Some(Role::Next) {
        let chain = owner.and_then(|owner| tag_enum(api, owner)).map(|tags| chain_name(api, tags));
        (chain.map_or(quote!(Address), |chain| quote!(Next(&#chain))), None)
    } else if let Some(query) = member.typed_by.as_deref().and_then(index)
        && !is_length_unknown
    {
        let length = length.unwrap_or(quote!(Length::OfType));
        (quote!(Address), Some(quote!(.answers(#query, #length))))
    } else if member.ty == Type::Bytes || is_length_unknown {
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
    let tells = output.is_some() && matches!(member.role, Some(Role::Result | Role::Error));
    let tells = tells.then(|| quote!(.tells_of_failure()));
    let total = neighbours
        .iter()
        .find(|each| each.total_of.as_ref() == Some(name))
        .and_then(|total| index(&total.name));
    let total = total.into_iter();
    quote!(Field::new(#name, #shape) #form #output #tells #(.total_in(#total))*)
}

fn union_member(api: &Api, member: &Member) -> TokenStream {
    let name = &member.name;
    let shape = if member.is_indirect() { quote!(Address) } else { shape(api, &member.ty) };
    let tag = member.when.filter(|_| member.todo.is_none()).map(|tag| bits(api, tag)).into_iter();
    quote!(Field::new(#name, #shape) #(.when(#tag))*)
}

fn bits(api: &Api, enumerator: EnumeratorId) -> Literal {
    let enumeration = api[enumerator.enumeration].as_enum().expect("an enumerator's id names an enum");
    Literal::u64_unsuffixed(enumeration.bits(&api[enumerator]))
}

/// A length that takes no arithmetic. An array with any other is shown as its address.
fn length(api: &Api, len: &Expr, neighbours: &[&Member], owner: Option<&Struct>) -> Option<TokenStream> {
    let position = |name: &str| {
        let position = neighbours.iter().position(|each| each.name == name && each.todo.is_none());
        position.map(Literal::usize_unsuffixed)
    };
    let fixed = match &len.kind {
        ExprKind::Integer(value) => *value,
        ExprKind::Constant(id) => api[*id].integer()?.try_into().ok()?,
        ExprKind::Member(name) => {
            let count = position(name)?;
            let until_nul = owner.and_then(|owner| api[owner.view?.until_nul?].integer());
            return Some(match until_nul.map(|value| Literal::u64_unsuffixed(value as u64)) {
                Some(until_nul) => quote!(Length::InUnless(#count, #until_nul)),
                None => quote!(Length::In(#count)),
            });
        }
        ExprKind::Index(pointer, index) if matches!(index.kind, ExprKind::Integer(0)) => {
            let ExprType::Indirect(_) = pointer.ty else { return None };
            let count = position(pointer.as_member()?)?;
            return Some(quote!(Length::Behind(#count)));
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
            Type::Named(id) if api[*id].storage.is_opaque => quote!(Address),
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
            let name = table_name(api, &api[*id].item);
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
            let (tag, name) = (bits(api, tag), table_name(api, &api[id].item));
            quote!((#tag, &#name))
        }));
    }
    let chain = |(tags, (offset, links)): (TypeId, (u64, Vec<TokenStream>))| {
        let (name, offset) = (chain_name(api, tags), Literal::u64_unsuffixed(offset));
        let size = Literal::u64_unsuffixed(api.primitive(&Type::Named(tags)).map_or(4, Primitive::size));
        quote!(pub static #name: Chain = Chain { tag_offset: #offset, tag_size: #size, links: &[#(#links),*] };)
    };
    chains.into_iter().map(chain).collect()
}
