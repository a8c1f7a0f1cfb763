//! What a device says of itself.

use crate::LevelZero;
use crate::device::{Device, Facts};
use crate::driver::text;
use ur_adapter::query::DeviceInfo as Info;
use ur_adapter::sys::{ur_device_partition_property_t, ur_device_partition_value_t};
use ur_adapter::types::{
    DeviceAffinityDomainFlags as Domain, DeviceCommandBufferUpdateCapabilityFlags as Update,
    DeviceFpCapabilityFlags as Fp, DeviceLocalMemType, DeviceMemCacheType, DevicePartition,
    DeviceUsmAccessCapabilityFlags as Usm, KernelLaunchPropertiesFlags as Launch,
    MemoryOrderCapabilityFlags as Order, MemoryScopeCapabilityFlags as Scope,
};
use ur_adapter::{Answered, Result};
use ur_adapter_kit::device_info::plain;
use ze_sys::*;

/// The bytes of a vector register, which Level Zero does not tell.
const VECTOR: u32 = 16;

pub fn answer(device: &Device, query: Info<'_, LevelZero>) -> Result<Answered> {
    let facts @ Facts { general, compute, module, access, memories, caches } = &device.facts;
    let (has, is) = (|flag: u32| module.flags & flag != 0, |flag: u32| general.flags & flag != 0);
    let sub_groups =
        &compute.subGroupSizes[..compute.subGroupSizes.len().min(compute.numSubGroupSizes as usize)];
    let (is_divisible, platform) = (device.parts.len() > 1, device.platform());
    Ok(match query {
        Info::Type(reply) => reply.set(device.kind()),
        Info::Platform(reply) => reply.set(platform),
        Info::Name(reply) => reply.set(text(&general.name)),
        Info::Vendor(reply) => {
            reply.set(if general.vendorId == 0x8086 { "Intel(R) Corporation" } else { "" })
        }
        Info::VendorId(reply) => reply.set(general.vendorId),
        Info::DeviceId(reply) => reply.set(general.deviceId),
        Info::Uuid(reply) => reply.set(&general.uuid.id),
        Info::Version(reply) | Info::BackendRuntimeVersion(reply) => reply.set(&platform.api_version),
        Info::DriverVersion(reply) => reply.set(&platform.driver_version),
        Info::Extensions(reply) => reply.set(extensions(module.flags)),
        Info::IlVersion(reply) => reply.set(match module.spirvVersionSupported {
            0 => String::new(),
            version => format!("SPIR-V_{}.{}", version >> 16, version & 0xffff),
        }),
        Info::MaxClockFrequency(reply) => reply.set(general.coreClockRate),
        Info::ProfilingTimerResolution(reply) => reply.set(device.clock.nanoseconds(1).max(1) as usize),

        Info::ParentDevice(reply) => reply.set_optional(device.parent()),
        Info::PartitionMaxSubDevices(reply) if is_divisible => reply.set(device.parts.len() as u32),
        Info::SupportedPartitions(reply) if is_divisible => reply.set(&[DevicePartition::BY_AFFINITY_DOMAIN]),
        Info::PartitionAffinityDomain(reply) if is_divisible => {
            reply.set(Domain::NUMA | Domain::NEXT_PARTITIONABLE)
        }
        Info::PartitionType(reply) if device.parent().is_some() => {
            reply.set(&[ur_device_partition_property_t {
                type_: DevicePartition::BY_AFFINITY_DOMAIN,
                value: ur_device_partition_value_t { affinity_domain: Domain::NUMA },
            }])
        }

        Info::MaxComputeUnits(reply) | Info::GpuEuCount(reply) => {
            reply.set(general.numSlices * general.numSubslicesPerSlice * general.numEUsPerSubslice)
        }
        Info::NumComputeUnits(reply) => reply.set(general.numSlices * general.numSubslicesPerSlice),
        Info::GpuEuSimdWidth(reply) => reply.set(general.physicalEUSimdWidth),
        Info::GpuEuSlices(reply) => reply.set(general.numSlices),
        Info::GpuSubslicesPerSlice(reply) => reply.set(general.numSubslicesPerSlice),
        Info::GpuEuCountPerSubslice(reply) => reply.set(general.numEUsPerSubslice),
        Info::GpuHwThreadsPerEu(reply) => reply.set(general.numThreadsPerEU),
        Info::MaxWorkItemSizes(reply) => reply.set(&facts.max_group()),
        Info::MaxWorkGroupSize(reply) => reply.set(compute.maxTotalGroupSize as usize),
        Info::MaxWorkGroups(reply) => {
            reply.set(facts.max_groups().into_iter().fold(1, usize::saturating_mul))
        }
        Info::MaxWorkGroups3d(reply) => reply.set(facts.max_groups()),
        Info::MaxNumSubGroups(reply) => {
            reply.set(compute.maxTotalGroupSize / sub_groups.iter().min().unwrap_or(&1).max(&1))
        }
        Info::SubGroupSizesIntel(reply) => reply.set(sub_groups),
        Info::MaxParameterSize(reply) => reply.set(module.maxArgumentsSize as usize),
        Info::MaxConstantArgs(reply) => reply.set(module.maxArgumentsSize / 8),
        Info::PrintfBufferSize(reply) => reply.set(module.printfBufferSize as usize),
        Info::SingleFpConfig(reply) => reply.set(floats(module.fp32flags)),
        Info::DoubleFpConfig(reply) => reply.set(floats(module.fp64flags)),
        Info::HalfFpConfig(reply) => reply.set(floats(module.fp16flags)),
        Info::PreferredVectorWidthChar(reply) | Info::NativeVectorWidthChar(reply) => reply.set(VECTOR),
        Info::PreferredVectorWidthShort(reply) | Info::NativeVectorWidthShort(reply) => reply.set(VECTOR / 2),
        Info::PreferredVectorWidthInt(reply)
        | Info::NativeVectorWidthInt(reply)
        | Info::PreferredVectorWidthFloat(reply)
        | Info::NativeVectorWidthFloat(reply) => reply.set(VECTOR / 4),
        Info::PreferredVectorWidthLong(reply)
        | Info::NativeVectorWidthLong(reply)
        | Info::PreferredVectorWidthLongLong(reply)
        | Info::NativeVectorWidthLongLong(reply) => reply.set(VECTOR / 8),
        Info::PreferredVectorWidthDouble(reply) | Info::NativeVectorWidthDouble(reply) => {
            reply.set(if has(ZE_DEVICE_MODULE_FLAG_FP64) { VECTOR / 8 } else { 0 })
        }
        Info::PreferredVectorWidthHalf(reply) | Info::NativeVectorWidthHalf(reply) => {
            reply.set(if has(ZE_DEVICE_MODULE_FLAG_FP16) { VECTOR / 2 } else { 0 })
        }

        Info::GlobalMemSize(reply) => reply.set(memories.iter().map(|memory| memory.totalSize).sum()),
        Info::MaxMemAllocSize(reply) | Info::MaxConstantBufferSize(reply) => {
            reply.set(general.maxMemAllocSize)
        }
        Info::MemoryClockRate(reply) => {
            reply.set(memories.iter().map(|memory| memory.maxClockRate).min().unwrap_or(0))
        }
        Info::MemoryBusWidth(reply) => {
            reply.set(memories.iter().map(|memory| memory.maxBusWidth).min().unwrap_or(0))
        }
        Info::GlobalMemCacheType(reply) => reply.set(DeviceMemCacheType::READ_WRITE_CACHE),
        Info::GlobalMemCacheSize(reply) => {
            reply.set(caches.iter().map(|cache| cache.cacheSize as u64).max().unwrap_or(0))
        }
        Info::GlobalMemCachelineSize(reply) => reply.set(64),
        Info::MemBaseAddrAlign(reply) => reply.set(crate::usm::ALIGNMENT as u32 * u8::BITS),
        Info::LocalMemType(reply) => reply.set(DeviceLocalMemType::LOCAL),
        Info::LocalMemSize(reply) => reply.set(compute.maxSharedLocalMemory.into()),
        Info::ErrorCorrectionSupport(reply) => reply.set(is(ZE_DEVICE_PROPERTY_FLAG_ECC)),
        Info::HostUnifiedMemory(reply) | Info::IsIntegratedGpu(reply) => {
            reply.set(is(ZE_DEVICE_PROPERTY_FLAG_INTEGRATED))
        }
        Info::UsmHostSupport(reply) => reply.set(usm(access.hostAllocCapabilities)),
        Info::UsmDeviceSupport(reply) => reply.set(usm(access.deviceAllocCapabilities)),
        Info::UsmSingleSharedSupport(reply) => reply.set(usm(access.sharedSingleDeviceAllocCapabilities)),
        Info::UsmCrossSharedSupport(reply) => reply.set(usm(access.sharedCrossDeviceAllocCapabilities)),
        Info::UsmSystemSharedSupport(reply) => reply.set(usm(access.sharedSystemAllocCapabilities)),
        Info::Atomic64(reply) => reply.set(has(ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS)),
        Info::AtomicMemoryOrderCapabilities(reply) | Info::AtomicFenceOrderCapabilities(reply) => {
            reply.set(Order::RELAXED | Order::ACQUIRE | Order::RELEASE | Order::ACQ_REL | Order::SEQ_CST)
        }
        Info::AtomicMemoryScopeCapabilities(reply) | Info::AtomicFenceScopeCapabilities(reply) => {
            reply.set(Scope::WORK_ITEM | Scope::SUB_GROUP | Scope::WORK_GROUP | Scope::DEVICE | Scope::SYSTEM)
        }

        Info::KernelLaunchCapabilities(reply) if device.compute_engine.is_cooperative => {
            reply.set(Launch::COOPERATIVE)
        }
        Info::CommandBufferUpdateCapabilitiesExp(reply) => reply.set(
            Update::KERNEL_ARGUMENTS
                | Update::LOCAL_WORK_SIZE
                | Update::GLOBAL_WORK_SIZE
                | Update::GLOBAL_WORK_OFFSET
                | Update::KERNEL_HANDLE,
        ),
        Info::CompilerAvailable(reply) => reply.set(module.spirvVersionSupported != 0),
        Info::LinkerAvailable(reply) => reply.set(platform.has(ZE_MODULE_PROGRAM_EXP_NAME)),
        Info::UseNativeAssert(reply) => reply.set(false),
        Info::VirtualMemorySupport(reply)
        | Info::ProgramSetSpecializationConstants(reply)
        | Info::CommandBufferSupportExp(reply)
        | Info::DynamicLinkSupportExp(reply)
        | Info::EnqueueHostTaskSupportExp(reply)
        | Info::UsmP2pSupportExp(reply)
        | Info::MultiDeviceCompileSupportExp(reply) => reply.set(true),
        other => return plain(other),
    })
}

/// SYCL learns of these features by OpenCL's names.
fn extensions(flags: ze_device_module_flags_t) -> String {
    let named = [
        (0, "cl_khr_il_program cl_khr_subgroups cl_intel_subgroups cl_intel_required_subgroup_size"),
        (ZE_DEVICE_MODULE_FLAG_FP16, "cl_khr_fp16"),
        (ZE_DEVICE_MODULE_FLAG_FP64, "cl_khr_fp64"),
        (ZE_DEVICE_MODULE_FLAG_INT64_ATOMICS, "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"),
    ];
    named
        .iter()
        .filter(|(flag, _)| flags & flag == *flag)
        .map(|(_, names)| *names)
        .collect::<Vec<_>>()
        .join(" ")
}

fn translated<F: Default + std::ops::BitOr<Output = F>, const N: usize>(
    flags: u32,
    meanings: [(u32, F); N],
) -> F {
    meanings
        .into_iter()
        .filter(|(flag, _)| flags & flag != 0)
        .fold(F::default(), |all, (_, meaning)| all | meaning)
}

fn floats(flags: ze_device_fp_flags_t) -> Fp {
    let meanings = [
        (ZE_DEVICE_FP_FLAG_DENORM, Fp::DENORM),
        (ZE_DEVICE_FP_FLAG_INF_NAN, Fp::INF_NAN),
        (ZE_DEVICE_FP_FLAG_ROUND_TO_NEAREST, Fp::ROUND_TO_NEAREST),
        (ZE_DEVICE_FP_FLAG_ROUND_TO_ZERO, Fp::ROUND_TO_ZERO),
        (ZE_DEVICE_FP_FLAG_ROUND_TO_INF, Fp::ROUND_TO_INF),
        (ZE_DEVICE_FP_FLAG_FMA, Fp::FMA),
        (ZE_DEVICE_FP_FLAG_ROUNDED_DIVIDE_SQRT, Fp::CORRECTLY_ROUNDED_DIVIDE_SQRT),
        (ZE_DEVICE_FP_FLAG_SOFT_FLOAT, Fp::SOFT_FLOAT),
    ];
    translated(flags, meanings)
}

fn usm(flags: ze_memory_access_cap_flags_t) -> Usm {
    let meanings = [
        (ZE_MEMORY_ACCESS_CAP_FLAG_RW, Usm::ACCESS),
        (ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC, Usm::ATOMIC_ACCESS),
        (ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT, Usm::CONCURRENT_ACCESS),
        (ZE_MEMORY_ACCESS_CAP_FLAG_CONCURRENT_ATOMIC, Usm::ATOMIC_CONCURRENT_ACCESS),
    ];
    translated(flags, meanings)
}
