//! Allocations and their residency.

use crate::Result;
use crate::device::{Device, MAX_ALLOCATION};
use crate::entry::{chained, expect_type};
use crate::ledger::Id;
use crate::report::require;
use crate::schedule::{self, Goal};
use crate::virtual_memory::PAGE;
use crate::world::{World, alive, world};
use std::alloc::{self, Layout};
use std::ffi::c_void;
use std::ptr;
use ze_sys::*;

/// So much of an allocation is overwritten when it is made and when it is freed.
const RUBBISH: usize = 1 << 20;

pub struct Allocation {
    pub size: usize,
    pub kind: ze_memory_type_t,
    pub device: Option<Device>,
    /// The root devices on which it was made resident.
    pub resident: Vec<usize>,
    pub serial: Id,
    /// `None` for a reserved range.
    pub layout: Option<Layout>,
}

impl World {
    /// The allocation that holds `address`, and where it starts.
    pub fn allocation(&self, address: usize) -> Option<(usize, &Allocation)> {
        let (&base, allocation) = self.allocations.range(..=address).next_back()?;
        (address - base < allocation.size).then_some((base, allocation))
    }

    /// Tells the memory that is at `address` from any that was there before.
    pub fn backing(&self, address: usize) -> Option<Id> {
        let (_, allocation) = self.allocation(address)?;
        if allocation.layout.is_some() { Some(allocation.serial) } else { self.mapping_at(address) }
    }

    /// Checks that a list of `device` may touch a range, and gives the allocation, if it is in one.
    pub fn reach(&self, list: Id, device: Device, address: usize, size: usize) -> Result<Option<Id>> {
        let Some((base, allocation)) = self.allocation(address) else { return Ok(None) };
        let room = allocation.size - (address - base);
        require!(size <= room, INVALID_SIZE, "{size} bytes are asked for where the allocation has {room}");
        self.ledger.require_same_context(base, list)?;
        let is_peers = allocation.kind == ZE_MEMORY_TYPE_DEVICE
            && allocation.device.is_some_and(|owner| owner.root != device.root);
        let reachable = !is_peers || allocation.resident.contains(&device.root);
        require!(reachable, INVALID_ARGUMENT, "another device's memory is not resident on {device:?}");
        if allocation.kind == ZE_MEMORY_TYPE_SHARED {
            let serves =
                allocation.device.map_or(self.settings.cross_shared, |owner| owner.root == device.root);
            require!(serves, INVALID_ARGUMENT, "the shared memory was not made for {device:?}");
        }
        Ok(Some(base))
    }
}

fn allocate(
    context: ze_context_handle_t,
    kind: ze_memory_type_t,
    device: ze_device_handle_t,
    next: *const c_void,
    size: usize,
    alignment: usize,
) -> Result<*mut c_void> {
    let mut world = alive()?;
    world.contexts.get(context)?;
    let has_device = kind == ZE_MEMORY_TYPE_DEVICE || !device.is_null();
    let device = has_device.then(|| world.device_in(context, device)).transpose()?;
    // SAFETY: the application gives a valid chain.
    let relaxed = unsafe { chained::<()>(next, ZE_STRUCTURE_TYPE_RELAXED_ALLOCATION_LIMITS_EXP_DESC) };
    if size == 0 || size > MAX_ALLOCATION && relaxed.is_none() {
        return Err(ZE_RESULT_ERROR_UNSUPPORTED_SIZE);
    }
    require!(alignment == 0 || alignment.is_power_of_two(), UNSUPPORTED_ALIGNMENT, "alignment {alignment}");
    let exhausted = match kind {
        ZE_MEMORY_TYPE_HOST => ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY,
        _ => ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY,
    };
    world.admit(size, exhausted)?;
    if !world.ledger.has_room() {
        return Err(ZE_RESULT_ERROR_OUT_OF_HOST_MEMORY);
    }
    let layout = Layout::from_size_align(size, alignment.max(64)).map_err(|_| exhausted)?;
    // SAFETY: the size is not zero.
    let memory = ptr::NonNull::new(unsafe { alloc::alloc(layout) }).ok_or(exhausted)?.as_ptr();
    // SAFETY: this is within the new allocation.
    unsafe { memory.write_bytes(0xa5, size.min(RUBBISH)) };
    let (base, serial) = (memory.expose_provenance(), world.next_id());
    let allocation = Allocation { size, kind, device, resident: Vec::new(), serial, layout: Some(layout) };
    world.allocations.insert(base, allocation);
    world.allocated += size;
    world.ledger.enter(base, "allocation", Some(context.addr()));
    Ok(memory.cast())
}

pub fn zeMemAllocHost(
    context: ze_context_handle_t,
    desc: &ze_host_mem_alloc_desc_t,
    size: usize,
    alignment: usize,
    memory: &mut *mut c_void,
) -> Result {
    expect_type(desc.stype, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC)?;
    *memory = allocate(context, ZE_MEMORY_TYPE_HOST, ptr::null_mut(), desc.pNext, size, alignment)?;
    Ok(())
}

pub fn zeMemAllocDevice(
    context: ze_context_handle_t,
    desc: &ze_device_mem_alloc_desc_t,
    size: usize,
    alignment: usize,
    device: ze_device_handle_t,
    memory: &mut *mut c_void,
) -> Result {
    expect_type(desc.stype, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC)?;
    *memory = allocate(context, ZE_MEMORY_TYPE_DEVICE, device, desc.pNext, size, alignment)?;
    Ok(())
}

pub fn zeMemAllocShared(
    context: ze_context_handle_t,
    desc: &ze_device_mem_alloc_desc_t,
    host_desc: &ze_host_mem_alloc_desc_t,
    size: usize,
    alignment: usize,
    device: ze_device_handle_t,
    memory: &mut *mut c_void,
) -> Result {
    expect_type(desc.stype, ZE_STRUCTURE_TYPE_DEVICE_MEM_ALLOC_DESC)?;
    expect_type(host_desc.stype, ZE_STRUCTURE_TYPE_HOST_MEM_ALLOC_DESC)?;
    *memory = allocate(context, ZE_MEMORY_TYPE_SHARED, device, desc.pNext, size, alignment)?;
    Ok(())
}

pub fn zeMemFree(context: ze_context_handle_t, memory: *mut c_void) -> Result {
    let mut world = world();
    let layout = world.allocations.get(&memory.addr()).and_then(|allocation| allocation.layout);
    require!(layout.is_some(), INVALID_ARGUMENT, "no allocation starts at {memory:?}");
    let layout = layout.ok_or(ZE_RESULT_ERROR_INVALID_ARGUMENT)?;
    world.ledger.require_same_context(memory.addr(), context.addr())?;
    world.ledger.strike(memory.addr())?;
    world.allocations.remove(&memory.addr());
    world.allocated -= layout.size();
    // SAFETY: `allocate` made it with this layout, and no command uses it.
    unsafe {
        memory.cast::<u8>().write_bytes(0xde, layout.size().min(RUBBISH));
        alloc::dealloc(memory.cast(), layout);
    }
    Ok(())
}

/// Either policy waits for the commands that use the memory.
pub fn zeMemFreeExt(
    context: ze_context_handle_t,
    desc: &ze_memory_free_ext_desc_t,
    memory: *mut c_void,
) -> Result {
    expect_type(desc.stype, ZE_STRUCTURE_TYPE_MEMORY_FREE_EXT_DESC)?;
    if desc.freePolicy != 0 {
        schedule::wait(world(), Goal::Unused(memory.addr()), u64::MAX)?;
    }
    zeMemFree(context, memory)
}

pub fn zeMemGetAllocProperties(
    context: ze_context_handle_t,
    memory: *const c_void,
    out: &mut ze_memory_allocation_properties_t,
    device: Option<&mut ze_device_handle_t>,
) -> Result {
    expect_type(out.stype, ZE_STRUCTURE_TYPE_MEMORY_ALLOCATION_PROPERTIES)?;
    let world = world();
    world.contexts.get(context)?;
    let found = world.allocation(memory.addr());
    let found =
        found.filter(|(base, _)| world.ledger.context_of(*base) == context.addr()).map(|(_, found)| found);
    out.type_ = found.map_or(ZE_MEMORY_TYPE_UNKNOWN, |found| found.kind);
    (out.id, out.pageSize) = (found.map_or(0, |found| found.serial as u64), PAGE as u64);
    if let Some(device) = device {
        *device = found.and_then(|found| found.device).map_or(ptr::null_mut(), Device::handle);
    }
    Ok(())
}

pub fn zeMemGetAddressRange(
    context: ze_context_handle_t,
    memory: *const c_void,
    base: Option<&mut *mut c_void>,
    size: Option<&mut usize>,
) -> Result {
    let world = world();
    world.contexts.get(context)?;
    let (start, allocation) = world.allocation(memory.addr()).ok_or(ZE_RESULT_ERROR_ADDRESS_NOT_FOUND)?;
    base.into_iter().for_each(|base| *base = ptr::with_exposed_provenance_mut(start));
    size.into_iter().for_each(|size| *size = allocation.size);
    Ok(())
}

pub fn zeContextMakeMemoryResident(
    context: ze_context_handle_t,
    device: ze_device_handle_t,
    memory: *mut c_void,
    _size: usize,
) -> Result {
    let mut world = alive()?;
    let root = world.device_in(context, device)?.root;
    let (base, allocation) = world.allocation(memory.addr()).ok_or(ZE_RESULT_ERROR_INVALID_ARGUMENT)?;
    let is_peers = allocation.device.is_some_and(|owner| owner.root != root);
    require!(
        !is_peers || world.settings.peers,
        INVALID_ARGUMENT,
        "the device cannot reach the other's memory"
    );
    world.admit(0, ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY)?;
    world.allocations.entry(base).and_modify(|allocation| allocation.resident.push(root));
    Ok(())
}

pub fn zeContextEvictMemory(
    context: ze_context_handle_t,
    device: ze_device_handle_t,
    memory: *mut c_void,
    _size: usize,
) -> Result {
    let mut world = alive()?;
    let root = world.device_in(context, device)?.root;
    let (base, _) = world.allocation(memory.addr()).ok_or(ZE_RESULT_ERROR_INVALID_ARGUMENT)?;
    world.ledger.require_idle(base)?;
    world.allocations.entry(base).and_modify(|allocation| allocation.resident.retain(|each| *each != root));
    Ok(())
}
