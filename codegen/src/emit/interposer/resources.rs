//! Which handles, and whether memory, validation can keep count of.

use crate::emit::outcome::{Freers, is_address, is_owned};
use crate::emit::rust::ident;
use crate::model::{Api, CType, Direction, Function, Member, Type, TypeId, c_text};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use std::collections::BTreeSet;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Resource {
    Memory,
    Handle(TypeId),
}

pub struct Resources {
    pub freers: Freers,
    /// Those that some function releases. Any other could only ever seem to leak.
    counted: BTreeSet<Resource>,
    /// Those that can reach the program where no layer looks.
    unseen: BTreeSet<Resource>,
}

impl Resources {
    pub fn of(api: &Api) -> Self {
        let mut resources =
            Self { freers: Freers::of(api), counted: BTreeSet::new(), unseen: BTreeSet::new() };
        for function in &api.functions {
            for param in function.params.iter().filter(|param| param.todo.is_none()) {
                if resources.freers.releases(function, param) {
                    resources.counted.extend(resource(api, &param.ty));
                }
            }
            resources.note_unseen(api, function);
        }
        resources
    }

    /// Looks into the structs that `function` fills, and at what it gives to callbacks.
    fn note_unseen(&mut self, api: &Api, function: &Function) {
        let mut seen = BTreeSet::new();
        // Each type, and whether the library writes its value.
        let mut pending: Vec<_> = function.params.iter().map(|it| (&it.ty, is_written(api, it))).collect();
        pending.extend(function.returned.iter().map(|returned| (&returned.ty, true)));
        while let Some((ty, is_given)) = pending.pop() {
            let Some(id) = api.innermost(ty).filter(|&id| seen.insert((id, is_given))) else { continue };
            let is_callback = api[id].as_callback().is_some();
            for member in api[id].members() {
                let is_given = is_given || is_callback || member.dir != Direction::In;
                let is_promised = is_callback && !is_owned(member) && takes(api, function, &member.ty);
                match api.innermost(&member.ty).filter(|&kind| api[kind].as_handle().is_some()) {
                    Some(kind) if is_given && !is_promised => _ = self.unseen.insert(Resource::Handle(kind)),
                    None if is_given && is_owned(member) => _ = self.unseen.insert(Resource::Memory),
                    _ => {}
                }
                pending.push((&member.ty, is_given));
            }
        }
    }

    /// The path of the resource that a value of `ty` is, if that is counted.
    pub fn of_type(&self, api: &Api, ty: &Type) -> Option<TokenStream> {
        self.path(api, resource(api, ty)?)
    }

    pub fn memory(&self, api: &Api) -> Option<TokenStream> {
        self.path(api, Resource::Memory)
    }

    fn path(&self, api: &Api, resource: Resource) -> Option<TokenStream> {
        let name = name(api, resource);
        self.counted.contains(&resource).then(|| quote!(&resources::#name))
    }

    pub fn module(&self, api: &Api) -> TokenStream {
        let statics = self.counted.iter().enumerate().map(|(number, &resource)| {
            let text = match resource {
                Resource::Memory => quote!(None),
                Resource::Handle(id) => {
                    let text = c_text::declare(api, &CType::Named(id), "");
                    let text = text.trim_end();
                    quote!(Some(#text))
                }
            };
            let (name, number) = (name(api, resource), Literal::usize_unsuffixed(number));
            let is_unseen = self.unseen.contains(&resource);
            quote!(pub static #name: Resource = Resource { name: #text, number: #number, arrives_unseen: #is_unseen };)
        });
        quote! {
            #![doc = " The types of handle that some function releases, and the memory that one frees."]
            use tenon_runtime::validation::Resource;

            #(#statics)*
        }
    }
}

fn resource(api: &Api, ty: &Type) -> Option<Resource> {
    match api.handle_kind(ty) {
        Some(id) => Some(Resource::Handle(id)),
        None if *ty == Type::Bytes || is_address(api, ty) => Some(Resource::Memory),
        None => None,
    }
}

fn name(api: &Api, resource: Resource) -> proc_macro2::Ident {
    match resource {
        Resource::Memory => ident("MEMORY"),
        Resource::Handle(id) => ident(&format!("of_{}", api[id].item.c_name)),
    }
}

fn is_written(api: &Api, param: &Member) -> bool {
    param.dir != Direction::In || matches!(api.unaliased(&param.ty), Type::Pointer { mutable: true, .. })
}

fn takes(api: &Api, function: &Function, ty: &Type) -> bool {
    let is_of_type = |param: &Member| !param.is_indirect() && api.named(&param.ty) == api.named(ty);
    function.params.iter().any(is_of_type)
}
