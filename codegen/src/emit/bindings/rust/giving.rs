//! The caller's arguments as C takes them.

use super::callbacks;
use super::forms::{self, Borrow};
use crate::emit::rust::ident;
use crate::model::{Primitive, TypeId};
use crate::plan::{Length, Passing, Plan, Shape, Signature, Slot, Value};
use proc_macro2::{Literal, TokenStream};
use quote::quote;

/// The arguments of one function, or of one of a struct's constructors and setters.
#[derive(Clone, Copy)]
pub struct Giving<'p> {
    pub plan: &'p Plan<'p>,
    pub signature: &'p Signature<'p>,
    /// What an error names.
    pub c_name: &'p str,
    pub borrow: Borrow,
}

impl Giving<'_> {
    /// Statements that give each derived or converted slot a variable of its name.
    pub fn statements(self) -> TokenStream {
        let slots = &self.signature.slots;
        let mut statements: TokenStream = slots.iter().filter_map(|slot| self.count(slot)).collect();
        statements.extend((0..slots.len()).filter_map(|index| self.conversion(index)));
        // What the API is to own is made last, once little can fail.
        statements.extend(slots.iter().filter_map(|slot| self.kept_copy(slot)));
        statements.extend((0..slots.len()).filter_map(|index| callbacks::holding(self, index)));
        statements
    }

    fn count(self, slot: &Slot) -> Option<TokenStream> {
        let (c_name, slots, name) = (self.c_name, &self.signature.slots, ident(&slot.name));
        Some(match &slot.passing {
            Passing::Count(arrays) if slot.checks_count(&self.plan.types) => {
                let ty = forms::c_type(self.plan.api, &slot.member.c_type());
                let arrays = arrays.iter().map(|index| {
                    let Slot { name: text, member, .. } = &slots[*index];
                    let (array, kind) =
                        (ident(text), if member.optional { quote!(Optional) } else { quote!(Required) });
                    quote!(given::Array::#kind(#text, #array.len()))
                });
                quote!(let #name: #ty = given::count(#c_name, [#(#arrays),*])?;)
            }
            Passing::Count(arrays) => {
                let array = ident(&slots[arrays[0]].name);
                quote!(let #name = #array.len();)
            }
            Passing::Stated(arrays) => {
                let text = &slot.name;
                let arrays = arrays.iter().map(|index| {
                    let (array, text) = (ident(&slots[*index].name), &slots[*index].name);
                    quote!((#text, #array.len()))
                });
                quote!(given::stated(#c_name, #text, #name, [#(#arrays),*])?;)
            }
            _ => return None,
        })
    }

    fn conversion(self, index: usize) -> Option<TokenStream> {
        let (c_name, slot) = (self.c_name, &self.signature.slots[index]);
        let (name, text, is_optional) = (ident(&slot.name), &slot.name, slot.member.optional);
        Some(match (&slot.passing, slot.shape) {
            (Passing::Lengths(arrays), _) => {
                let arrays = &self.signature.slots[*arrays];
                let split =
                    if arrays.passing == Passing::SizedTexts { quote!(sized_texts) } else { quote!(slices) };
                let arrays = ident(&arrays.name);
                quote!(let (#arrays, #name) = given::#split(#arrays);)
            }
            (Passing::Texts, _) => quote!(let #name = given::texts(#name, #is_optional);),
            (Passing::UntilZero(_), Shape::Items { length: Length::UntilZero { stride }, .. }) => {
                let stride = Literal::u32_unsuffixed(stride);
                quote!(let #name = given::until_zero(#c_name, #text, #name, #stride, #is_optional)?;)
            }
            (Passing::One(Value::Chars(_)), _) => quote!(let #name = given::chars(#c_name, #text, #name)?;),
            (Passing::One(Value::View(id)), _) => self.view(slot, *id),
            _ => return None,
        })
    }

    fn view(self, slot: &Slot, id: TypeId) -> TokenStream {
        let (c_name, name, text) = (self.c_name, ident(&slot.name), &slot.name);
        let (view, (chars, length)) = (forms::sys_name(self.plan.api, id), self.plan.types.view_fields(id));
        let (chars, length) = (ident(&chars.name), ident(&length.name));
        let count = if slot.checks_count(&self.plan.types) {
            quote!(given::count(#c_name, [given::Array::Required(#text, #name.len())])?)
        } else {
            quote!(#name.len())
        };
        quote!(let #name = #view { #chars: given::sized_text(#name), #length: #count };)
    }

    /// The copy that the API gets of memory that it keeps, with the `destructor` that frees it.
    fn kept_copy(self, destructor: &Slot) -> Option<TokenStream> {
        let Passing::Destructor(index) = destructor.passing else { return None };
        let (c_name, slot) = (self.c_name, &self.signature.slots[index]);
        let (name, destructor) = (ident(&slot.name), ident(&destructor.name));
        let items = match (&slot.passing, slot.member.optional) {
            (Passing::Closure(_), _) => return None,
            (Passing::One(_), true) => quote!(#name.map(CStr::to_bytes)),
            (Passing::One(_), false) => quote!(Some(#name.to_bytes())),
            (Passing::SizedText, _) => quote!(Some(#name.as_bytes())),
            (_, true) => quote!((!#name.is_empty()).then_some(#name)),
            (_, false) => quote!(Some(#name)),
        };
        Some(quote!(let (#name, #destructor) = given::kept_copy(#c_name, #items)?;))
    }

    /// The value in C of the slot at `index`, which is given or derived.
    pub fn value(self, index: usize) -> TokenStream {
        let slot = &self.signature.slots[index];
        let (name, optional) = (ident(&slot.name), slot.member.optional);
        let nullable = if optional { quote!(#name) } else { quote!(Some(#name)) };
        match &slot.passing {
            Passing::Closure(_) => quote!(#name),
            _ if self.signature.is_destroyed(index) => quote!(#name.cast()),
            Passing::Receiver(_) => quote!(self.as_raw()),
            Passing::One(Value::Number(Primitive::Bool8)) => quote!(#name.into()),
            Passing::One(Value::Struct(_)) => quote!(*#name.as_raw()),
            Passing::One(Value::Handle(_)) if optional => quote!(given::handle(#name)),
            Passing::One(Value::Handle(_)) => quote!(#name.as_raw()),
            Passing::One(Value::Text) => quote!(given::text(#nullable)),
            Passing::Reference(_) => quote!(given::reference(#nullable)),
            // A loader reads the first of some handles to find their adapter.
            Passing::Slice(value) if optional || matches!(value, Value::Handle(_)) => {
                quote!(given::slice_or_null(#name))
            }
            Passing::Slice(_) => quote!(given::slice(#name)),
            Passing::SizedText if optional => quote!(given::slice_or_null(#name.as_bytes())),
            Passing::SizedText => quote!(given::sized_text(#name)),
            Passing::Slices(_)
            | Passing::Lengths(_)
            | Passing::Texts
            | Passing::SizedTexts
            | Passing::UntilZero(_) => {
                quote!(given::slice_or_null(&#name))
            }
            Passing::Updated(_) => quote!(given::updated(#nullable)),
            Passing::UpdatedItems(_) => quote!(given::updated_items(#name, #optional)),
            Passing::Surrendered(_) => quote!(#name.into_raw()),
            Passing::Fixed => forms::fixed(self.plan.api, slot.member),
            Passing::Data(closure) => callbacks::data(&self.signature.slots[*closure]),
            Passing::Destructor(_) => quote!(given::destructor(#name)),
            _ => quote!(#name),
        }
    }
}
