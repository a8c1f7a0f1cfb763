//! Contexts. One makes none of the driver's until a device is used.

use crate::Cuda;
use crate::LOG;
use crate::clock::Anchor;
use crate::device::{Device, Gpu};
use crate::driver::{CudaContext, OwnedContext, Registration, Stream};
use crate::lane::Lane;
use crate::platform::Adapter;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::sync::Arc;
use tenon_runtime::trace::now;
use ur_adapter::types::{ContextNativeProperties, NativeHandle, QueueFlags};
use ur_adapter::{Address, Ref, Result, api};
use ur_adapter_kit::Driver;
use ur_adapter_kit::context::check_member;
use ur_adapter_kit::log::Logger;
use ur_adapter_kit::objects::{self, Queue};
use ur_adapter_kit::order::LaneChoice;

pub type Context = objects::Context<Cuda>;

#[derive(Default)]
pub struct ContextData {
    /// What `urUSMImportExp` has pinned, by the address that it was given.
    pub imports: Mutex<BTreeMap<Address, Registration>>,
    /// The caller's own context, in place of its one device's primary one.
    adopted: Option<Arc<Gpu>>,
}

/// A context's devices, in the driver's contexts.
pub trait Gpus {
    fn gpu<'a>(&'a self, device: &'a Ref<Device>) -> Result<&'a Arc<Gpu>>;

    /// For what belongs to no one device. One that is in use already is preferred.
    fn any_gpu(&self) -> Result<&Arc<Gpu>>;
}

impl Gpus for Context {
    fn gpu<'a>(&'a self, device: &'a Ref<Device>) -> Result<&'a Arc<Gpu>> {
        check_member(&self.devices, device)?;
        match &self.driver.adopted {
            Some(gpu) => Ok(gpu),
            None => device.primary(),
        }
    }

    fn any_gpu(&self) -> Result<&Arc<Gpu>> {
        self.gpu(self.devices.iter().find(|device| device.is_in_use()).unwrap_or(&self.devices[0]))
    }
}

/// What a timed command's times are measured from.
pub struct Timing {
    pub anchor: Arc<Anchor>,
    /// The host's time when it was enqueued.
    pub enqueued: u64,
}

impl Driver for Cuda {
    type ContextData = ContextData;
    type Timing = Timing;

    const SIGNAL_TELLS_START: bool = false;

    fn log() -> &'static Logger {
        &LOG
    }

    fn open_context(_: &[Ref<Device>]) -> Result<ContextData> {
        Ok(ContextData::default())
    }

    fn open_lane(context: &Context, device: &Ref<Device>, flags: QueueFlags, _: LaneChoice) -> Result<Lane> {
        let gpu = context.gpu(device)?;
        let is_ordered =
            flags.intersects(QueueFlags::USE_DEFAULT_STREAM | QueueFlags::SYNC_WITH_DEFAULT_STREAM);
        // The default is the lowest that there is.
        let priority = if flags.contains(QueueFlags::PRIORITY_HIGH) { i32::MIN } else { 0 };
        Ok(Lane::new(Stream::new(gpu.context, is_ordered, priority)?, gpu))
    }

    #[inline]
    fn start_timing(queue: &Queue<Self>) -> Result<Timing> {
        let enqueued = now();
        Ok(Timing { anchor: queue.first_lane().gpu.clock.anchor(enqueued)?, enqueued })
    }
}

impl api::Context for Cuda {
    fn get_native_handle(context: &Ref<Context>) -> Result<NativeHandle> {
        let native = context.gpu(&context.devices[0])?.context;
        native.offer();
        Ok(native.handle().to_native())
    }

    fn create_with_native_handle(
        native: NativeHandle,
        _: &Ref<Adapter>,
        _: &[Ref<Device>],
        properties: Option<&ContextNativeProperties>,
    ) -> Result<Ref<Context>> {
        // SAFETY: the caller vouches for the handle.
        let context = unsafe { CudaContext::from_native(native) };
        let device = Device::of(context.device()?)?;
        let is_primary = device.is_in_use() && device.primary()?.context == context;
        let is_owned = properties.is_some_and(ContextNativeProperties::is_native_handle_owned);
        let adopted =
            (!is_primary).then(|| Gpu::new(device, context, is_owned.then(|| OwnedContext(context))));
        Ok(Context::new(vec![device.clone()], ContextData { adopted, ..ContextData::default() }))
    }
}
