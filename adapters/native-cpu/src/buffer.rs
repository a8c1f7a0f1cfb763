//! Buffers. The host and the device share their storage, so mapping one copies nothing.

use crate::allocation::{ALIGNMENT, Allocation};
use crate::context::Context;
use crate::{NativeCpu, host};
use parking_lot::Mutex;
use ur_adapter::query::MemInfo;
use ur_adapter::types::{BufferCreateType, BufferProperties, BufferRegion, MemFlags};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, api};

pub struct Buffer {
    pub address: Address,
    pub size: usize,
    /// Each mapping that has not been ended.
    pub mappings: Mutex<Vec<Address>>,
    context: Ref<Context>,
    flags: MemFlags,
    _storage: Storage,
}

#[expect(dead_code, reason = "it is held to keep the bytes alive")]
enum Storage {
    Own(Allocation),
    Parent(Ref<Buffer>),
    Caller,
}

impl Buffer {
    fn new(
        context: &Ref<Context>,
        flags: MemFlags,
        address: Address,
        size: usize,
        storage: Storage,
    ) -> Ref<Self> {
        Ref::new(Self {
            address,
            size,
            mappings: Mutex::default(),
            context: context.clone(),
            flags,
            _storage: storage,
        })
    }
}

impl api::Mem for NativeCpu {
    fn buffer_create(
        context: &Ref<Context>,
        flags: MemFlags,
        size: usize,
        properties: Option<&BufferProperties>,
    ) -> Result<Ref<Buffer>> {
        if size == 0 || size as u64 > host::total_memory() {
            let message = format!("a buffer has 1 to {} bytes, not {size}", host::total_memory());
            return Err(Error::new(Code::ERROR_INVALID_BUFFER_SIZE, message));
        }
        let host = || {
            let missing = || {
                Error::new(Code::ERROR_INVALID_HOST_PTR, "the flags ask for host memory, and none is given")
            };
            properties.and_then(BufferProperties::host).ok_or_else(missing)
        };
        if flags.contains(MemFlags::USE_HOST_POINTER) {
            return Ok(Buffer::new(context, flags, host()?, size, Storage::Caller));
        }
        let allocation = Allocation::new(size, ALIGNMENT)?;
        if flags.contains(MemFlags::ALLOC_COPY_HOST_POINTER) {
            // SAFETY: the caller vouches for `size` bytes, and the allocation has as many.
            unsafe { allocation.address().as_ptr::<u8>().copy_from(host()?.as_ptr(), size) };
        }
        Ok(Buffer::new(context, flags, allocation.address(), size, Storage::Own(allocation)))
    }

    fn buffer_partition(
        parent: &Ref<Buffer>,
        flags: MemFlags,
        _: BufferCreateType,
        region: &BufferRegion,
    ) -> Result<Ref<Buffer>> {
        let (origin, size) = (region.origin(), region.size());
        if size == 0 || origin.checked_add(size).is_none_or(|end| end > parent.size) {
            let message = format!("{size} bytes from {origin} on are no part of a buffer of {}", parent.size);
            return Err(Error::new(Code::ERROR_INVALID_BUFFER_SIZE, message));
        }
        let limits = MemFlags::READ_ONLY | MemFlags::WRITE_ONLY;
        let (limit, access) = (parent.flags & limits, flags & (limits | MemFlags::READ_WRITE));
        if !limit.is_empty() && !limit.contains(access) {
            return Err(Error::new(Code::ERROR_INVALID_VALUE, format!("the parent is {limit:?}")));
        }
        // SAFETY: the region lies in the parent.
        let address = unsafe { parent.address.add(origin) };
        Ok(Buffer::new(&parent.context, flags | limit, address, size, Storage::Parent(parent.clone())))
    }

    fn get_info(buffer: &Ref<Buffer>, query: MemInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            MemInfo::Size(reply) => reply.set(buffer.size),
            MemInfo::Context(reply) => reply.set(&buffer.context),
            _ => return Err(Error::unsupported_query()),
        })
    }
}
