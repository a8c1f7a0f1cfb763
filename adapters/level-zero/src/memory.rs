//! Buffers.

use crate::LevelZero;
use crate::context::Context;
use crate::device::Device;
use crate::usm::Block;
use ur_adapter::types::{MemNativeProperties, NativeHandle, UsmType};
use ur_adapter::{Address, Code, Error, Ref, Result, api};
use ur_adapter_kit::buffer::{Buffer, Buffers, Home};
use ur_adapter_kit::usm::Allocate;
use ze_sys::*;

impl Buffers for LevelZero {
    #[inline]
    fn buffer(buffer: &Buffer<Self>) -> Result<&Buffer<Self>> {
        Ok(buffer)
    }

    /// Shared memory that is made for one device serves no other card. Where there is no better place that all
    /// devices can use in full, it is the host's memory.
    fn common_memory(devices: &[Ref<Device>]) -> Result<Home<'_, Self>> {
        let first = &devices[0];
        let shares = |device: &Ref<Device>| {
            let needed = ZE_MEMORY_ACCESS_CAP_FLAG_RW | ZE_MEMORY_ACCESS_CAP_FLAG_ATOMIC;
            device.facts.access.sharedCrossDeviceAllocCapabilities & needed == needed
        };
        let mut all_reach_first = true;
        for device in devices.iter().filter(|device| device.root().handle.0 != first.root().handle.0) {
            let needed = ZE_DEVICE_P2P_PROPERTY_FLAG_ACCESS | ZE_DEVICE_P2P_PROPERTY_FLAG_ATOMICS;
            all_reach_first &= device.peer_flags(first)? & needed == needed;
        }
        Ok(if devices.iter().all(shares) {
            (UsmType::SHARED, None)
        } else if all_reach_first {
            (UsmType::DEVICE, Some(first))
        } else {
            (UsmType::HOST, None)
        })
    }
}

impl api::Mem for LevelZero {
    fn get_native_handle(buffer: &Ref<Buffer<Self>>, _: Option<&Ref<Device>>) -> Result<NativeHandle> {
        Ok(buffer.address.to_usize())
    }

    fn buffer_create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        properties: Option<&MemNativeProperties>,
    ) -> Result<Ref<Buffer<Self>>> {
        let unknown =
            || Error::new(Code::ERROR_INVALID_VALUE, format!("the driver has no allocation at {native:#x}"));
        // SAFETY: the caller vouches for the allocation, and gives it up if it says so.
        unsafe {
            let start = Address::from_usize(native);
            let found = Self::foreign(context, start).ok_or_else(unknown)?;
            let is_owned = properties.is_some_and(MemNativeProperties::is_native_handle_owned);
            let block = if is_owned { Some(Block::adopt(context, found.base.as_ptr())) } else { None };
            Ok(Ref::new(Buffer::wrap(context, start, found.size - (native - found.base.to_usize()), block)))
        }
    }
}
