//! USM: device, host and shared memory.

use crate::LevelZero;
use crate::context::{Context, check_reach};
use crate::device::Device;
use crate::driver::{Failure, Handle, List, ZeContext, report, tagged, ze, ze_get};
use crate::transfer::Step;
use std::collections::btree_map::Entry::{Occupied, Vacant};
use std::ffi::c_void;
use std::ptr::null_mut;
use std::sync::Arc;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::{Acquire, Release};
use ur_adapter::types::UsmType;
use ur_adapter::{Address, Ref, Result, api};
use ur_adapter_kit::order::LaneFence;
use ur_adapter_kit::usm::{Allocate, Found, Heap, Limits, Request};
use ze_sys::*;

/// Enough for any type that a kernel has.
pub const ALIGNMENT: usize = 128;
/// Drivers align to a page at most.
const MOST_ALIGNMENT: usize = 4 << 10;

static FREES: AtomicU64 = AtomicU64::new(0);

/// How many blocks have gone back to the driver.
#[inline]
pub fn frees() -> u64 {
    FREES.load(Acquire)
}

pub struct Block {
    start: Handle<c_void>,
    context: Arc<ZeContext>,
}

impl Block {
    /// # Safety
    /// An allocation of the context's must start there, and have no other owner.
    pub unsafe fn adopt(context: &Context, start: *mut c_void) -> Self {
        Self { start: Handle(start), context: context.driver.ze.clone() }
    }
}

impl Drop for Block {
    fn drop(&mut self) {
        FREES.fetch_add(1, Release);
        // SAFETY: this owns it, and its owner has waited for the commands that use it.
        report(unsafe { ze!(zeMemFree(self.context.handle.0, self.start.0)) });
    }
}

impl Allocate for LevelZero {
    type Block = Block;
    type Fence = LaneFence<Self>;

    const LIMITS: Limits = Limits { max_block: 64 << 20, max_total: 256 << 20 };

    fn heap(context: &Context) -> &Heap<Self> {
        &context.heap
    }

    fn devices(context: &Context) -> &[Ref<Device>] {
        &context.devices
    }

    fn check_device(context: &Context, device: &Ref<Device>) -> Result<()> {
        check_reach(context, device)
    }

    fn max_size(context: &Context, device: Option<&Ref<Device>>) -> usize {
        device.unwrap_or(&context.devices[0]).facts.general.maxMemAllocSize as usize
    }

    fn allocate(context: &Context, request: &Request<'_, Self>) -> Result<(Block, Address)> {
        let alignment = request.alignment.clamp(ALIGNMENT, MOST_ALIGNMENT);
        let ze = context.driver.ze.handle.0;
        let size = request.size + request.alignment.saturating_sub(alignment);
        let device = request.device.map_or(null_mut(), |device| device.handle.0);
        let on_host = tagged!(ze_host_mem_alloc_desc_t, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC);
        let on_device = tagged!(ze_device_mem_alloc_desc_t, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC);
        // SAFETY: the context and its devices are alive, and the slack keeps the aligned range inside the block.
        unsafe {
            let start = match request.kind {
                UsmType::HOST => ze_get!(zeMemAllocHost(ze, &on_host, size, alignment)),
                UsmType::SHARED => {
                    ze_get!(zeMemAllocShared(ze, &on_device, &on_host, size, alignment, device))
                }
                _ => ze_get!(zeMemAllocDevice(ze, &on_device, size, alignment, device)),
            }?;
            let block = Block::adopt(context, start);
            // A driver puts device memory in place on first use, too late to report that there is none.
            if let Some(owner) = request.device
                && request.kind == UsmType::DEVICE
            {
                ze!(zeContextMakeMemoryResident(ze, owner.handle.0, start, size))?;
                for user in &context.devices {
                    if user != owner && user.can_access(owner)? {
                        ze!(zeContextMakeMemoryResident(ze, user.handle.0, start, size))?;
                    }
                }
            }
            Ok((block, Address::from_usize(start.expose_provenance().next_multiple_of(request.alignment))))
        }
    }

    fn fence(context: &Context) -> LaneFence<Self> {
        context.fence()
    }

    fn foreign(context: &Context, at: Address) -> Option<Found<Self>> {
        let mut properties =
            tagged!(ze_memory_allocation_properties_t, ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES);
        let ze = context.driver.ze.handle.0;
        let mut base = null_mut();
        // SAFETY: any address may be asked about, and the driver says where its allocation starts.
        unsafe {
            let device = ze_get!(zeMemGetAllocProperties(ze, at.as_ptr(), &mut properties))
                .map_err(Failure::report)
                .ok()?;
            let kind = match properties.type_ {
                ZE_MEMORY_TYPE_HOST => UsmType::HOST,
                ZE_MEMORY_TYPE_DEVICE => UsmType::DEVICE,
                ZE_MEMORY_TYPE_SHARED => UsmType::SHARED,
                _ => return None,
            };
            let size =
                ze_get!(zeMemGetAddressRange(ze, at.as_ptr(), &mut base)).map_err(Failure::report).ok()?;
            Some(Found { kind, device: Device::of(Handle(device)).cloned(), base: Address::new(base), size })
        }
    }
}

/// The device that makes a copy outside any queue. One card may be unable to reach another's memory.
fn copier(context: &Context, addresses: [Address; 2]) -> Ref<Device> {
    if let [only] = &context.devices[..] {
        return only.clone();
    }
    let owner = addresses.into_iter().find_map(|address| LevelZero::foreign(context, address)?.device);
    owner.unwrap_or_else(|| context.devices[0].clone())
}

impl api::Usm for LevelZero {
    fn context_memcpy_exp(context: &Ref<Context>, to: Address, from: Address, size: usize) -> Result<()> {
        let device = copier(context, [to, from]);
        let mut lists = context.driver.synchronous.lock();
        let desc = ze_command_queue_desc_t {
            ordinal: device.compute_engine.ordinal,
            mode: ZE_COMMAND_QUEUE_MODE_SYNCHRONOUS,
            ..Default::default()
        };
        let list = match lists.entry(Ref::addr(&device)) {
            Occupied(found) => found.into_mut(),
            Vacant(place) => place.insert(List::immediate(&context.driver.ze, device.handle, desc, false)?),
        };
        let step = if size == 0 {
            Step::Marker
        } else {
            Step::Copy { to: to.to_usize(), from: from.to_usize(), size }
        };
        // SAFETY: the caller vouches for `size` bytes at each address.
        Ok(unsafe { step.append(list.link()) }?)
    }
}
