//! The `mock` package: an adapter whose every function succeeds, and the means to steer it.

mod shims;

use super::manifest::{self, Dependency};
use super::outcome::code_bits;
use super::rust::{self, ident};
use super::{Job, text};
use crate::model::{Api, TopicId};
use proc_macro2::{Literal, TokenStream};
use quote::quote;
use serde::Serialize;

const DEPENDENCIES: &[Dependency] =
    &[Dependency::Sibling("print"), Dependency::Sibling("sys"), Dependency::Runtime(&["print"])];
const HEADER: &str = include_str!("../../../templates/c/mock.h.tera");
const CONTROL: &str = include_str!("../../../templates/mock/control.rs");

#[derive(Serialize)]
struct Header<'a> {
    prefix: &'a str,
    includes: Vec<&'a str>,
    result: &'a str,
    function: &'a str,
}

pub fn jobs(api: &Api) -> Vec<Job<'_>> {
    let header = || Header {
        prefix: &api.prefix,
        includes: super::headers::namespaces(api),
        result: &api[api.results.enumeration].item.c_name,
        function: &api[api.function_enum].item.c_name,
    };
    let mut jobs = vec![
        manifest::adapter(api, "mock", DEPENDENCIES),
        text::file(format!("include/{}_mock.h", api.prefix), HEADER, header),
        rust::fixed("mock/src/control.rs", CONTROL),
        rust::file("mock/src/lib.rs", || root(api)),
        rust::file("mock/src/exports.rs", || exports(api)),
        rust::file("mock/src/shims.rs", || shim_list(api)),
    ];
    jobs.extend(topics(api).map(|id| {
        rust::file(format!("mock/src/shims/{}.rs", ident(&api[id].name)), move || shims::of_topic(api, id))
    }));
    jobs
}

fn topics(api: &Api) -> impl Iterator<Item = TopicId> {
    api.topic_ids().filter(|&id| api.functions_of(id).any(|function| function.reaches_adapters()))
}

fn root(api: &Api) -> TokenStream {
    let doc = rust::module_doc(&format!(
        "An adapter for {} whose every function succeeds, with counted dummy handles. A test steers the copy \
         that a loader has opened through `Control`.",
        api.name
    ));
    let (sys, prefix) = (ident(&api.crate_name("sys")), &api.prefix);
    let [result, function] =
        [api.results.enumeration, api.function_enum].map(|id| ident(&api[id].item.c_name));
    let success = code_bits(api, rust::enumerator(api, api.results.success));
    quote! {
        #doc
        #![allow(non_snake_case, deprecated, unsafe_op_in_unsafe_fn, unused, clippy::all)]

        mod control;
        mod exports;
        mod shims;

        pub use control::{Block, Control};
        pub use tenon_runtime::mock::Stage;
        use #sys::{#function as Function, #result as Status};
        use tenon_runtime::mock::Mock;

        const PREFIX: &str = #prefix;
        static MOCK: Mock = Mock::new(|| (&raw const exports::TABLE).cast(), #sys::#success);
    }
}

fn shim_list(api: &Api) -> TokenStream {
    let modules: Vec<_> = topics(api).map(|id| ident(&api[id].name)).collect();
    quote! {
        #![doc = " One module for each file of the spec."]
        #(mod #modules;)*
        #(pub use self::#modules::*;)*
    }
}

fn exports(api: &Api) -> TokenStream {
    let count = Literal::usize_unsuffixed(api.adapter_functions().count());
    let names = api.adapter_functions().map(|function| ident(&function.item.c_name));
    let facts = api.adapter_functions().map(|function| {
        let [id, since] = [function.id, function.since.packed()].map(Literal::u32_unsuffixed);
        quote!((#id, #since))
    });
    let mut end = 0;
    let getters = api.tables.iter().map(|table| {
        let start = Literal::usize_unsuffixed(end);
        end += table.slots.len();
        let (name, end) = (ident(&table.getter_c_name(api)), Literal::usize_unsuffixed(end));
        quote! {
            #[unsafe(no_mangle)]
            unsafe extern "C" fn #name(version: u32, out: *mut *const c_void) -> Status { fill(#start..#end, version, out) }
        }
    });
    let (layout, handshake) = (api.layout_fingerprint(), ident(&api.handshake_c_name()));
    let [set_hook, fail, calls, live_handles, new_handle, reset] =
        api.mock_c_names().map(|name| ident(&name));
    let (sys, results) = (ident(&api.crate_name("sys")), &api.results);
    let [success, null_pointer, invalid_enum] =
        [results.success, results.null_pointer, results.invalid_enum].map(|id| rust::enumerator(api, id));
    quote! {
        #![doc = " What a loader, and a test, find in the library."]
        use crate::{MOCK, Status, shims};
        use core::ffi::c_void;
        use tenon_runtime::handshake::Handshake;
        use tenon_runtime::mock::Hook;
        use #sys as sys;

        #[repr(C, align(4096))]
        pub struct Table([*const c_void; #count]);

        #[doc = " It holds only pointers to functions, and never changes."]
        unsafe impl Sync for Table {}

        pub static TABLE: Table = Table([#(shims::#names as _),*]);

        #[doc = " Each slot's function id, and the API version that brought it."]
        static SLOTS: [(u32, u32); #count] = [#(#facts),*];
        static HANDSHAKE: Handshake = Handshake::new(#layout, (&raw const TABLE).cast(), find);

        extern "C" fn find(id: u32) -> *const c_void {
            SLOTS.iter().position(|slot| slot.0 == id).map_or(core::ptr::null(), |slot| TABLE.0[slot])
        }

        unsafe fn fill(slots: core::ops::Range<usize>, version: u32, out: *mut *const c_void) -> Status {
            if out.is_null() {
                return sys::#null_pointer;
            }
            for (index, slot) in slots.enumerate().filter(|(_, slot)| SLOTS[*slot].1 <= version) {
                out.add(index).write(TABLE.0[slot]);
            }
            sys::#success
        }

        #[unsafe(no_mangle)]
        extern "C" fn #handshake() -> *const Handshake { &HANDSHAKE }

        #[unsafe(no_mangle)]
        unsafe extern "C" fn #set_hook(function: u32, stage: u32, hook: Option<Hook>, data: *mut c_void) -> Status {
            let is_set = !find(function).is_null() && MOCK.set_hook(function, stage, hook, data);
            if is_set { sys::#success } else { sys::#invalid_enum }
        }

        #[unsafe(no_mangle)]
        extern "C" fn #fail(function: u32, result: u32) { MOCK.fail(function, result) }

        #[unsafe(no_mangle)]
        extern "C" fn #calls(function: u32) -> u64 { MOCK.calls(function) }

        #[unsafe(no_mangle)]
        extern "C" fn #live_handles() -> usize { MOCK.live_handles() }

        #[unsafe(no_mangle)]
        extern "C" fn #new_handle() -> *mut c_void { MOCK.new_handle() }

        #[unsafe(no_mangle)]
        extern "C" fn #reset() { MOCK.reset() }

        #(#getters)*
    }
}
