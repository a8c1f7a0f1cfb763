//! Host tasks.
//!
//! The driver runs all host functions on one thread, so one that blocked would hold up every other stream's. Ours only
//! hands the task to the kit, and the stream then waits for a word of host memory that is set when the task has ended.

use crate::Cuda;
use crate::context::Context;
use crate::driver::{Stream, cu, sys};
use crate::usm::number;
use std::cell::Cell;
use std::ffi::c_void;
use std::sync::atomic::{AtomicU32, Ordering::Release};
use ur_adapter::types::UsmType;
use ur_adapter::{Address, Result};
use ur_adapter_kit::host_task::HostTask;
use ur_adapter_kit::usm;

const SHUT: u32 = 0;
const OPEN: u32 = 1;

/// Pinned memory for one command. Drop it after the command has been enqueued, and it is reused only after that has ended.
pub struct Scratch<'a> {
    pub address: Address,
    context: &'a Context,
    /// The command is not all in its stream, so nothing can tell when the memory is free.
    is_lost: Cell<bool>,
}

impl<'a> Scratch<'a> {
    pub fn new(context: &'a Context, size: usize) -> Result<Self> {
        let address = usm::allocate::<Cuda>(context, None, usm::request(UsmType::HOST, None, None, size))?;
        Ok(Self { address, context, is_lost: Cell::new(false) })
    }
}

impl Drop for Scratch<'_> {
    fn drop(&mut self) {
        if !self.is_lost.get() {
            usm::free::<Cuda>(self.context, self.address).expect("only this has the address");
        }
    }
}

/// The word that holds a stream back during one task.
pub struct Gate<'a>(Scratch<'a>);

struct Arrival {
    task: HostTask,
    word: Address,
}

impl<'a> Gate<'a> {
    pub fn new(context: &'a Context) -> Result<Self> {
        Scratch::new(context, size_of::<u32>()).map(Self)
    }

    /// Appends the task. The stream's context must be current, and the stream not be captured.
    pub fn append(&self, stream: &Stream, task: HostTask) -> Result<()> {
        let word = self.0.address;
        // SAFETY: the word is this gate's, and no command uses it yet.
        unsafe { word.as_ptr::<u32>().write_volatile(SHUT) };
        let arrival = Box::into_raw(Box::new(Arrival { task, word }));
        // SAFETY: the driver takes the box if the call succeeds, and otherwise never sees it again.
        unsafe {
            if let Err(failure) = cu!(cuLaunchHostFunc(stream.handle.0, Some(arrive), arrival.cast())) {
                drop(Box::from_raw(arrival));
                return Err(failure.into());
            }
        }
        let equal = sys::CUstreamWaitValue_flags::CU_STREAM_WAIT_VALUE_EQ as u32;
        // SAFETY: the word is pinned, and is not reused before the stream has passed it.
        let waited = unsafe { cu!(cuStreamWaitValue32_v2(stream.handle.0, number(word), OPEN, equal)) };
        self.0.is_lost.set(waited.is_err());
        Ok(waited?)
    }
}

unsafe extern "C" fn arrive(arrival: *mut c_void) {
    // SAFETY: it was boxed for this one call.
    let Arrival { task, word } = *unsafe { Box::from_raw(arrival.cast::<Arrival>()) };
    // SAFETY: the word stays until the stream has passed it, which is after this store.
    task.start(move || unsafe { AtomicU32::from_ptr(word.as_ptr()) }.store(OPEN, Release));
}
