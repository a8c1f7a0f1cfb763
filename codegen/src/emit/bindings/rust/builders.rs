//! A struct: C's own, behind constructors and setters that keep it valid.

use super::forms::{self, Borrow};
use super::{item_doc, safety};
use crate::emit::rust::{self, ident};
use crate::model::{Member, Primitive};
use crate::plan::{Builder, Constructor, Plan, Signature, Value};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};

pub fn builder(plan: &Plan, builder: &Builder) -> TokenStream {
    let (item, name) = (&plan.api[builder.id].item, forms::name(plan, builder.id));
    let (doc, raw) = (item_doc(item), ident(&item.c_name));
    let (life, marker) =
        if plan.types.borrows(builder.id) { (quote!(<'a>), quote!(&'a ())) } else { (quote!(), quote!(())) };
    let constructors = builder.constructors.iter().map(|it| constructor(plan, builder, it));
    let setters = builder.setters.iter().map(|(name, signature)| setter(plan, builder, name, signature));
    let getters = builder.getters.iter().map(|(name, field, value)| getter(plan, name, field, value));
    let next = builder.next.map(|field| ident(&field.name));
    let chain = next.iter().filter(|_| plan.links(builder.id).next().is_some()).map(|next| {
        quote! {
            #[doc = " Adds `link` to the struct's chain."]
            #[inline]
            #[must_use]
            pub fn chain<L_: Extends<'a, Self>>(mut self, link: &'a mut L_) -> Self {
                unsafe { *link.next() = self.0.#next as _ };
                self.0.#next = ptr::from_mut(link).cast();
                self
            }
        }
    });
    let roots = builder.roots.iter().map(|root| forms::name(plan, *root));
    quote! {
        #doc
        #[repr(transparent)]
        #[derive(Clone, Copy)]
        pub struct #name #life(#raw, PhantomData<#marker>);
        record!(#name #life: #raw);

        impl #life #name #life { #(#constructors)* #(#setters)* #(#getters)* #(#chain)* }

        #(unsafe impl<'a> Extends<'a, #roots<'a>> for #name<'a> {
            fn next(&mut self) -> *mut *mut c_void { (&raw mut self.0.#next).cast() }
        })*
    }
}

fn constructor(
    plan: &Plan,
    builder: &Builder,
    Constructor { name, signature, choice }: &Constructor,
) -> TokenStream {
    let api = plan.api;
    let doc = match choice {
        Some(choice) => rust::doc(&api[choice.value].item.doc),
        None if builder.setters.is_empty() => quote!(),
        None => rust::doc("Whatever is not given here starts as zero."),
    };
    let mut places = places(signature);
    let tag = choice.as_ref().map(|choice| {
        let (tag, union, value) =
            (ident(&choice.tag.name), ident(&choice.union.name), rust::enumerator(api, choice.value));
        if let Some(arm) = places.last_mut().filter(|_| choice.has_arm) {
            *arm = quote!(#union.#arm);
        }
        quote!(_it.0.#tag = #value;)
    });
    let start = quote!(let mut _it = Self(Default::default(), PhantomData); #tag);
    let function = Function { name, doc, receiver: None, start, has_tag: tag.is_some() };
    each_form(plan, builder, &function, signature, &places)
}

fn setter(plan: &Plan, builder: &Builder, name: &str, signature: &Signature) -> TokenStream {
    let function = Function {
        name,
        doc: quote!(),
        receiver: Some(quote!(self,)),
        start: quote!(let mut _it = self;),
        has_tag: false,
    };
    each_form(plan, builder, &function, signature, &places(signature))
}

/// The field of each slot.
fn places(signature: &Signature) -> Vec<TokenStream> {
    signature.slots.iter().map(|slot| ident(&slot.member.name).into_token_stream()).collect()
}

struct Function<'a> {
    name: &'a str,
    doc: TokenStream,
    receiver: Option<TokenStream>,
    /// Makes `_it`.
    start: TokenStream,
    has_tag: bool,
}

/// `function`, and after it the deprecated form, if it has one.
fn each_form(
    plan: &Plan,
    builder: &Builder,
    function: &Function,
    signature: &Signature,
    places: &[TokenStream],
) -> TokenStream {
    let mut all = assigning(plan, builder, function, signature, places);
    if let Some(uncounted) = signature.uncounted() {
        all.extend(forms::uncounted_deprecation(signature));
        all.extend(assigning(plan, builder, function, &uncounted, places));
    }
    all
}

/// A function that puts each slot of `signature` in its place, and returns the struct.
fn assigning(
    plan: &Plan,
    builder: &Builder,
    function: &Function,
    signature: &Signature,
    places: &[TokenStream],
) -> TokenStream {
    let Function { name, doc, receiver, start, has_tag } = function;
    let (name, params) = (ident(signature.rust_name(name)), forms::params(plan, signature, Borrow::Struct));
    let (described, (safety, unsafety)) =
        (super::methods::param_docs(signature), safety(&signature.obligations(&plan.types)));
    let derived = forms::derive(plan, signature, &plan.api[builder.id].item.c_name);
    let values = signature.slots.iter().map(forms::value);
    let (must_use, returns, result) = match signature.checks_counts(&plan.types) {
        true => (quote!(), quote!(Result<Self>), quote!(Ok(_it))),
        false => (quote!(#[must_use]), quote!(Self), quote!(_it)),
    };
    let body = match places.is_empty() && !*has_tag {
        true => quote!(Self(Default::default(), PhantomData)),
        false => quote!(#derived #start #(_it.0.#places = #values;)* #result),
    };
    quote! {
        #doc #described #safety
        #[inline]
        #must_use
        pub #unsafety fn #name(#receiver #(#params),*) -> #returns { #body }
    }
}

fn getter(plan: &Plan, name: &str, field: &Member, value: &Value) -> TokenStream {
    let (doc, name, place, ty) =
        (rust::doc(&field.doc), ident(name), ident(&field.name), forms::received(plan, value));
    let value = match value {
        Value::Number(Primitive::Bool8) => quote!(self.0.#place != 0),
        Value::Struct(_) => quote!(unsafe { <#ty>::from_raw(self.0.#place) }),
        _ => quote!(self.0.#place),
    };
    quote!(#doc #[inline] pub fn #name(&self) -> #ty { #value })
}
