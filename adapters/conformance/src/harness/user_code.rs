//! Closures that the adapter runs, as host tasks and as callbacks.

use super::test::State;
use super::*;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{Receiver, channel};

/// A closure for another thread. Its handles need not be `Send`, since the API lets any thread use them.
pub struct Job(Box<dyn FnOnce()>);

// SAFETY: the closures of cases hold only handles, addresses, and what is `Send` already.
unsafe impl Send for Job {}

/// What a [`Job`] will give.
pub struct Promise<T>(Receiver<T>);

/// Where a call is made from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Caller {
    Thread,
    HostTask,
    Callback,
}

impl Caller {
    pub const ALL: [Self; 3] = [Self::Thread, Self::HostTask, Self::Callback];
    pub const USER_CODE: [Self; 2] = [Self::HostTask, Self::Callback];
}

impl Job {
    pub fn new<T: 'static>(work: impl FnOnce() -> T + 'static) -> (Self, Promise<T>) {
        let (sender, receiver) = channel();
        // A case need not wait for the result.
        (Self(Box::new(move || _ = sender.send(work()))), Promise(receiver))
    }

    /// The panic hook records a failure, which must not unwind into the adapter.
    pub fn run(self) {
        let _ = catch_unwind(AssertUnwindSafe(self.0));
    }

    fn into_user_data(self) -> *mut c_void {
        Box::into_raw(Box::new(self)).cast()
    }
}

impl<T> Promise<T> {
    #[track_caller]
    pub fn wait(self) -> T {
        self.0.recv().expect("a host task or a callback did not get to its end")
    }
}

impl State {
    /// Runs `work` in the callback of a command that waits for nothing.
    pub fn in_a_callback<T: 'static>(&'static self, work: impl FnOnce() -> T + 'static) -> Promise<T> {
        let queue = self.queue(Order::InOrder);
        // The CPU ends a marker at once, and then runs its callback on this thread.
        if self.backend == ur_backend_t::NATIVE_CPU {
            return queue.shut(Hold::HostTask).event.when_complete(work);
        }
        queue.after(&[], &Op::Marker).when_complete(work)
    }
}

impl Tail<'_> {
    #[track_caller]
    pub fn host_task<T: 'static>(self, work: impl FnOnce() -> T + 'static) -> (Event, Promise<T>) {
        self.queue.test.needs(DeviceInfo::ENQUEUE_HOST_TASK_SUPPORT_EXP);
        let (job, promise) = Job::new(work);
        let data = job.into_user_data();
        (enqueue!(self, urEnqueueHostTaskExp(Some(run_job), data, null())).succeeds(), promise)
    }
}

impl Event {
    /// Has `work` run as its callback.
    #[track_caller]
    pub fn when_complete<T: 'static>(self, work: impl FnOnce() -> T + 'static) -> Promise<T> {
        unsafe extern "C" fn callback(_: ur_event_handle_t, _: ur_execution_info_t, data: *mut c_void) {
            // SAFETY: the data is a job's, and a callback runs once.
            unsafe { run_job(data) }
        }
        let (job, promise) = Job::new(work);
        let data = job.into_user_data();
        call!(urEventSetCallback(self.0, ur_execution_info_t::COMPLETE, Some(callback), data)).or_skip();
        promise
    }
}

unsafe extern "C" fn run_job(data: *mut c_void) {
    // SAFETY: `into_user_data` boxed it for this one call.
    unsafe { Box::from_raw(data.cast::<Job>()) }.run();
}
