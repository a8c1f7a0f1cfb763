//! The trait that ties each kind of handle to an adapter's own type.

use super::naming::{self, Site};
use crate::emit::rust::{doc, enumerator, ident};
use crate::model::names::snake;
use crate::model::{Api, TypeId};
use crate::plan::adapter::is_kind;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::quote;

/// The kinds of handle that adapters make.
pub fn kinds(api: &Api) -> impl Iterator<Item = TypeId> {
    api.type_ids().filter(|id| is_kind(api, *id))
}

/// `Self::Queue`
pub fn object_type(api: &Api, kind: TypeId, site: Site) -> TokenStream {
    let (adapter, name) = (site.adapter(), naming::named(api, kind));
    quote!(#adapter::#name)
}

fn converter_name(api: &Api, kind: TypeId) -> Ident {
    ident(&snake(&naming::named(api, kind).to_string()))
}

/// What converts handles of this kind to objects and back: `kind::queue::<A>()`.
pub fn converter(api: &Api, kind: TypeId) -> TokenStream {
    let name = converter_name(api, kind);
    quote!(kind::#name::<A>())
}

pub fn module(api: &Api) -> TokenStream {
    let names: Vec<_> = kinds(api).map(|kind| naming::named(api, kind)).collect();
    let docs = kinds(api).map(|kind| doc(&api[kind].item.doc));
    let converters = kinds(api).map(|kind| converter_name(api, kind));
    let numbers = (1..=names.len()).map(Literal::usize_unsuffixed);
    let invalid = kinds(api).filter_map(|kind| Some(enumerator(api, api[kind].as_handle()?.invalid)));
    quote! {
        //! The objects behind handles.

        use crate::prelude::*;

        /// An adapter's type for each kind of handle. [`export!`](crate::export!) implements it.
        ///
        /// # Safety
        /// `table` must give this adapter's dispatch table, and no other adapter's.
        pub unsafe trait Objects: Sized + 'static {
            #(#docs type #names: Send + Sync + 'static;)*
            #[doc(hidden)]
            type __Base;
            #[doc(hidden)]
            fn table() -> *const c_void;
        }

        /// The types, which have no values, of the kinds of handle that an adapter leaves out.
        pub mod absent {
            #(pub enum #names {})*
        }

        /// Each kind has its own number here, and the table is the adapter's, as `Kind::new` demands.
        pub(crate) mod kind {
            use crate::prelude::*;

            /// The result for a bad handle, by the number of its kind less one.
            pub const INVALID: &[Code] = &[#(#invalid),*];
            #(
                #[inline]
                pub fn #converters<A: Objects>() -> object::Kind<A::#names> {
                    unsafe { object::Kind::new(A::table(), #numbers) }
                }
            )*
        }
    }
}
