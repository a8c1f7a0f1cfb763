//! What the device says of itself.

use crate::allocation::ALIGNMENT;
use crate::device::{LOCAL_MEMORY_SIZE, MAX_ARGUMENT_BYTES, MAX_ARGUMENTS, MAX_WORK_GROUP_SIZE};
use crate::platform::PLATFORM;
use crate::{NativeCpu, host};
use ur_adapter::Answered;
use ur_adapter::query::DeviceInfo as Info;
use ur_adapter::types::{
    DeviceExecCapabilityFlags, DeviceFpCapabilityFlags as Fp, DeviceLocalMemType, DeviceMemCacheType,
    DeviceType, DeviceUsmAccessCapabilityFlags as Usm, MemoryOrderCapabilityFlags as Order,
    MemoryScopeCapabilityFlags as Scope, QueueFlags,
};

pub fn answer(query: Info<'_, NativeCpu>) -> Option<Answered> {
    Some(match query {
        Info::Type(reply) => reply.set(DeviceType::CPU),
        Info::Platform(reply) => reply.set(&PLATFORM),
        Info::Name(reply) => reply.set(host::processor("model name").unwrap_or("Host CPU")),
        Info::Vendor(reply) => reply.set(host::processor("vendor_id").unwrap_or_default()),
        Info::VendorId(reply) => reply.set(vendor_id()),
        Info::Version(reply) | Info::DriverVersion(reply) | Info::BackendRuntimeVersion(reply) => {
            reply.set(env!("CARGO_PKG_VERSION"))
        }
        Info::Profile(reply) => reply.set("FULL_PROFILE"),
        Info::Extensions(reply) => reply.set("cl_khr_fp64"),
        Info::BuiltInKernels(reply) | Info::IlVersion(reply) => reply.set(""),
        Info::MaxClockFrequency(reply) => reply.set(host::processor("cpu MHz")?.parse::<f64>().ok()? as u32),
        Info::AddressBits(reply) => reply.set(usize::BITS),
        Info::EndianLittle(reply) => reply.set(cfg!(target_endian = "little")),
        Info::ProfilingTimerResolution(reply) => reply.set(1),

        Info::MaxComputeUnits(reply) | Info::NumComputeUnits(reply) => reply.set(host::cores() as u32),
        Info::MaxWorkItemDimensions(reply) => reply.set(3),
        Info::MaxWorkItemSizes(reply) => reply.set(&[MAX_WORK_GROUP_SIZE; 3]),
        Info::MaxWorkGroupSize(reply) => reply.set(MAX_WORK_GROUP_SIZE),
        Info::MaxWorkGroups(reply) => reply.set(usize::MAX),
        Info::MaxWorkGroups3d(reply) => reply.set([usize::MAX; 3]),
        Info::MaxNumSubGroups(reply) => reply.set(MAX_WORK_GROUP_SIZE as u32),
        Info::SubGroupSizesIntel(reply) => reply.set(&[1]),
        Info::MaxParameterSize(reply) => reply.set(MAX_ARGUMENT_BYTES),
        Info::MaxConstantArgs(reply) => reply.set(MAX_ARGUMENTS as u32),
        Info::PrintfBufferSize(reply) => reply.set(usize::MAX),
        Info::ExecutionCapabilities(reply) => reply.set(DeviceExecCapabilityFlags::KERNEL),
        Info::KernelLaunchCapabilities(reply) => reply.set(Default::default()),
        Info::QueueProperties(reply) | Info::QueueOnHostProperties(reply) => {
            reply.set(QueueFlags::OUT_OF_ORDER_EXEC_MODE_ENABLE | QueueFlags::PROFILING_ENABLE)
        }
        Info::QueueOnDeviceProperties(reply) => reply.set(QueueFlags::empty()),
        Info::MaxComputeQueueIndices(reply) => reply.set(1),

        Info::SingleFpConfig(reply) | Info::DoubleFpConfig(reply) => reply.set(ieee_754()),
        Info::HalfFpConfig(reply) => reply.set(Fp::empty()),
        Info::PreferredVectorWidthChar(reply) | Info::NativeVectorWidthChar(reply) => {
            reply.set(host::vector_size())
        }
        Info::PreferredVectorWidthShort(reply) | Info::NativeVectorWidthShort(reply) => {
            reply.set(host::vector_size() / 2)
        }
        Info::PreferredVectorWidthInt(reply)
        | Info::NativeVectorWidthInt(reply)
        | Info::PreferredVectorWidthFloat(reply)
        | Info::NativeVectorWidthFloat(reply) => reply.set(host::vector_size() / 4),
        Info::PreferredVectorWidthLong(reply)
        | Info::NativeVectorWidthLong(reply)
        | Info::PreferredVectorWidthLongLong(reply)
        | Info::NativeVectorWidthLongLong(reply)
        | Info::PreferredVectorWidthDouble(reply)
        | Info::NativeVectorWidthDouble(reply) => reply.set(host::vector_size() / 8),
        Info::PreferredVectorWidthHalf(reply) | Info::NativeVectorWidthHalf(reply) => reply.set(0),

        Info::GlobalMemSize(reply) | Info::MaxMemAllocSize(reply) | Info::MaxConstantBufferSize(reply) => {
            reply.set(host::total_memory())
        }
        Info::GlobalMemFree(reply) => reply.set(host::free_memory()),
        Info::GlobalMemCacheType(reply) => reply.set(DeviceMemCacheType::READ_WRITE_CACHE),
        Info::GlobalMemCacheSize(reply) => reply.set(host::cache_size()),
        Info::GlobalMemCachelineSize(reply) => reply.set(host::cache_line_size() as u32),
        Info::MemBaseAddrAlign(reply) => reply.set(ALIGNMENT as u32 * u8::BITS),
        Info::LocalMemType(reply) => reply.set(DeviceLocalMemType::GLOBAL),
        Info::LocalMemSize(reply) => reply.set(LOCAL_MEMORY_SIZE as u64),
        Info::UsmHostSupport(reply)
        | Info::UsmDeviceSupport(reply)
        | Info::UsmSingleSharedSupport(reply)
        | Info::UsmCrossSharedSupport(reply)
        | Info::UsmSystemSharedSupport(reply) => reply
            .set(Usm::ACCESS | Usm::ATOMIC_ACCESS | Usm::CONCURRENT_ACCESS | Usm::ATOMIC_CONCURRENT_ACCESS),
        Info::AtomicMemoryOrderCapabilities(reply) | Info::AtomicFenceOrderCapabilities(reply) => {
            reply.set(Order::RELAXED | Order::ACQUIRE | Order::RELEASE | Order::ACQ_REL | Order::SEQ_CST)
        }
        Info::AtomicMemoryScopeCapabilities(reply) | Info::AtomicFenceScopeCapabilities(reply) => {
            reply.set(Scope::WORK_ITEM | Scope::SUB_GROUP | Scope::WORK_GROUP | Scope::DEVICE | Scope::SYSTEM)
        }

        Info::ParentDevice(reply) | Info::CompositeDevice(reply) => reply.set_optional(None),
        Info::ComponentDevices(reply) => reply.set(&[]),
        Info::SupportedPartitions(reply) => reply.set(&[]),
        Info::PartitionType(reply) => reply.set(&[]),
        Info::PartitionMaxSubDevices(reply) => reply.set(0),
        Info::PartitionAffinityDomain(reply) => reply.set(Default::default()),

        Info::MaxReadImageArgs(reply)
        | Info::MaxWriteImageArgs(reply)
        | Info::MaxReadWriteImageArgs(reply)
        | Info::MaxSamplers(reply) => reply.set(0),
        Info::Image2dMaxWidth(reply)
        | Info::Image2dMaxHeight(reply)
        | Info::Image3dMaxWidth(reply)
        | Info::Image3dMaxHeight(reply)
        | Info::Image3dMaxDepth(reply)
        | Info::ImageMaxBufferSize(reply)
        | Info::ImageMaxArraySize(reply) => reply.set(0),
        Info::CommandBufferUpdateCapabilitiesExp(reply) => reply.set(Default::default()),
        Info::_2dBlockArrayCapabilitiesExp(reply) => reply.set(Default::default()),
        Info::HostUnifiedMemory(reply)
        | Info::Available(reply)
        | Info::LinkerAvailable(reply)
        | Info::Atomic64(reply)
        | Info::GlobalVariableSupport(reply)
        | Info::UseNativeAssert(reply)
        | Info::TimestampRecordingSupportExp(reply)
        | Info::EnqueueHostTaskSupportExp(reply)
        | Info::MultiDeviceCompileSupportExp(reply)
        | Info::UsmContextMemcpySupportExp(reply) => reply.set(true),
        Info::ImageSupport(reply)
        | Info::ErrorCorrectionSupport(reply)
        | Info::CompilerAvailable(reply)
        | Info::PreferredInteropUserSync(reply)
        | Info::SubGroupIndependentForwardProgress(reply)
        | Info::ImageSrgb(reply)
        | Info::BuildOnSubdevice(reply)
        | Info::Bfloat16(reply)
        | Info::Bfloat16ConversionsNative(reply)
        | Info::KernelSetSpecializationConstants(reply)
        | Info::ProgramSetSpecializationConstants(reply)
        | Info::AsyncBarrier(reply)
        | Info::MemChannelSupport(reply)
        | Info::HostPipeReadWriteSupport(reply)
        | Info::VirtualMemorySupport(reply)
        | Info::EsimdSupport(reply)
        | Info::UsmPoolSupport(reply)
        | Info::IsIntegratedGpu(reply)
        | Info::AsyncUsmAllocationsSupportExp(reply)
        | Info::BindlessImagesSupportExp(reply)
        | Info::ExternalMemoryImportSupportExp(reply)
        | Info::ExternalSemaphoreImportSupportExp(reply)
        | Info::ClockSubGroupSupportExp(reply)
        | Info::ClockWorkGroupSupportExp(reply)
        | Info::ClockDeviceSupportExp(reply)
        | Info::CommandBufferSupportExp(reply)
        | Info::CommandBufferEventSupportExp(reply)
        | Info::CommandBufferSubgraphSupportExp(reply)
        | Info::DeviceWaitSupportExp(reply)
        | Info::DynamicLinkSupportExp(reply)
        | Info::GraphRecordAndReplaySupportExp(reply)
        | Info::IpcMemorySupportExp(reply)
        | Info::IpcPhysicalMemorySupportExp(reply)
        | Info::IpcEventSupportExp(reply)
        | Info::LowPowerEventsSupportExp(reply)
        | Info::MemoryExportExportableDeviceMemExp(reply)
        | Info::EnqueueNativeCommandSupportExp(reply)
        | Info::PerEventProfilingSupportExp(reply)
        | Info::ReusableEventsSupportExp(reply)
        | Info::UsmHostAllocRegisterSupportExp(reply)
        | Info::UsmP2pSupportExp(reply) => reply.set(false),
        _ => return None,
    })
}

/// The maker's number on the PCI bus, or 0.
fn vendor_id() -> u32 {
    match host::processor("vendor_id") {
        Some("GenuineIntel") => 0x8086,
        Some("AuthenticAMD") => 0x1022,
        _ => 0,
    }
}

fn ieee_754() -> Fp {
    let rounding = Fp::ROUND_TO_NEAREST | Fp::ROUND_TO_ZERO | Fp::ROUND_TO_INF;
    rounding | Fp::CORRECTLY_ROUNDED_DIVIDE_SQRT | Fp::INF_NAN | Fp::DENORM | Fp::FMA
}
