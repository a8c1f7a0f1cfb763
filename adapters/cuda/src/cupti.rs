//! The driver's calls, heard through CUPTI and passed to the loader's trace and to XPTI's subscribers.

use crate::driver::symbol;
use cudarc::cupti::sys::{CUpti_ApiCallbackSite, CUpti_CallbackData, CUpti_CallbackDomain};
use std::ffi::{CStr, c_void};
use std::path::PathBuf;
use std::ptr::{self, null};
use tenon_runtime::loader::Library;
use tenon_runtime::trace::driver::Sink;
use tenon_runtime::trace::{complain, now};
use tenon_runtime::xpti::{Arguments, Framework, Stream};

const PATH_VARIABLE: &str = "UR_CUDA_CUPTI_PATH";
const NAMES: [&str; 4] = ["libcupti.so", "libcupti.so.13", "libcupti.so.12", "libcupti.so.11"];
/// These say nothing of the work, and the last two are made on nearly every call.
const LEFT_OUT: [&CStr; 4] =
    [c"cuGetErrorString", c"cuGetErrorName", c"cuCtxGetCurrent", c"cuThreadExchangeStreamCaptureMode"];

type Callback =
    unsafe extern "C" fn(data: *mut c_void, domain: u32, id: u32, call: *const CUpti_CallbackData);

/// A subscription, which ends when this is dropped.
pub struct Cupti {
    subscriber: usize,
    unsubscribe: unsafe extern "C" fn(usize) -> u32,
    /// XPTI's stream of names, and that of arguments. It is leaked, as another thread may still be in a callback.
    streams: Option<&'static [Stream; 2]>,
}

impl Cupti {
    /// `None`, with nothing opened, unless something listens.
    pub fn start() -> Option<Self> {
        let framework = Framework::get();
        if (Sink::given().is_none() && framework.is_none()) || symbol::load().is_err() {
            return None;
        }
        match open().and_then(|library| Self::subscribe(&library, framework)) {
            Ok(cupti) => Some(cupti),
            Err(cause) => {
                complain(format_args!("the CUDA driver's calls are not traced without CUPTI: {cause}"));
                None
            }
        }
    }

    fn subscribe(library: &Library, framework: Option<&'static Framework>) -> Result<Self, String> {
        // SAFETY: these are CUPTI's functions, with their enums as numbers, and it is pinned.
        unsafe {
            let subscribe: unsafe extern "C" fn(*mut usize, Callback, *const c_void) -> u32 =
                library.require(c"cuptiSubscribe")?;
            let enable: unsafe extern "C" fn(u32, usize, CUpti_CallbackDomain) -> u32 =
                library.require(c"cuptiEnableDomain")?;
            let unsubscribe = library.require(c"cuptiUnsubscribe")?;
            // It installs hooks in the driver, which would outlive it.
            library.pin();
            let names = [c"sycl.experimental.cuda.call", c"sycl.experimental.cuda.debug"];
            let streams = framework
                .map(|framework| &*Box::leak(Box::new(names.map(|name| framework.stream(name, 0, 1)))));
            let mut subscriber = 0;
            match subscribe(&raw mut subscriber, heard, streams.map_or(null(), ptr::from_ref).cast()) {
                0 => {}
                code => {
                    return Err(format!("cuptiSubscribe gave {code}; another profiler may be using CUPTI"));
                }
            }
            let cupti = Self { subscriber, unsubscribe, streams };
            match enable(1, subscriber, CUpti_CallbackDomain::CUPTI_CB_DOMAIN_DRIVER_API) {
                0 => Ok(cupti),
                code => Err(format!("cuptiEnableDomain gave {code}")),
            }
        }
    }
}

impl Drop for Cupti {
    fn drop(&mut self) {
        // SAFETY: this owns the subscription.
        unsafe { (self.unsubscribe)(self.subscriber) };
        if let Some([names, arguments]) = self.streams {
            names.finalize();
            arguments.finalize();
        }
    }
}

fn open() -> Result<Library, String> {
    // SAFETY: it is CUPTI, whose initialisers are sound to run.
    let open = |path: PathBuf| unsafe { Library::open(&path, false) };
    match std::env::var_os(PATH_VARIABLE).filter(|path| !path.is_empty()) {
        Some(path) => open(path.into()),
        None => NAMES
            .iter()
            .find_map(|name| open(name.into()).ok())
            .ok_or_else(|| format!("there is no libcupti.so; {PATH_VARIABLE} can name it")),
    }
}

unsafe extern "C" fn heard(streams: *mut c_void, _: u32, id: u32, call: *const CUpti_CallbackData) {
    // SAFETY: only the driver's domain is enabled, whose data this is; the streams are what was subscribed.
    let (call, streams) = unsafe { (&*call, streams.cast::<[Stream; 2]>().as_ref()) };
    // SAFETY: CUPTI gives the name as a string, and a word that lasts from a call's entry to its exit.
    let (name, began) = unsafe { (CStr::from_ptr(call.functionName), &mut *call.correlationData) };
    if LEFT_OUT.contains(&name) {
        return;
    }
    let is_end = call.callbackSite == CUpti_ApiCallbackSite::CUPTI_API_EXIT;
    if !is_end {
        *began = now();
    } else if let Some(sink) = Sink::given() {
        sink.report(c"cuda_driver", name, *began, now());
    }
    if let Some([names, arguments]) = streams {
        let block = call.functionParams;
        let result = call.functionReturnValue.cast_const();
        let extra = call.context.cast_const().cast();
        let instance = call.correlationId.into();
        names.function(is_end, instance, name);
        arguments.function_with_args(
            is_end,
            instance,
            &Arguments { id, name: name.as_ptr(), block, result, extra },
        );
    }
}
