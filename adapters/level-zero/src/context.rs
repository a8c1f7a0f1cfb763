//! Contexts.

use crate::LevelZero;
use crate::device::Device;
use crate::driver::{Handle, List, ZeContext};
use crate::host_task::PendingTasks;
use crate::platform::Adapter;
use crate::queue::Stream;
use crate::signal::{Fence, Signals};
use crate::virtual_memory::Mappings;
use parking_lot::{Mutex, RwLock};
use std::collections::{BTreeMap, VecDeque};
use std::sync::{Arc, Weak};
use ur_adapter::query::ContextInfo;
use ur_adapter::types::{ContextExtendedDeleter, ContextNativeProperties, ContextProperties, NativeHandle};
use ur_adapter::{Answered, Code, Error, Ref, Result, api};
use ur_adapter_kit::context::{self, Deleters};
use ur_adapter_kit::usm::{Fence as _, Heap};

pub struct Context {
    deleters: Deleters,
    pub heap: Heap<LevelZero>,
    pub devices: Vec<Ref<Device>>,
    pub signals: Arc<Signals>,
    /// For copies that belong to no queue, by the address of their device.
    pub synchronous: Mutex<BTreeMap<usize, List>>,
    pub mappings: Mutex<Mappings>,
    pub host_tasks: PendingTasks,
    streams: RwLock<Vec<Weak<Mutex<Stream>>>>,
    /// What has been released while commands may still use it.
    retired: Mutex<VecDeque<(Fence, Box<dyn Send>)>>,
    pub ze: Arc<ZeContext>,
}

impl Context {
    fn new(devices: Vec<Ref<Device>>, ze: Arc<ZeContext>) -> Ref<Self> {
        Ref::new_cyclic(|this| Self {
            deleters: Deleters::default(),
            heap: Heap::new(this),
            devices,
            signals: Signals::new(&ze),
            synchronous: Mutex::default(),
            mappings: Mutex::default(),
            host_tasks: PendingTasks::default(),
            streams: RwLock::default(),
            retired: Mutex::default(),
            ze,
        })
    }

    /// A sub-device may be used where its parent may.
    pub fn check_reach(&self, device: &Ref<Device>) -> Result<()> {
        context::check_member(&self.devices, device)
            .or_else(|error| self.check_reach(device.parent().ok_or(error)?))
    }

    pub fn add_stream(&self, stream: &Arc<Mutex<Stream>>) {
        let mut streams = self.streams.write();
        streams.retain(|stream| stream.strong_count() > 0);
        streams.push(Arc::downgrade(stream));
    }

    /// Stands for all that has been enqueued so far.
    pub fn fence(&self) -> Fence {
        let streams: Vec<_> = self.streams.read().iter().filter_map(Weak::upgrade).collect();
        Fence(streams.iter().flat_map(|stream| stream.lock().ends_or_wait()).collect())
    }

    /// Drops `object` once the commands so far have ended. It must not hold the context.
    pub fn retire(&self, object: impl Send + 'static) {
        let fence = self.fence();
        self.retired.lock().push_back((fence, Box::new(object)));
        self.sweep();
    }

    pub fn sweep(&self) {
        let mut retired = self.retired.lock();
        while retired.pop_front_if(|(fence, _)| fence.has_passed()).is_some() {}
    }
}

impl api::Context for LevelZero {
    fn create(devices: &[Ref<Device>], _: Option<&ContextProperties>) -> Result<Ref<Context>> {
        let devices = context::distinct(devices)?;
        let platform = devices[0].platform();
        if devices.iter().any(|device| device.platform() != platform) {
            return Err(Error::new(Code::ERROR_INVALID_DEVICE, "the devices are of different drivers"));
        }
        Ok(Context::new(devices, ZeContext::new(platform.handle)?))
    }

    fn get_info(context: &Ref<Context>, query: ContextInfo<'_, Self>) -> Result<Answered> {
        context::answer(&context.devices, query)
    }

    fn get_native_handle(context: &Ref<Context>) -> Result<NativeHandle> {
        Ok(context.ze.handle.to_native())
    }

    fn create_with_native_handle(
        native: NativeHandle,
        _: &Ref<Adapter>,
        devices: &[Ref<Device>],
        properties: Option<&ContextNativeProperties>,
    ) -> Result<Ref<Context>> {
        let (devices, is_owned) = (
            context::distinct(devices)?,
            properties.is_some_and(ContextNativeProperties::is_native_handle_owned),
        );
        // SAFETY: the caller vouches for the handle.
        Ok(Context::new(devices, unsafe { ZeContext::adopt(Handle::from_native(native), is_owned) }))
    }

    fn set_extended_deleter(context: &Ref<Context>, deleter: ContextExtendedDeleter) -> Result<()> {
        context.deleters.add(deleter);
        Ok(())
    }
}
