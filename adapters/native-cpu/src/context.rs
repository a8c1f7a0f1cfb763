//! Contexts, which own their USM.

use crate::NativeCpu;
use crate::device::{DEVICE, Device};
use crate::queue::{Unfinished, unfinished};
use crate::task::{Task, Work};
use std::slice;
use ur_adapter::query::ContextInfo;
use ur_adapter::types::{ContextExtendedDeleter, ContextProperties};
use ur_adapter::{Answered, Ref, Result, api};
use ur_adapter_kit::context::{self, Deleters};
use ur_adapter_kit::usm::Heap;

pub struct Context {
    deleters: Deleters,
    pub heap: Heap<NativeCpu>,
}

impl Context {
    pub fn unfinished(&self) -> Unfinished {
        unfinished(|queue| std::ptr::eq(&*queue.context, self))
    }

    /// Does `work` once every command enqueued so far has ended, without waiting for that.
    pub fn after_all_commands(&self, work: Work) {
        let Unfinished(unfinished) = self.unfinished();
        if unfinished.is_empty() {
            return work();
        }
        let task = Task::new(Some(work));
        unfinished.iter().for_each(|earlier| task.follow(earlier));
        task.submit();
    }
}

impl api::Context for NativeCpu {
    fn create(devices: &[Ref<Device>], _: Option<&ContextProperties>) -> Result<Ref<Context>> {
        context::distinct(devices)?;
        Ok(Ref::new_cyclic(|context| Context { heap: Heap::new(context), deleters: Deleters::default() }))
    }

    fn get_info(_: &Ref<Context>, query: ContextInfo<'_, Self>) -> Result<Answered> {
        context::answer(slice::from_ref(&DEVICE), query)
    }

    fn set_extended_deleter(context: &Ref<Context>, deleter: ContextExtendedDeleter) -> Result<()> {
        context.deleters.add(deleter);
        Ok(())
    }
}
