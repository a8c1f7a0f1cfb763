//! The end of the process. OpenCL takes itself apart then, and hangs or crashes if it is running a kernel, or if it has
//! been forked. A GPU's driver would just stop its work, so this one ends the process before OpenCL can try.

use crate::world::is_forked_child;
use std::ffi::{c_int, c_void};
use std::ptr::null_mut;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};

static HAS_BEGUN: AtomicBool = AtomicBool::new(false);
static RUNNING_KERNELS: AtomicUsize = AtomicUsize::new(0);

unsafe extern "C" {
    fn on_exit(handler: extern "C" fn(c_int, *mut c_void), data: *mut c_void) -> c_int;
}

/// Call it after OpenCL may have added exit handlers, since the latest runs first.
pub fn go_before_opencl() {
    // SAFETY: the library is never unloaded.
    unsafe { on_exit(begin, null_mut()) };
}

pub fn has_begun() -> bool {
    HAS_BEGUN.load(SeqCst)
}

/// Calls `run`, unless the process is exiting: then the kernel never ends.
pub fn run_kernel<T>(run: impl FnOnce() -> T) -> T {
    RUNNING_KERNELS.fetch_add(1, SeqCst);
    let result = if has_begun() { None } else { Some(run()) };
    RUNNING_KERNELS.fetch_sub(1, SeqCst);
    match result {
        Some(result) => result,
        None => loop {
            std::thread::park();
        },
    }
}

extern "C" fn begin(status: c_int, _: *mut c_void) {
    let is_first = !HAS_BEGUN.swap(true, SeqCst);
    if is_first && (is_forked_child() || RUNNING_KERNELS.load(SeqCst) > 0) {
        // SAFETY: null stands for every stream, and nothing runs afterwards.
        unsafe {
            libc::fflush(null_mut());
            libc::_exit(status);
        }
    }
}
