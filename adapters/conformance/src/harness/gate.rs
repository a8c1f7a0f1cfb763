//! Commands that end only when the case says so.
//!
//! A call that wrongly waits for one never returns, and the supervisor reports the hang. So no case needs a clock.

use super::user_code::Job;
use super::*;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::sync::mpsc::{Sender, channel};

/// What keeps a gate shut.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hold {
    /// A host task that blocks.
    HostTask,
    /// A kernel that spins on a word of host memory.
    Kernel,
}

impl Hold {
    pub const BOTH: [Self; 2] = [Self::HostTask, Self::Kernel];
}

/// It opens when it is dropped, so that a case which fails or is skipped can be cleaned up after.
///
/// Make kernels before shutting one, since a driver may wait for the device when it loads code.
pub struct Gate {
    test: Test,
    pub event: Event,
    latch: Latch,
}

enum Latch {
    /// The host task runs what it is sent, and ends when this is dropped.
    Jobs(Sender<Job>),
    /// The kernel makes it 0, and ends when it is more.
    Word(&'static AtomicU32),
}

impl Queue {
    /// Enqueues a gate. One that a kernel holds must have no unfinished command ahead of it.
    #[track_caller]
    pub fn shut(self, hold: Hold) -> Gate {
        let (event, latch) = match hold {
            Hold::HostTask => self.block_in_a_host_task(),
            Hold::Kernel => self.spin_in_a_kernel(),
        };
        call!(urQueueFlush(self.handle)).succeeds();
        Gate { test: self.test, event, latch }
    }

    fn block_in_a_host_task(self) -> (Event, Latch) {
        let (sender, jobs) = channel();
        let (event, _) = self.waiting(&[]).host_task(move || jobs.iter().for_each(Job::run));
        (event, Latch::Jobs(sender))
    }

    fn spin_in_a_kernel(self) -> (Event, Latch) {
        let t = self.test;
        let words = t.own_usm(t.allocate(Kind::Host, 8, null(), null_mut()).succeeds());
        // SAFETY: it is aligned host memory, which the case keeps for longer than the gate.
        let word = unsafe { AtomicU32::from_ptr(words.cast()) };
        word.store(u32::MAX, SeqCst);
        let launch = t.launch(c"meet", [1], [Arg::Pointer(words), Arg::Pointer(words.wrapping_byte_add(4))]);
        (launch.in_groups_of([1]).enqueue(self.waiting(&[])).succeeds(), Latch::Word(word))
    }
}

impl Gate {
    /// Checks that it has held so far, and lets it end.
    #[track_caller]
    pub fn open(self) {
        assert!(!self.event.is_complete(), "a command ended while its host task or kernel was still running");
    }

    /// Waits until its command is running, where that can be seen.
    pub fn wait_until_reached(&self) {
        match self.latch {
            Latch::Jobs(_) => self.run_as(Caller::HostTask, || {}),
            // A GPU may keep a running kernel's writes to itself.
            Latch::Word(_) if !self.test.is_cpu() => {}
            Latch::Word(word) => eventually("the kernel starts", || word.load(SeqCst) == 0),
        }
    }

    /// Runs `work` to its end while the gate is shut. The host task is the gate's own, which later commands wait for.
    #[track_caller]
    pub fn run_as<T: 'static>(&self, caller: Caller, work: impl FnOnce() -> T + 'static) -> T {
        match (caller, &self.latch) {
            (Caller::Thread, _) => work(),
            (Caller::Callback, _) => self.test.in_a_callback(work).wait(),
            (Caller::HostTask, Latch::Jobs(jobs)) => {
                let (job, promise) = Job::new(work);
                jobs.send(job).expect("the host task is still there");
                promise.wait()
            }
            (Caller::HostTask, Latch::Word(_)) => panic!("the gate has no host task"),
        }
    }
}

impl Drop for Gate {
    fn drop(&mut self) {
        let Latch::Word(word) = self.latch else { return };
        let status = query!(urEventGetInfo(self.event.0, ur_event_info_t::COMMAND_EXECUTION_STATUS));
        // A device's atomic addition can undo a store of the host's, so one store may not be enough.
        loop {
            word.store(1, SeqCst);
            let asked = status.try_value::<ur_event_status_t>();
            if asked.code != Code::SUCCESS || asked.value == ur_event_status_t::COMPLETE {
                return;
            }
            std::thread::yield_now();
        }
    }
}
