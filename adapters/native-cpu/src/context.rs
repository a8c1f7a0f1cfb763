//! Contexts, which know their queues and own their USM.

use crate::NativeCpu;
use crate::device::{DEVICE, Device};
use crate::queue::Queue;
use crate::task::{Task, Work};
use crate::usm::Usm;
use parking_lot::Mutex;
use std::slice;
use ur_adapter::query::ContextInfo;
use ur_adapter::types::{ContextExtendedDeleter, ContextProperties};
use ur_adapter::{Answered, Code, Error, Ref, Result, WeakRef, api};

#[derive(Default)]
pub struct Context {
    pub usm: Usm,
    queues: Mutex<Vec<WeakRef<Queue>>>,
    deleters: Mutex<Vec<ContextExtendedDeleter>>,
}

impl Context {
    pub fn add_queue(&self, queue: &Ref<Queue>) {
        let mut queues = self.queues.lock();
        queues.retain(|queue| queue.upgrade().is_some());
        queues.push(Ref::downgrade(queue));
    }

    /// Does `work` once every command enqueued so far has ended, without waiting for that.
    pub fn after_all_commands(&self, work: Work) {
        let queues: Vec<_> = self.queues.lock().iter().filter_map(WeakRef::upgrade).collect();
        let unfinished: Vec<_> = queues.iter().flat_map(|queue| queue.unfinished()).collect();
        if unfinished.is_empty() {
            return work();
        }
        let task = Task::new(Some(work));
        unfinished.iter().for_each(|earlier| task.follow(earlier));
        task.submit();
    }
}

impl Drop for Context {
    fn drop(&mut self) {
        self.deleters.get_mut().drain(..).for_each(ContextExtendedDeleter::call);
    }
}

impl api::Context for NativeCpu {
    fn create(devices: &[Ref<Device>], _: Option<&ContextProperties>) -> Result<Ref<Context>> {
        if devices.is_empty() {
            return Err(Error::new(Code::ERROR_INVALID_SIZE, "a context needs a device"));
        }
        Ok(Ref::new(Context::default()))
    }

    fn get_info(_: &Ref<Context>, query: ContextInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            ContextInfo::NumDevices(reply) => reply.set(1),
            ContextInfo::Devices(reply) => reply.set(slice::from_ref(&DEVICE)),
            ContextInfo::UsmMemcpy2dSupport(reply) | ContextInfo::UsmFill2dSupport(reply) => reply.set(true),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn set_extended_deleter(context: &Ref<Context>, deleter: ContextExtendedDeleter) -> Result<()> {
        context.deleters.lock().push(deleter);
        Ok(())
    }
}
