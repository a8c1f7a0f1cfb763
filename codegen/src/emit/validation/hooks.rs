//! The trait through which a loader makes the checks that the spec's `bounds` name.

use crate::emit::expr::Scope;
use crate::emit::rust::{self, c_type, ident};
use crate::model::{Api, Bounds, Expr, ExprType, Member};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// A member that has `bounds`, among those that its arguments may name.
#[derive(Clone, Copy)]
pub struct Use<'a> {
    pub object: &'a Member,
    pub bounds: &'a Bounds,
    pub siblings: &'a [Member],
}

impl Use<'_> {
    fn types(&self, api: &Api) -> Vec<TokenStream> {
        let of_argument = |arg: &Expr| match (&arg.ty, arg.named_member(api, self.siblings)) {
            _ if is_integer(api, arg) => quote!(Int),
            (ExprType::Value(ty), _) => c_type(api, &ty.c_type()),
            (ExprType::Indirect(_), Some(member)) => c_type(api, &member.c_type()),
            (ExprType::Bool, _) => quote!(bool),
            _ => quote!(*const c_void),
        };
        [c_type(api, &self.object.c_type())]
            .into_iter()
            .chain(self.bounds.args.iter().map(of_argument))
            .collect()
    }

    fn signature(&self, api: &Api) -> String {
        let types = self.types(api);
        quote!(#(#types),*).to_string()
    }

    /// The check's name, with a number for each further list of types that the spec gives it.
    fn method(&self, api: &Api) -> Ident {
        let mut signatures = Vec::new();
        for signature in uses(api)
            .filter(|other| other.bounds.check == self.bounds.check)
            .map(|other| other.signature(api))
        {
            if signature == self.signature(api) {
                break;
            } else if !signatures.contains(&signature) {
                signatures.push(signature);
            }
        }
        match signatures.len() {
            0 => ident(&self.bounds.check),
            earlier => format_ident!("_{}_{}", self.bounds.check, earlier + 1),
        }
    }

    /// The call of the hook, for a closure that gives what it gives.
    pub fn call(&self, api: &Api, scope: &Scope, object: &TokenStream) -> TokenStream {
        let argument = |arg: &Expr| if is_integer(api, arg) { scope.int(arg) } else { scope.value(arg) };
        let (method, args) = (self.method(api), self.bounds.args.iter().map(argument));
        quote!(Hooks::#method(*HOOKS.get()?, #object, #(#args),*))
    }
}

fn is_integer(api: &Api, expr: &Expr) -> bool {
    expr.ty == ExprType::Integer || matches!(&expr.ty, ExprType::Value(ty) if api.is_integer(ty))
}

fn uses(api: &Api) -> impl Iterator<Item = Use<'_>> {
    let params = api.functions.iter().map(|function| function.params.as_slice());
    let fields = api.types.iter().filter_map(|definition| Some(definition.as_struct()?.fields.as_slice()));
    params.chain(fields).flat_map(|siblings| {
        siblings
            .iter()
            .filter_map(move |object| Some(Use { object, bounds: object.bounds.as_ref()?, siblings }))
    })
}

pub fn definition(api: &Api) -> TokenStream {
    let mut defined = Vec::new();
    let methods = uses(api).filter_map(|first| {
        let method = first.method(api);
        if defined.contains(&method) {
            return None;
        }
        defined.push(method.clone());
        let mut names = vec![ident("object")];
        for (position, arg) in first.bounds.args.iter().enumerate() {
            let name = arg.named_member(api, first.siblings).map(|member| ident(&member.plain_name()));
            names.push(
                name.filter(|name| !names.contains(name)).unwrap_or_else(|| format_ident!("_{position}")),
            );
        }
        let (doc, types) = (rust::doc(&format!("The spec's `{}`.", first.bounds.check)), first.types(api));
        Some(quote!(#doc unsafe fn #method(&self, #(#names: #types),*) -> Option<String>;))
    });
    quote! {
        #![doc = " The checks that take knowledge of an object."]
        use super::*;

        #[doc = " Each method says how the range lies outside the object, or gives `None`. The object is not null,"]
        #[doc = " and is otherwise as the program passed it."]
        pub trait Hooks: Sync { #(#methods)* }
    }
}
