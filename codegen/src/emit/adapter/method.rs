//! What becomes of each of a function's parameters, in its method and in its shim.
//!
//! A shim's own variables start with an underscore, which no parameter does.

use super::input::{Scope, readable};
use super::naming::{self, Site};
use super::{bundles, output, queries};
use crate::emit::rust::ident;
use crate::model::{Api, Function, GroupId, Member, Ownership, Returns, Role, Type};
use crate::plan::adapter::{Serving, kind_of};
use crate::plan::{Shape, Size};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// One parameter of a method, or one field of a bundle.
pub struct Argument<'a> {
    pub member: &'a Member,
    pub name: Ident,
    pub ty: TokenStream,
    pub value: TokenStream,
}

/// Functions that a shim carries out itself, in whole or in part.
pub enum Special<'a> {
    Retain(&'a Member),
    /// The method is called only after the last reference has gone.
    Release(&'a Member),
    LastError,
}

pub struct Method<'a> {
    scope: Scope<'a>,
    pub arguments: Vec<Argument<'a>>,
    /// The outputs that the method returns, each with its type and the shim's variable.
    pub returned: Vec<(Option<&'a Member>, TokenStream, Ident)>,
    /// The query parameter, if the method answers one.
    pub query: Option<&'a Member>,
    /// The shim's statements before the call.
    pub before: Vec<TokenStream>,
    /// The shim's statements after a call that succeeded.
    pub after: Vec<TokenStream>,
}

pub fn special<'a>(api: &Api, function: &'a Function) -> Option<Special<'a>> {
    if function.role == Some(Role::LastError) {
        return Some(Special::LastError);
    }
    let [only] = function.params.as_slice() else { return None };
    match only.owns {
        _ if !is_single_handle(api, only) || function.returns.is_some() => None,
        Ownership::Retain => Some(Special::Retain(only)),
        Ownership::Release => Some(Special::Release(only)),
        _ => None,
    }
}

fn is_single_handle(api: &Api, member: &Member) -> bool {
    kind_of(api, &member.ty).is_some() && !member.is_indirect() && !member.optional
}

fn variable(member: &Member, purpose: &str) -> Ident {
    format_ident!("_{}{purpose}", member.name)
}

impl<'a> Method<'a> {
    pub fn new(api: &'a Api, function: &'a Function, site: Site) -> Self {
        let scope = Scope { api, members: &function.params, fields: false, site };
        let mut method = Self {
            scope,
            arguments: Vec::new(),
            returned: Vec::new(),
            query: None,
            before: Vec::new(),
            after: Vec::new(),
        };
        for param in &function.params {
            method.add(param);
        }
        if let (Some(Returns::Value(ty)), Some(returned)) = (&function.returns, &function.returned) {
            method.add_returned(returned, ty);
        }
        if method.query.is_some() {
            method.returned.push((None, quote!(Answered), format_ident!("_answered")));
            method.after.push(quote!(_answered.into_result()?;));
            method.refuse_unheard_answer(function);
        }
        method
    }

    /// A rule would refuse two null outputs before the adapter is asked. A query that has the null-pointer result
    /// among its `errors` lets the adapter's own refusals come first.
    fn refuse_unheard_answer(&mut self, function: &Function) {
        let null_pointer = self.scope.api.results.null_pointer;
        if !function.errors.iter().any(|(result, _)| *result == null_pointer) {
            return;
        }
        let siblings = self.scope.siblings();
        let is_reply = |param| matches!(siblings.serving(param), Serving::Reply { .. });
        let Some(answer) = siblings.find(is_reply) else { return };
        let Shape::Answer { total: Some(size), .. } = siblings.shape(answer) else { return };
        let (name, answer, size) = (&answer.name, ident(&answer.name), ident(&size.name));
        self.after.push(quote! {
            if #answer.is_null() && #size.is_null() {
                return Err(Fault::NullPointer(#name).into());
            }
        });
    }

    pub fn bundle_of(&self, argument: &Argument<'_>) -> Option<GroupId> {
        self.scope.siblings().bundle(argument.member)
    }

    /// The method's parameters as (name, type, the shim's value), with each bundle gathered into one.
    pub fn parameters(&self) -> Vec<(Ident, TokenStream, TokenStream)> {
        let mut parameters: Vec<(Ident, TokenStream, TokenStream)> = Vec::new();
        let same_bundle =
            |a: &Argument, b: &Argument| self.bundle_of(a).is_some() && a.member.group == b.member.group;
        for run in self.arguments.chunk_by(same_bundle) {
            let (mut name, ty, value) = match self.bundle_of(&run[0]) {
                Some(group) => bundles::parameter(self.scope.api, group, run, self.scope.site),
                None => (run[0].name.clone(), run[0].ty.clone(), run[0].value.clone()),
            };
            while parameters.iter().any(|(taken, ..)| *taken == name) {
                name = format_ident!("{name}_");
            }
            parameters.push((name, ty, value));
        }
        parameters
    }

    fn add(&mut self, param: &'a Member) {
        match self.scope.siblings().serving(param) {
            Serving::Absorbed => {}
            Serving::Reply { query, room } => self.add_query(param, query, room.as_ref()),
            Serving::Listing(room) => self.add_listing(param, &self.scope.length(&room)),
            Serving::Output => self.add_output(param),
            Serving::Updated => self.add_updated(param),
            Serving::Reusable => self.add_reusable(param),
            Serving::Input => self.add_input(param),
        }
    }

    fn add_returned(&mut self, returned: &Member, ty: &Type) {
        let (ty, value) = output::of_member(self.scope.api, returned, ty, self.scope.site, &quote!(_value));
        if returned.optional {
            self.returned.push((None, quote!(Option<#ty>), format_ident!("_value")));
            self.after.push(quote!(if let Some(_value) = _value { __returned = #value; }));
        } else {
            self.returned.push((None, ty, format_ident!("_value")));
            self.after.push(quote!(__returned = #value;));
        }
    }

    fn add_input(&mut self, param: &'a Member) {
        let input = self.scope.lower(param);
        self.push(param, input.ty, input.value.clone());
        let (value, name) = (input.value, &param.name);
        match param.owns {
            _ if !is_single_handle(self.scope.api, param) => {}
            Ownership::Retain => self.after.push(quote!(object::retain(#value);)),
            Ownership::Release => self.after.push(quote!(object::release(#value, #name)?;)),
            _ => {}
        }
    }

    fn push(&mut self, member: &'a Member, ty: TokenStream, value: TokenStream) {
        let bundle = |member: &Member| self.scope.siblings().bundle(member);
        let siblings = self.scope.members.iter().filter(|other| bundle(other) == bundle(member));
        let name = naming::member(member, siblings);
        self.arguments.push(Argument { member, name, ty, value });
    }

    fn require(&mut self, param: &Member) {
        let (place, name) = (ident(&param.name), &param.name);
        if !param.optional {
            self.before.push(quote!(input::required(core::ptr::NonNull::new(#place), #name)?;));
        }
    }

    /// Declares the variable that receives the full length of `sink`, and passes it on to C.
    fn add_total(&mut self, sink: &Member) -> Ident {
        let total = variable(sink, "_total");
        self.before.push(quote!(let mut #total = 0;));
        for param in self.scope.members.iter().filter(|param| param.total_of.as_ref() == Some(&sink.name)) {
            self.require(param);
            let place = ident(&param.name);
            self.after.push(quote!(if !#place.is_null() { #place.write_unaligned(#total as _); }));
        }
        total
    }

    fn add_query(&mut self, sink: &'a Member, query: &'a Member, room: Option<&Size>) {
        self.require(sink);
        let (place, total) = (ident(&sink.name), self.add_total(sink));
        let capacity = room.map_or(quote!(usize::MAX), |room| self.scope.length(room));
        self.before.push(quote!(let _destination = reply::Destination::new(#place, #capacity, &mut #total);));
        let (ty, value) = queries::argument(self.scope.api, query, self.scope.site);
        self.arguments.push(Argument { member: sink, name: format_ident!("query"), ty, value });
        self.query = Some(query);
    }

    fn add_listing(&mut self, param: &'a Member, length: &TokenStream) {
        let Scope { api, site, .. } = self.scope;
        self.require(param);
        let (place, total, write) = (ident(&param.name), self.add_total(param), variable(param, "_write"));
        let item = output::to_c(api, &param.ty, param.owns, &quote!(_item));
        let items = if param.ty == Type::Bytes { quote!(#place.cast::<u8>()) } else { quote!(#place) };
        let shim_item = output::rust_type(api, &param.ty, Site::Function);
        self.before.push(
            quote!(let mut #write = |_index, _item: #shim_item| #items.add(_index).write_unaligned(#item);),
        );
        let (ty, lifetime) = (output::rust_type(api, &param.ty, site), site.lifetime());
        let value =
            quote!(Listing::new(if #place.is_null() { 0 } else { #length }, &mut #write, &mut #total));
        self.push(param, quote!(Listing<#lifetime, #ty>), value);
    }

    fn add_output(&mut self, param: &'a Member) {
        let Scope { api, site, .. } = self.scope;
        self.require(param);
        let (place, name, slot) = (ident(&param.name), &param.name, variable(param, ""));
        let form = |site, value| output::of_member(api, param, &param.ty, site, &value);
        let (ty, value) = form(site, quote!(#slot));
        if param.optional || self.scope.siblings().bundle(param).is_some() {
            let lifetime = site.lifetime();
            let (shim_type, value) = form(Site::Function, quote!(#slot.ok_or(Fault::Unset(#name))?));
            self.before.push(quote!(let mut #slot = None::<#shim_type>;));
            self.push(param, quote!(Out<#lifetime, #ty>), quote!(Out::new(!#place.is_null(), &mut #slot)));
            self.after.push(quote!(if !#place.is_null() { #place.write_unaligned(#value); }));
        } else {
            if kind_of(api, &param.ty).is_some() {
                self.before.push(quote!(#place.write_unaligned(core::ptr::null_mut());));
            }
            self.after.push(quote!(#place.write_unaligned(#value);));
            self.returned.push((Some(param), ty, slot));
        }
    }

    fn add_reusable(&mut self, param: &'a Member) {
        let Scope { api, site, .. } = self.scope;
        self.require(param);
        let (place, name) = (ident(&param.name), &param.name);
        let (slot, kept) = (variable(param, ""), variable(param, "_kept"));
        self.before.push(quote!(let (mut #slot, mut #kept) = (None, false);));
        let given = quote!(if #place.is_null() { 0 } else { #place.read_volatile().addr() });
        let (ty, lifetime) = (output::rust_type(api, &param.ty, site), site.lifetime());
        let value = quote!(InOut::new(#given, Out::new(!#place.is_null(), &mut #slot), &mut #kept));
        self.push(param, quote!(InOut<#lifetime, #ty>), value);
        let made = output::to_c(api, &param.ty, param.owns, &quote!(#slot.ok_or(Fault::Unset(#name))?));
        self.after.push(quote!(if !#place.is_null() && !#kept { #place.write_unaligned(#made); }));
    }

    /// A plain value that is read and written. The adapter works on a copy, which nothing else can alias.
    fn add_updated(&mut self, param: &'a Member) {
        self.require(param);
        let (place, copy) = (ident(&param.name), variable(param, ""));
        let (ty, reference) = (readable(self.scope.api, &param.ty), self.scope.site.reference());
        if param.optional {
            self.before.push(quote!(let mut #copy = (!#place.is_null()).then(|| #place.read_unaligned());));
            self.push(param, quote!(Option<#reference mut #ty>), quote!(#copy.as_mut()));
            self.after.push(quote!(if let Some(_value) = #copy { #place.write_unaligned(_value); }));
        } else {
            self.before.push(quote!(let mut #copy = #place.read_unaligned();));
            self.push(param, quote!(#reference mut #ty), quote!(&mut #copy));
            self.after.push(quote!(#place.write_unaligned(#copy);));
        }
    }
}
