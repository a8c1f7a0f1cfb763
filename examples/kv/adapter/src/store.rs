//! A store is a map behind a lock.

use crate::{Backend, Memory};
use kv_adapter::query::StoreInfo;
use kv_adapter::types::{StoreDesc, StoreFlags};
use kv_adapter::{Answered, Code, Error, Listing, Ref, Result, api};
use std::collections::HashMap;
use std::ffi::{CStr, CString};
use std::sync::{Mutex, MutexGuard, PoisonError};

type Values = HashMap<CString, Vec<u8>>;

pub struct Store {
    values: Mutex<Values>,
    write_once: bool,
    max_keys: Option<usize>,
}

impl Store {
    fn values(&self) -> MutexGuard<'_, Values> {
        self.values.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl api::Store for Memory {
    fn create(_: &Ref<Backend>, desc: Option<&StoreDesc>) -> Result<Ref<Store>> {
        Ok(Ref::new(Store {
            values: Mutex::default(),
            write_once: desc.is_some_and(|desc| desc.flags.contains(StoreFlags::WRITE_ONCE)),
            max_keys: desc.map(|desc| desc.maxKeys).filter(|keys| *keys > 0),
        }))
    }

    fn get_info(store: &Ref<Store>, query: StoreInfo<'_>) -> Result<Answered> {
        match query {
            StoreInfo::KeyCount(reply) => Ok(reply.set(store.values().len())),
            _ => Err(Error::unsupported_query()),
        }
    }

    fn put(store: &Ref<Store>, key: &CStr, value: &[u8]) -> Result<()> {
        let mut values = store.values();
        let is_known = values.contains_key(key);
        if is_known && store.write_once {
            return Err(Error::new(Code::ERROR_EXISTS, format!("{key:?} has a value already")));
        }
        if !is_known && store.max_keys == Some(values.len()) {
            return Err(Error::new(Code::ERROR_FULL, format!("there is no room for {key:?}")));
        }
        values.insert(key.to_owned(), value.to_vec());
        Ok(())
    }

    fn get(store: &Ref<Store>, key: &CStr, value: Listing<'_, u8>) -> Result<()> {
        let values = store.values();
        let missing = || Error::new(Code::ERROR_NOT_FOUND, format!("{key:?} has no value"));
        value.set(values.get(key).ok_or_else(missing)?.iter().copied());
        Ok(())
    }
}
