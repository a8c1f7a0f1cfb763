//! Forks and exit, each handled here alone.

use std::sync::Once;
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicUsize};
use std::time::{Duration, Instant};
use ur_adapter::{Code, Error, Ref, Result};

/// No command has been enqueued, so the kit has nothing that a child could not use.
const UNUSED: u8 = 0;
const IN_USE: u8 = 1;
/// It was forked from a process that was in use. It has none of its threads, and any of its locks may be held for good.
const FORKED_CHILD: u8 = 2;

/// How long `exit` waits for a helper thread to leave the driver.
const EXIT_PATIENCE: Duration = Duration::from_millis(500);

static STATE: AtomicU8 = AtomicU8::new(UNUSED);
static IS_EXITING: AtomicBool = AtomicBool::new(false);
static ARE_HELPERS_PAUSED: AtomicBool = AtomicBool::new(false);
static HELPERS_AT_WORK: AtomicUsize = AtomicUsize::new(0);

/// Call it before each command. It refuses those of a forked child.
#[inline]
pub fn admit_command() -> Result<()> {
    if STATE.load(Relaxed) == IN_USE { Ok(()) } else { admit_first_command() }
}

#[cold]
fn admit_first_command() -> Result<()> {
    static HANDLERS: Once = Once::new();
    refuse_forked_child()?;
    // SAFETY: the handlers belong to this library, and the C library forgets them if it is unloaded.
    HANDLERS.call_once(|| unsafe {
        libc::pthread_atfork(None, None, Some(note_fork));
        libc::atexit(note_exit);
    });
    STATE.store(IN_USE, Relaxed);
    Ok(())
}

extern "C" fn note_fork() {
    STATE.store(FORKED_CHILD, Relaxed);
}

#[inline]
pub fn is_forked_child() -> bool {
    STATE.load(Relaxed) == FORKED_CHILD
}

#[inline]
pub fn refuse_forked_child() -> Result<()> {
    const MESSAGE: &str =
        "this process was forked after the device had run a command; fork earlier, or start a new program";
    if is_forked_child() { Err(Error::new(Code::ERROR_INVALID_OPERATION, MESSAGE)) } else { Ok(()) }
}

/// Takes an object whose last handle has been released. A forked child gets `None`, and the object is never dropped:
/// all that it holds is the parent's.
#[inline]
pub fn unless_inherited<T>(object: Ref<T>) -> Option<Ref<T>> {
    if is_forked_child() {
        std::mem::forget(object);
        return None;
    }
    Some(object)
}

/// The body of a release that has nothing to do but drop its object.
pub fn release<T>(object: Ref<T>) -> Result<()> {
    drop(unless_inherited(object));
    Ok(())
}

extern "C" fn note_exit() {
    IS_EXITING.store(true, SeqCst);
    wait_for_helpers();
}

fn wait_for_helpers() {
    let deadline = Instant::now() + EXIT_PATIENCE;
    while !is_forked_child() && HELPERS_AT_WORK.load(SeqCst) > 0 && Instant::now() < deadline {
        std::thread::sleep(Duration::from_micros(200));
    }
}

pub fn is_exiting() -> bool {
    IS_EXITING.load(SeqCst)
}

/// Runs a helper thread's `work`, unless the process is exiting and the driver may be gone. Says whether it ran.
pub fn unless_exiting(work: impl FnOnce()) -> bool {
    HELPERS_AT_WORK.fetch_add(1, SeqCst);
    let runs = !is_exiting();
    if runs {
        work();
    }
    HELPERS_AT_WORK.fetch_sub(1, SeqCst);
    runs
}

/// For a driver that crashes if it is called while its exit handlers run. Call it once that driver has started, so
/// that `exit` pauses the helper threads just before those handlers.
pub fn pause_helpers_at_exit() {
    extern "C" fn pause() {
        ARE_HELPERS_PAUSED.store(true, SeqCst);
        wait_for_helpers();
    }
    // SAFETY: the handler belongs to this library, and the C library runs it early if that is unloaded.
    unsafe { libc::atexit(pause) };
}

/// Call it before a wait. One that a later exit handler makes may depend on a host task, which needs the helpers.
#[inline]
pub fn resume_helpers() {
    if ARE_HELPERS_PAUSED.load(SeqCst) {
        ARE_HELPERS_PAUSED.store(false, SeqCst);
    }
}

/// Runs a helper thread's `work` with the driver, once the helpers are not paused.
pub fn when_unpaused(work: impl FnOnce()) {
    HELPERS_AT_WORK.fetch_add(1, SeqCst);
    while ARE_HELPERS_PAUSED.load(SeqCst) {
        HELPERS_AT_WORK.fetch_sub(1, SeqCst);
        std::thread::sleep(Duration::from_millis(1));
        HELPERS_AT_WORK.fetch_add(1, SeqCst);
    }
    work();
    HELPERS_AT_WORK.fetch_sub(1, SeqCst);
}

/// Keeps this library loaded for good. Call it before starting a thread, which would outlive a loader's teardown.
pub fn pin_library() {
    static PINNED: Once = Once::new();
    // SAFETY: zeros are a valid `Dl_info`, and opening a library that is loaded already runs no code.
    PINNED.call_once(|| unsafe {
        let mut library: libc::Dl_info = std::mem::zeroed();
        if libc::dladdr(pin_library as *const _, &mut library) != 0 {
            libc::dlopen(library.dli_fname, libc::RTLD_NOW | libc::RTLD_NOLOAD | libc::RTLD_NODELETE);
        }
    });
}
