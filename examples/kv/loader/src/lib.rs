//! `libkv_loader.so`: finds each `libkv_adapter_*.so` beside it or in `KV_ADAPTERS_SEARCH_PATH`, and passes
//! every call to the adapter that its handle came from.

use kv_dispatch::Table;
use kv_layers::validation::Checks;
use kv_layers::{tracing, validation};
use tenon_runtime::env::flag;
use tenon_runtime::trace::{NoDevices, Settings};

struct Loader;

kv_dispatch::export!(Loader);

/// It gains a method for each kind of `bounds` that the spec names.
impl validation::Hooks for Loader {}

impl kv_dispatch::Loader for Loader {
    fn add_layers(&self, top: &Table) {
        if flag("KV_VALIDATE") == Some(true) {
            validation::install(top, Checks::PARAMETERS | Checks::BOUNDS | Checks::LIFETIMES, &Loader);
        }
        if std::env::var_os("KV_LOG_TRACING").is_some() {
            tracing::install(top, Settings::default(), &NoDevices, &|_| true);
        }
    }
}
