//! Devices, and what each has in one of the driver's contexts.

use crate::clock::Clock;
use crate::driver::sys::CUdevice_attribute as Attribute;
use crate::driver::{CudaContext, CudaDevice, OwnedContext, Status};
use crate::fill::Filler;
use crate::platform::{Adapter, Platform, platform};
use crate::{Cuda, device_info};
use once_cell::sync::OnceCell;
use std::sync::Arc;
use tenon_runtime::trace::now;
use ur_adapter::query::DeviceInfo;
use ur_adapter::sys::UR_DEVICE_BINARY_TARGET_NVPTX64;
use ur_adapter::types::{DeviceBinary, DeviceNativeProperties, DeviceType, NativeHandle};
use ur_adapter::{Answered, Code, Error, Listing, Out, Ref, Result, api};
use ur_adapter_kit::device_info::{is_wanted, select_binary};
use ur_adapter_kit::process;

pub struct Device {
    pub cuda: CudaDevice,
    /// The major and the minor compute capability.
    pub capability: (u32, u32),
    pub memory: usize,
    pub multiprocessors: u32,
    pub max_block: [usize; 3],
    pub max_threads: usize,
    pub max_grid: [usize; 3],
    /// The most local memory that a work-group can have, and what a variable has lowered that to.
    pub local_capacity: usize,
    pub local_limit: usize,
    primary: OnceCell<Arc<Gpu>>,
}

/// A device in one of the driver's contexts.
pub struct Gpu {
    pub context: CudaContext,
    pub clock: Clock,
    pub filler: Filler,
    _owned: Option<OwnedContext>,
}

impl Gpu {
    pub fn new(device: &Device, context: CudaContext, owned: Option<OwnedContext>) -> Arc<Self> {
        let filler = Filler::new(context, device.multiprocessors);
        Arc::new(Self { context, clock: Clock::new(context), filler, _owned: owned })
    }
}

impl Device {
    pub fn new(cuda: CudaDevice, local_limit: Option<usize>) -> Result<Ref<Self>> {
        use Attribute::*;
        let size = |attribute| cuda.attribute(attribute).map(|value| value as usize);
        let sizes = |[x, y, z]: [Attribute; 3]| Status::Ok([size(x)?, size(y)?, size(z)?]);
        let local_capacity = size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN)?
            .max(size(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK)?);
        Ok(Ref::new(Self {
            cuda,
            capability: (
                cuda.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)?,
                cuda.attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR)?,
            ),
            memory: cuda.total_memory()?,
            multiprocessors: cuda.attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT)?,
            max_block: sizes([
                CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_X,
                CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Y,
                CU_DEVICE_ATTRIBUTE_MAX_BLOCK_DIM_Z,
            ])?,
            max_threads: size(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?,
            max_grid: sizes([
                CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_X,
                CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Y,
                CU_DEVICE_ATTRIBUTE_MAX_GRID_DIM_Z,
            ])?,
            local_capacity,
            local_limit: local_limit.map_or(local_capacity, |limit| limit.min(local_capacity)),
            primary: OnceCell::new(),
        }))
    }

    pub fn of(cuda: CudaDevice) -> Result<&'static Ref<Self>> {
        let unknown =
            || Error::new(Code::ERROR_INVALID_VALUE, format!("the driver has no device {}", cuda.0));
        platform()?.devices.iter().find(|device| device.cuda == cuda).ok_or_else(unknown)
    }

    pub fn is_in_use(&self) -> bool {
        self.primary.get().is_some()
    }

    /// Its primary context is made here, on first use, since one takes hundreds of megabytes.
    pub fn primary(&self) -> Result<&Arc<Gpu>> {
        self.primary.get_or_try_init(|| Ok(Gpu::new(self, self.cuda.primary_context()?, None)))
    }
}

impl api::Device for Cuda {
    fn get(platform: &Ref<Platform>, kind: DeviceType, devices: Listing<'_, Ref<Device>>) -> Result<()> {
        let is_wanted = is_wanted(kind, DeviceType::GPU)?;
        devices.set(platform.devices.iter().filter(|_| is_wanted).cloned());
        Ok(())
    }

    fn get_info(device: &Ref<Device>, query: DeviceInfo<'_, Self>) -> Result<Answered> {
        device_info::answer(device, query)
    }

    fn select_binary(_: &Ref<Device>, binaries: &[DeviceBinary]) -> Result<u32> {
        select_binary(binaries, &[UR_DEVICE_BINARY_TARGET_NVPTX64])
    }

    fn get_native_handle(device: &Ref<Device>) -> Result<NativeHandle> {
        Ok(device.cuda.0 as NativeHandle)
    }

    fn create_with_native_handle(
        native: NativeHandle,
        _: &Ref<Adapter>,
        _: Option<&DeviceNativeProperties>,
    ) -> Result<Ref<Device>> {
        Device::of(CudaDevice(native.try_into().unwrap_or(-1))).cloned()
    }

    fn get_global_timestamps(
        device: &Ref<Device>,
        on_device: Out<'_, u64>,
        on_host: Out<'_, u64>,
    ) -> Result<()> {
        if on_device.wanted() {
            on_device.set(device.primary()?.clock.read()?);
        }
        on_host.set(now());
        Ok(())
    }

    fn wait_exp(device: &Ref<Device>) -> Result<()> {
        process::refuse_forked_child()?;
        Ok(device.primary.get().map_or(Ok(()), |gpu| gpu.context.synchronize())?)
    }
}
