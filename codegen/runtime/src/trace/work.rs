//! Device work, and what a loader knows about it that the spec does not.

use serde_json::Value;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WorkKind {
    Kernel,
    Memcpy,
    Memset,
    Other,
}

/// The value of one of the expressions under a function's `trace` key.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fact {
    Absent,
    Number(u64),
    /// The first items of an array, padded with ones.
    Sizes([u64; 3]),
    Handle(usize),
    Address(usize),
}

impl Fact {
    /// # Safety
    /// `array` must be null or have `len` items.
    pub unsafe fn sizes<T: crate::rule::Integer>(array: *const T, len: usize) -> Self {
        // SAFETY: the caller's promise.
        let item = |index| crate::rule::int(unsafe { array.add(index).read_unaligned() }).to_len() as u64;
        match array.is_null() {
            true => Self::Absent,
            false => Self::Sizes([0, 1, 2].map(|index| if index < len { item(index) } else { 1 })),
        }
    }
}

/// What a call has just handed to a device.
pub struct Work {
    pub kind: WorkKind,
    /// The handle that the call was dispatched on.
    pub queue: usize,
    /// The handle that the call gave for the work, or 0.
    pub event: usize,
    /// The caller did not ask for the event, so its reference is the tracer's.
    pub owns_event: bool,
}

/// Work that is waiting to be written. It owns a reference to its event.
pub struct Submission {
    pub work: Work,
    /// Any bytes. Without them it is named after its function.
    pub name: Option<&'static [u8]>,
    /// The numbers by which the trace knows the device and the queue.
    pub device: u32,
    pub stream: u32,
    pub bytes: Option<u64>,
    pub sizes: [Option<(&'static str, [u64; 3])>; 2],
}

pub enum Progress {
    Unfinished,
    /// It has ended, or cannot be asked, and its times are unknown.
    Untimed,
    /// Its start and end by [`now`](super::now). The first may be earlier than its call, by the clocks' error.
    Timed(u64, u64),
}

/// `submitted` runs on the calling thread, and the others wherever the trace is written.
pub trait Hooks: Sync {
    /// Whether `submitted` takes events. If so, each piece of work is given one.
    fn times_work(&self) -> bool {
        true
    }

    /// # Safety
    /// The handles must be live.
    unsafe fn submitted(&self, work: &Work, facts: &[(&'static str, Fact)]) -> Option<Submission>;

    /// `called` is when the work's call began.
    fn progress(&self, submission: &Submission, called: u64) -> Progress;

    /// Gives back the reference to the event.
    fn release(&self, submission: Submission);

    /// The trace's `deviceProperties`, by the devices' numbers.
    fn devices(&self) -> Vec<Value>;
}

/// For an API that cannot time its work: each piece is shown as an instant.
pub struct NoDevices;

impl Hooks for NoDevices {
    fn times_work(&self) -> bool {
        false
    }

    unsafe fn submitted(&self, work: &Work, facts: &[(&'static str, Fact)]) -> Option<Submission> {
        let work = Work { event: 0, ..*work };
        let bytes = facts.iter().find_map(|fact| match fact {
            ("bytes", Fact::Number(bytes)) => Some(*bytes),
            _ => None,
        });
        Some(Submission { work, name: None, device: 0, stream: 1, bytes, sizes: [None; 2] })
    }

    fn progress(&self, _: &Submission, _: u64) -> Progress {
        Progress::Untimed
    }

    fn release(&self, _: Submission) {}

    fn devices(&self) -> Vec<Value> {
        Vec::new()
    }
}
