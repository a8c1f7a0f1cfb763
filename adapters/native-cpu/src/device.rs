//! The one device: all the cores that the process may use.

use crate::context::all_contexts;
use crate::platform::Platform;
use crate::{NativeCpu, device_info, host};
use std::sync::LazyLock;
use ur_adapter::query::DeviceInfo;
use ur_adapter::sys::UR_DEVICE_BINARY_TARGET_NATIVE_CPU;
use ur_adapter::types::{DeviceBinary, DeviceType};
use ur_adapter::{Answered, Listing, Out, Ref, Result, api};
use ur_adapter_kit::device_info::{is_wanted, select_binary};
use ur_adapter_kit::process;

pub struct Device;

pub static DEVICE: LazyLock<Ref<Device>> = LazyLock::new(|| Ref::new(Device));

pub const MAX_WORK_GROUP_SIZE: usize = 8192;
pub const LOCAL_MEMORY_SIZE: usize = 1 << 20;
pub const MAX_ARGUMENTS: usize = 4096;
/// Of all a launch's arguments together.
pub const MAX_ARGUMENT_BYTES: usize = 1 << 20;

impl api::Device for NativeCpu {
    fn get(_: &Ref<Platform>, kind: DeviceType, devices: Listing<'_, Ref<Device>>) -> Result<()> {
        devices.set(is_wanted(kind, DeviceType::CPU)?.then(|| DEVICE.clone()));
        Ok(())
    }

    fn get_info(_: &Ref<Device>, query: DeviceInfo<'_, Self>) -> Result<Answered> {
        device_info::answer(query)
    }

    fn select_binary(_: &Ref<Device>, binaries: &[DeviceBinary]) -> Result<u32> {
        select_binary(binaries, &[UR_DEVICE_BINARY_TARGET_NATIVE_CPU])
    }

    fn wait_exp(_: &Ref<Device>) -> Result<()> {
        process::refuse_forked_child()?;
        all_contexts().iter().try_for_each(|context| context.finish())
    }

    fn get_global_timestamps(_: &Ref<Device>, device: Out<'_, u64>, host: Out<'_, u64>) -> Result<()> {
        let now = host::now();
        device.set(now);
        host.set(now);
        Ok(())
    }
}
