//! What the checks look up: the kinds of handle, the values of enums, and which queries answer with handles.

use super::code;
use crate::emit::outcome::{is_counted, is_owned};
use crate::emit::rust::{self, ident};
use crate::model::{Api, Direction, Enum, Function, Member, Type, TypeId};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::{BTreeMap, BTreeSet};

pub fn kind(api: &Api, id: TypeId) -> TokenStream {
    let name = ident(&api[id].item.c_name);
    quote!(&kinds::#name)
}

pub fn kinds(api: &Api) -> TokenStream {
    let followed = followed_kinds(api);
    let kinds = api.type_ids().filter_map(|id| {
        let (name, invalid) = (&api[id].item.c_name, code(api, api[id].as_handle()?.invalid));
        let number = followed.iter().position(|&kind| kind == id).map_or(0, |position| position + 1);
        let (constant, number) = (ident(name), Literal::usize_unsuffixed(number));
        Some(quote!(pub const #constant: Kind = Kind { name: #name, number: #number, invalid: #invalid };))
    });
    let (sys, result) = (ident(&api.crate_name("sys")), ident(&api[api.results.enumeration].item.c_name));
    quote! {
        #![doc = " The kinds of handle."]
        use tenon_runtime::validation::Kind;
        use #sys::#result;

        #(#kinds)*
    }
}

/// The kinds whose handles reach the program only where the layer sees them: in outputs and in answers.
fn followed_kinds(api: &Api) -> BTreeSet<TypeId> {
    let (mut seen, mut unseen) = (BTreeSet::new(), BTreeSet::new());
    for function in &api.functions {
        let sources = if function.passes_layers(api) { &mut seen } else { &mut unseen };
        let outputs = || function.params.iter().filter(|param| param.dir != Direction::In);
        sources.extend(outputs().filter_map(|param| api.handle_kind(&param.ty)));
        sources.extend(outputs().filter_map(|param| query(api, function, param)).flat_map(|(_, id)| {
            api[id].as_enum().map(|queries| handle_answers(api, queries)).unwrap_or_default().into_keys()
        }));
        let fields =
            outputs().filter_map(|param| api.definition(&param.ty)).flat_map(|record| record.fields());
        unseen.extend(fields.filter_map(|field| api.handle_kind(&field.ty)));
        for member in function.members().filter(|member| member.todo.is_some()) {
            unseen.extend(api.innermost(&member.ty));
        }
        if let Some(returned) = &function.returned {
            let is_seen = is_counted(returned) && !returned.is_indirect() && function.passes_layers(api);
            if is_seen { &mut seen } else { &mut unseen }.extend(api.handle_kind(&returned.ty));
        }
    }
    for callback in api.types.iter().filter_map(|definition| definition.as_callback()) {
        let given = callback.params.iter().filter(|param| is_owned(param));
        unseen.extend(given.filter_map(|param| api.handle_kind(&param.ty)));
    }
    &seen - &unseen
}

/// For an answer that may be of handles, the parameter that holds the query, and its enum.
pub fn query<'a>(api: &Api, function: &'a Function, answer: &Member) -> Option<(&'a Member, TypeId)> {
    let query = function.param(answer.typed_by.as_deref()?)?;
    let id = api.named(&query.ty)?;
    (!handle_answers(api, api[id].as_enum()?).is_empty()).then_some((query, id))
}

/// The queries that answer with each kind of handle.
pub fn handle_answers(api: &Api, queries: &Enum) -> BTreeMap<TypeId, Vec<String>> {
    let mut by_kind = BTreeMap::<_, Vec<_>>::new();
    for query in queries.values.iter().filter(|query| !query.derived) {
        let item = match query.answer.as_ref().map(|answer| api.unaliased(answer)) {
            Some(Type::List(item) | Type::Array { of: item, .. }) => Some(&**item),
            answer => answer,
        };
        if let Some(kind) = item.and_then(|item| api.handle_kind(item)) {
            by_kind.entry(kind).or_default().push(query.item.name.clone());
        }
    }
    by_kind
}

pub fn answers(api: &Api) -> TokenStream {
    let functions = api.types.iter().filter_map(|definition| {
        let (name, answers) = (ident(&definition.item.c_name), handle_answers(api, definition.as_enum()?));
        let arms = answers.iter().map(|(&id, queries)| {
            let (queries, kind) = (queries.iter().map(|query| ident(query)), kind(api, id));
            quote!(#(sys::#name::#queries)|* => Some(#kind),)
        });
        (!answers.is_empty()).then(|| {
            quote!(pub fn #name(query: sys::#name) -> Option<&'static Kind> { match query { #(#arms)* _ => None } })
        })
    });
    let sys = ident(&api.crate_name("sys"));
    quote! {
        #![doc = " The kind of handle that a query answers with, if any."]
        use super::kinds;
        use tenon_runtime::validation::Kind;
        use #sys as sys;

        #(#functions)*
    }
}

pub fn enums(api: &Api) -> TokenStream {
    let constants = api.types.iter().filter_map(|definition| {
        let enumeration = definition.as_enum().filter(|enumeration| enumeration.flags.is_none())?;
        let values: BTreeSet<_> = enumeration.values.iter().map(|value| enumeration.number(value)).collect();
        let values: Vec<_> = values.into_iter().collect();
        let ranges = values.chunk_by(|low, high| high - low == 1).map(|run| {
            let number = |value| match u32::try_from(value) {
                Ok(large @ 0x1000..) => rust::hex(large),
                _ => Literal::i128_unsuffixed(value),
            };
            let (first, last) = (number(run[0]), number(run[run.len() - 1]));
            quote!(#first..=#last)
        });
        let (name, constant) = (&definition.item.c_name, ident(&definition.item.c_name));
        Some(quote!(pub const #constant: Enumeration = Enumeration { name: #name, values: &[#(#ranges),*] };))
    });
    quote! {
        #![doc = " The values that each enum has."]
        use tenon_runtime::validation::Enumeration;

        #(#constants)*
    }
}
