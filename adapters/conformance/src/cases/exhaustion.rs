//! A process that has run out of memory gets error codes, and can go on once it has freed some.
//!
//! Each case runs in a second process, whose address space is limited.

use crate::harness::*;

/// The address space that is left when a case starts.
const ROOM: usize = 16 << 20;
/// More allocations than there is room to keep track of, even if their own bytes are the device's.
const TOO_MANY: usize = 1 << 20;
const NO_ROOM: [Code; 4] = [
    Code::ERROR_OUT_OF_HOST_MEMORY,
    Code::ERROR_OUT_OF_DEVICE_MEMORY,
    Code::ERROR_OUT_OF_RESOURCES,
    Code::ERROR_MEM_OBJECT_ALLOCATION_FAILURE,
];

cases! {
    small_allocations_end_in_an_error(kind in Kind::ARGUMENTS, size in [8, 1000]),
    small_enqueued_allocations_end_in_an_error,
    a_pattern_too_large_to_copy_is_no_crash,
    an_argument_too_large_to_copy_is_no_crash,
}

/// Runs `work` with only [`ROOM`] left.
fn short_of_memory<T>(work: impl FnOnce() -> T) -> T {
    let mut usual = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: it writes only the limit.
    assert_eq!(unsafe { libc::getrlimit(libc::RLIMIT_AS, &mut usual) }, 0);
    // SAFETY: it reads only the limit.
    let set = |limit| assert_eq!(unsafe { libc::setrlimit(libc::RLIMIT_AS, &limit) }, 0);
    set(libc::rlimit { rlim_cur: (mapped_bytes() + ROOM) as libc::rlim_t, ..usual });
    let result = work();
    set(usual);
    result
}

/// Allocates until that is refused, frees it all, and allocates again. The harness allocates nothing meanwhile.
fn exhaust(allocate: impl Fn() -> Outcome<*mut c_void>, free: impl Fn(*mut c_void) -> Outcome) {
    free(allocate().succeeds()).succeeds();
    let mut blocks = Vec::with_capacity(TOO_MANY);
    let (refusal, failed_free, retry) = short_of_memory(|| {
        let mut last = allocate();
        while last.code == Code::SUCCESS && blocks.len() < TOO_MANY {
            blocks.push(last.value);
            last = allocate();
        }
        let failed_free = blocks.iter().map(|block| free(*block)).find(|freed| freed.code != Code::SUCCESS);
        (last, failed_free, allocate())
    });
    refusal.fails_with_one_of(&NO_ROOM);
    assert!(!blocks.is_empty(), "the first allocation was refused");
    failed_free.into_iter().for_each(Outcome::succeeds);
    free(retry.succeeds()).succeeds();
}

/// One heap, since the C library has reserved address space for each thread's own already.
fn run_again(t: Test) {
    t.run_again(&[], &[("MALLOC_ARENA_MAX", "1")]);
}

fn small_allocations_end_in_an_error(t: Test, kind: Kind, size: usize) {
    if t.token().is_none() {
        return run_again(t);
    }
    if kind == Kind::Buffer {
        let create = || make!(urMemBufferCreate(t.context, ur_mem_flags_t::READ_WRITE, size, null()));
        exhaust(|| create().map(|buffer| buffer.cast()), |buffer| call!(urMemRelease(buffer.cast())));
    } else {
        exhaust(
            || t.allocate(kind, size, null(), null_mut()),
            |address| call!(urUSMFree(t.context, address)),
        );
    }
    t.device_still_works();
}

fn small_enqueued_allocations_end_in_an_error(t: Test) {
    if t.token().is_none() {
        return run_again(t);
    }
    let queue = t.queue(Order::InOrder);
    // Commands that piled up would take memory too, and that is the driver's.
    let allocate = || {
        queue.finish();
        queue.quietly().allocate(Kind::Device, Pool::NONE, 4000).map(|(address, _)| address)
    };
    let free = |address| {
        queue.finish();
        queue.quietly().free(Pool::NONE, address).map(drop)
    };
    exhaust(allocate, free);
    t.device_still_works();
}

/// An adapter that needs no copy may succeed.
fn a_pattern_too_large_to_copy_is_no_crash(t: Test) {
    if t.token().is_none() {
        return run_again(t);
    }
    let (queue, block, pattern) =
        (t.queue(Order::InOrder), t.block(Kind::Device, 2 * ROOM), vec![0_u8; 2 * ROOM]);
    let (size, bytes) = (pattern.len(), pattern.as_ptr().cast());
    let filled =
        short_of_memory(|| enqueue!(queue.quietly(), urEnqueueUSMFill(block.base, size, bytes, size)));
    if filled.code == Code::SUCCESS {
        block.ends.iter().for_each(|end| end.expect(&[0; END]));
    } else {
        filled.fails_with_one_of(&NO_ROOM);
    }
    queue.verify();
    t.device_still_works();
}

/// An adapter may keep only the bytes that the parameter has room for, or refuse the size.
fn an_argument_too_large_to_copy_is_no_crash(t: Test) {
    if t.token().is_none() {
        return run_again(t);
    }
    let (kernel, value) = (t.kernel(c"store"), vec![0_u8; 2 * ROOM]);
    let stored =
        short_of_memory(|| call!(urKernelSetArgValue(kernel, 1, value.len(), null(), value.as_ptr().cast())));
    if ![Code::SUCCESS, Code::ERROR_INVALID_KERNEL_ARGUMENT_SIZE].contains(&stored.code) {
        stored.fails_with_one_of(&NO_ROOM);
    }
    t.device_still_works();
}
