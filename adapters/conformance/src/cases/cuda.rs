//! What only the CUDA backend has.

use super::kernel::{block_sum, one_local};
use super::program::bump;
use crate::harness::*;

const HOPPER: &[u8] = include_bytes!("../../kernels/hopper.ptx");

cases! {
    a_cubin_and_a_fatbin_run(fat in [false, true]),
    a_cubin_and_a_fatbin_are_compiled_and_linked(fat in [false, true]),
    a_program_that_is_only_compiled_runs,
    bad_ptx_has_a_build_log(step in ["build", "compile"]),
    the_register_limit_is_a_build_option,
    too_many_registers_for_a_group_are_refused,
    clusters_have_their_axes_reversed(route in Route::DIRECT),
    a_cluster_has_up_to_sixteen_groups(route in Route::DIRECT),
    the_chosen_group_suits_the_cluster(size in [2, 8, 16], cooperative in [false, true]),
    the_chosen_group_suits_a_cluster_that_the_kernel_requires,
    arguments_reach_the_drivers_limit,
    a_variable_lowers_the_local_memory(variable in ["UR_CUDA_MAX_LOCAL_MEM_SIZE", "SYCL_PI_CUDA_MAX_LOCAL_MEM_SIZE"]),
    exhaustion_empties_the_cache_and_then_is_an_error,
    shared_memory_may_be_larger_than_the_device,
    a_faulting_kernel_is_an_error,
}

fn needs_hopper(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    if query!(urDeviceGetInfo(t.device, DeviceInfo::BACKEND_RUNTIME_VERSION)).text() != "9.0" {
        skip("only for compute capability 9.0");
    }
}

/// The kernels of `globals.c`, as machine code that cannot be linked with any other.
fn finished_code(t: Test, fat: bool) -> &'static [u8] {
    needs_hopper(t);
    if fat {
        include_bytes!("../../kernels/built/globals.fatbin")
    } else {
        include_bytes!("../../kernels/built/globals.cubin")
    }
}

fn a_cubin_and_a_fatbin_run(t: Test, fat: bool) {
    bump(t, t.build(finished_code(t, fat), &[]), 1, [11, 21, 31, 41]);
}

fn a_cubin_and_a_fatbin_are_compiled_and_linked(t: Test, fat: bool) {
    let object = t.own(t.load(t.context, finished_code(t, fat), &[]).succeeds());
    call!(urProgramCompile(t.context, object, null())).succeeds();
    let kind: ur_program_binary_type_t =
        query!(urProgramGetBuildInfo(object, t.device, ur_program_build_info_t::BINARY_TYPE)).value();
    assert_eq!(kind, ur_program_binary_type_t::COMPILED_OBJECT);
    bump(t, t.own(make!(urProgramLink(t.context, 1, &object, null())).succeeds()), 1, [11, 21, 31, 41]);
}

fn a_program_that_is_only_compiled_runs(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    let program = t.unbuilt(Module::Globals);
    call!(urProgramCompile(t.context, program, null())).succeeds();
    bump(t, program, 1, [11, 21, 31, 41]);
}

fn bad_ptx_has_a_build_log(t: Test, step: &str) {
    t.needs_backend(ur_backend_t::CUDA);
    let ptx = b".version 7.0\n.target sm_52\n.address_size 64\n.entry k() { frobnicate; }";
    let program = t.own(t.load(t.context, ptx, &[]).succeeds());
    match step {
        "build" => call!(urProgramBuild(t.context, program, null())).fails_somehow(),
        _ => call!(urProgramCompile(t.context, program, null())).fails_somehow(),
    }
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

/// A launch of a kernel of `hopper.ptx` that writes the extent of its cluster, which must be `expected`.
fn in_clusters(t: Test, name: &CStr, global: &[usize], expected: [u32; 3]) -> Launch {
    needs_hopper(t);
    let (kernel, out) = (t.kernel_of(t.build(HOPPER, &[]), name), t.words(Kind::Device, 3));
    out.expect_words(expected);
    Launch::of(t, kernel, global, [out.into()])
}

fn clusters_have_their_axes_reversed(t: Test, route: Route) {
    let mut launch = in_clusters(t, c"cluster_shape", &[8, 4], [4, 2, 1]).in_groups_of([2, 2]);
    launch.cluster = Some([2, 4, 1]);
    launch.verify(route);
}

fn a_cluster_has_up_to_sixteen_groups(t: Test, route: Route) {
    let mut launch = in_clusters(t, c"cluster_shape", &[1024], [16, 1, 1]).in_groups_of([32]);
    launch.cluster = Some([16, 1, 1]);
    launch.verify(route);
}

fn the_chosen_group_suits_the_cluster(t: Test, size: u32, cooperative: bool) {
    for items in [32, 48 * 1024] {
        let mut launch = in_clusters(t, c"cluster_shape", &[items], [size, 1, 1]);
        launch.cluster = Some([size, 1, 1]);
        if cooperative {
            launch.flags = ur_kernel_launch_flags_t::COOPERATIVE;
        }
        launch.verify(Route::WithArgs);
    }
}

fn the_chosen_group_suits_a_cluster_that_the_kernel_requires(t: Test) {
    in_clusters(t, c"fixed_cluster_shape", &[32, 6], [4, 2, 1]).verify(Route::WithArgs);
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

fn shared_memory_may_be_larger_than_the_device(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    let size = t.info::<u64>(DeviceInfo::GLOBAL_MEM_SIZE) as usize + (1 << 20);
    let base = t.own_usm(t.allocate(Kind::Shared, size, null(), null_mut()).succeeds());
    let queue = t.queue(Order::InOrder);
    queue.run(&Op::stir(t.adopt(Kind::Shared, base.wrapping_byte_add(size - 4096), 256)));
    queue.verify();
}
