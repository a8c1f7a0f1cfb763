//! USM. All three kinds are plain host memory, and differ only in what a query says of them.

use crate::allocation::Allocation;
use crate::context::Context;
use crate::device::{DEVICE, Device};
use crate::{NativeCpu, host};
use parking_lot::RwLock;
use std::collections::BTreeMap;
use ur_adapter::query::UsmAllocInfo;
use ur_adapter::types::{UsmDesc, UsmType};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, api};

type Pool<'a> = Option<&'a Ref<<NativeCpu as ur_adapter::Objects>::UsmPool>>;

/// A context's allocations, by their addresses.
#[derive(Default)]
pub struct Usm(RwLock<BTreeMap<Address, (Allocation, UsmType)>>);

impl Usm {
    fn allocate(&self, kind: UsmType, desc: Option<&UsmDesc>, size: usize) -> Result<Address> {
        let alignment = desc.map_or(0, UsmDesc::align) as usize;
        if alignment != 0 && !alignment.is_power_of_two() {
            return Err(Error::new(
                Code::ERROR_INVALID_VALUE,
                format!("the alignment {alignment} is no power of two"),
            ));
        }
        if size == 0 || size as u64 > host::total_memory() {
            let message = format!("an allocation has 1 to {} bytes, not {size}", host::total_memory());
            return Err(Error::new(Code::ERROR_INVALID_USM_SIZE, message));
        }
        let allocation = Allocation::new(size, alignment)?;
        let address = allocation.address();
        self.0.write().insert(address, (allocation, kind));
        Ok(address)
    }

    /// The start, size and kind of the allocation that holds `address`.
    fn find(&self, address: Address) -> Option<(Address, usize, UsmType)> {
        let allocations = self.0.read();
        let (start, (allocation, kind)) = allocations.range(..=address).next_back()?;
        (address.to_usize() - start.to_usize() < allocation.size()).then_some((
            *start,
            allocation.size(),
            *kind,
        ))
    }
}

impl api::Usm for NativeCpu {
    fn host_alloc(
        context: &Ref<Context>,
        desc: Option<&UsmDesc>,
        _: Pool<'_>,
        size: usize,
    ) -> Result<Address> {
        context.usm.allocate(UsmType::HOST, desc, size)
    }

    fn device_alloc(
        context: &Ref<Context>,
        _: &Ref<Device>,
        desc: Option<&UsmDesc>,
        _: Pool<'_>,
        size: usize,
    ) -> Result<Address> {
        context.usm.allocate(UsmType::DEVICE, desc, size)
    }

    fn shared_alloc(
        context: &Ref<Context>,
        _: &Ref<Device>,
        desc: Option<&UsmDesc>,
        _: Pool<'_>,
        size: usize,
    ) -> Result<Address> {
        context.usm.allocate(UsmType::SHARED, desc, size)
    }

    fn free(context: &Ref<Context>, address: Address) -> Result<()> {
        let unknown =
            || Error::new(Code::ERROR_INVALID_VALUE, format!("no allocation starts at {address:?}"));
        let allocation = context.usm.0.write().remove(&address).ok_or_else(unknown)?;
        context.after_all_commands(Box::new(|| drop(allocation)));
        Ok(())
    }

    fn get_mem_alloc_info(
        context: &Ref<Context>,
        address: Address,
        query: UsmAllocInfo<'_, Self>,
    ) -> Result<Answered> {
        Ok(match (query, context.usm.find(address)) {
            (UsmAllocInfo::Type(reply), found) => {
                reply.set(found.map_or(UsmType::UNKNOWN, |(_, _, kind)| kind))
            }
            (_, None) => {
                return Err(Error::new(Code::ERROR_INVALID_VALUE, format!("{address:?} is not USM")));
            }
            (UsmAllocInfo::BasePtr(reply), Some((start, ..))) => reply.set(start),
            (UsmAllocInfo::Size(reply), Some((_, size, _))) => reply.set(size),
            (UsmAllocInfo::Device(reply), Some((.., kind))) => {
                reply.set_optional((kind != UsmType::HOST).then_some(&DEVICE))
            }
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn context_memcpy_exp(_: &Ref<Context>, to: Address, from: Address, size: usize) -> Result<()> {
        // SAFETY: the caller vouches for `size` bytes at each address.
        unsafe { to.as_ptr::<u8>().copy_from(from.as_ptr(), size) };
        Ok(())
    }
}
