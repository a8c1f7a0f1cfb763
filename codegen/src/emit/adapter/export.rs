//! An adapter's dispatch table, and the macro that exports it.

use super::{naming, objects};
use crate::emit::rust::{self, enumerator, ident};
use crate::model::Api;
use crate::plan::adapter::oldest_version;
use proc_macro2::{Literal, TokenStream};
use quote::quote;

pub fn module(api: &Api) -> TokenStream {
    let (table, detection, export) = (table(api), detection(api), export_macro(api));
    quote! {
        //! What [`export!`](crate::export!) expands to.

        use crate::prelude::*;
        pub use tenon_runtime::handshake::Handshake;

        #table
        #detection
        #export
    }
}

fn table(api: &Api) -> TokenStream {
    let count = Literal::usize_unsuffixed(api.adapter_functions().count());
    let ids = api.adapter_functions().map(|function| Literal::u32_unsuffixed(function.id));
    let since = api.adapter_functions().map(|function| Literal::u32_unsuffixed(function.since.packed()));
    let (oldest, newest) = (rust::hex(oldest_version(api).packed()), rust::hex(api.version.packed()));
    let layout = api.layout_fingerprint();
    let results = &api.results;
    let [success, null_pointer, unsupported_version] =
        [results.success, results.null_pointer, results.unsupported_version].map(|id| enumerator(api, id));
    quote! {
        pub const LAYOUT: u64 = #layout;

        /// The id of each slot's function.
        const IDS: [u32; #count] = [#(#ids),*];
        /// The API version that brought each slot.
        const SINCE: [u32; #count] = [#(#since),*];

        /// Shims, each with the number of its slot.
        pub type Slots = &'static [(usize, *const c_void)];

        /// The frozen tables one after another, as C lays them out, and then the functions that came later.
        ///
        /// Its alignment lets a loader tell it from a table of another layout without following the pointer.
        #[repr(C, align(4096))]
        pub struct Table([*const c_void; #count]);

        /// It holds only pointers to functions, and never changes.
        unsafe impl Sync for Table {}

        impl Table {
            pub const fn new(mut classes: &[Slots]) -> Self {
                let mut table = [core::ptr::null(); #count];
                while let [class, other_classes @ ..] = classes {
                    let mut slots = *class;
                    while let [(slot, shim), other_slots @ ..] = slots {
                        table[*slot] = *shim;
                        slots = other_slots;
                    }
                    classes = other_classes;
                }
                Self(table)
            }

            pub fn find(&self, id: u32) -> *const c_void {
                IDS.iter().position(|known| *known == id).map_or(core::ptr::null(), |slot| self.0[slot])
            }

            /// Fills a caller's table, but for the slots that its version does not have.
            ///
            /// # Safety
            /// `out` must be null, or that table as `version` declares it.
            pub unsafe fn fill(&self, slots: core::ops::Range<usize>, version: u32, out: *mut *const c_void) -> Code {
                if out.is_null() {
                    return #null_pointer;
                }
                if !(#oldest..=#newest).contains(&version) {
                    return #unsupported_version;
                }
                for (index, slot) in slots.enumerate().filter(|(_, slot)| SINCE[*slot] <= version) {
                    unsafe { out.add(index).write(self.0[slot]) };
                }
                #success
            }
        }
    }
}

/// Lets the macro find out which traits an adapter implements, so that a new class breaks no adapter.
fn detection(api: &Api) -> TokenStream {
    let classes = super::classes(api);
    let constants: Vec<_> = classes.iter().map(|class| naming::class_slots(class)).collect();
    let traits = classes.iter().map(|class| naming::class_trait(class));
    let kinds = objects::kinds(api).map(|kind| naming::named(api, kind));
    quote! {
        /// Has a constant of shims for each trait that `A` implements. Rust prefers those to [`Fallback`]'s.
        pub struct Probe<A>(core::marker::PhantomData<A>);

        pub trait Fallback {
            #(const #constants: Slots;)*
        }

        impl<A: Objects> Fallback for Probe<A> {
            #(const #constants: Slots = Probe::<Defaults<A>>::#constants;)*
        }

        /// `A`'s objects, with every method left at its default.
        pub struct Defaults<A>(core::marker::PhantomData<A>);

        /// The table is `A`'s, and so is every object type.
        unsafe impl<A: Objects> Objects for Defaults<A> {
            #(type #kinds = A::#kinds;)*
            type __Base = base::__support::Nothing;
            fn table() -> *const c_void {
                A::table()
            }
        }

        #(impl<A: Objects> api::#traits for Defaults<A> {})*

        /// Names an adapter's type for one kind of handle, where the adapter's own names are in scope.
        pub trait Has<Kind> {
            type Object;
        }

        /// Stands in [`Has`] for the adapter's base.
        pub enum TheBase {}
    }
}

fn export_macro(api: &Api) -> TokenStream {
    let kinds = objects::kinds(api).map(|kind| naming::named(api, kind));
    let classes = super::classes(api).into_iter().map(naming::class_slots);
    let handshake = ident(&api.handshake_c_name());
    let mut end = 0;
    let getters = api.tables.iter().map(|table| {
        let start = Literal::usize_unsuffixed(end);
        end += table.slots.len();
        let (name, end) = (ident(&table.getter_c_name(api)), Literal::usize_unsuffixed(end));
        quote! {
            #[unsafe(no_mangle)]
            unsafe extern "C" fn #name(version: u32, out: *mut *const c_void) -> $crate::Code {
                unsafe { TABLE.fill(#start..#end, version, out) }
            }
        }
    });
    quote! {
        /// Makes this library an adapter. Name the unit struct that implements the traits, and the type
        /// behind each kind of handle that it has; the kinds are the types of [`Objects`].
        ///
        /// ```ignore
        /// export!(MyAdapter { SomeKind: MyObject, OtherKind: MyOtherObject });
        /// ```
        ///
        /// With `MyAdapter: MyBase`, a method that the adapter leaves out of a trait's `impl` is the [`base`](mod@crate::base)'s.
        #[macro_export]
        macro_rules! export {
            ($adapter:ident { $($kind:ident: $object:ty),* $(,)? }) => {
                $crate::export!($adapter: $crate::base::__support::Nothing { $($kind: $object),* });
            };
            ($adapter:ident: $base:path { $($kind:ident: $object:ty),* $(,)? }) => {
                impl $crate::export::Has<$crate::export::TheBase> for $adapter { type Object = $base; }
                $(impl $crate::export::Has<$crate::absent::$kind> for $adapter { type Object = $object; })*

                #[allow(non_snake_case, unused_imports, clippy::undocumented_unsafe_blocks)]
                mod exports {
                    use super::$adapter as This;
                    use core::ffi::c_void;
                    use $crate::export::{Fallback, Handshake, LAYOUT, Probe, Table};

                    mod objects {
                        pub(super) use $crate::absent::*;
                        $(pub(super) type $kind = <super::This as $crate::export::Has<$crate::absent::$kind>>::Object;)*
                    }

                    unsafe impl $crate::Objects for This {
                        #(type #kinds = objects::#kinds;)*
                        type __Base = <This as $crate::export::Has<$crate::export::TheBase>>::Object;
                        fn table() -> *const c_void { (&raw const TABLE).cast() }
                    }

                    static TABLE: Table = Table::new(&[#(Probe::<This>::#classes),*]);
                    static HANDSHAKE: Handshake = Handshake::new(LAYOUT, (&raw const TABLE).cast(), find);

                    extern "C" fn find(id: u32) -> *const c_void { TABLE.find(id) }

                    #[unsafe(no_mangle)]
                    extern "C" fn #handshake() -> *const Handshake { &HANDSHAKE }

                    #(#getters)*
                }
            };
        }
    }
}
