//! How the extension module reads each argument, and passes it to the `api` package, whose types Rust infers.

use super::raw::Raw;
use super::{extents, picks_outputs};
use crate::emit::bindings::rust::forms::{self, Borrow};
use crate::emit::rust::ident;
use crate::model::TypeId;
use crate::plan::{Calling, Passing, Plan, Signature, Slot, Value};
use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote};

/// The arguments of one function, or of one of a struct's constructors and setters.
#[derive(Clone, Copy)]
pub struct Reader<'p> {
    pub plan: &'p Plan<'p>,
    pub signature: &'p Signature<'p>,
    pub borrow: Borrow,
}

/// The variable that receives an optional output.
pub fn place(slot: &Slot) -> Ident {
    format_ident!("_{}", slot.name)
}

impl Reader<'_> {
    /// Statements that read what the caller gives, each into a variable of its name.
    pub fn read(self, order: impl Iterator<Item = usize>) -> TokenStream {
        let given = order.filter(|index| self.signature.slots[*index].passing.is_given());
        given.map(|index| self.read_one(index)).chain([extents::counts(self.plan, self.signature)]).collect()
    }

    fn read_one(self, index: usize) -> TokenStream {
        let slot = &self.signature.slots[index];
        let (name, text) = (ident(&slot.name), &slot.name);
        let nullable = |ty| if slot.member.optional { quote!(Option<#ty>) } else { ty };
        match &slot.passing {
            Passing::Closure(_) => {
                let ty = nullable(match self.calling(index) {
                    Calling::DuringCall => quote!(callback::Scoped),
                    Calling::Once => quote!(callback::Callable),
                    Calling::Lasting => quote!(callback::Lasting),
                });
                quote!(let #name: #ty = _call.read(#text)?;)
            }
            Passing::Stated(_) => {
                let ty = forms::c_type(self.plan.api, &slot.member.c_type());
                quote!(let #name: Option<#ty> = _call.read(#text)?;)
            }
            Passing::SizedText | Passing::One(Value::View(_) | Value::Chars(_)) if slot.member.optional => {
                quote!(let #name = _call.read::<Option<&str>>(#text)?.unwrap_or_default();)
            }
            Passing::Updated(_) => {
                let ty = nullable(quote!(_));
                quote!(let mut #name: #ty = _call.read(#text)?;)
            }
            Passing::UpdatedItems(_) => quote!(let mut #name: Vec<_> = _call.read(#text)?;),
            Passing::Raw => {
                let value = self.read_raw(slot);
                quote!(let #name = #value;)
            }
            _ if extents::may_be_read_only(self.plan, slot) => {
                quote!(let #name = _call.read::<*const c_void>(#text)?.cast_mut();)
            }
            _ => quote!(let #name = _call.read(#text)?;),
        }
    }

    fn read_raw(self, slot: &Slot) -> TokenStream {
        let text = &slot.name;
        match Raw::of(self.plan, slot.member) {
            Raw::Value(Value::Struct(id)) => {
                let record = forms::name(self.plan, id);
                quote!(*api::#record::as_raw(_call.read(#text)?))
            }
            Raw::Value(_) => quote!(_call.read(#text)?),
            Raw::Address { mutable: true } => quote!(_call.read::<*mut c_void>(#text)?.cast()),
            Raw::Address { mutable: false } => quote!(_call.read::<*const c_void>(#text)?.cast()),
            Raw::Unknown { mutable } => quote!(unsafe { _call.read::<Unknown<#mutable>>(#text)?.cast() }),
            Raw::Bytes => quote!(unsafe { _call.read::<Bytes<_>>(#text)?.0.assume_init() }),
            Raw::Function => quote!(unsafe { Unknown::<false>::function(_call.read(#text)?).cast() }),
        }
    }

    /// What a struct holds outlasts any one call.
    fn calling(self, index: usize) -> Calling {
        match self.signature.calling(&self.plan.types, index) {
            Calling::DuringCall if self.borrow == Borrow::Struct => Calling::Lasting,
            calling => calling,
        }
    }

    /// The arguments of the Rust function.
    pub fn args(self, order: impl Iterator<Item = usize>) -> Vec<TokenStream> {
        order.filter_map(|index| self.arg(index)).collect()
    }

    fn arg(self, index: usize) -> Option<TokenStream> {
        let slot = &self.signature.slots[index];
        let (name, place) = (ident(&slot.name), place(slot));
        Some(match &slot.passing {
            Passing::Closure(id) => self.closure(index, *id),
            Passing::Wanted(_) if picks_outputs(self.signature) => quote!(#name.then_some(&mut #place)),
            Passing::Wanted(_) => quote!(Some(&mut #place)),
            Passing::Updated(_) if slot.member.optional => quote!(#name.as_mut()),
            Passing::Updated(_) | Passing::UpdatedItems(_) => quote!(&mut #name),
            passing if passing.is_given() => quote!(#name),
            _ => return None,
        })
    }

    fn closure(self, index: usize, id: TypeId) -> TokenStream {
        let slot = &self.signature.slots[index];
        let (name, count) = (ident(&slot.name), self.plan.types.closure_of(id).arguments.len());
        let args: Vec<_> = (0..count).map(|index| format_ident!("_{index}")).collect();
        let closure = quote!(move |#(#args),*| #name.call((#(#args,)*)));
        // Only in a `match` does the closure become the trait object that is expected.
        match (slot.member.optional, self.calling(index)) {
            (false, _) => closure,
            (true, Calling::DuringCall) => {
                quote!(match &mut #name.map(|#name| #closure) { Some(#name) => Some(#name), None => None })
            }
            (true, _) => quote!(match #name { Some(#name) => Some(Box::new(#closure)), None => None }),
        }
    }
}
