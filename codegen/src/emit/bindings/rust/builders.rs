//! A struct: C's own, behind constructors and setters that keep it valid.

use super::forms::{self, Borrow};
use super::giving::Giving;
use super::{item_doc, safety, taking};
use crate::emit::rust::{self, ident};
use crate::model::{Member, Primitive};
use crate::plan::{Builder, Constructor, Plan, Signature, Slot, Value};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

pub fn builder(plan: &Plan, builder: &Builder) -> TokenStream {
    let (item, name) = (&plan.api[builder.id].item, forms::name(plan, builder.id));
    let (doc, raw) = (item_doc(item), forms::sys_name(plan.api, builder.id));
    let (life, marker) =
        if plan.types.borrows(builder.id) { (quote!(<'a>), quote!(&'a ())) } else { (quote!(), quote!(())) };
    let members = [builder].into_iter().chain(builder.typed.as_deref()).map(|it| members(plan, it));
    let next = builder.next.map(|field| ident(&field.name));
    let chain = next.iter().filter(|_| plan.links(builder.id).next().is_some()).map(|next| {
        quote! {
            #[doc = " Adds `link` to the struct's chain."]
            #[inline]
            #[must_use]
            pub fn chain<L_: Extends<'a, Self>>(mut self, link: &'a mut L_) -> Self {
                unsafe { Extends::next(link).write_unaligned(self.0.#next as _) };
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

        impl #life #name #life { #(#members)* #(#chain)* }

        #(unsafe impl<'a> Extends<'a, #roots<'a>> for #name<'a> {
            fn next(&mut self) -> *mut *mut c_void { (&raw mut self.0.#next).cast() }
        })*
    }
}

fn members(plan: &Plan, builder: &Builder) -> TokenStream {
    let constructors = builder.constructors.iter().map(|it| constructor(plan, builder, it));
    let setters = builder.setters.iter().map(|(name, signature)| setter(plan, builder, name, signature));
    let getters = builder.getters.iter().map(|(name, field, value)| {
        let (deprecation, getter) =
            (deprecation(superseding(builder, name)), getter(plan, builder, name, field, value));
        quote!(#deprecation #getter)
    });
    quote!(#(#constructors)* #(#setters)* #(#getters)*)
}

fn superseding(builder: &Builder, name: &str) -> Option<String> {
    builder.superseded.get(name).map(|typed| format!("Use `{typed}`."))
}

fn deprecation(advice: Option<String>) -> Option<TokenStream> {
    advice.map(|advice| quote!(#[deprecated = #advice]))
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
    let mut places = places(plan, builder, signature);
    let tag = choice.as_ref().map(|choice| {
        let (tag, union, value) =
            (ident(&choice.tag.name), ident(&choice.union.name), forms::enumerator(api, choice.value));
        if let Some(arm) = places.last_mut().filter(|_| choice.has_arm) {
            *arm = quote!(#arm.#union);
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
    each_form(plan, builder, &function, signature, &places(plan, builder, signature))
}

/// The struct or the union that has the field of each slot.
fn places(plan: &Plan, builder: &Builder, signature: &Signature) -> Vec<TokenStream> {
    let place = |slot: &Slot| {
        let union = anonymous_union(plan, builder, slot.member).into_iter();
        quote!(_it.0 #(.#union)*)
    };
    signature.slots.iter().map(place).collect()
}

/// The field of the struct that has `member` inside it, if that is an anonymous union with no tag.
fn anonymous_union(plan: &Plan, builder: &Builder, member: &Member) -> Option<Ident> {
    let has_it = |field: &&Member| {
        let first = plan.api.definition(&field.ty).and_then(|union| union.fields().first());
        field.is_anonymous
            && field.tagged_by.is_none()
            && first.is_some_and(|first| std::ptr::eq(first, member))
    };
    plan.api[builder.id].fields().iter().find(has_it).map(|field| ident(&field.name))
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
    let superseding = superseding(builder, function.name);
    let mut all = deprecation(superseding.clone()).unwrap_or_default();
    all.extend(assigning(plan, builder, function, signature, places));
    if let Some(uncounted) = signature.uncounted() {
        all.extend(deprecation(superseding.or_else(|| forms::uncounted_advice(signature))));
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
    let giving =
        Giving { plan, signature, c_name: &plan.api[builder.id].item.c_name, borrow: Borrow::Struct };
    let derived = giving.statements();
    let assignments = places.iter().enumerate().map(|(index, place)| assignment(giving, index, place));
    let (must_use, returns, result) = match signature.checks_counts(&plan.types) {
        true => (quote!(), quote!(Result<Self>), quote!(Ok(_it))),
        false => (quote!(#[must_use]), quote!(Self), quote!(_it)),
    };
    let body = match places.is_empty() && !*has_tag {
        true => quote!(Self(Default::default(), PhantomData)),
        false => quote!(#derived #start #(#assignments)* #result),
    };
    quote! {
        #doc #described #safety
        #[inline]
        #must_use
        pub #unsafety fn #name(#receiver #(#params),*) -> #returns { #body }
    }
}

/// The statement that sets the field of `owner` that the slot at `index` stands for.
fn assignment(giving: Giving, index: usize, owner: &TokenStream) -> TokenStream {
    let (slot, value) = (&giving.signature.slots[index], giving.value(index));
    let (field, c_name, name) = (taking::field(owner, slot.member), giving.c_name, &slot.name);
    let Some(bits) = slot.member.bits else { return quote!(#field = #value;) };
    let (set, ty) =
        (format_ident!("set_{}", slot.member.name), forms::c_type(giving.plan.api, &slot.member.c_type()));
    // A union's member is read only after it has been written.
    quote! {
        let _value: #ty = #value;
        if unsafe { #owner.#set(_value); #field } != _value {
            return Err(given::too_wide(#c_name, #name, #bits));
        }
    }
}

fn getter(plan: &Plan, builder: &Builder, name: &str, field: &Member, value: &Value) -> TokenStream {
    let (doc, name, ty) = (rust::doc(&field.doc), ident(name), forms::received(plan, value));
    let place = match anonymous_union(plan, builder, field) {
        // All of its members have one type.
        Some(union) => {
            let place = taking::field(&quote!(self.0.#union), field);
            quote!((unsafe { #place }))
        }
        None => taking::field(&quote!(self.0), field),
    };
    let value = match value {
        Value::Number(Primitive::Bool8) => quote!(#place != 0),
        Value::Struct(_) => quote!(unsafe { <#ty>::from_raw(#place) }),
        Value::Chars(_) => quote!(received::chars(&#place)),
        _ => place,
    };
    quote!(#doc #[inline] pub fn #name(&self) -> #ty { #value })
}
