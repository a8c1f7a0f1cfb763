//! The statements that tell the ledger what a call of the library makes, lends, retains and gives back.

use super::Resources;
use crate::emit::expr::Scope;
use crate::emit::outcome::is_counted;
use crate::emit::rust::ident;
use crate::emit::{sys_path, validation};
use crate::model::{Api, Direction, Function, Member, Ownership, Type};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

#[derive(Default)]
pub struct Effects {
    /// What comes between the checks and the call.
    pub before: TokenStream,
    /// What comes after the call, with its `result` and whether it `succeeded`.
    pub after: TokenStream,
    /// How many numbers the first leaves for the second, in the array `before`.
    pub noted: usize,
}

struct Builder<'a> {
    api: &'a Api,
    resources: &'a Resources,
    function: &'a Function,
    scope: &'a Scope<'a>,
    effects: Effects,
}

pub fn of(api: &Api, resources: &Resources, function: &Function, scope: &Scope) -> Effects {
    let mut builder = Builder { api, resources, function, scope, effects: Effects::default() };
    for param in function.params.iter().filter(|param| scope.is_finished(param)) {
        if param.dir != Direction::Out {
            builder.input(param);
        }
        if param.dir != Direction::In && param.owns != Ownership::Release {
            builder.output(param);
        }
    }
    if let Some(returned) = function.returned.as_ref().filter(|returned| returned.todo.is_none()) {
        builder.returned(returned);
    }
    if function.is_unfinished(api) {
        builder.effects.before.extend(quote!(call.has_unseen_effects();));
    }
    builder.effects
}

impl Builder<'_> {
    /// Has `value` worked out before the call, and gives where it is kept.
    fn note(&mut self, value: TokenStream) -> TokenStream {
        let index = Literal::usize_unsuffixed(self.effects.noted);
        self.effects.noted += 1;
        self.effects.before.extend(quote!(before[#index] = #value;));
        quote!(before[#index])
    }

    fn input(&mut self, param: &Member) {
        let (name, value) = (&param.name, self.scope.member(&param.name));
        let is_released = self.resources.freers.releases(self.function, param);
        let Some(resource) = self.resources.of_type(self.api, &param.ty) else { return };
        if param.ty != Type::Bytes && param.is_array() {
            if let Some(len) = self.scope.items(param).filter(|_| is_released) {
                self.effects.before.extend(quote! {
                    for address in call.addresses(#value, #len) { call.releases(#name, address, #resource); }
                });
                self.effects.after.extend(quote! {
                    if !succeeded {
                        for address in call.addresses(#value, #len) { call.failed_to_release(address, #resource); }
                    }
                });
            }
            return;
        }
        let is_behind_a_pointer = param.dir != Direction::In && param.ty != Type::Bytes;
        if is_released {
            let address = if is_behind_a_pointer {
                self.note(quote!(call.address_in(#value)))
            } else {
                quote!(#value.addr())
            };
            self.effects.before.extend(quote!(call.releases(#name, #address, #resource);));
            self.effects.after.extend(quote!(if !succeeded { call.failed_to_release(#address, #resource); }));
        } else if param.owns == Ownership::Retain && !is_behind_a_pointer {
            self.effects.after.extend(quote!(if succeeded { call.retained(#value.addr(), #resource); }));
        } else if self.is_given_to_a_callback(param) && !is_behind_a_pointer {
            self.effects.before.extend(quote!(call.promises(#value.addr(), #resource);));
        }
    }

    /// A callback may be a parameter, or a field of one.
    fn is_given_to_a_callback(&self, handle: &Member) -> bool {
        let (api, kind) = (self.api, self.api.handle_kind(&handle.ty));
        let inner = |member: &Member| api.innermost(&member.ty).map(|id| &api[id]);
        let params = self.function.params.iter().filter_map(inner);
        let fields = params.clone().flat_map(|record| record.fields()).filter_map(inner);
        let mut given = params.chain(fields).filter_map(|it| it.as_callback()).flat_map(|it| &it.params);
        kind.is_some() && given.any(|param| api.handle_kind(&param.ty) == kind)
    }

    fn output(&mut self, param: &Member) {
        if param.ty == Type::Bytes {
            return self.answer(param);
        }
        let Some(resource) = self.resources.of_type(self.api, &param.ty) else { return };
        let value = self.scope.member(&param.name);
        let lent = quote!(call.lent(address, #resource););
        if param.is_array() {
            return self.array(param, &resource);
        }
        let effect = if is_counted(param) {
            // A call that fails may give an object all the same. It has done so if the output has changed.
            let (before, made) = (self.note(quote!(call.address_in(#value))), self.made(param, &resource));
            let is_surely_written = (param.dir == Direction::Out).then(|| quote!(succeeded ||));
            quote!(if #is_surely_written address != #before { #made } else { #lent })
        } else {
            lent
        };
        self.effects.after.extend(quote! {
            let address = call.address_in(#value);
            #effect
        });
    }

    fn array(&mut self, array: &Member, resource: &TokenStream) {
        let Some(len) = self.scope.items(array) else { return };
        let (value, lent) = (self.scope.member(&array.name), quote!(call.lent(address, #resource);));
        let room = if array.len.is_some() { self.note(len) } else { len };
        let total = self.function.params.iter().find(|it| it.total_of.as_ref() == Some(&array.name));
        let (written, effect) = match total.map(|total| self.scope.member(&total.name)) {
            _ if !is_counted(array) => (room, lent),
            None => (room, self.made(array, resource)),
            // Without the total, nothing says which items the call has written.
            Some(total) => {
                let made = self.made(array, resource);
                (
                    quote!(at(#total).map_or(#room, |&it| int(it).to_len().min(#room))),
                    quote!(if #total.is_null() { #lent } else { #made }),
                )
            }
        };
        self.effects.after.extend(quote! {
            if succeeded { for address in call.addresses(#value, #written) { #effect } }
        });
    }

    /// The handles in the answer to a query are lent.
    fn answer(&mut self, bytes: &Member) {
        let api = self.api;
        let Some(query) = bytes.typed_by.as_deref().and_then(|name| self.function.param(name)) else {
            return;
        };
        let Some(id) = api.named(&query.ty).filter(|_| query.todo.is_none()) else { return };
        let (Some(queries), Some(len)) = (api[id].as_enum(), &bytes.len) else { return };
        let (value, len) = (self.scope.member(&bytes.name), self.scope.length(len));
        let (asked, enumeration) =
            (self.scope.member(&query.name), sys_path::item(api, &api[id].item.c_name));
        for (kind, names) in validation::handle_answers(api, queries) {
            let Some(resource) = self.resources.of_type(api, &Type::Named(kind)) else { continue };
            let names = names.iter().map(|name| ident(name));
            self.effects.after.extend(quote! {
                if succeeded && [#(#enumeration::#names),*].contains(&#asked) {
                    for address in call.addresses(#value, #len / size_of::<usize>()) { call.lent(address, #resource); }
                }
            });
        }
    }

    fn returned(&mut self, returned: &Member) {
        let resource = match returned.is_indirect() {
            true => self.resources.memory(self.api),
            false => self.resources.of_type(self.api, &returned.ty),
        };
        let Some(resource) = resource else { return };
        let effect = if is_counted(returned) {
            self.made(returned, &resource)
        } else {
            quote!(call.lent(address, #resource);)
        };
        self.effects.after.extend(quote! {
            let address = result.addr();
            #effect
        });
    }

    /// Records what is at `address` as new, with all that it keeps alive.
    fn made(&self, member: &Member, resource: &TokenStream) -> TokenStream {
        let api = self.api;
        let extent = member.extent.as_ref().filter(|extent| self.scope.can_evaluate(extent));
        let size = extent.map_or(quote!(0), |extent| self.scope.length(extent));
        let mut statements = quote!(call.made(address, #resource, #size););
        let kinds = api.definition(&member.ty).and_then(|it| it.as_handle()).map_or(&[][..], |it| &it.keeps);
        for parent in self.function.params.iter().filter(|parent| self.scope.is_finished(parent)) {
            let is_kept = api.handle_kind(&parent.ty).is_some_and(|kind| kinds.contains(&kind));
            let Some(of_parent) = self.resources.of_type(api, &parent.ty) else { continue };
            if !is_kept || parent.dir != Direction::In {
                continue;
            }
            let value = self.scope.member(&parent.name);
            statements.extend(match self.scope.items(parent) {
                Some(len) => quote! {
                    for kept in call.addresses(#value, #len) { call.keeps(address, #resource, kept, #of_parent); }
                },
                None => quote!(call.keeps(address, #resource, #value.addr(), #of_parent);),
            });
        }
        statements
    }
}
