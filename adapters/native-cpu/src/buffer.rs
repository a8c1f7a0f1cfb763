//! Buffers. The host and the device share their storage, so mapping one copies nothing.

use crate::NativeCpu;
use ur_adapter::{Result, api};
use ur_adapter_kit::buffer::Buffers;

pub type Buffer = ur_adapter_kit::buffer::Buffer<NativeCpu>;

impl Buffers for NativeCpu {
    const IS_HOST: bool = true;

    fn buffer(buffer: &Buffer) -> Result<&Buffer> {
        Ok(buffer)
    }
}

impl api::Mem for NativeCpu {}
