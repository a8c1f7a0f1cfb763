//! What only the CUDA backend has.

use super::kernel::{block_sum, one_local};
use crate::harness::*;
use libloading::Library;

const HOPPER: &[u8] = include_bytes!("../../kernels/hopper.ptx");

cases! {
    a_cubin_and_a_fatbin_run(fat in [false, true]),
    bad_ptx_has_a_build_log,
    the_register_limit_is_a_build_option,
    too_many_registers_for_a_group_are_refused,
    clusters_have_their_axes_reversed(route in Route::DIRECT),
    arguments_reach_the_drivers_limit,
    a_variable_lowers_the_local_memory(variable in ["UR_CUDA_MAX_LOCAL_MEM_SIZE", "SYCL_PI_CUDA_MAX_LOCAL_MEM_SIZE"]),
    exhaustion_empties_the_cache_and_then_is_an_error,
    a_faulting_kernel_is_an_error,
    the_callers_context_stays_current,
}

fn needs_hopper(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    if query!(urDeviceGetInfo(t.device, DeviceInfo::BACKEND_RUNTIME_VERSION)).text() != "9.0" {
        skip("only for compute capability 9.0");
    }
}

fn a_cubin_and_a_fatbin_run(t: Test, fat: bool) {
    needs_hopper(t);
    let (cubin, fatbin) = (
        include_bytes!("../../kernels/built/globals.cubin"),
        include_bytes!("../../kernels/built/globals.fatbin"),
    );
    super::program::bump(t, t.build(if fat { fatbin } else { cubin }, &[]), 1, [11, 21, 31, 41]);
}

fn bad_ptx_has_a_build_log(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    let ptx = b".version 7.0\n.target sm_52\n.address_size 64\n.entry k() { frobnicate; }";
    let program = t.own(t.load(t.context, ptx, &[]).succeeds());
    call!(urProgramBuild(t.context, program, null())).fails_somehow();
    let log = query!(urProgramGetBuildInfo(program, t.device, ur_program_build_info_t::LOG)).text();
    assert!(log.contains("frobnicate"), "{log}");
    t.device_still_works();
}

fn registers(kernel: ur_kernel_handle_t) -> u32 {
    query!(urKernelGetInfo(kernel, ur_kernel_info_t::NUM_REGS)).value()
}

fn the_register_limit_is_a_build_option(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    let program = t.unbuilt(Module::Main);
    call!(urProgramBuild(t.context, program, c"--maxrregcount=40".as_ptr())).succeeds();
    assert!(registers(t.kernel_of(program, c"hoard")) <= 40 && registers(t.kernel(c"hoard")) > 64);
}

fn too_many_registers_for_a_group_are_refused(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    let launch = t.launch(c"hoard", [32, 32], [t.words(Kind::Device, 1024).into(), value(0_u32)]);
    launch
        .clone()
        .in_groups_of([32, 32])
        .enqueue(t.queue(Order::InOrder).quietly())
        .fails(Code::ERROR_OUT_OF_RESOURCES);
    launch.verify(Route::WithArgs);
}

fn clusters_have_their_axes_reversed(t: Test, route: Route) {
    needs_hopper(t);
    let (kernel, out) = (t.kernel_of(t.build(HOPPER, &[]), c"cluster_shape"), t.words(Kind::Device, 3));
    let mut launch = Launch::of(t, kernel, [8, 4], [out.into()]).in_groups_of([2, 2]);
    launch.cluster = Some([2, 4, 1]);
    out.expect_words([4, 2, 1]);
    launch.verify(route);
}

fn arguments_reach_the_drivers_limit(t: Test) {
    needs_hopper(t);
    let (kernel, out, table) =
        (t.kernel_of(t.build(HOPPER, &[]), c"large_table"), t.words(Kind::Device, 2), t.noise(32_000));
    out.expect(&[&table[..4], &table[31_996..]].concat());
    Launch::of(t, kernel, [1], [out.into(), Arg::Value(table)]).verify(Route::WithArgs);
}

fn a_variable_lowers_the_local_memory(t: Test, variable: &str) {
    t.needs_backend(ur_backend_t::CUDA);
    if t.token().is_none() {
        return t.run_again(&[], &[(variable, "40000")]);
    }
    assert_eq!(t.info::<u64>(DeviceInfo::LOCAL_MEM_SIZE), 40_000);
    one_local(t, 10_001).0.enqueue(t.queue(Order::InOrder).quietly()).fails(Code::ERROR_ADAPTER_SPECIFIC);
    assert!(t.last_error().contains(variable), "{}", t.last_error());
    let (launch, sums) = one_local(t, 10_000);
    sums.expect_words([block_sum(10_000, 1); 2]);
    launch.verify(Route::WithArgs);
}

fn exhaustion_empties_the_cache_and_then_is_an_error(t: Test) {
    const LARGE: usize = 200 << 20;
    t.needs_backend(ur_backend_t::CUDA);
    let (allocate, mut blocks) = (|size| t.allocate(Kind::Device, size, null(), null_mut()), Vec::new());
    let refusal = loop {
        match allocate(LARGE) {
            outcome if outcome.code == Code::SUCCESS => blocks.push(t.own_usm(outcome.value)),
            refusal => break refusal,
        }
    };
    refusal.fails(Code::ERROR_OUT_OF_DEVICE_MEMORY);
    assert!(t.last_error().contains("CUDA_ERROR_OUT_OF_MEMORY"));
    blocks.iter().rev().take(4).for_each(|block| t.give_back(block.addr()));
    t.own_usm(allocate(3 * LARGE).succeeds());
}

/// It runs in a second process, as the driver is of no more use afterwards.
fn a_faulting_kernel_is_an_error(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    if t.token().is_none() {
        return t.run_again(&[], &[("UR_LOG_CUDA", "level:quiet")]);
    }
    let queue = t.queue(Order::InOrder);
    let launch = t.launch(c"store", [64], [Arg::Pointer(std::ptr::without_provenance(64)), value(1_u32)]);
    let event = launch.enqueue(queue.waiting(&[])).succeeds();
    call!(urEventWait(1, &event.0)).fails_somehow();
    assert!(t.last_error().contains("CUDA_ERROR_ILLEGAL_ADDRESS"), "{}", t.last_error());
    call!(urQueueFinish(queue.handle)).fails_somehow();
    t.abandon();
}

fn the_callers_context_stays_current(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    // SAFETY: the adapter has opened the driver already, and these are its functions' types.
    unsafe {
        let driver = Library::new("libcuda.so.1").unwrap();
        let create = driver.get::<extern "C" fn(*mut usize, u32, i32) -> u32>("cuCtxCreate_v2").unwrap();
        let get_current = driver.get::<extern "C" fn(*mut usize) -> u32>("cuCtxGetCurrent").unwrap();
        let destroy = driver.get::<extern "C" fn(usize) -> u32>("cuCtxDestroy_v2").unwrap();
        let (mut own, mut current) = (0, 0);
        assert_eq!(create(&mut own, 0, 0), 0);
        t.device_still_works();
        assert_eq!((get_current(&mut current), current), (0, own));
        assert_eq!(destroy(own), 0);
    }
}
