//! A launch's range and its options.

use crate::harness::*;
use {ur_kernel_launch_flags_t as Flags, ur_kernel_launch_properties_flags_t as Capability};

const GROUPED: [(&[usize], &[usize]); 4] =
    [(&[96], &[32]), (&[7], &[1]), (&[12, 10], &[4, 5]), (&[6, 8, 9], &[3, 2, 3])];
const AWKWARD: [&[usize]; 6] = [&[1], &[1021], &[65_537], &[31, 13], &[31, 13, 7], &[3, 1021, 7]];
/// With the widest work-group, each has more groups along its last axis than a CUDA grid can.
const TALL: [&[usize]; 3] = [&[1024, 65_536], &[128, 1_000_000], &[32, 32, 66_000]];
/// The same, for a kernel whose groups have up to four work-items.
const NARROW_AND_TALL: [&[usize]; 3] = [&[4, 65_536], &[8, 3 * 65_521], &[2, 2, 66_000]];

cases! {
    each_work_item_knows_its_place(route in Route::ALL, range in GROUPED),
    an_offset_moves_the_global_ids(route in Route::ALL, range in GROUPED),
    only_as_many_offsets_as_dimensions_are_read,
    each_work_item_runs_once_whatever_group_is_chosen(global in AWKWARD),
    a_suggested_size_divides_the_range(global in AWKWARD),
    a_tall_range_runs_whole(global in TALL, route in [Route::WithArgs, Route::Recorded]),
    each_work_item_of_a_tall_range_runs_once(global in NARROW_AND_TALL),
    the_size_suggested_for_a_tall_range_can_be_launched(global in NARROW_AND_TALL),
    a_range_that_no_group_can_launch_is_refused_for_its_group,
    a_required_size_is_used_and_no_other,
    a_bad_group_or_dimension_is_refused,
    an_empty_range_runs_nothing(route in Route::DIRECT),
    cooperative_groups_all_run_at_once(route in Route::DIRECT),
    the_retired_cooperative_launch_does_too,
    the_group_chosen_for_a_cooperative_launch_lets_all_run_at_once(rows in [1, 8]),
    a_launch_that_may_overlap_still_runs,
}

/// A launch of a kernel like `ids`, with the model of what it writes.
pub fn ids(
    t: Test,
    kernel: ur_kernel_handle_t,
    global: &[usize],
    local: &[usize],
    offset: &[usize],
) -> (Launch, Memory) {
    let padded = |sizes: &[usize], padding| [0, 1, 2].map(|axis| sizes.get(axis).copied().unwrap_or(padding));
    let (all @ [width, height, depth], group, first) =
        (padded(global, 1), padded(local, 1), padded(offset, 0));
    let out = t.words(Kind::Device, 15 * width * height * depth);
    out.expect_words((0..width * height * depth).flat_map(|index| {
        let at = [index % width, index / width % height, index / width / height];
        let facts = [0, 1, 2].map(|axis| {
            [first[axis] + at[axis], at[axis] % group[axis], at[axis] / group[axis], group[axis], all[axis]]
        });
        (0..15).map(move |word| facts[word % 3][word / 3] as u32)
    }));
    (Launch::of(t, kernel, global, [out.into()]).in_groups_of(local).starting_at(offset), out)
}

fn each_work_item_knows_its_place(t: Test, route: Route, (global, local): (&[usize], &[usize])) {
    ids(t, t.kernel(c"ids"), global, local, &[]).0.verify(route);
}

fn an_offset_moves_the_global_ids(t: Test, route: Route, (global, local): (&[usize], &[usize])) {
    let kernel = t.kernel(c"ids");
    ids(t, kernel, global, local, &[1000, 20, 3][..global.len()]).0.verify(route);
    ids(t, kernel, global, local, &[]).0.verify(route);
}

fn only_as_many_offsets_as_dimensions_are_read(t: Test) {
    let (queue, pages) = (t.queue(Order::InOrder), t.plain(8192));
    let (launch, _) = ids(t, t.kernel(c"ids"), &[8], &[4], &[77]);
    // SAFETY: the second page is the case's own, and is given back as it was.
    let protect = move |access| assert_eq!(unsafe { libc::mprotect(pages.byte_add(4096), 4096, access) }, 0);
    protect(libc::PROT_NONE);
    t.defer(0, move || protect(libc::PROT_READ | libc::PROT_WRITE));
    let offset = pages.wrapping_byte_add(4088).cast::<usize>();
    // SAFETY: it is the last word of the first page.
    unsafe { offset.write(77) };
    let launched = launch.with_args(|count, args| {
        enqueue!(
            queue.quietly(),
            urEnqueueKernelLaunchWithArgsExp(launch.kernel, 1, offset, &8, &4, count, args, null())
        )
    });
    launched.succeeds();
    queue.verify();
}

fn each_work_item_runs_once_whatever_group_is_chosen(t: Test, global: &[usize]) {
    let counters = t.zeros(Kind::Device, global.iter().product());
    counters.expect_each(|_| 1);
    t.launch(c"add", global, [counters.into(), value(1_u32)]).verify(Route::WithArgs);
}

fn a_suggested_size_divides_the_range(t: Test, global: &[usize]) {
    launch_as_suggested(t, t.kernel(c"add"), global);
}

/// Runs a kernel like `add` in the work-groups that the adapter suggests.
fn launch_as_suggested(t: Test, kernel: ur_kernel_handle_t, global: &[usize]) {
    let (queue, mut local) = (t.queue(Order::InOrder).handle, [0; 4]);
    let (dimensions, counters) = (global.len(), t.zeros(Kind::Device, global.iter().product()));
    let launch = Launch::of(t, kernel, global, [counters.into(), value(1_u32)]);
    let (offset, to) = ([0; 3], local.as_mut_ptr());
    let suggest = |count, args| {
        call!(urKernelGetSuggestedLocalWorkSizeWithArgs(
            launch.kernel,
            queue,
            dimensions as u32,
            offset.as_ptr(),
            global.as_ptr(),
            count,
            args,
            to
        ))
    };
    launch.with_args(suggest).or_skip();
    assert!(local[dimensions..].iter().all(|size| *size == 0), "it wrote past the dimensions");
    counters.expect_each(|_| 1);
    launch.in_groups_of(&local[..dimensions]).verify(Route::WithArgs);
}

/// Skips the case unless the last axis of `global` has more work-items than the device can have work-groups.
fn needs_limit_below(t: Test, global: &[usize]) {
    let (most, last) = (t.info::<[usize; 3]>(DeviceInfo::MAX_WORK_GROUPS_3D), global.len() - 1);
    if global[last] <= most[last] {
        skip("the device has no limit on work-groups that this range exceeds");
    }
}

fn a_tall_range_runs_whole(t: Test, global: &[usize], route: Route) {
    needs_limit_below(t, global);
    let total = t.zeros(Kind::Device, 1);
    total.expect_words([global.iter().product::<usize>() as u32]);
    t.launch(c"tally", global, [total.into(), value(1_u32)]).verify(route);
}

/// The kernel `add`, limited to four work-items a group.
fn narrow_add(t: Test) -> ur_kernel_handle_t {
    let limit = ur_program_metadata_t {
        pName: c"add@max_linear_work_group_size".as_ptr(),
        type_: ur_program_metadata_type_t::UINT32,
        size: 4,
        value: ur_program_metadata_value_t { data32: 4 },
    };
    t.kernel_of(t.build(t.code(Module::Main), &[limit]), c"add")
}

fn each_work_item_of_a_tall_range_runs_once(t: Test, global: &[usize]) {
    let counters = t.zeros(Kind::Device, global.iter().product());
    counters.expect_each(|_| 1);
    Launch::of(t, narrow_add(t), global, [counters.into(), value(1_u32)]).verify(Route::WithArgs);
}

fn the_size_suggested_for_a_tall_range_can_be_launched(t: Test, global: &[usize]) {
    launch_as_suggested(t, narrow_add(t), global);
}

/// With no work-group size, INVALID_VALUE would make libsycl divide by zero.
fn a_range_that_no_group_can_launch_is_refused_for_its_group(t: Test) {
    const PRIME: usize = 1_000_003;
    needs_limit_below(t, &[32, PRIME]);
    let (queue, total) = (t.queue(Order::InOrder), t.words(Kind::Device, 1));
    t.launch(c"tally", [32, PRIME], [total.into(), value(1_u32)])
        .enqueue(queue.quietly())
        .fails(Code::ERROR_INVALID_WORK_GROUP_SIZE);
    queue.verify();
}

fn a_required_size_is_used_and_no_other(t: Test) {
    let metadata = byte_array(c"ids_in_fixed_groups@reqd_work_group_size", bytes_of(&[4_u32, 2, 3]));
    let kernel = t.kernel_of(t.build(t.code(Module::Main), &[metadata]), c"ids_in_fixed_groups");
    let required =
        query!(urKernelGetGroupInfo(kernel, t.device, ur_kernel_group_info_t::COMPILE_WORK_GROUP_SIZE));
    assert_eq!(required.value::<[usize; 3]>(), [4, 2, 3]);
    let (launch, _) = ids(t, kernel, &[8, 4, 6], &[4, 2, 3], &[]);
    launch.clone().in_groups_of([]).verify(Route::WithArgs);
    launch
        .in_groups_of([2, 2, 3])
        .enqueue(t.queue(Order::InOrder).quietly())
        .fails(Code::ERROR_INVALID_WORK_GROUP_SIZE);
}

fn a_bad_group_or_dimension_is_refused(t: Test) {
    let (queue, total) = (t.queue(Order::InOrder), t.words(Kind::Device, 1));
    let launch = |global: &[usize], local: &[usize]| {
        t.launch(c"tally", global, [total.into(), value(1_u32)]).in_groups_of(local).enqueue(queue.quietly())
    };
    let most: usize = t.info(DeviceInfo::MAX_WORK_GROUP_SIZE);
    launch(&[10], &[3]).fails(Code::ERROR_INVALID_WORK_GROUP_SIZE);
    launch(&[10], &[0]).fails(Code::ERROR_INVALID_WORK_GROUP_SIZE);
    launch(&[most, 2], &[most, 2]).fails(Code::ERROR_INVALID_WORK_GROUP_SIZE);
    launch(&[1; 4], &[]).fails(Code::ERROR_INVALID_WORK_DIMENSION);
    queue.verify();
}

fn an_empty_range_runs_nothing(t: Test, route: Route) {
    let total = t.words(Kind::Device, 1);
    for global in [&[0][..], &[4, 0]] {
        t.launch(c"tally", global, [total.into(), value(1_u32)]).verify(route);
    }
}

fn meeting(t: Test) -> Launch {
    t.needs_flags(DeviceInfo::KERNEL_LAUNCH_CAPABILITIES, Capability::COOPERATIVE.0);
    let kernel = t.kernel(c"meet");
    let groups = make!(urKernelSuggestMaxCooperativeGroupCount(kernel, t.device, 1, &32, 0)).succeeds();
    let (arrived, seen) = (t.zeros(Kind::Device, 1), t.words(Kind::Device, groups as usize));
    [arrived, seen].iter().for_each(|words| words.expect_each(|_| groups));
    Launch::of(t, kernel, [32 * groups as usize], [arrived.into(), seen.into()]).in_groups_of([32])
}

fn cooperative_groups_all_run_at_once(t: Test, route: Route) {
    let mut launch = meeting(t);
    launch.flags = Flags::COOPERATIVE;
    launch.verify(route);
}

fn the_retired_cooperative_launch_does_too(t: Test) {
    let (launch, queue) = (meeting(t), t.queue(Order::InOrder));
    let (dimensions, offset, global, local) = launch.store_args().range.parts();
    enqueue!(
        queue.quietly(),
        urEnqueueCooperativeKernelLaunchExp(launch.kernel, dimensions, offset, global, local)
    )
    .or_skip();
    queue.verify();
}

fn the_group_chosen_for_a_cooperative_launch_lets_all_run_at_once(t: Test, rows: usize) {
    t.needs_flags(DeviceInfo::KERNEL_LAUNCH_CAPABILITIES, Capability::COOPERATIVE.0);
    let kernel = t.kernel(c"add");
    // As many work-items as can run at once in groups of this size, which need not be the adapter's favourite.
    let items = t.info::<usize>(DeviceInfo::MAX_WORK_GROUP_SIZE).min(256);
    let groups =
        make!(urKernelSuggestMaxCooperativeGroupCount(kernel, t.device, 1, &items, 0)).succeeds() as usize;
    let counters = t.zeros(Kind::Device, items * groups);
    counters.expect_each(|_| 1);
    let mut launch = Launch::of(t, kernel, [items * groups / rows, rows], [counters.into(), value(1_u32)]);
    launch.flags = Flags::COOPERATIVE;
    launch.verify(Route::WithArgs);
}

fn a_launch_that_may_overlap_still_runs(t: Test) {
    t.needs_flags(DeviceInfo::KERNEL_LAUNCH_CAPABILITIES, Capability::OPPORTUNISTIC_QUEUE_SERIALIZE.0);
    let (mut launch, _) = ids(t, t.kernel(c"ids"), &[64], &[32], &[]);
    launch.flags = Flags::OPPORTUNISTIC_QUEUE_SERIALIZE;
    launch.verify(Route::WithArgs);
}
