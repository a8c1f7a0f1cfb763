//! Pools, and allocation in a queue's order.

use crate::harness::*;
use ur_usm_pool_info_t as Info;

cases! {
    an_allocation_knows_its_pool(kind in Kind::USM),
    a_pool_can_zero_what_it_takes_from_the_driver(kind in Kind::USM),
    enqueued_allocations_hold_their_commands_data(kind in Kind::USM, order in Order::BOTH),
    what_one_queue_frees_is_not_given_to_another_too_early,
    a_pool_counts_its_bytes_and_can_be_trimmed,
    a_device_can_be_given_another_pool,
}

fn pool(t: Test, flags: ur_usm_pool_flags_t) -> ur_usm_pool_handle_t {
    t.needs(DeviceInfo::USM_POOL_SUPPORT);
    t.own(
        make!(urUSMPoolCreate(t.context, &mut ur_usm_pool_desc_t { flags, ..Default::default() })).succeeds(),
    )
}

fn device_pool(t: Test) -> ur_usm_pool_handle_t {
    t.needs(DeviceInfo::ASYNC_USM_ALLOCATIONS_SUPPORT_EXP);
    let mut desc =
        ur_usm_pool_desc_t { flags: ur_usm_pool_flags_t::USE_NATIVE_MEMORY_POOL_EXP, ..Default::default() };
    let pool = make!(urUSMPoolCreateExp(t.context, t.device, &mut desc)).succeeds();
    t.defer(pool.addr(), move || call!(urUSMPoolDestroyExp(t.context, t.device, pool)).succeeds());
    pool
}

/// Memory that the case must free, and the event after which it can be used.
fn allocate(t: Test, queue: Queue, kind: Kind, pool: ur_usm_pool_handle_t, size: usize) -> (Memory, Event) {
    let (address, event) = queue.waiting(&[]).allocate(kind, Pool(pool), size).or_skip();
    (t.model(kind, address, &vec![0; size]), event)
}

fn free(queue: Queue, waits: &[Event], pool: ur_usm_pool_handle_t, memory: Memory) {
    memory.forget();
    queue.waiting(waits).free(Pool(pool), memory.address()).succeeds();
}

fn an_allocation_knows_its_pool(t: Test, kind: Kind) {
    let pool = pool(t, Default::default());
    pool.counts_references();
    assert_eq!(query!(urUSMPoolGetInfo(pool, Info::CONTEXT)).value::<ur_context_handle_t>(), t.context);
    let address = t.own_usm(t.allocate(kind, 400, null(), pool).succeeds());
    let its = query!(urUSMGetMemAllocInfo(t.context, address, ur_usm_alloc_info_t::POOL)).optional();
    assert!(its.is_none_or(|its: ur_usm_pool_handle_t| its == pool));
    let queue = t.queue(Order::InOrder);
    queue.run(&Op::stir(t.adopt(kind, address, 400)));
    queue.verify();
}

fn a_pool_can_zero_what_it_takes_from_the_driver(t: Test, kind: Kind) {
    let pool = pool(t, ur_usm_pool_flags_t::ZERO_INITIALIZE_BLOCK);
    t.model(kind, t.own_usm(t.allocate(kind, 5000, null(), pool).succeeds()), &[0; 5000]).verify();
}

fn enqueued_allocations_hold_their_commands_data(t: Test, kind: Kind, order: Order) {
    let (queue, results) = (t.queue(order), t.words(Kind::Device, 8 * 64));
    for round in 0..8 {
        let (scratch, ready) = allocate(t, queue, kind, null_mut(), 256);
        let filled = queue.after(&[ready], &Op::Fill { to: scratch, pattern: t.noise(4) });
        let stirred = queue.after(&[filled], &Op::stir_slowly(t, scratch));
        let copied = queue.after(&[stirred], &Op::Copy { from: scratch, to: results.part(round * 256, 256) });
        free(queue, &[copied], null_mut(), scratch);
    }
    queue.verify();
}

fn what_one_queue_frees_is_not_given_to_another_too_early(t: Test) {
    let [first, second] = [Order::InOrder; 2].map(|order| t.queue(order));
    let (doomed, _) = allocate(t, first, Kind::Device, null_mut(), 256);
    first.run(&Op::stir_slowly(t, doomed));
    free(first, &[], null_mut(), doomed);
    let (fresh, _) = allocate(t, second, Kind::Device, null_mut(), 256);
    second.run(&Op::Fill { to: fresh, pattern: t.noise(4) });
    first.finish();
    second.verify();
    free(second, &[], null_mut(), fresh);
}

fn a_pool_counts_its_bytes_and_can_be_trimmed(t: Test) {
    const SIZE: usize = 1 << 20;
    let (pool, queue) = (device_pool(t), t.queue(Order::InOrder));
    let bytes = |figure| Pool(pool).bytes(figure);
    call!(urUSMPoolSetInfoExp(pool, Info::RELEASE_THRESHOLD_EXP, pointer(&(64 * SIZE)), 8)).succeeds();
    assert_eq!(bytes(Info::RELEASE_THRESHOLD_EXP), 64 * SIZE);
    let (memory, _) = allocate(t, queue, Kind::Device, pool, SIZE);
    assert!((SIZE..=bytes(Info::RESERVED_CURRENT_EXP)).contains(&bytes(Info::USED_CURRENT_EXP)));
    free(queue, &[], pool, memory);
    queue.finish();
    assert!(
        bytes(Info::USED_CURRENT_EXP) == 0
            && bytes(Info::USED_HIGH_EXP).min(bytes(Info::RESERVED_CURRENT_EXP)) >= SIZE
    );
    call!(urUSMPoolTrimToExp(t.context, t.device, pool, 0)).succeeds();
    assert!(bytes(Info::RESERVED_CURRENT_EXP) == 0 && bytes(Info::RESERVED_HIGH_EXP) >= SIZE);
}

fn a_device_can_be_given_another_pool(t: Test) {
    let pool = device_pool(t);
    let default = make!(urUSMPoolGetDefaultDevicePoolExp(t.context, t.device)).succeeds();
    for chosen in [pool, default] {
        call!(urUSMPoolSetDevicePoolExp(t.context, t.device, chosen)).or_skip();
        assert_eq!(make!(urUSMPoolGetDevicePoolExp(t.context, t.device)).succeeds(), chosen);
    }
}
