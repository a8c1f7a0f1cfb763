//! Devices and their sub-devices. All are listed at the start, and never freed.

use crate::clock::Clock;
use crate::driver::{Handle, Status, enumerate, tagged, ze, ze_get};
use crate::platform::{Adapter, PLATFORMS, Platform};
use crate::{LevelZero, device_info};
use std::cmp::Reverse;
use std::ptr::null_mut;
use ur_adapter::query::{DeviceInfo, ExpPeerInfo};
use ur_adapter::sys::{UR_DEVICE_BINARY_TARGET_SPIRV64, UR_DEVICE_BINARY_TARGET_SPIRV64_GEN};
use ur_adapter::types::{
    DeviceAffinityDomainFlags as Domain, DeviceBinary, DeviceNativeProperties, DevicePartitionProperties,
    DevicePartitionPropertyValue as Partition, DeviceType, NativeHandle,
};
use ur_adapter::{Answered, Code, Error, Listing, Out, Ref, Result, api};
use ur_adapter_kit::device_info::{is_wanted, select_binary};
use ze_sys::*;

pub struct Device {
    pub handle: Handle<ze_device_handle_t_>,
    pub facts: Facts,
    pub clock: Clock,
    pub compute_engine: Engine,
    pub copy_engine: Option<Engine>,
    pub parts: Vec<Ref<Device>>,
    parent: Option<Handle<ze_device_handle_t_>>,
    platform: usize,
}

/// A group of engines.
#[derive(Clone, Copy)]
pub struct Engine {
    pub ordinal: u32,
    pub max_pattern: usize,
    pub is_cooperative: bool,
}

pub struct Facts {
    pub general: ze_device_properties_t,
    pub compute: ze_device_compute_properties_t,
    pub module: ze_device_module_properties_t,
    pub access: ze_device_memory_access_properties_t,
    pub memories: Vec<ze_device_memory_properties_t>,
    pub caches: Vec<ze_device_cache_properties_t>,
}

// SAFETY: their only pointers are their chains, which are null.
unsafe impl Send for Facts {}
// SAFETY: as above.
unsafe impl Sync for Facts {}

impl Facts {
    pub fn kind_of(device: Handle<ze_device_handle_t_>) -> Status<ze_device_type_t> {
        let blank = tagged!(ze_device_properties_t, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES);
        // SAFETY: the driver has listed the device.
        Ok(unsafe { ze_get!(zeDeviceGetProperties(device.0); blank) }?.type_)
    }

    fn of(Handle(device): Handle<ze_device_handle_t_>, api: ze_api_version_t) -> Status<Self> {
        // The newer tag asks for the timer's exact rate.
        let tag = if api >= ZE_API_VERSION_1_2 {
            ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES_1_2
        } else {
            ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES
        };
        let general = tagged!(ze_device_properties_t, tag);
        let compute = tagged!(ze_device_compute_properties_t, ZE_STRUCTURE_TYPE_DEVICE_COMPUTE_PROPERTIES);
        let module = tagged!(ze_device_module_properties_t, ZE_STRUCTURE_TYPE_DEVICE_MODULE_PROPERTIES);
        let access =
            tagged!(ze_device_memory_access_properties_t, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_ACCESS_PROPERTIES);
        let memory = tagged!(ze_device_memory_properties_t, ZE_STRUCTURE_TYPE_DEVICE_MEMORY_PROPERTIES);
        let cache = tagged!(ze_device_cache_properties_t, ZE_STRUCTURE_TYPE_DEVICE_CACHE_PROPERTIES);
        // SAFETY: the driver has listed the device.
        unsafe {
            Ok(Self {
                general: ze_get!(zeDeviceGetProperties(device); general)?,
                compute: ze_get!(zeDeviceGetComputeProperties(device); compute)?,
                module: ze_get!(zeDeviceGetModuleProperties(device); module)?,
                access: ze_get!(zeDeviceGetMemoryAccessProperties(device); access)?,
                memories: enumerate(memory, |count, out| {
                    ze!(zeDeviceGetMemoryProperties(device, count, out))
                })?,
                caches: enumerate(cache, |count, out| ze!(zeDeviceGetCacheProperties(device, count, out)))?,
            })
        }
    }

    /// The execution units that its slices have room for.
    pub fn units(&self) -> u32 {
        self.general.numSlices * self.general.numSubslicesPerSlice * self.general.numEUsPerSubslice
    }

    pub fn max_group(&self) -> [usize; 3] {
        [self.compute.maxGroupSizeX, self.compute.maxGroupSizeY, self.compute.maxGroupSizeZ]
            .map(|size| size as usize)
    }

    pub fn max_groups(&self) -> [usize; 3] {
        [self.compute.maxGroupCountX, self.compute.maxGroupCountY, self.compute.maxGroupCountZ]
            .map(|count| count as usize)
    }
}

impl Device {
    pub fn new(
        handle: Handle<ze_device_handle_t_>,
        platform: usize,
        api: ze_api_version_t,
        parent: Option<Handle<ze_device_handle_t_>>,
    ) -> Status<Ref<Self>> {
        let group =
            tagged!(ze_command_queue_group_properties_t, ZE_STRUCTURE_TYPE_COMMAND_QUEUE_GROUP_PROPERTIES);
        // SAFETY: the driver has listed the device.
        let (groups, parts) = unsafe {
            (
                enumerate(group, |count, out| {
                    ze!(zeDeviceGetCommandQueueGroupProperties(handle.0, count, out))
                })?,
                enumerate(null_mut(), |count, out| ze!(zeDeviceGetSubDevices(handle.0, count, out)))?,
            )
        };
        let (computes, copies) =
            (ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COMPUTE, ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COPY);
        let engine = |mask: u32, wanted: u32| {
            let (ordinal, group) = (0..).zip(&groups).find(|(_, group)| group.flags & mask == wanted)?;
            let is_cooperative = group.flags & ZE_COMMAND_QUEUE_GROUP_PROPERTY_FLAG_COOPERATIVE_KERNELS != 0;
            Some(Engine { ordinal, max_pattern: group.maxMemoryFillPatternSize, is_cooperative })
        };
        let facts = Facts::of(handle, api)?;
        Ok(Ref::new(Self {
            handle,
            clock: Clock::new(handle, &facts.general),
            facts,
            compute_engine: engine(computes, computes).unwrap_or(Engine {
                ordinal: 0,
                max_pattern: 1,
                is_cooperative: false,
            }),
            copy_engine: engine(computes | copies, copies),
            parts: parts
                .into_iter()
                .map(|part| Self::new(Handle(part), platform, api, Some(handle)))
                .collect::<Status<_>>()?,
            parent,
            platform,
        }))
    }

    pub fn of(handle: Handle<ze_device_handle_t_>) -> Option<&'static Ref<Self>> {
        fn among(devices: &[Ref<Device>], handle: ze_device_handle_t) -> Option<&Ref<Device>> {
            devices.iter().find_map(|device| {
                (device.handle.0 == handle).then_some(device).or_else(|| among(&device.parts, handle))
            })
        }
        PLATFORMS.iter().find_map(|platform| among(&platform.devices, handle.0))
    }

    pub fn platform(&self) -> &'static Ref<Platform> {
        &PLATFORMS[self.platform]
    }

    pub fn parent(&self) -> Option<&'static Ref<Self>> {
        Self::of(self.parent?)
    }

    pub fn kind(&self) -> DeviceType {
        match self.facts.general.type_ {
            ZE_DEVICE_TYPE_CPU => DeviceType::CPU,
            ZE_DEVICE_TYPE_FPGA => DeviceType::FPGA,
            ZE_DEVICE_TYPE_MCA => DeviceType::MCA,
            _ => DeviceType::GPU,
        }
    }

    pub fn is_intel_gpu(&self) -> bool {
        self.kind() == DeviceType::GPU && self.facts.general.vendorId == INTEL_VENDOR_ID
    }

    /// The device that this one is a part of, or itself.
    pub fn root(&self) -> &Self {
        self.parent().map_or(self, |parent| parent.root())
    }

    /// Has the driver fill in a structure that extends the device's properties. A driver that does not know the
    /// structure leaves it as it is. Each is asked for alone, since older drivers read only the first of a chain.
    ///
    /// # Safety
    /// `extension` must be such a structure, with its tag.
    pub unsafe fn describe<T>(&self, mut extension: T) -> Status<T> {
        let blank = tagged!(ze_device_properties_t, ZE_STRUCTURE_TYPE_DEVICE_PROPERTIES, pNext: (&raw mut extension).cast());
        // SAFETY: the caller's promise, and devices are never destroyed.
        unsafe { ze_get!(zeDeviceGetProperties(self.handle.0); blank) }?;
        Ok(extension)
    }

    /// What this device can do with the other's memory.
    pub fn peer_flags(&self, peer: &Self) -> Status<ze_device_p2p_property_flags_t> {
        if !self.can_access(peer)? {
            return Ok(0);
        }
        let blank = tagged!(ze_device_p2p_properties_t, ZE_STRUCTURE_TYPE_DEVICE_P2P_PROPERTIES);
        // SAFETY: devices are never destroyed.
        Ok(unsafe { ze_get!(zeDeviceGetP2PProperties(self.handle.0, peer.handle.0); blank) }?.flags)
    }

    pub fn can_access(&self, peer: &Self) -> Status<bool> {
        // SAFETY: devices are never destroyed.
        Ok(unsafe { ze_get!(zeDeviceCanAccessPeer(self.handle.0, peer.handle.0)) }? != 0)
    }
}

impl api::Device for LevelZero {
    fn get(platform: &Ref<Platform>, kind: DeviceType, devices: Listing<'_, Ref<Device>>) -> Result<()> {
        is_wanted(kind, DeviceType::GPU)?;
        let listed = platform.devices.iter().filter(|device| is_wanted(kind, device.kind()).unwrap_or(false));
        if kind == DeviceType::DEFAULT {
            // The largest card, or an integrated GPU if there is none. Of equals, it is the first.
            let is_integrated = |facts: &Facts| facts.general.flags & ZE_DEVICE_PROPERTY_FLAG_INTEGRATED != 0;
            let rank = |device: &&Ref<Device>| (is_integrated(&device.facts), Reverse(device.facts.units()));
            devices.set(listed.min_by_key(rank).cloned());
        } else {
            devices.set(listed.cloned());
        }
        Ok(())
    }

    fn get_info(device: &Ref<Device>, query: DeviceInfo<'_, Self>) -> Result<Answered> {
        device_info::answer(device, query)
    }

    fn partition(
        device: &Ref<Device>,
        properties: &DevicePartitionProperties,
        parts: Listing<'_, Ref<Device>>,
    ) -> Result<()> {
        let way = properties.properties()?.first().map(|property| property.value()).transpose()?;
        let domains = [Domain::NUMA, Domain::NEXT_PARTITIONABLE];
        if !matches!(way, Some(Partition::ByAffinityDomain(domain)) if domains.contains(&domain)) {
            return Err(Error::new(
                Code::ERROR_INVALID_VALUE,
                "a device is divided only by its NUMA domains",
            ));
        }
        parts.set(device.parts.iter().cloned());
        Ok(())
    }

    fn select_binary(_: &Ref<Device>, binaries: &[DeviceBinary]) -> Result<u32> {
        select_binary(binaries, &[UR_DEVICE_BINARY_TARGET_SPIRV64_GEN, UR_DEVICE_BINARY_TARGET_SPIRV64])
    }

    fn get_native_handle(device: &Ref<Device>) -> Result<NativeHandle> {
        Ok(device.handle.to_native())
    }

    fn create_with_native_handle(
        native: NativeHandle,
        _: &Ref<Adapter>,
        _: Option<&DeviceNativeProperties>,
    ) -> Result<Ref<Device>> {
        let unknown = || Error::new(Code::ERROR_INVALID_DEVICE, format!("{native:#x} is no device"));
        Device::of(Handle::from_native(native)).cloned().ok_or_else(unknown)
    }

    fn get_global_timestamps(
        device: &Ref<Device>,
        on_device: Out<'_, u64>,
        on_host: Out<'_, u64>,
    ) -> Result<()> {
        if on_device.wanted() {
            on_device.set(device.clock.nanoseconds(device.clock.read()?));
        }
        on_host.set(tenon_runtime::trace::now());
        Ok(())
    }
}

/// Access between a context's devices is always on, where it is possible.
impl api::UsmP2p for LevelZero {
    fn enable_peer_access_exp(device: &Ref<Device>, peer: &Ref<Device>) -> Result<()> {
        let refused =
            || Error::new(Code::ERROR_INVALID_OPERATION, "the device cannot reach the other's memory");
        device.can_access(peer)?.then_some(()).ok_or_else(refused)
    }

    fn disable_peer_access_exp(device: &Ref<Device>, peer: &Ref<Device>) -> Result<()> {
        Self::enable_peer_access_exp(device, peer)
    }

    fn peer_access_get_info_exp(
        device: &Ref<Device>,
        peer: &Ref<Device>,
        query: ExpPeerInfo<'_>,
    ) -> Result<Answered> {
        let (reply, flag) = match query {
            ExpPeerInfo::UrPeerAccessSupport(reply) => (reply, ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS),
            ExpPeerInfo::UrPeerAtomicsSupport(reply) => (reply, ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS),
            _ => return Err(Error::unsupported_query()),
        };
        Ok(reply.set((device.peer_flags(peer)? & flag != 0).into()))
    }
}
