//! Every query: its size is the spec's, and only so many bytes are written.

use crate::harness::*;

cases! {
    adapter(query in asked(ur_adapter_info_t::queries(), &[])),
    platform(query in asked(ur_platform_info_t::queries(), &[])),
    device(query in asked(DeviceInfo::queries(), &[])),
    context(query in asked(ur_context_info_t::queries(), &[])),
    queue(query in asked(ur_queue_info_t::queries(), &[ur_queue_info_t::DEVICE_DEFAULT, ur_queue_info_t::SIZE])),
    event(query in asked(ur_event_info_t::queries(), &[])),
    profiling(query in asked(ur_profiling_info_t::queries(), &[])),
    buffer(query in asked(ur_mem_info_t::queries(), &[])),
    allocation(query in asked(ur_usm_alloc_info_t::queries(), &[])),
    program(query in asked(ur_program_info_t::queries(), &[ur_program_info_t::BINARIES])),
    build(query in asked(ur_program_build_info_t::queries(), &[])),
    kernel(query in asked(ur_kernel_info_t::queries(), &[])),
    work_group(query in asked(ur_kernel_group_info_t::queries(), &[])),
    sub_group(query in asked(ur_kernel_sub_group_info_t::queries(), &[])),
    an_unknown_query_is_refused,
}

fn adapter(t: Test, query: Asked<ur_adapter_info_t>) {
    query!(urAdapterGetInfo(t.adapter, query.0.name)).follows_the_protocol(query);
}

fn platform(t: Test, query: Asked<ur_platform_info_t>) {
    query!(urPlatformGetInfo(t.platform, query.0.name)).follows_the_protocol(query);
}

fn device(t: Test, query: Asked<DeviceInfo>) {
    query!(urDeviceGetInfo(t.device, query.0.name)).follows_the_protocol(query);
}

fn context(t: Test, query: Asked<ur_context_info_t>) {
    query!(urContextGetInfo(t.context, query.0.name)).follows_the_protocol(query);
}

fn queue(t: Test, query: Asked<ur_queue_info_t>) {
    let queue = t.queue(Order::InOrder).handle;
    query!(urQueueGetInfo(queue, query.0.name)).follows_the_protocol(query);
}

fn ended(t: Test, queue: Queue) -> ur_event_handle_t {
    let event = queue.after(&[], &Op::stir(t.words(Kind::Device, 64)));
    event.wait();
    event.0
}

fn event(t: Test, query: Asked<ur_event_info_t>) {
    let event = ended(t, t.queue(Order::InOrder));
    query!(urEventGetInfo(event, query.0.name)).follows_the_protocol(query);
}

fn profiling(t: Test, query: Asked<ur_profiling_info_t>) {
    let event = ended(t, t.profiling_queue(Order::InOrder));
    query!(urEventGetProfilingInfo(event, query.0.name)).follows_the_protocol(query);
}

fn buffer(t: Test, query: Asked<ur_mem_info_t>) {
    let buffer = t.memory(Kind::Buffer, 8).buffer();
    query!(urMemGetInfo(buffer, query.0.name)).follows_the_protocol(query);
}

fn allocation(t: Test, query: Asked<ur_usm_alloc_info_t>) {
    let address = t.memory(Kind::Device, 8).address();
    query!(urUSMGetMemAllocInfo(t.context, address, query.0.name)).follows_the_protocol(query);
}

fn program(t: Test, query: Asked<ur_program_info_t>) {
    let program = t.main_program();
    query!(urProgramGetInfo(program, query.0.name)).follows_the_protocol(query);
}

fn build(t: Test, query: Asked<ur_program_build_info_t>) {
    let program = t.main_program();
    query!(urProgramGetBuildInfo(program, t.device, query.0.name)).follows_the_protocol(query);
}

fn kernel(t: Test, query: Asked<ur_kernel_info_t>) {
    let kernel = t.kernel(c"mix");
    query!(urKernelGetInfo(kernel, query.0.name)).follows_the_protocol(query);
}

fn work_group(t: Test, query: Asked<ur_kernel_group_info_t>) {
    let kernel = t.kernel(c"mix");
    query!(urKernelGetGroupInfo(kernel, t.device, query.0.name)).follows_the_protocol(query);
}

fn sub_group(t: Test, query: Asked<ur_kernel_sub_group_info_t>) {
    let kernel = t.kernel(c"mix");
    query!(urKernelGetSubGroupInfo(kernel, t.device, query.0.name)).follows_the_protocol(query);
}

fn an_unknown_query_is_refused(t: Test) {
    query!(urDeviceGetInfo(t.device, DeviceInfo(0x7654_3210))).size().fails_somehow();
}
