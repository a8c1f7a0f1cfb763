//! Buffers.

use crate::LevelZero;
use crate::context::Context;
use crate::device::Device;
use crate::usm::Block;
use ur_adapter::query::MemInfo;
use ur_adapter::types::{MemNativeProperties, NativeHandle};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, api};
use ur_adapter_kit::buffer::{Buffer, Buffers};
use ur_adapter_kit::usm::Allocate;

impl Buffers for LevelZero {
    #[inline]
    fn buffer(buffer: &Buffer<Self>) -> Result<&Buffer<Self>> {
        Ok(buffer)
    }
}

impl api::Mem for LevelZero {
    ur_adapter_kit::buffer_methods!();

    fn get_info(buffer: &Ref<Buffer<Self>>, query: MemInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            MemInfo::Size(reply) => reply.set(buffer.size),
            MemInfo::Context(reply) => reply.set(&buffer.context),
            _ => return Err(Error::unsupported_query()),
        })
    }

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
            let block = is_owned.then(|| Block::adopt(context, found.base.as_ptr()));
            Ok(Ref::new(Buffer::wrap(context, start, found.size - (native - found.base.to_usize()), block)))
        }
    }
}
