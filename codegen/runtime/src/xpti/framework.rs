//! The dispatcher, and its streams.
#![cfg_attr(not(feature = "loader"), expect(dead_code, reason = "only a loader makes events"))]

use crate::env::flag;
use crate::library::Library;
use crate::user::warn_of_tracing;
use std::ffi::{CStr, CString, c_char, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::OnceLock;

// Values of `trace_point_type_t`. Each end is one more than its begin.
const FUNCTION_BEGIN: u16 = 24;
const FUNCTION_WITH_ARGS_BEGIN: u16 = 28;

const ALGORITHM_EVENT: u16 = 2;
const ACTIVE: u32 = 1;

pub(super) type Event = *mut c_void;

/// The dispatcher's functions.
pub struct Framework {
    register_stream: unsafe extern "C" fn(*const c_char) -> u8,
    initialize: unsafe extern "C" fn(*const c_char, u32, u32, *const c_char) -> i32,
    finalize: unsafe extern "C" fn(*const c_char),
    is_heard: unsafe extern "C" fn(u8, u16) -> bool,
    unique_id: unsafe extern "C" fn() -> u64,
    make_event: unsafe extern "C" fn(*const c_char, *mut Payload, u16, u32, *mut u64) -> Event,
    notify: unsafe extern "C" fn(u8, u16, Event, Event, u64, *const c_void) -> i32,
}

/// `payload_t`, with room for what later releases add to its end.
#[repr(C)]
struct Payload {
    name: *const c_char,
    stack_trace: *const c_char,
    file: *const c_char,
    line: u32,
    column: u32,
    code: *const c_void,
    internal: u64,
    flags: u64,
    rest: [u64; 8],
}

/// `function_with_args_t`
#[repr(C)]
pub struct Arguments {
    pub id: u32,
    pub name: *const c_char,
    pub block: *const c_void,
    pub result: *const c_void,
    pub extra: *const c_void,
}

/// A place in the program's source. The texts may be null.
pub struct Location {
    pub function: *const c_char,
    pub file: *const c_char,
    pub line: u32,
    pub column: u32,
}

impl Framework {
    /// The dispatcher that the environment names, if it turns XPTI on.
    pub fn get() -> Option<&'static Self> {
        static FRAMEWORK: OnceLock<Option<Framework>> = OnceLock::new();
        if flag("XPTI_TRACE_ENABLE") != Some(true) {
            return None;
        }
        FRAMEWORK.get_or_init(Self::from_environment).as_ref()
    }

    fn from_environment() -> Option<Self> {
        let opened = match std::env::var_os("XPTI_FRAMEWORK_DISPATCHER") {
            Some(path) => Self::open(Path::new(&path)),
            None => Err("XPTI_TRACE_ENABLE is set, but XPTI_FRAMEWORK_DISPATCHER is not".to_owned()),
        };
        opened.inspect_err(|cause| warn_of_tracing(format_args!("XPTI is off: {cause}"))).ok()
    }

    fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: the user names the dispatcher, these are its functions' types, and it is pinned.
        unsafe {
            let library = Library::open(path, false)?;
            library.pin();
            // The dispatcher is never told to end: calls go on while the process exits.
            library.require::<unsafe extern "C" fn()>(c"xptiFrameworkInitialize")?();
            Ok(Self {
                register_stream: library.require(c"xptiRegisterStream")?,
                initialize: library.require(c"xptiInitialize")?,
                finalize: library.require(c"xptiFinalize")?,
                is_heard: library.require(c"xptiCheckTraceEnabled")?,
                unique_id: library.require(c"xptiGetUniqueId")?,
                make_event: library.require(c"xptiMakeEvent")?,
                notify: library.require(c"xptiNotifySubscribers")?,
            })
        }
    }

    /// Announces a stream to the subscribers.
    pub fn stream(&'static self, name: &'static CStr, major: u32, minor: u32) -> Stream {
        let version = CString::new(format!("{major}.{minor}")).unwrap_or_default();
        // SAFETY: the texts are strings.
        unsafe {
            let id = (self.register_stream)(name.as_ptr());
            (self.initialize)(name.as_ptr(), major, minor, version.as_ptr());
            Stream { framework: self, name, id }
        }
    }

    /// An id for a begin and its end.
    pub fn instance(&self) -> u64 {
        // SAFETY: it has no precondition.
        unsafe { (self.unique_id)() }
    }

    /// # Safety
    /// The location's texts must be null or strings.
    pub(super) unsafe fn event(&self, name: &CStr, at: &Location) -> Event {
        const NAME: u64 = 1;
        const FILE_LINE_AND_COLUMN: u64 = 2 | 8 | 16;
        let mut payload = Payload {
            name: if at.function.is_null() { name.as_ptr() } else { at.function },
            stack_trace: null(),
            file: at.file,
            line: at.line,
            column: at.column,
            code: null(),
            internal: 0,
            flags: if at.file.is_null() { NAME } else { NAME | FILE_LINE_AND_COLUMN },
            rest: [0; _],
        };
        // SAFETY: the caller's promise; the dispatcher copies the payload.
        unsafe { (self.make_event)(name.as_ptr(), &raw mut payload, ALGORITHM_EVENT, ACTIVE, &mut 0) }
    }
}

pub struct Stream {
    pub(super) framework: &'static Framework,
    name: &'static CStr,
    id: u8,
}

impl Stream {
    /// Tells of a function's begin or end by its name alone.
    pub fn function(&self, is_end: bool, instance: u64, name: &CStr) {
        self.notify(FUNCTION_BEGIN + u16::from(is_end), null_mut(), instance, name.as_ptr().cast());
    }

    pub fn function_with_args(&self, is_end: bool, instance: u64, arguments: &Arguments) {
        self.with_args(is_end, null_mut(), instance, arguments);
    }

    /// Tells the subscribers that it has ended.
    pub fn finalize(&self) {
        // SAFETY: the name is a string.
        unsafe { (self.framework.finalize)(self.name.as_ptr()) }
    }

    pub(super) fn with_args(&self, is_end: bool, event: Event, instance: u64, arguments: &Arguments) {
        let data = std::ptr::from_ref(arguments).cast();
        self.notify(FUNCTION_WITH_ARGS_BEGIN + u16::from(is_end), event, instance, data);
    }

    pub(super) fn is_heard(&self) -> bool {
        // SAFETY: the stream is registered; 0 stands for any kind of notification.
        unsafe { (self.framework.is_heard)(self.id, 0) }
    }

    fn notify(&self, kind: u16, event: Event, instance: u64, data: *const c_void) {
        // SAFETY: the stream is registered, and the data is what subscribers expect for this kind.
        unsafe { (self.framework.notify)(self.id, kind, null_mut(), event, instance, data) };
    }
}
