//! `libkv_adapter_memory.so`: keeps stores in this process's memory.

mod store;

use kv_adapter::query::BackendInfo;
use kv_adapter::{Answered, Error, Listing, Ref, Result, api};
use std::sync::LazyLock;
use store::Store;

pub struct Memory;

pub struct Backend;

kv_adapter::export!(Memory { Backend: Backend, Store: Store });

impl api::Backend for Memory {
    fn get(backends: Listing<'_, Ref<Backend>>) -> Result<()> {
        static BACKEND: LazyLock<Ref<Backend>> = LazyLock::new(|| Ref::new(Backend));
        backends.set([BACKEND.clone()]);
        Ok(())
    }

    fn get_info(_: &Ref<Backend>, query: BackendInfo<'_>) -> Result<Answered> {
        match query {
            BackendInfo::Name(reply) => Ok(reply.set("memory")),
            BackendInfo::Persistent(reply) => Ok(reply.set(false)),
            _ => Err(Error::unsupported_query()),
        }
    }
}
