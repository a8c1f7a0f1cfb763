//! The streams on which a loader tells of its API's calls.

use super::framework::{Arguments, Event, Location, Stream};
use std::ffi::{CStr, c_void};
use std::ptr::null;

/// An API's two streams of calls: one plain, and one whose events say where in the source each was made.
pub struct CallStreams {
    plain: Stream,
    located: Stream,
    event_name: &'static CStr,
    /// The address of the event that all calls without a location share.
    shared_event: usize,
    locate: fn() -> Option<Location>,
}

/// A call whose begin has been told.
pub struct Notice {
    /// Each stream that heard it, with its event.
    heard: [Option<(&'static Stream, Event)>; 2],
    instance: u64,
    arguments: Arguments,
}

impl CallStreams {
    /// # Safety
    /// `locate` must give texts that are null or strings, and that last until the call has begun.
    pub unsafe fn new(
        [plain, located]: [Stream; 2],
        event_name: &'static CStr,
        locate: fn() -> Option<Location>,
    ) -> Self {
        let nowhere = Location { function: null(), file: null(), line: u32::MAX, column: u32::MAX };
        // SAFETY: the texts are null.
        let shared_event = unsafe { plain.framework.event(event_name, &nowhere) }.expose_provenance();
        Self { plain, located, event_name, shared_event, locate }
    }

    pub fn begin(&'static self, id: u32, name: &'static CStr, block: *const c_void) -> Option<Notice> {
        let (framework, shared) =
            (self.plain.framework, std::ptr::with_exposed_provenance_mut(self.shared_event));
        // SAFETY: the promise made to `new`.
        let located =
            || (self.locate)().map_or(shared, |at| unsafe { framework.event(self.event_name, &at) });
        let heard = [
            self.plain.is_heard().then_some((&self.plain, shared)),
            self.located.is_heard().then(|| (&self.located, located())),
        ];
        if heard.iter().all(Option::is_none) {
            return None;
        }
        let arguments = Arguments { id, name: name.as_ptr(), block, result: null(), extra: null() };
        let notice = Notice { heard, instance: framework.instance(), arguments };
        notice.tell(false);
        Some(notice)
    }

    pub fn finalize(&self) {
        self.plain.finalize();
        self.located.finalize();
    }
}

impl Notice {
    pub fn end(mut self, result: *const c_void) {
        self.arguments.result = result;
        self.tell(true);
    }

    fn tell(&self, is_end: bool) {
        for (stream, event) in self.heard.iter().flatten() {
            stream.with_args(is_end, *event, self.instance, &self.arguments);
        }
    }
}
