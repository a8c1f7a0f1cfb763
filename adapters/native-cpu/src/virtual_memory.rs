//! Virtual memory. Physical memory is an anonymous file, and a reserved range a mapping that nothing can use.

use crate::NativeCpu;
use crate::context::Context;
use crate::device::Device;
use parking_lot::Mutex;
use std::collections::BTreeMap;
use std::ffi::c_int;
use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use ur_adapter::query::{PhysicalMemInfo, VirtualMemGranularityInfo, VirtualMemInfo};
use ur_adapter::types::{PhysicalMemProperties, VirtualMemAccessFlags as Access};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, api};
use ur_adapter_kit::process;
use ur_adapter_kit::virtual_memory::Physical;

const PAGE: usize = 4096;
const RESERVED: c_int = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

pub type PhysicalMemory = Physical<NativeCpu, File>;

/// Each reserved range, by its start.
static RANGES: Mutex<BTreeMap<Address, Reservation>> = Mutex::new(BTreeMap::new());

struct Reservation {
    size: usize,
    /// Each change of access, as the bytes that it covers, the latest last.
    access: Vec<(std::ops::Range<usize>, Access)>,
}

fn os_error(code: Code) -> Error {
    Error::new(code, io::Error::last_os_error().to_string())
}

fn protection(access: Access) -> c_int {
    if access.contains(Access::READ_WRITE) {
        libc::PROT_READ | libc::PROT_WRITE
    } else if access.contains(Access::READ_ONLY) {
        libc::PROT_READ
    } else {
        libc::PROT_NONE
    }
}

/// Runs `work` on the reserved range that holds these bytes, so that no other mapping is ever touched.
fn within<T>(start: Address, size: usize, work: impl FnOnce(&mut Reservation) -> Result<T>) -> Result<T> {
    let mut ranges = RANGES.lock();
    if let Some((base, range)) = ranges.range_mut(..=start).next_back()
        && (start.to_usize() - base.to_usize()).saturating_add(size) <= range.size
    {
        return work(range);
    }
    Err(Error::new(Code::ERROR_INVALID_VALUE, format!("{size} bytes at {start:?} are not reserved")))
}

/// Changes reserved bytes through `call`, which says whether it worked.
fn change(start: Address, size: usize, access: Access, call: impl FnOnce() -> bool) -> Result<()> {
    within(start, size, |range| {
        if !call() {
            return Err(os_error(Code::ERROR_INVALID_VALUE));
        }
        let bytes = start.to_usize()..start.to_usize() + size;
        range.access.retain(|(earlier, _)| earlier.start < bytes.start || earlier.end > bytes.end);
        range.access.push((bytes, access));
        Ok(())
    })
}

impl api::VirtualMem for NativeCpu {
    fn granularity_get_info(
        _: &Ref<Context>,
        _: Option<&Ref<Device>>,
        _: usize,
        query: VirtualMemGranularityInfo<'_>,
    ) -> Result<Answered> {
        match query {
            VirtualMemGranularityInfo::Minimum(reply) | VirtualMemGranularityInfo::Recommended(reply) => {
                Ok(reply.set(PAGE))
            }
            _ => Err(Error::unsupported_query()),
        }
    }

    fn reserve(_: &Ref<Context>, wish: Option<Address>, size: usize) -> Result<Address> {
        // SAFETY: without MAP_FIXED it replaces nothing, and the result is that new mapping.
        let start = unsafe {
            Address::new(libc::mmap(
                wish.unwrap_or(Address::NULL).as_ptr(),
                size,
                libc::PROT_NONE,
                RESERVED,
                -1,
                0,
            ))
        };
        if start.as_ptr() == libc::MAP_FAILED {
            return Err(os_error(Code::ERROR_OUT_OF_HOST_MEMORY));
        }
        RANGES.lock().insert(start, Reservation { size, access: Vec::new() });
        Ok(start)
    }

    fn free(_: &Ref<Context>, start: Address, _: usize) -> Result<()> {
        if process::is_forked_child() {
            return Ok(());
        }
        let unknown =
            || Error::new(Code::ERROR_INVALID_VALUE, format!("no reserved range starts at {start:?}"));
        let range = RANGES.lock().remove(&start).ok_or_else(unknown)?;
        // SAFETY: `reserve` mapped exactly this.
        unsafe { libc::munmap(start.as_ptr(), range.size) };
        Ok(())
    }

    fn map(
        _: &Ref<Context>,
        start: Address,
        size: usize,
        memory: &Ref<PhysicalMemory>,
        offset: usize,
        access: Access,
    ) -> Result<()> {
        memory.check_part(offset, size)?;
        let flags = libc::MAP_SHARED | libc::MAP_FIXED;
        let file = memory.native.as_raw_fd();
        // SAFETY: it is run only on reserved bytes.
        let map =
            || unsafe { libc::mmap(start.as_ptr(), size, protection(access), flags, file, offset as i64) };
        change(start, size, access, || map() != libc::MAP_FAILED)
    }

    fn unmap(context: &Ref<Context>, start: Address, size: usize) -> Result<()> {
        if process::is_forked_child() {
            return Ok(());
        }
        context.finish()?;
        // SAFETY: it is run only on reserved bytes.
        let map = || unsafe {
            libc::mmap(start.as_ptr(), size, libc::PROT_NONE, RESERVED | libc::MAP_FIXED, -1, 0)
        };
        change(start, size, Access::NONE, || map() != libc::MAP_FAILED)
    }

    fn set_access(_: &Ref<Context>, start: Address, size: usize, access: Access) -> Result<()> {
        // SAFETY: it is run only on reserved bytes.
        change(
            start,
            size,
            access,
            || unsafe { libc::mprotect(start.as_ptr(), size, protection(access)) } == 0,
        )
    }

    fn get_info(
        _: &Ref<Context>,
        start: Address,
        size: usize,
        query: VirtualMemInfo<'_>,
    ) -> Result<Answered> {
        let VirtualMemInfo::AccessMode(reply) = query else { return Err(Error::unsupported_query()) };
        within(start, size, |range| {
            let latest = range.access.iter().rfind(|(bytes, _)| bytes.contains(&start.to_usize()));
            Ok(reply.set(latest.map_or(Access::NONE, |(_, access)| *access)))
        })
    }
}

fn anonymous_file(size: usize) -> Result<File> {
    // SAFETY: the name is a C string.
    let descriptor = unsafe { libc::memfd_create(c"ur-physical".as_ptr(), libc::MFD_CLOEXEC) };
    if descriptor < 0 {
        return Err(os_error(Code::ERROR_OUT_OF_HOST_MEMORY));
    }
    // SAFETY: the descriptor is new, so nothing else owns it.
    let file = unsafe { File::from_raw_fd(descriptor) };
    if file.set_len(size as u64).is_err() {
        return Err(os_error(Code::ERROR_OUT_OF_HOST_MEMORY));
    }
    Ok(file)
}

impl api::PhysicalMem for NativeCpu {
    fn create(
        context: &Ref<Context>,
        device: &Ref<Device>,
        size: usize,
        properties: Option<&PhysicalMemProperties>,
    ) -> Result<Ref<PhysicalMemory>> {
        Physical::new(context, device, size, PAGE, properties, || anonymous_file(size))
    }

    fn get_info(memory: &Ref<PhysicalMemory>, query: PhysicalMemInfo<'_, Self>) -> Result<Answered> {
        memory.answer(query)
    }
}
