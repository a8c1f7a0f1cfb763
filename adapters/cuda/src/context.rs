//! Contexts. One makes none of the driver's until a device is used.

use crate::device::{Device, Gpu};
use crate::driver::{CudaContext, OwnedContext, Registration};
use crate::platform::Adapter;
use crate::queue::{Fence, Lane};
use crate::{Cuda, LOG};
use parking_lot::{Mutex, RwLock};
use smallvec::SmallVec;
use std::collections::BTreeMap;
use std::sync::Arc;
use ur_adapter::query::ContextInfo;
use ur_adapter::types::{ContextExtendedDeleter, ContextNativeProperties, ContextProperties, NativeHandle};
use ur_adapter::{Address, Answered, Ref, Result, api};
use ur_adapter_kit::context::{self, Deleters};
use ur_adapter_kit::usm::Heap;

pub struct Context {
    deleters: Deleters,
    pub heap: Heap<Cuda>,
    pub devices: Vec<Ref<Device>>,
    /// What `urUSMImportExp` has pinned, by the address that it was given.
    pub imports: Mutex<BTreeMap<Address, Registration>>,
    lanes: RwLock<Vec<Arc<Lane>>>,
    /// The caller's own context, in place of its one device's primary one.
    adopted: Option<Arc<Gpu>>,
}

impl Context {
    fn new(devices: Vec<Ref<Device>>, adopted: Option<Arc<Gpu>>) -> Ref<Self> {
        Ref::new_cyclic(|this| Self {
            deleters: Deleters::default(),
            heap: Heap::new(this),
            devices,
            imports: Mutex::default(),
            lanes: RwLock::default(),
            adopted,
        })
    }

    pub fn gpu<'a>(&'a self, device: &'a Ref<Device>) -> Result<&'a Arc<Gpu>> {
        context::check_member(&self.devices, device)?;
        self.adopted.as_ref().map_or_else(|| device.primary(), Ok)
    }

    /// For what belongs to no one device. One that is in use already is preferred.
    pub fn any_gpu(&self) -> Result<&Arc<Gpu>> {
        self.gpu(self.devices.iter().find(|device| device.is_in_use()).unwrap_or(&self.devices[0]))
    }

    pub fn add_lane(&self, lane: &Arc<Lane>) {
        self.lanes.write().push(lane.clone());
    }

    pub fn remove_lane(&self, lane: &Arc<Lane>) {
        self.lanes.write().retain(|other| !Arc::ptr_eq(other, lane));
    }

    /// Stands for all that has been enqueued so far.
    pub fn fence(&self) -> Fence {
        let (mut points, mut unmarked) = (SmallVec::new(), Vec::new());
        for lane in self.lanes.read().iter() {
            match lane.end() {
                Ok(point) => points.extend(point),
                Err(failure) if failure.is_final() => {}
                Err(_) => unmarked.push(lane.clone()),
            }
        }
        // Their work goes on, and nothing can stand for it, so it has to end now.
        for lane in unmarked {
            if let Err(failure) = lane.stream.synchronize() {
                LOG.error(format_args!("memory may be reused while a queue still works on it: {failure}"));
            }
        }
        Fence(points)
    }
}

impl api::Context for Cuda {
    fn create(devices: &[Ref<Device>], _: Option<&ContextProperties>) -> Result<Ref<Context>> {
        Ok(Context::new(context::distinct(devices)?, None))
    }

    fn get_info(context: &Ref<Context>, query: ContextInfo<'_, Self>) -> Result<Answered> {
        context::answer(&context.devices, query)
    }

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
        Ok(Context::new(vec![device.clone()], adopted))
    }

    fn set_extended_deleter(context: &Ref<Context>, deleter: ContextExtendedDeleter) -> Result<()> {
        context.deleters.add(deleter);
        Ok(())
    }
}
