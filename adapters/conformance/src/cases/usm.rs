//! Allocating and describing USM.

use crate::harness::*;

cases! {
    any_byte_finds_its_allocation(kind in Kind::USM, size in [1, 4097, 3 << 20]),
    an_allocation_is_aligned(kind in Kind::USM, alignment in [1, 16, 128, 4096, 65536]),
    a_bad_size_or_alignment_is_refused(kind in Kind::USM),
    ordinary_memory_is_no_usm,
    live_allocations_never_overlap(kind in Kind::USM),
    freed_memory_is_not_given_out_while_a_command_uses_it(kind in Kind::USM, order in Order::BOTH),
    advice_changes_no_byte(kind in Kind::USM, bit in 0..15_u32),
    a_prefetch_changes_no_byte(kind in Kind::USM, flags in 0..3_u32),
    a_context_copies_without_a_queue(from in Kind::USM, to in Kind::USM),
    registered_memory_is_reached_by_kernels,
    imported_memory_is_copied,
    an_import_is_a_hint_that_cannot_fail,
    another_process_opens_an_allocation,
    a_peer_says_whether_it_can_be_reached,
}

fn any_byte_finds_its_allocation(t: Test, kind: Kind, size: usize) {
    use ur_usm_alloc_info_t as Info;
    let base = t.own_usm(t.allocate(kind, size, null(), null_mut()).succeeds());
    let expected = match kind {
        Kind::Device => ur_usm_type_t::DEVICE,
        Kind::Host => ur_usm_type_t::HOST,
        _ => ur_usm_type_t::SHARED,
    };
    for address in [0, size / 2, size - 1].map(|offset| base.wrapping_byte_add(offset)) {
        assert_eq!(
            query!(urUSMGetMemAllocInfo(t.context, address, Info::TYPE)).value::<ur_usm_type_t>(),
            expected
        );
        assert_eq!(
            query!(urUSMGetMemAllocInfo(t.context, address, Info::BASE_PTR)).value::<*mut c_void>(),
            base
        );
        assert!(query!(urUSMGetMemAllocInfo(t.context, address, Info::SIZE)).value::<usize>() >= size);
    }
    if kind != Kind::Host {
        assert_eq!(
            query!(urUSMGetMemAllocInfo(t.context, base, Info::DEVICE)).value::<ur_device_handle_t>(),
            t.device
        );
    }
}

fn an_allocation_is_aligned(t: Test, kind: Kind, align: u32) {
    for size in [1, 100, 70_000] {
        let outcome = t.allocate(kind, size, &ur_usm_desc_t { align, ..Default::default() }, null_mut());
        if align > 128 && outcome.code == Code::ERROR_INVALID_VALUE {
            skip("the device cannot give this alignment");
        }
        let address = t.own_usm(outcome.succeeds());
        assert!(address.addr().is_multiple_of(align as usize), "{address:?}");
        t.adopt(kind, address, size);
    }
    t.verify();
}

fn a_bad_size_or_alignment_is_refused(t: Test, kind: Kind) {
    t.allocate(kind, 0, null(), null_mut()).fails(Code::ERROR_INVALID_USM_SIZE);
    t.allocate(kind, usize::MAX - 7, null(), null_mut()).fails_somehow();
    t.allocate(kind, 8, &ur_usm_desc_t { align: 24, ..Default::default() }, null_mut())
        .fails(Code::ERROR_INVALID_VALUE);
    t.device_still_works();
}

fn ordinary_memory_is_no_usm(t: Test) {
    let address = t.plain(64);
    let kind: ur_usm_type_t =
        query!(urUSMGetMemAllocInfo(t.context, address, ur_usm_alloc_info_t::TYPE)).value();
    assert_eq!(kind, ur_usm_type_t::UNKNOWN);
}

fn live_allocations_never_overlap(t: Test, kind: Kind) {
    let (mut rng, mut live) = (t.rng(), Vec::new());
    for _ in 0..120 {
        let most = 1 << rng.u32(1..17);
        live.push(t.memory(kind, rng.usize(1..most)));
        if rng.bool() {
            live.swap_remove(rng.usize(..live.len())).free();
        }
    }
    t.verify();
}

fn freed_memory_is_not_given_out_while_a_command_uses_it(t: Test, kind: Kind, order: Order) {
    let (queue, doomed) = (t.queue(order), t.words(kind, 64));
    queue.run(&Op::stir_slowly(t, doomed));
    doomed.free();
    (0..4).for_each(|_| _ = t.words(kind, 64));
    queue.verify();
}

fn advice_changes_no_byte(t: Test, kind: Kind, bit: u32) {
    let (queue, words, mut event) = (t.queue(Order::InOrder), t.words(kind, 2048), null_mut());
    call!(urEnqueueUSMAdvise(
        queue.handle,
        words.address(),
        words.len,
        ur_usm_advice_flags_t(1 << bit),
        &mut event
    ))
    .succeeds();
    queue.after(&[Event(t.own(event))], &Op::stir(words));
    queue.verify();
}

fn a_prefetch_changes_no_byte(t: Test, kind: Kind, flags: u32) {
    let (queue, words) = (t.queue(Order::InOrder), t.words(kind, 2048));
    [Op::stir(words), Op::Prefetch(words, ur_usm_migration_flags_t(flags)), Op::stir(words)]
        .iter()
        .for_each(|op| queue.run(op));
    queue.verify();
}

fn a_context_copies_without_a_queue(t: Test, from: Kind, to: Kind) {
    t.needs(DeviceInfo::USM_CONTEXT_MEMCPY_SUPPORT_EXP);
    let (from, to) = (t.memory(from, 1001), t.memory(to, 1001));
    call!(urUSMContextMemcpyExp(t.context, to.address(), from.address(), from.len)).succeeds();
    to.expect(&from.expected());
    t.verify();
}

fn registered_memory_is_reached_by_kernels(t: Test) {
    t.needs(DeviceInfo::USM_HOST_ALLOC_REGISTER_SUPPORT_EXP);
    let (queue, words) = (t.queue(Order::InOrder), t.adopt(Kind::Host, t.plain(8192), 8192));
    call!(urUSMHostAllocRegisterExp(t.context, words.address(), words.len, null())).succeeds();
    queue.run(&Op::stir(words));
    queue.verify();
    call!(urUSMHostAllocUnregisterExp(t.context, words.address())).succeeds();
    call!(urUSMHostAllocUnregisterExp(t.context, words.address())).fails(Code::ERROR_INVALID_VALUE);
}

fn imported_memory_is_copied(t: Test) {
    let (queue, from) = (t.queue(Order::InOrder), t.adopt(Kind::Plain, t.plain(8192), 8192));
    call!(urUSMImportExp(t.context, from.address(), from.len)).or_skip();
    queue.run(&Op::Copy { from, to: t.memory(Kind::Device, from.len) });
    queue.verify();
    call!(urUSMReleaseExp(t.context, from.address())).succeeds();
}

fn an_import_is_a_hint_that_cannot_fail(t: Test) {
    let (queue, from) = (t.queue(Order::InOrder), t.adopt(Kind::Plain, t.plain(16384), 16384));
    let imports = [from.part(0, 8192), from.part(4096, 8192), t.memory(Kind::Host, 4096)];
    imports.iter().for_each(|part| call!(urUSMImportExp(t.context, part.address(), part.len)).or_skip());
    queue.run(&Op::Copy { from, to: t.memory(Kind::Device, from.len) });
    queue.verify();
    imports.iter().for_each(|part| call!(urUSMReleaseExp(t.context, part.address())).succeeds());
}

fn another_process_opens_an_allocation(t: Test) {
    t.needs(DeviceInfo::IPC_MEMORY_SUPPORT_EXP);
    if let Some(token) = t.token() {
        let (data, size) = (token.as_ptr().cast_mut().cast(), token.len());
        let opened = make!(urIPCOpenMemHandleExp(t.context, t.device, data, size)).succeeds();
        let words = t.model(Kind::Device, opened, &[7; 256]);
        words.verify();
        words.write(&[9; 256]);
        return call!(urIPCCloseMemHandleExp(t.context, opened)).succeeds();
    }
    let words =
        t.adopt(Kind::Device, t.own_usm(t.allocate(Kind::Device, 256, null(), null_mut()).succeeds()), 256);
    words.write(&[7; 256]);
    let (mut token, mut size) = (null_mut(), 0);
    call!(urIPCGetMemHandleExp(t.context, words.address(), &mut token, &mut size)).succeeds();
    // SAFETY: a token has that many bytes until it is put back.
    t.run_again(unsafe { std::slice::from_raw_parts(token.cast(), size) }, &[]);
    call!(urIPCPutMemHandleExp(t.context, token)).succeeds();
    words.expect(&[9; 256]);
    t.verify();
}

fn a_peer_says_whether_it_can_be_reached(t: Test) {
    t.needs(DeviceInfo::USM_P2P_SUPPORT_EXP);
    let devices =
        all(|room, items, total| call!(urDeviceGet(t.platform, ur_device_type_t::ALL, room, items, total)));
    let peer =
        devices.into_iter().find(|peer| *peer != t.device).unwrap_or_else(|| skip("there is one device"));
    if query!(urUsmP2PPeerAccessGetInfoExp(t.device, peer, ur_exp_peer_info_t::UR_PEER_ACCESS_SUPPORT))
        .value::<i32>()
        == 1
    {
        call!(urUsmP2PEnablePeerAccessExp(t.device, peer)).succeeds();
        call!(urUsmP2PDisablePeerAccessExp(t.device, peer)).succeeds();
    }
}
