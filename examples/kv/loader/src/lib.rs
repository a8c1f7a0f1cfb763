//! `libkv_loader.so`: finds each `libkv_adapter_*.so` beside it or in `KV_ADAPTERS_SEARCH_PATH`, and passes
//! every call to the adapter that its handle came from.

use kv_dispatch::Table;
use kv_layers::validation;

struct Loader;

kv_dispatch::export!(Loader);

/// It gains a method for each kind of `bounds` that the spec names.
impl validation::Hooks for Loader {}

impl kv_dispatch::Loader for Loader {
    fn add_layers(&self, top: &Table) {
        kv_layers::install_from_environment(top, &Loader);
    }
}
