//! What a device says of all that its adapter does not answer itself.

use crate::usm::Allocate;
use std::ffi::CStr;
use ur_adapter::query::DeviceInfo as Info;
use ur_adapter::types::{
    DeviceBinary, DeviceExecCapabilityFlags, DeviceFpCapabilityFlags as Fp, DeviceType, QueueFlags,
};
use ur_adapter::{Answered, Code, Error, Result};

/// The answers of a root device that has what this kit gives it, and no other optional feature.
pub fn plain<A: Allocate>(query: Info<'_, A>) -> Result<Answered> {
    Ok(match query {
        Info::Profile(reply) => reply.set("FULL_PROFILE"),
        Info::BuiltInKernels(reply) | Info::IlVersion(reply) => reply.set(""),
        Info::AddressBits(reply) => reply.set(usize::BITS),
        Info::MaxWorkItemDimensions(reply) => reply.set(3),
        Info::MaxComputeQueueIndices(reply) => reply.set(1),
        Info::ExecutionCapabilities(reply) => reply.set(DeviceExecCapabilityFlags::KERNEL),
        Info::QueueProperties(reply) | Info::QueueOnHostProperties(reply) => {
            reply.set(QueueFlags::OUT_OF_ORDER_EXEC_MODE_ENABLE | QueueFlags::PROFILING_ENABLE)
        }
        Info::QueueOnDeviceProperties(reply) => reply.set(QueueFlags::empty()),
        Info::ParentDevice(reply) | Info::CompositeDevice(reply) => reply.set_optional(None),
        Info::ComponentDevices(reply) => reply.set(&[]),
        Info::SupportedPartitions(reply) => reply.set(&[]),
        Info::PartitionType(reply) => reply.set(&[]),
        Info::PartitionAffinityDomain(reply) => reply.set(Default::default()),
        Info::KernelLaunchCapabilities(reply) => reply.set(Default::default()),
        Info::CommandBufferUpdateCapabilitiesExp(reply) => reply.set(Default::default()),
        Info::_2dBlockArrayCapabilitiesExp(reply) => reply.set(Default::default()),
        Info::PartitionMaxSubDevices(reply)
        | Info::MaxReadImageArgs(reply)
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
        Info::UsmPoolSupport(reply)
        | Info::AsyncUsmAllocationsSupportExp(reply)
        | Info::Available(reply)
        | Info::EndianLittle(reply)
        | Info::LinkerAvailable(reply)
        | Info::GlobalVariableSupport(reply)
        | Info::TimestampRecordingSupportExp(reply)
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
        | Info::IsIntegratedGpu(reply)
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
        | Info::UsmP2pSupportExp(reply)
        | Info::HostUnifiedMemory(reply)
        | Info::EnqueueHostTaskSupportExp(reply)
        | Info::MultiDeviceCompileSupportExp(reply) => reply.set(false),
        _ => return Err(Error::unsupported_query()),
    })
}

/// Whether `urDeviceGet` for `wanted` lists a device of this kind.
pub fn is_wanted(wanted: DeviceType, kind: DeviceType) -> Result<bool> {
    if wanted.name().is_none() {
        return Err(Error::new(Code::ERROR_INVALID_ENUMERATION, format!("{wanted:?} is no kind of device")));
    }
    Ok([DeviceType::ALL, DeviceType::DEFAULT, kind].contains(&wanted))
}

/// The index of the binary for the first of `targets` that has one.
pub fn select_binary(binaries: &[DeviceBinary], targets: &[&CStr]) -> Result<u32> {
    for &target in targets {
        let has_target = |binary: &DeviceBinary| binary.device_target_spec().is_ok_and(|its| its == target);
        if let Some(index) = binaries.iter().position(has_target) {
            return Ok(index as u32);
        }
    }
    Err(Error::new(Code::ERROR_INVALID_BINARY, format!("no binary has a target of {targets:?}")))
}

pub fn ieee_754() -> Fp {
    let rounding = Fp::ROUND_TO_NEAREST | Fp::ROUND_TO_ZERO | Fp::ROUND_TO_INF;
    rounding | Fp::CORRECTLY_ROUNDED_DIVIDE_SQRT | Fp::INF_NAN | Fp::DENORM | Fp::FMA
}
