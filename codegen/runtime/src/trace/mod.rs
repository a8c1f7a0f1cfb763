//! The API-neutral half of a tracing layer.
//!
//! A generated entry point opens a [`Call`], calls on, and closes it. The call goes to any of three places:
//! a text log, an XPTI subscriber, and a trace file. For the file, the calling thread only copies the
//! arguments into a buffer of its own; a writer thread formats them, and waits for device work to end.

mod buffer;
mod clock;
mod device;
pub mod driver;
mod file;
mod kineto;
mod session;
mod text;
mod work;

pub use clock::now;
pub use file::{END_OF_EVENTS, ranked};
pub use session::finish_at_exit;
pub use work::{Fact, Hooks, NoDevices, Progress, Submission, Work, WorkKind};

use crate::log::{Level, Logger};
use crate::print::{Enumeration, Outcome, Record};
use crate::xpti;
use buffer::ThreadState;
use session::Session;
use std::ffi::{CStr, CString, c_void};
use std::path::PathBuf;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicPtr, AtomicU64};

/// Where calls go besides the text log, which its own variable sets up.
#[derive(Default)]
pub struct Settings {
    pub file: Option<PathBuf>,
    /// A file to which the path of each trace is appended, with a NUL.
    pub index: Option<PathBuf>,
    pub subscribers: Option<&'static xpti::CallStreams>,
}

/// A function of the API.
pub struct Function {
    pub id: u32,
    pub name: &'static CStr,
    pub params: &'static Record,
}

/// A process has one.
pub struct Tracer {
    log: Logger,
    results: &'static Enumeration,
    success: u32,
    hooks: OnceLock<&'static dyn Hooks>,
    is_recording: AtomicBool,
    subscribers: AtomicPtr<xpti::CallStreams>,
    epoch: AtomicU64,
}

/// One call on its way through the layer.
pub struct Call<'a> {
    tracer: &'static Tracer,
    function: &'static Function,
    /// Points to each argument.
    block: &'a [*mut c_void],
    notice: Option<xpti::Notice>,
    /// With a trace file: this thread, and when the call began.
    recording: Option<(&'static ThreadState, u64)>,
}

impl Tracer {
    pub const fn new(log_variable: &'static str, results: &'static Enumeration, success: u32) -> Self {
        Self {
            log: Logger::new(log_variable, "TRACING"),
            results,
            success,
            hooks: OnceLock::new(),
            is_recording: AtomicBool::new(false),
            subscribers: AtomicPtr::new(ptr::null_mut()),
            epoch: AtomicU64::new(1),
        }
    }

    /// A process keeps the hooks that it first gives, and goes on with its file if the path is the same.
    pub fn start(&'static self, settings: Settings, hooks: &'static dyn Hooks) {
        self.log.reconfigure();
        self.hooks.get_or_init(|| hooks);
        self.object_made();
        self.subscribers.store(settings.subscribers.map_or(ptr::null(), ptr::from_ref).cast_mut(), Release);
        self.is_recording.store(settings.file.is_some(), Release);
        if let Some(path) = settings.file {
            Session::open(self, path, settings.index);
        }
    }

    /// The text log.
    pub fn log(&self) -> &Logger {
        &self.log
    }

    /// Writes all that has been recorded, and gives the device a moment to end its work.
    pub fn finish(&self) {
        self.log.flush();
        if let Some(session) = Session::existing() {
            session.finish();
        }
    }

    /// As [`Self::finish`], when the process exits. Any later call is written at once.
    pub fn exit(&self) {
        self.log.stop_buffering();
        session::at_exit();
    }

    /// Writes the device work that has ended, so that its events are released. Then runs `then`, with a
    /// function that counts the references that the tracer has to an event, which cannot change meanwhile.
    pub fn settled<R>(&self, then: impl FnOnce(&dyn Fn(usize) -> usize) -> R) -> R {
        match Session::existing() {
            Some(session) => session.settled(then),
            None => then(&|_| 0),
        }
    }

    /// Changes whenever an address or a handle that device work can name may have taken on a new meaning.
    #[inline]
    pub fn epoch(&self) -> u64 {
        self.epoch.load(Acquire)
    }

    pub fn object_made(&self) {
        self.epoch.fetch_add(1, Release);
    }

    /// # Safety
    /// `block` must point to each argument of a call of `function`, for as long as the call lives.
    #[inline]
    pub unsafe fn enter<'a>(
        &'static self,
        function: &'static Function,
        block: &'a [*mut c_void],
    ) -> Call<'a> {
        if self.log.enabled(Level::Info) {
            text::entered(self, function);
        }
        // SAFETY: it is null, or came from a reference that lives for good.
        let subscribers = unsafe { self.subscribers.load(Acquire).as_ref() };
        let notice = subscribers.and_then(|to| to.begin(function.id, function.name, block.as_ptr().cast()));
        let recording = self
            .is_recording
            .load(Relaxed)
            .then(ThreadState::enter)
            .map(|thread| (thread, thread.clock.now()));
        Call { tracer: self, function, block, notice, recording }
    }

    fn hooks(&self) -> &'static dyn Hooks {
        self.hooks.get().copied().unwrap_or(&NoDevices)
    }
}

impl Call<'_> {
    /// Where the layer below is to put the event: `own` if the caller wants none and the tracer does.
    #[inline]
    pub fn event_output<H>(&self, callers: *mut *mut H, own: &mut *mut H) -> *mut *mut H {
        let is_wanted = self.recording.is_some() && self.tracer.hooks().times_work();
        if callers.is_null() && is_wanted { own } else { callers }
    }

    /// `result` is `None` for a function that returns no result code.
    #[inline]
    pub fn leave(self, result: Option<u32>) {
        let end = self.recording.map_or(0, |(thread, _)| thread.clock.now());
        self.close(result, end, None);
    }

    /// As [`Self::leave`], for a call that makes a device work. `work` is asked only after a success.
    ///
    /// # Safety
    /// The handles in the work must be live.
    #[inline]
    pub unsafe fn leave_work<const N: usize>(
        self,
        result: Option<u32>,
        work: impl FnOnce() -> (Work, [(&'static str, Fact); N]),
    ) {
        let Some((thread, _)) = self.recording.filter(|_| self.outcome(result) == Outcome::Succeeded) else {
            return self.leave(result);
        };
        let (end, (work, facts)) = (thread.clock.now(), work());
        // SAFETY: the caller's promise.
        let submitted = || unsafe { self.tracer.hooks().submitted(&work, &facts) };
        let submission = thread.aside(|| crate::loader::guard(None, submitted));
        self.close(result, end, submission);
    }

    fn outcome(&self, result: Option<u32>) -> Outcome {
        match result {
            Some(code) if code != self.tracer.success => Outcome::Failed,
            _ => Outcome::Succeeded,
        }
    }

    fn close(self, result: Option<u32>, end: u64, submission: Option<Submission>) {
        let outcome = self.outcome(result);
        if let Some((thread, start)) = self.recording {
            let what = buffer::What::Call { function: self.function, result, outcome };
            // SAFETY: the promise made to `enter`.
            unsafe { thread.leave(start..end, what, self.block, submission) };
        }
        if let Some(notice) = self.notice {
            notice.end(result.as_ref().map_or(ptr::null(), |result| ptr::from_ref(result).cast()));
        }
        if self.tracer.log.enabled(Level::Info) {
            // SAFETY: the promise made to `enter`.
            unsafe { text::left(self.tracer, self.function, self.block, result, outcome) };
        }
    }
}

/// Says one line to the user, whatever the logs are set to.
pub fn complain(message: impl std::fmt::Display) {
    use std::io::Write;
    let _ = std::io::stderr().write_all(format!("<TRACING>[WARNING]: {message}\n").as_bytes());
}

/// Whether shell patterns let a function through. One that starts with `!` keeps it out; if there is any
/// other, the function must match one.
pub fn is_selected(patterns: &[CString], function: &CStr) -> bool {
    // SAFETY: both are strings.
    let matches = |pattern: &CStr| unsafe { libc::fnmatch(pattern.as_ptr(), function.as_ptr(), 0) == 0 };
    let (negative, positive): (Vec<_>, Vec<_>) =
        patterns.iter().partition(|pattern| pattern.as_bytes().starts_with(b"!"));
    !negative.iter().any(|pattern| matches(&pattern.as_c_str()[1..]))
        && (positive.is_empty() || positive.iter().any(|pattern| matches(pattern)))
}
