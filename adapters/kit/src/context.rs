//! What every context has.

use crate::transfer::advertises_fill_2d;
use parking_lot::Mutex;
use ur_adapter::query::ContextInfo;
use ur_adapter::types::ContextExtendedDeleter;
use ur_adapter::{Answered, Code, Error, Objects, Ref, Result};

/// The callbacks that run when this is dropped.
#[derive(Default)]
pub struct Deleters(Mutex<Vec<ContextExtendedDeleter>>);

impl Deleters {
    pub fn add(&self, deleter: ContextExtendedDeleter) {
        self.0.lock().push(deleter);
    }
}

impl Drop for Deleters {
    fn drop(&mut self) {
        self.0.get_mut().drain(..).for_each(ContextExtendedDeleter::call);
    }
}

/// A new context's devices: each once, and at least one.
pub fn distinct<D>(devices: &[Ref<D>]) -> Result<Vec<Ref<D>>> {
    let mut distinct: Vec<Ref<D>> = Vec::new();
    for device in devices {
        if !distinct.contains(device) {
            distinct.push(device.clone());
        }
    }
    if distinct.is_empty() {
        return Err(Error::new(Code::ERROR_INVALID_SIZE, "a context needs a device"));
    }
    Ok(distinct)
}

#[inline]
pub fn check_member<D>(devices: &[Ref<D>], device: &Ref<D>) -> Result<()> {
    if devices.contains(device) {
        return Ok(());
    }
    Err(Error::new(Code::ERROR_INVALID_DEVICE, "the device is not one of the context's"))
}

pub fn answer<A: Objects>(devices: &[Ref<A::Device>], query: ContextInfo<'_, A>) -> Result<Answered> {
    Ok(match query {
        ContextInfo::NumDevices(reply) => reply.set(devices.len() as u32),
        ContextInfo::Devices(reply) => reply.set(devices),
        ContextInfo::UsmMemcpy2dSupport(reply) => reply.set(true),
        ContextInfo::UsmFill2dSupport(reply) => reply.set(advertises_fill_2d()),
        _ => return Err(Error::unsupported_query()),
    })
}
