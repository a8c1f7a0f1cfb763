//! The statements that check chained structs. They come last, because a caller who expects a refusal may
//! have left a chain's pointer unset.

use super::walk::{Checker, Walk};
use crate::emit::expr::Scope;
use crate::emit::rust::ident;
use crate::emit::sys_path;
use crate::model::{Api, Direction, Member, Role, Struct, Type, TypeId};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

impl Walk<'_> {
    /// Checks every chain that `members` lead to.
    pub fn chains(&mut self, members: &[Member], scope: &Scope) -> TokenStream {
        let mut checks = TokenStream::new();
        for member in members.iter().filter(|member| member.role.is_none()) {
            checks.extend(self.chains_of_member(member, &member.name, &scope.member(&member.name), scope));
        }
        checks
    }

    fn chains_of_member(
        &mut self,
        member: &Member,
        name: &str,
        value: &TokenStream,
        scope: &Scope,
    ) -> Option<TokenStream> {
        if member.unchecked || member.dir != Direction::In || !scope.is_finished(member) {
            return None;
        }
        if let Some(tag) = &member.tagged_by {
            return self.chains_of_union(member, tag, value, scope);
        }
        let Some(len) = scope.items_at(member, value) else {
            return self.chains_of_value(&member.ty, name, value);
        };
        let check = self.chain_checker(&member.ty)?;
        Some(quote!(call.each(#name, #value, #len, #check);))
    }

    fn chains_of_union(
        &mut self,
        union: &Member,
        tag: &str,
        value: &TokenStream,
        scope: &Scope,
    ) -> Option<TokenStream> {
        let mut arms = Vec::new();
        let id = self.api.named(&union.ty)?;
        let inside = Scope::of_record(self.api, id, value.clone());
        for member in self.api[id].fields() {
            let Some(when) = member.when else { continue };
            let (when, field) = (sys_path::enumerator(self.api, when), inside.member(&member.name));
            let name = format!("{}.{}", union.name, member.name);
            if let Some(checks) = self.chains_of_member(member, &name, &field, scope) {
                arms.push(quote!(#when => { #checks }));
            }
        }
        let tag = scope.member(tag);
        (!arms.is_empty()).then(|| quote!(match #tag { #(#arms)* _ => {} }))
    }

    fn chains_of_value(&mut self, ty: &Type, name: &str, value: &TokenStream) -> Option<TokenStream> {
        match self.api.unaliased(ty) {
            Type::Pointer { to, .. } => {
                let check = self.chain_checker(to)?;
                Some(quote!(call.inside(#name, #value, #check);))
            }
            Type::Array { of, len, .. } => {
                let (check, len) = (self.chain_checker(of)?, Literal::u64_unsuffixed(*len));
                Some(quote!(call.each(#name, #value.as_ptr(), #len, #check);))
            }
            Type::Named(id) => {
                let check = self.function(Checker::Chains(*id))?;
                Some(quote!(call.inside(#name, &#value, #check);))
            }
            _ => None,
        }
    }

    /// A function or a closure that checks the chains of a `&T`, if it leads to any.
    fn chain_checker(&mut self, ty: &Type) -> Option<TokenStream> {
        if let Some(id) = self.api.named(ty) {
            return self.function(Checker::Chains(id));
        }
        let checks = self.chains_of_value(ty, "", &quote!(it))?;
        Some(quote!(|call, &it| { #checks }))
    }

    /// A link is looked into only if its tag is that of a struct which may stand in this chain. The head's
    /// own tag is left alone, as real programs leave it unset.
    pub(super) fn own_chain(&mut self, head: TypeId, structure: &Struct) -> Option<TokenStream> {
        let api = self.api;
        let (tag, next) = (structure.field_with(Role::Tag)?, structure.field_with(Role::Next)?);
        let links = extensions(api, head);
        if links.is_empty() || next.unchecked || next.todo.is_some() {
            return None;
        }
        let arms: Vec<_> = links.into_iter().filter_map(|link| self.link_arm(link, tag)).collect();
        let tag_type = sys_path::c_type(api, &tag.c_type());
        let check = match arms.is_empty() {
            true => quote!(|_, _: #tag_type, _| {}),
            false => quote!(|call, tag: #tag_type, link| match tag { #(#arms)* _ => {} }),
        };
        let name = &next.name;
        let (head, tag, next) = (sys_path::item(api, &api[head].item.c_name), ident(&tag.name), ident(name));
        Some(quote! {
            let link = Link { tag: offset_of!(#head, #tag), next: offset_of!(#head, #next) };
            call.chain(#name, it.#next as _, link, #check);
        })
    }

    /// The arm that checks a link of the type `id`, if it has anything to check.
    fn link_arm(&mut self, id: TypeId, tag: &Member) -> Option<TokenStream> {
        let api = self.api;
        let structure = api[id].as_struct()?;
        let when = structure.tag.filter(|when| api.named(&tag.ty) == Some(when.enumeration))?;
        let fields = self.function(Checker::Fields(id));
        let chains = self.chains(&structure.fields, &Scope::of_record(api, id, quote!(it)).in_layer());
        let check = if chains.is_empty() {
            fields?
        } else {
            let (name, fields) = (sys_path::item(api, &api[id].item.c_name), fields.into_iter());
            quote!(|call, it: &#name| { #(#fields(call, it);)* #chains })
        };
        let when = sys_path::enumerator(api, when);
        Some(quote!(#when => call.inside("", link.cast(), #check),))
    }
}

/// The structs that extend `head`, or that extend one of those.
fn extensions(api: &Api, head: TypeId) -> Vec<TypeId> {
    let mut found = Vec::new();
    let mut pending = vec![head];
    while let Some(extended) = pending.pop() {
        for id in api.type_ids() {
            if api[id].as_struct().is_some_and(|link| link.extends.contains(&extended))
                && !found.contains(&id)
            {
                found.push(id);
                pending.push(id);
            }
        }
    }
    found
}
