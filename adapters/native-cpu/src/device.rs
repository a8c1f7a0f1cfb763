//! The one device: all the cores that the process may use.

use crate::platform::Platform;
use crate::{NativeCpu, device_info, host};
use std::sync::LazyLock;
use ur_adapter::query::DeviceInfo;
use ur_adapter::sys::UR_DEVICE_BINARY_TARGET_NATIVE_CPU;
use ur_adapter::types::{DeviceBinary, DeviceType};
use ur_adapter::{Answered, Code, Error, Listing, Out, Ref, Result, api};

pub struct Device;

pub static DEVICE: LazyLock<Ref<Device>> = LazyLock::new(|| Ref::new(Device));

pub const MAX_WORK_GROUP_SIZE: usize = 8192;
pub const LOCAL_MEMORY_SIZE: usize = 1 << 20;
pub const MAX_ARGUMENTS: usize = 4096;
/// Of all a launch's arguments together.
pub const MAX_ARGUMENT_BYTES: usize = 1 << 20;

impl api::Device for NativeCpu {
    fn get(_: &Ref<Platform>, kind: DeviceType, devices: Listing<'_, Ref<Device>>) -> Result<()> {
        if kind.name().is_none() {
            return Err(Error::new(
                Code::ERROR_INVALID_ENUMERATION,
                format!("{kind:?} is no kind of device"),
            ));
        }
        devices.set(
            matches!(kind, DeviceType::ALL | DeviceType::DEFAULT | DeviceType::CPU).then(|| DEVICE.clone()),
        );
        Ok(())
    }

    fn get_info(_: &Ref<Device>, query: DeviceInfo<'_, Self>) -> Result<Answered> {
        device_info::answer(query).ok_or_else(Error::unsupported_query)
    }

    fn select_binary(_: &Ref<Device>, binaries: &[DeviceBinary]) -> Result<u32> {
        let is_ours = |binary: &DeviceBinary| {
            binary.device_target_spec().is_ok_and(|target| target == UR_DEVICE_BINARY_TARGET_NATIVE_CPU)
        };
        let index = binaries.iter().position(is_ours).map(|index| index as u32);
        index.ok_or_else(|| Error::new(Code::ERROR_INVALID_BINARY, "no binary has the target native_cpu"))
    }

    fn get_global_timestamps(_: &Ref<Device>, device: Out<'_, u64>, host: Out<'_, u64>) -> Result<()> {
        let now = host::now();
        device.set(now);
        host.set(now);
        Ok(())
    }
}
