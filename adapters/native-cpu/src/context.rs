//! Contexts.

use crate::NativeCpu;
use crate::device::Device;
use crate::platform::LOG;
use parking_lot::Mutex;
use ur_adapter::types::{ContextProperties, QueueFlags};
use ur_adapter::{Ref, Result, WeakRef, api, base};
use ur_adapter_kit::log::Logger;
use ur_adapter_kit::objects::{self, Queue};
use ur_adapter_kit::order::LaneChoice;
use ur_adapter_kit::{Driver, Kit};

pub type Context = objects::Context<NativeCpu>;

/// Every context that may be alive.
static CONTEXTS: Mutex<Vec<WeakRef<Context>>> = Mutex::new(Vec::new());

pub fn all_contexts() -> Vec<Ref<Context>> {
    CONTEXTS.lock().iter().filter_map(WeakRef::upgrade).collect()
}

impl Driver for NativeCpu {
    type ContextData = ();
    /// A task notes its own times.
    type Timing = ();

    const SIGNAL_TELLS_START: bool = true;

    fn log() -> &'static Logger {
        &LOG
    }

    fn open_context(_: &[Ref<Device>]) -> Result<()> {
        Ok(())
    }

    fn open_lane(_: &Context, _: &Ref<Device>, _: QueueFlags, _: LaneChoice) -> Result<()> {
        Ok(())
    }

    fn start_timing(_: &Queue<Self>) -> Result<()> {
        Ok(())
    }
}

impl api::Context for NativeCpu {
    fn create(devices: &[Ref<Device>], properties: Option<&ContextProperties>) -> Result<Ref<Context>> {
        let context = <Kit as base::Context<Self>>::create(devices, properties)?;
        let mut contexts = CONTEXTS.lock();
        contexts.retain(WeakRef::is_alive);
        contexts.push(Ref::downgrade(&context));
        Ok(context)
    }
}
