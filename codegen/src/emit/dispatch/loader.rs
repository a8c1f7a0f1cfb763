//! The trait of what a loader does itself, with the defaults that follow from the spec.

use super::{failure, imports, method_name, params, returns};
use crate::emit::rust::{self, ident};
use crate::model::{Api, Direction, Function, Implementer, Member};
use proc_macro2::TokenStream;
use quote::quote;

pub fn all(api: &Api) -> TokenStream {
    let own = api.functions.iter().filter(|function| function.implemented_by != Implementer::Adapter);
    let methods = own.map(|function| method(api, function));
    let (imports, symbol) = (imports(api), format!("{}_tenon_loader", api.prefix));
    let (libraries, shouted) = (format!("lib{}_adapter_", api.prefix), api.prefix.to_uppercase());
    let (search_path, log) = (format!("{shouted}_ADAPTERS_SEARCH_PATH"), format!("{shouted}_LOG_LOADER"));
    let mock = format!("{shouted}_MOCK");
    let on_demand = rust::doc(&format!(
        "Runs before each call that takes no handle. The first loads every `{libraries}*` library in the \
         folders of `{search_path}` and beside the loader, or with `{mock}=1` the mock alone. \
         It then starts the layers that `{shouted}_ENABLE_LAYERS` names. A loader with an init function of its own does \
         nothing here, and calls `start` and `stop` itself."
    ));
    quote! {
        #![doc = " The functions that the loader implements itself."]
        use crate::{DESCRIPTION, LAYER_INTERFACE, ROUTER, Table, index};
        use tenon_runtime::loader::{discover, enabled_layers};
        use tenon_runtime::log::{Level, Logger};
        #imports

        #[doc = " Each method gets the C caller's arguments unchecked. A panic becomes an error result."]
        pub trait Loader: Sync {
            #on_demand
            fn start_on_demand(&self) {
                static LOG: Logger = Logger::new(#log, "LOADER").with_default(Level::Warning);
                static STARTED: std::sync::Once = std::sync::Once::new();
                STARTED.call_once(|| {
                    let adapters = unsafe { discover::load_all(&DESCRIPTION, #libraries, #search_path, #mock, &LOG) };
                    crate::start(adapters, |top| {
                        unsafe { top.add_libraries(&enabled_layers(&LAYER_INTERFACE, &LOG), &LOG) };
                        self.add_layers(top);
                    });
                });
            }

            #[doc = " Puts the loader's own layers above those that are libraries, for the default `start_on_demand`."]
            fn add_layers(&self, top: &Table) {}

            #[doc = " Another loader has called one of this library's table getters."]
            fn entered_as_adapter(&self) {}

            #(#methods)*
        }

        #[doc = " Names the value that implements [`Loader`]. Without one, the loader has only the defaults."]
        #[macro_export]
        macro_rules! export {
            () => {
                struct DefaultLoader;
                impl $crate::Loader for DefaultLoader {}
                $crate::export!(DefaultLoader);
            };
            ($loader:expr) => {
                #[unsafe(export_name = #symbol)]
                static LOADER: &dyn $crate::Loader = &$loader;
            };
        }

        unsafe extern "Rust" {
            #[link_name = #symbol]
            pub static LOADER: &'static dyn Loader;
        }
    }
}

fn method(api: &Api, function: &Function) -> TokenStream {
    let (doc, name) = (rust::doc(&function.item.doc), method_name(api, function));
    let (params, returns) = (params(api, function), returns(api, function));
    let body = match Listing::of(api, function) {
        Some(listing) => listing.gather(api, function),
        None => failure(api, function, rust::enumerator(api, api.results.unsupported)),
    };
    quote!(#doc unsafe fn #name(&self, #(#params),*) #returns { #body })
}

/// The parameters of a function that each adapter answers with a list of handles.
struct Listing<'a> {
    capacity: &'a Member,
    handles: &'a Member,
    total: &'a Member,
}

impl<'a> Listing<'a> {
    fn of(api: &Api, function: &'a Function) -> Option<Self> {
        let total = function.params.iter().find(|param| param.total_of.is_some())?;
        let handles = function.param(total.total_of.as_ref()?)?;
        let capacity = function.param(handles.len.as_ref()?.as_member()?)?;
        let is_plain = function.reaches_adapters()
            && function.returns.is_none()
            && function.dispatch_param(api).is_none()
            && api.handle_kind(&handles.ty).is_some()
            && capacity.dir == Direction::In;
        is_plain.then_some(Self { capacity, handles, total })
    }

    fn gather(&self, api: &Api, function: &Function) -> TokenStream {
        let [capacity, handles, total] = [self.capacity, self.handles, self.total].map(|it| ident(&it.name));
        let (name, success) = (ident(&function.item.c_name), rust::enumerator(api, api.results.success));
        let args = function.params.iter().map(|param| match ident(&param.name) {
            name if name == capacity => quote!(#name as _),
            name if name == total => quote!(&mut _count),
            name => quote!(#name),
        });
        quote! {
            let gathered = ROUTER.gather(#capacity as usize, #handles, |_adapter, #capacity, #handles| {
                let mut _count = 0;
                (_adapter.get(index::#name)?(#(#args),*) == #success).then_some(_count as usize)
            });
            gathered.map_or_else(crate::refused, |_count| {
                if !#total.is_null() {
                    #total.write(_count as _);
                }
                #success
            })
        }
    }
}
