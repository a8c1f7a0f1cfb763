//! The statements that record what a call makes, lends, retains and gives back.

use super::facts;
use crate::emit::expr::Scope;
use crate::emit::outcome::{Freers, is_address, is_counted};
use crate::emit::rust::{c_type, ident};
use crate::model::{Api, Direction, Function, Member, Ownership, TypeId};
use proc_macro2::TokenStream;
use quote::{format_ident, quote};

#[derive(Default)]
pub struct Effects {
    /// What comes between the checks and the call.
    pub before: TokenStream,
    /// What comes after the call, with an `outcome`.
    pub after: TokenStream,
}

struct Builder<'a> {
    api: &'a Api,
    freers: &'a Freers,
    function: &'a Function,
    scope: &'a Scope<'a>,
    effects: Effects,
    is_watching: bool,
    taken: usize,
}

pub fn of(api: &Api, freers: &Freers, function: &Function, scope: &Scope) -> Effects {
    let mut builder =
        Builder { api, freers, function, scope, effects: Effects::default(), is_watching: false, taken: 0 };
    for param in function.params.iter().filter(|param| scope.is_finished(param)) {
        match param.dir {
            Direction::In if !param.is_indirect() => builder.input(param),
            Direction::In => {}
            _ => builder.output(param),
        }
    }
    if let Some(returned) = function.returned.as_ref().filter(|returned| is_counted(returned)) {
        builder.returned(returned);
    }
    builder.effects
}

impl Builder<'_> {
    fn input(&mut self, param: &Member) {
        let (name, value) = (&param.name, self.scope.member(&param.name));
        let id = self.api.handle_kind(&param.ty);
        let kind = id.map(|id| facts::kind(self.api, id));
        if id.is_some_and(|id| self.is_given_to_a_callback(id)) {
            self.effects.before.extend(quote!(call.promise(#value.addr(), #kind);));
        }
        let is_freed = is_address(self.api, &param.ty) && self.freers.releases(self.function, param);
        let taken = match (if is_freed { Ownership::Release } else { param.owns }, kind) {
            (Ownership::Retain, Some(kind)) => {
                return self.effects.after.extend(quote!(outcome.retained(#value.addr(), #kind);));
            }
            (Ownership::Release, Some(kind)) => quote!(call.release(#name, #value.addr(), #kind)),
            (Ownership::Release, None) => quote!(call.free(#name, #value.addr())),
            _ => return,
        };
        self.taken += 1;
        let variable = if self.taken == 1 { ident("taken") } else { format_ident!("_{}", self.taken) };
        self.effects.before.extend(quote!(let #variable = #taken;));
        self.effects.after.extend(quote!(outcome.settle(#variable);));
    }

    fn is_given_to_a_callback(&self, kind: TypeId) -> bool {
        let callbacks =
            self.function.params.iter().filter_map(|param| self.api.definition(&param.ty)?.as_callback());
        callbacks
            .flat_map(|callback| &callback.params)
            .any(|param| self.api.handle_kind(&param.ty) == Some(kind))
    }

    fn output(&mut self, param: &Member) {
        let value = self.scope.member(&param.name);
        let effect = if let Some(id) = self.api.handle_kind(&param.ty) {
            self.handles(param, id)
        } else if let Some((query, enumeration)) = facts::query(self.api, self.function, param) {
            let (query, answers) =
                (self.scope.member(&query.name), ident(&self.api[enumeration].item.c_name));
            let kind = quote!(answers::#answers(#query));
            let (bytes, owner) = (self.written(param, quote!(&& #kind.is_some())), self.owner());
            quote!(outcome.answered(#value, #bytes, #kind, #owner);)
        } else if is_counted(param) && !param.is_array() && is_address(self.api, &param.ty) {
            self.allocated(param, &value)
        } else {
            return;
        };
        self.effects.after.extend(effect);
    }

    fn returned(&mut self, returned: &Member) {
        let effect = match self.api.handle_kind(&returned.ty).filter(|_| !returned.is_indirect()) {
            Some(id) => {
                let (kind, keeps) = (facts::kind(self.api, id), self.keeps(id));
                quote!(outcome.made_each(&result, 1, #kind) #keeps;)
            }
            None => self.allocated(returned, &quote!(&result)),
        };
        self.effects.after.extend(effect);
    }

    fn allocated(&self, member: &Member, output: &TokenStream) -> TokenStream {
        let size = member.extent.as_ref().map_or_else(|| quote!(0), |extent| self.scope.length(extent));
        quote!(outcome.allocated(#output, #size);)
    }

    fn handles(&mut self, param: &Member, id: TypeId) -> TokenStream {
        let (value, kind) = (self.scope.member(&param.name), facts::kind(self.api, id));
        let made = if param.owns == Ownership::New && !param.is_array() && !self.is_watching {
            self.is_watching = true;
            self.effects.before.extend(quote!(call.watch(#value);));
            let method = ident(if param.dir == Direction::Out { "made" } else { "made_or_reused" });
            quote!(outcome.#method(#value, #kind))
        } else {
            let (count, owner) = (self.written(param, TokenStream::new()), self.owner());
            match param.owns {
                Ownership::New => quote!(outcome.made_each(#value, #count, #kind)),
                Ownership::Permanent => return quote!(outcome.permanent(#value, #count, #kind);),
                _ => return quote!(outcome.lent(#value, #count, #kind, #owner);),
            }
        };
        let keeps = self.keeps(id);
        quote!(#made #keeps;)
    }

    /// The methods that tell what a new handle of this kind keeps alive.
    fn keeps(&self, id: TypeId) -> TokenStream {
        let kept = self.api[id].as_handle().map_or(&[][..], |handle| &handle.keeps);
        let is_kept = |parent: &&Member| {
            parent.dir == Direction::In
                && self.scope.is_finished(parent)
                && self.api.handle_kind(&parent.ty).is_some_and(|id| kept.contains(&id))
        };
        let keeps = self.function.params.iter().filter(is_kept).map(|parent| {
            let value = self.scope.member(&parent.name);
            match self.scope.items(parent) {
                Some(len) => quote!(.keeps_each(#value, #len)),
                None => quote!(.keeps(#value.addr())),
            }
        });
        keeps.collect()
    }

    /// How much of `array` the call has filled. If the program does not ask for that, the layer does, as
    /// long as `proviso` holds too.
    fn written(&mut self, array: &Member, proviso: TokenStream) -> TokenStream {
        let len = self.scope.items(array).unwrap_or_else(|| quote!(1));
        let is_total = |param: &&Member| param.total_of.as_ref() == Some(&array.name);
        let Some(total) = self.function.params.iter().find(is_total) else { return len };
        let (variable, array) = (self.scope.member(&total.name), self.scope.member(&array.name));
        if total.dir != Direction::Out {
            // The call replaces the array's length with the total.
            let room = format_ident!("_room_of_{}", total.name);
            self.effects.before.extend(quote!(let #room = #len;));
            return quote!(outcome.written(#room, #variable));
        }
        if total.optional {
            let ty = c_type(self.api, &total.ty.c_type());
            self.effects.before.extend(quote! {
                let spare = &mut { #ty::MAX };
                let is_needed = call.counts_handles() && #variable.is_null() && !#array.is_null() #proviso;
                let #variable = if is_needed { spare } else { #variable };
            });
        }
        quote!(outcome.written(#len, #variable))
    }

    /// The handle that the call is about.
    fn owner(&self) -> TokenStream {
        let owner = self.function.dispatch_param(self.api).filter(|param| !param.is_array());
        owner
            .map(|owner| self.scope.member(&owner.name))
            .map_or_else(|| quote!(0), |owner| quote!(#owner.addr()))
    }
}
