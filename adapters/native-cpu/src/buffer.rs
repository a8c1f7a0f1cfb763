//! Buffers. The host and the device share their storage, so mapping one copies nothing.

use crate::NativeCpu;
use ur_adapter::query::MemInfo;
use ur_adapter::{Answered, Error, Ref, Result, api};
use ur_adapter_kit::buffer::Buffers;

pub type Buffer = ur_adapter_kit::buffer::Buffer<NativeCpu>;

impl Buffers for NativeCpu {
    const IS_HOST: bool = true;

    fn buffer(buffer: &Buffer) -> Result<&Buffer> {
        Ok(buffer)
    }
}

impl api::Mem for NativeCpu {
    ur_adapter_kit::buffer_methods!();

    fn get_info(buffer: &Ref<Buffer>, query: MemInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            MemInfo::Size(reply) => reply.set(buffer.size),
            MemInfo::Context(reply) => reply.set(&buffer.context),
            _ => return Err(Error::unsupported_query()),
        })
    }
}
