//! The CUDA backend beside other code in the process that calls the driver itself.

use crate::harness::*;
use libloading::Library;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{LazyLock, mpsc};
use std::thread;

cases! {
    the_callers_context_stays_current,
    a_thread_with_no_context_keeps_ours(work in [Work::Launch, Work::Allocation, Work::Wait, Work::NativeQueue]),
    another_threads_capture_neither_fails_a_call_nor_is_spoiled,
    releasing_a_queue_leaves_its_owners_capture_whole,
}

const NON_BLOCKING: usize = 1;
const GLOBAL_MODE: usize = 0;

/// Calls one of the driver's functions, which must succeed. Each of its arguments must be a pointer or a `usize`.
macro_rules! driver {
    ($name:ident($($argument:expr),*)) => {{
        let arguments: &[usize] = &[$($argument as usize),*];
        assert_eq!(call_driver(stringify!($name), arguments), 0, stringify!($name));
    }};
}

fn call_driver(name: &str, arguments: &[usize]) -> u32 {
    // SAFETY: the adapter has opened the driver already.
    static DRIVER: LazyLock<Library> = LazyLock::new(|| unsafe { Library::new("libcuda.so.1") }.unwrap());
    let [a, b, c] = [0, 1, 2].map(|index| arguments.get(index).copied().unwrap_or(0));
    // SAFETY: the functions here take up to three integers or pointers, in registers, and ignore the rest.
    unsafe { DRIVER.get::<extern "C" fn(usize, usize, usize) -> u32>(name).unwrap()(a, b, c) }
}

fn current_context() -> usize {
    let mut context = 0_usize;
    driver!(cuCtxGetCurrent(&raw mut context));
    context
}

fn the_callers_context_stays_current(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    let mut own = 0_usize;
    driver!(cuCtxCreate_v2(&raw mut own, 0, 0));
    t.device_still_works();
    assert_eq!(current_context(), own);
    driver!(cuCtxDestroy_v2(own));
}

#[derive(Debug, Clone, Copy)]
enum Work {
    Launch,
    /// Of a block that the adapter has kept, so that it needs no call of the driver's.
    Allocation,
    Wait,
    NativeQueue,
}

fn a_thread_with_no_context_keeps_ours(t: Test, work: Work) {
    t.needs_backend(ur_backend_t::CUDA);
    let ours = make!(urContextGetNativeHandle(t.context)).succeeds();
    let (queue, op) = (t.queue(Order::InOrder), Op::stir(t.words(Kind::Device, 64)));
    let event = queue.after(&[], &op);
    t.words(Kind::Device, 64).free();
    queue.finish();
    driver!(cuCtxSetCurrent(0));
    match work {
        Work::Launch => queue.run(&op),
        Work::Allocation => _ = t.own_usm(t.allocate(Kind::Device, 768, null(), null_mut()).succeeds()),
        Work::Wait => event.wait(),
        Work::NativeQueue => _ = make!(urQueueGetNativeHandle(queue.handle, null_mut())).succeeds(),
    }
    assert_eq!(current_context(), ours);
}

/// Runs `work` while another thread captures in the global mode, as PyTorch does. The capture must end well.
fn during_a_capture(context: usize, work: impl FnOnce()) {
    let ((tell_begun, begun), (tell_done, done)) = (mpsc::channel(), mpsc::channel::<()>());
    let capturer = thread::spawn(move || {
        let (mut stream, mut graph) = (0_usize, 0_usize);
        driver!(cuCtxSetCurrent(context));
        driver!(cuStreamCreate(&raw mut stream, NON_BLOCKING));
        driver!(cuStreamBeginCapture_v2(stream, GLOBAL_MODE));
        tell_begun.send(()).unwrap();
        // The sender goes when the work has ended, or panicked.
        done.recv().unwrap_err();
        driver!(cuStreamEndCapture(stream, &raw mut graph));
        driver!(cuGraphDestroy(graph));
        driver!(cuStreamDestroy_v2(stream));
    });
    begun.recv().unwrap();
    work();
    drop(tell_done);
    capturer.join().expect("the other thread's capture is whole");
}

fn another_threads_capture_neither_fails_a_call_nor_is_spoiled(t: Test) {
    static HAS_ENDED_IN_TIME: AtomicBool = AtomicBool::new(false);
    unsafe extern "C" fn note(_: ur_event_handle_t, _: ur_execution_info_t, word: *mut c_void) {
        // SAFETY: it is a word of host memory, which the case keeps until this has run.
        HAS_ENDED_IN_TIME.store(unsafe { word.cast::<u32>().read_volatile() } == 2, SeqCst);
    }
    t.needs_backend(ur_backend_t::CUDA);
    let (queue, doomed, word) = (t.queue(Order::InOrder), t.words(Kind::Device, 64), t.zeros(Kind::Host, 1));
    during_a_capture(make!(urContextGetNativeHandle(t.context)).succeeds(), || {
        queue.run(&Op::stir_slowly(t, doomed));
        let event = queue.after(&[], &Op::stir_slowly(t, word));
        call!(urEventSetCallback(event.0, ur_execution_info_t::COMPLETE, Some(note), word.address()))
            .succeeds();
        doomed.free();
        (0..4).for_each(|_| _ = t.words(Kind::Device, 64));
        eventually("the callback runs after its command", || HAS_ENDED_IN_TIME.load(SeqCst));
        assert!(event.is_complete());
        t.memory(Kind::Host, 3 << 20);
        t.release(t.build(t.code(Module::Globals), &[]));
        queue.verify();
    });
}

fn releasing_a_queue_leaves_its_owners_capture_whole(t: Test) {
    t.needs_backend(ur_backend_t::CUDA);
    let op = Op::stir(t.words(Kind::Device, 64));
    let (mut stream, mut graph) = (0_usize, 0_usize);
    driver!(cuCtxSetCurrent(make!(urContextGetNativeHandle(t.context)).succeeds()));
    driver!(cuStreamCreate(&raw mut stream, NON_BLOCKING));
    let queue =
        t.own_queue(make!(urQueueCreateWithNativeHandle(stream, t.context, t.device, null())).succeeds());
    driver!(cuStreamBeginCapture_v2(stream, GLOBAL_MODE));
    op.enqueue(queue.quietly()).succeeds();
    t.release(queue.handle);
    driver!(cuStreamEndCapture(stream, &raw mut graph));
    driver!(cuGraphDestroy(graph));
    driver!(cuStreamDestroy_v2(stream));
}
