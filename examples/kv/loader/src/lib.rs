//! `libkv_loader.so`: finds each `libkv_adapter_*.so` beside it or in `KV_ADAPTERS_SEARCH_PATH`, and passes
//! every call to the adapter that its handle came from.

kv_dispatch::export!();
