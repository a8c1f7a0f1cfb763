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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::context::Context;
    use crate::device::DEVICE;
    use ur_adapter::types::MemFlags;
    use ur_adapter::{Address, Ref};
    use ur_adapter_kit::buffer::start;
    use ur_adapter_kit::transfer::{Memory, Place};

    #[test]
    fn safe_code_cannot_make_up_an_address_through_a_place() {
        let start_at = |memory, offset| {
            let mut place = Place::<NativeCpu>::linear(memory, 0, 0).unwrap();
            place.layout.offset = offset;
            start(&place)
        };
        let context = Context::new(vec![DEVICE.clone()], ());
        let mut stretched = Buffer::new(&context, MemFlags::READ_WRITE, 64, None).unwrap();
        stretched.size = usize::MAX;
        let (stretched, unbacked) =
            (Ref::new(stretched), Ref::new(Buffer::wrap(&context, Address::NULL, 8192, None)));

        assert!(start_at(Memory::Buffer(&stretched), 64).is_ok());
        for memory in [Memory::Address(Address::NULL), Memory::Buffer(&stretched), Memory::Buffer(&unbacked)]
        {
            assert!(start_at(memory, 4096).is_err());
        }
    }
}
