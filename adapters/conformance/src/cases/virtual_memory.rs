//! Reserved ranges and the physical memory behind them.

use crate::harness::*;
use ur_virtual_mem_access_flags_t as Access;

cases! {
    an_array_grows_in_place,
    contents_stay_with_the_physical_memory,
    access_can_be_changed,
    physical_memory_describes_itself,
    physical_memory_may_be_made_ready_for_other_processes,
}

pub fn page(t: Test) -> usize {
    t.needs(DeviceInfo::VIRTUAL_MEMORY_SUPPORT);
    query!(urVirtualMemGranularityGetInfo(t.context, t.device, 1, ur_virtual_mem_granularity_info_t::MINIMUM))
        .value()
}

pub fn reserve(t: Test, size: usize) -> *mut c_void {
    let start = make!(urVirtualMemReserve(t.context, null(), size)).succeeds();
    t.defer(0, move || call!(urVirtualMemFree(t.context, start, size)).succeeds());
    start
}

pub fn physical(t: Test, size: usize) -> ur_physical_mem_handle_t {
    t.own(make!(urPhysicalMemCreate(t.context, t.device, size, null())).succeeds())
}

/// It is unmapped when the case ends, or by `give_back` of its address.
pub fn map(t: Test, start: *mut c_void, size: usize, memory: ur_physical_mem_handle_t) {
    call!(urVirtualMemMap(t.context, start, size, memory, 0, Access::READ_WRITE)).succeeds();
    t.defer(start.addr(), move || call!(urVirtualMemUnmap(t.context, start, size)).succeeds());
}

fn an_array_grows_in_place(t: Test) {
    let (page, queue) = (page(t), t.queue(Order::InOrder));
    let start = reserve(t, 2 * page);
    let pages = [0, page].map(|offset| {
        map(t, start.wrapping_byte_add(offset), page, physical(t, page));
        t.adopt(Kind::Device, start.wrapping_byte_add(offset), page)
    });
    let across = [Arg::Pointer(start.wrapping_byte_add(page - 256)), value(7_u32)];
    t.launch(c"store", [128], across).enqueue(queue.quietly()).succeeds();
    [pages[0].part(page - 256, 256), pages[1]].iter().for_each(|part| part.expect_words([7; 64]));
    queue.verify();
}

fn contents_stay_with_the_physical_memory(t: Test) {
    let page = page(t);
    let (start, memory) = (reserve(t, 2 * page), physical(t, page));
    map(t, start, page, memory);
    let first = t.adopt(Kind::Device, start, page);
    let contents = first.expected();
    first.free();
    map(t, start.wrapping_byte_add(page), page, memory);
    t.model(Kind::Device, start.wrapping_byte_add(page), &contents).verify();
}

fn access_can_be_changed(t: Test) {
    let page = page(t);
    let start = reserve(t, page);
    map(t, start, page, physical(t, page));
    for access in [Access::READ_ONLY, Access::NONE, Access::READ_WRITE] {
        call!(urVirtualMemSetAccess(t.context, start, page, access)).succeeds();
        assert_eq!(
            query!(urVirtualMemGetInfo(t.context, start, page, ur_virtual_mem_info_t::ACCESS_MODE))
                .value::<Access>(),
            access
        );
    }
}

fn physical_memory_describes_itself(t: Test) {
    use ur_physical_mem_info_t as Info;
    let (page, memory) = (page(t), physical(t, page(t)));
    memory.counts_references();
    asked(Info::queries(), &[])
        .into_iter()
        .for_each(|query| query!(urPhysicalMemGetInfo(memory, query.0.name)).follows_the_protocol(query));
    assert_eq!(query!(urPhysicalMemGetInfo(memory, Info::SIZE)).value::<usize>(), page);
    assert_eq!(query!(urPhysicalMemGetInfo(memory, Info::DEVICE)).value::<ur_device_handle_t>(), t.device);
    make!(urPhysicalMemCreate(t.context, t.device, page + 1, null())).fails(Code::ERROR_INVALID_SIZE);
}

/// Whether it can then be exported is another matter.
fn physical_memory_may_be_made_ready_for_other_processes(t: Test) {
    let flags = ur_physical_mem_flags_t::ENABLE_IPC;
    let properties = ur_physical_mem_properties_t { flags, ..Default::default() };
    let size = page(t);
    t.own(make!(urPhysicalMemCreate(t.context, t.device, size, &properties)).succeeds());
}
