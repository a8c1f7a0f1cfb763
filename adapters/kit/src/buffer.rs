//! Buffers, over USM.

use crate::commands::copy_linear;
use crate::transfer::{Memory, Place, Transfer};
use crate::usm::{self, Allocate};
use parking_lot::Mutex;
use std::ops::Range;
use ur_adapter::args::Command;
use ur_adapter::types::{BufferRegion, Command as Kind, MapFlags, MemFlags, UsmType};
use ur_adapter::{Address, Code, Error, Objects, Ref, Result};

/// Implement this, then put [`buffer_methods!`](crate::buffer_methods!) in the adapter's `Mem` and
/// [`map_methods!`](crate::map_methods!) in its `Enqueue`. Its memory object must be `From` a [`Buffer`].
pub trait Buffers: Allocate + Transfer {
    /// The devices' memory is the host's, so a buffer is never copied to be mapped.
    const IS_HOST: bool = false;

    /// An error for an image.
    fn buffer(memory: &Self::Mem) -> Result<&Buffer<Self>>;

    /// The kind of memory that several devices can all use, and the device to allocate it for. By default it is
    /// shared memory, which the driver moves to whichever device uses it.
    fn common_memory(devices: &[Ref<Self::Device>]) -> Result<Home<'_, Self>> {
        Ok((UsmType::SHARED, devices.first()))
    }
}

/// Where a buffer is allocated: a kind of memory, and its device if it has one.
pub type Home<'a, A> = (UsmType, Option<&'a Ref<<A as Objects>::Device>>);

pub struct Buffer<A: Buffers> {
    pub address: Address,
    pub size: usize,
    pub context: Ref<A::Context>,
    flags: MemFlags,
    /// Where the host sees it when it is mapped. Without such a place, each mapping gets its own.
    host: Option<Address>,
    mappings: Mutex<Vec<Mapping>>,
    storage: Storage<A>,
}

#[expect(dead_code, reason = "a parent or a foreign block is held to keep the bytes alive")]
enum Storage<A: Buffers> {
    Own,
    Parent(Ref<A::Mem>),
    Foreign(Option<A::Block>),
}

struct Mapping {
    address: Address,
    range: Range<usize>,
    is_written: bool,
}

impl<A: Buffers> Buffer<A> {
    pub fn new(
        context: &Ref<A::Context>,
        flags: MemFlags,
        size: usize,
        given: Option<Address>,
    ) -> Result<Self> {
        check_size::<A>(context, size)?;
        let contents = contents(flags, given)?;
        let callers = if flags.contains(MemFlags::USE_HOST_POINTER) { contents } else { None };
        if A::IS_HOST
            && let Some(address) = callers
        {
            return Self::in_place(context, flags, address, size);
        }
        let devices = A::devices(context);
        let (kind, device) = match devices {
            _ if A::IS_HOST || flags.contains(MemFlags::ALLOC_HOST_POINTER) => (UsmType::HOST, None),
            [only] => (UsmType::DEVICE, Some(only)),
            several => A::common_memory(several)?,
        };
        let address = usm::allocate::<A>(context, None, usm::request(kind, device, None, size))?;
        let host = callers.or((kind == UsmType::HOST).then_some(address));
        let buffer = Self::over(context, flags, address, size, host, Storage::Own);
        contents.map(|contents| A::context_memcpy_exp(context, address, contents, size)).transpose()?;
        Ok(buffer)
    }

    /// A buffer that is the caller's own memory, which the devices must reach at the host's address.
    pub fn in_place(
        context: &Ref<A::Context>,
        flags: MemFlags,
        address: Address,
        size: usize,
    ) -> Result<Self> {
        check_size::<A>(context, size)?;
        Ok(Self::over(context, flags, address, size, Some(address), Storage::Foreign(None)))
    }

    /// A buffer over memory that the driver has allocated for someone else. With its block, it owns it.
    pub fn wrap(context: &Ref<A::Context>, address: Address, size: usize, block: Option<A::Block>) -> Self {
        Self::over(context, MemFlags::READ_WRITE, address, size, None, Storage::Foreign(block))
    }

    pub fn part_of(whole: &Ref<A::Mem>, flags: MemFlags, region: &BufferRegion) -> Result<Self> {
        let (parent, origin, size) = (A::buffer(whole)?, region.origin(), region.size());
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
        let (address, host) =
            unsafe { (parent.address.add(origin), parent.host.map(|host| host.add(origin))) };
        Ok(Self::over(&parent.context, flags | limit, address, size, host, Storage::Parent(whole.clone())))
    }

    fn over(
        context: &Ref<A::Context>,
        flags: MemFlags,
        address: Address,
        size: usize,
        host: Option<Address>,
        storage: Storage<A>,
    ) -> Self {
        Self { address, size, context: context.clone(), flags, host, mappings: Mutex::default(), storage }
    }

    fn forget(&self, mapping: &Mapping) {
        if self.host.is_none() {
            let _ = usm::free::<A>(&self.context, mapping.address);
        }
    }
}

impl<A: Buffers> Drop for Buffer<A> {
    fn drop(&mut self) {
        self.mappings.lock().iter().for_each(|mapping| self.forget(mapping));
        match self.storage {
            Storage::Own => _ = usm::free::<A>(&self.context, self.address),
            Storage::Foreign(Some(_)) => usm::Fence::wait(&A::fence(&self.context)),
            _ => {}
        }
    }
}

fn check_size<A: Buffers>(context: &A::Context, size: usize) -> Result<()> {
    let most = A::max_size(context, A::devices(context).first());
    if !(1..=most).contains(&size) {
        let message = format!("a buffer has 1 to {most} bytes, not {size}");
        return Err(Error::new(Code::ERROR_INVALID_BUFFER_SIZE, message));
    }
    Ok(())
}

/// The host memory that a new memory object starts as a copy of.
pub fn contents(flags: MemFlags, given: Option<Address>) -> Result<Option<Address>> {
    let missing =
        || Error::new(Code::ERROR_INVALID_HOST_PTR, "the flags ask for host memory, and none is given");
    let is_needed = flags.intersects(MemFlags::USE_HOST_POINTER | MemFlags::ALLOC_COPY_HOST_POINTER);
    is_needed.then(|| given.ok_or_else(missing)).transpose()
}

/// Where a box of a copy or a fill starts.
#[inline]
pub fn start<A: Buffers>(place: &Place<'_, A>) -> Result<Address> {
    let base = match place.memory {
        Memory::Address(address) => address,
        Memory::Buffer(memory) => A::buffer(memory)?.address,
    };
    // SAFETY: a `Place` lies in its buffer, and the caller vouches for any other.
    Ok(unsafe { base.add(place.layout.offset) })
}

pub fn map<A: Buffers>(
    queue: &Ref<A::Queue>,
    memory: &Ref<A::Mem>,
    blocking: bool,
    flags: MapFlags,
    range: Range<usize>,
    command: Command<'_, A>,
) -> Result<Address> {
    let buffer = A::buffer(memory)?;
    Place::<A>::linear(Memory::Buffer(memory), range.start, range.len())?;
    let address = match buffer.host {
        // SAFETY: the range lies in the buffer.
        Some(host) => unsafe { host.add(range.start) },
        None => usm::allocate::<A>(
            &buffer.context,
            None,
            usm::request(UsmType::HOST, None, None, range.len().max(1)),
        )?,
    };
    let is_written = flags.intersects(MapFlags::WRITE | MapFlags::WRITE_INVALIDATE_REGION);
    let mapping = Mapping { address, range: range.clone(), is_written };
    let enqueued = if buffer.host == Some(buffer.address) || flags.contains(MapFlags::WRITE_INVALIDATE_REGION)
    {
        A::mark(queue, Kind::MEM_BUFFER_MAP, blocking, command)
    } else {
        let sides = [(Memory::Address(address), 0), (Memory::Buffer(memory), range.start)];
        copy_linear(queue, Kind::MEM_BUFFER_MAP, sides, range.len(), blocking, command)
    };
    enqueued.inspect_err(|_| buffer.forget(&mapping))?;
    buffer.mappings.lock().push(mapping);
    Ok(address)
}

pub fn unmap<A: Buffers>(
    queue: &Ref<A::Queue>,
    memory: &Ref<A::Mem>,
    address: Address,
    command: Command<'_, A>,
) -> Result<()> {
    let buffer = A::buffer(memory)?;
    let unknown =
        || Error::new(Code::ERROR_INVALID_VALUE, format!("the buffer is not mapped at {address:?}"));
    let mapping = buffer
        .mappings
        .lock()
        .extract_if(.., |mapping| mapping.address == address)
        .next()
        .ok_or_else(unknown)?;
    let enqueued = if mapping.is_written && buffer.host != Some(buffer.address) {
        let sides = [(Memory::Buffer(memory), mapping.range.start), (Memory::Address(address), 0)];
        copy_linear(queue, Kind::MEM_UNMAP, sides, mapping.range.len(), false, command)
    } else {
        A::mark(queue, Kind::MEM_UNMAP, false, command)
    };
    buffer.forget(&mapping);
    enqueued
}

/// The methods of `api::Mem` that make buffers, for an adapter that implements [`Buffers`].
#[macro_export]
macro_rules! buffer_methods {
    () => {
        fn buffer_create(
            context: &$crate::Ref<Self::Context>,
            flags: $crate::types::MemFlags,
            size: usize,
            properties: Option<&$crate::types::BufferProperties>,
        ) -> $crate::Result<$crate::Ref<Self::Mem>> {
            let host = properties.and_then($crate::types::BufferProperties::host);
            Ok($crate::Ref::new($crate::buffer::Buffer::<Self>::new(context, flags, size, host)?.into()))
        }

        fn buffer_partition(
            parent: &$crate::Ref<Self::Mem>,
            flags: $crate::types::MemFlags,
            _: $crate::types::BufferCreateType,
            region: &$crate::types::BufferRegion,
        ) -> $crate::Result<$crate::Ref<Self::Mem>> {
            Ok($crate::Ref::new($crate::buffer::Buffer::<Self>::part_of(parent, flags, region)?.into()))
        }
    };
}

/// The methods of `api::Enqueue` that map buffers, for an adapter that implements [`Buffers`].
#[macro_export]
macro_rules! map_methods {
    () => {
        fn mem_buffer_map(
            queue: &$crate::Ref<Self::Queue>,
            memory: &$crate::Ref<Self::Mem>,
            blocking: bool,
            flags: $crate::types::MapFlags,
            offset: usize,
            size: usize,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<$crate::Address> {
            $crate::buffer::map::<Self>(
                queue,
                memory,
                blocking,
                flags,
                offset..offset.saturating_add(size),
                command,
            )
        }

        fn mem_unmap(
            queue: &$crate::Ref<Self::Queue>,
            memory: &$crate::Ref<Self::Mem>,
            address: $crate::Address,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            $crate::buffer::unmap::<Self>(queue, memory, address, command)
        }
    };
}
