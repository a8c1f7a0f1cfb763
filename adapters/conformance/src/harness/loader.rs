//! Opening the loader, and finding its devices.

use super::*;
use libloading::Library;
use parking_lot::Mutex;
use std::env;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::ptr;

const SONAME: &str = "libur_loader.so.0";

/// The adapter under test, whose last error explains a failed call.
static ADAPTER: Mutex<Option<usize>> = Mutex::new(None);

pub struct Loader {
    adapters: Vec<ur_adapter_handle_t>,
    pub(super) devices: Vec<Found>,
}

#[derive(Clone, Copy)]
pub(super) struct Found {
    pub adapter: ur_adapter_handle_t,
    pub platform: ur_platform_handle_t,
    pub device: ur_device_handle_t,
}

impl Loader {
    pub fn start(path: Option<&Path>) -> Self {
        call::FUNCTIONS.get_or_init(|| open(&path.map_or_else(default_path, Path::to_owned)));
        call!(urLoaderInit(Default::default(), null_mut())).succeeds();
        let adapters = all(|room, items, total| call!(urAdapterGet(room, items, total)));
        let mut devices = Vec::new();
        for &adapter in &adapters {
            for platform in all(|room, items, total| call!(urPlatformGet(adapter, room, items, total))) {
                let any = ur_device_type_t::ALL;
                let found =
                    all(|room, items, total| call!(urDeviceGetSelected(platform, any, room, items, total)));
                devices.extend(found.into_iter().map(|device| Found { adapter, platform, device }));
            }
        }
        Self { adapters, devices }
    }

    pub fn describe_devices(&self) -> Vec<String> {
        let describe = |found: &Found| {
            let name = query!(urDeviceGetInfo(found.device, DeviceInfo::NAME)).text();
            let backend = found.backend().name().unwrap_or_default().trim_start_matches("UR_BACKEND_");
            format!("{}: {}", backend.to_lowercase(), name.trim())
        };
        self.devices.iter().map(describe).collect()
    }

    pub fn stop(self) {
        *ADAPTER.lock() = None;
        self.adapters.into_iter().for_each(Counted::release);
        call!(urLoaderTearDown()).succeeds();
    }
}

impl Found {
    pub fn backend(&self) -> ur_backend_t {
        query!(urPlatformGetInfo(self.platform, ur_platform_info_t::BACKEND)).value()
    }

    pub fn explain_failures(&self) {
        *ADAPTER.lock() = Some(self.adapter.expose_provenance());
    }
}

fn default_path() -> PathBuf {
    let beside =
        env::current_exe().ok().and_then(|program| Some(program.parent()?.join("../lib").join(SONAME)));
    beside.filter(|path| path.exists()).unwrap_or_else(|| SONAME.into())
}

fn open(path: &Path) -> Functions {
    // SAFETY: the user names a UR loader, whose initialisers are sound to run. It is never closed.
    let library = unsafe { Library::new(path) }.unwrap_or_else(|error| {
        panic!("cannot open the loader: {}", error.source().map_or(error.to_string(), ToString::to_string))
    });
    let library = Box::leak(Box::new(library));
    // SAFETY: only the symbol's address is read.
    let find = |name: &CStr| unsafe { library.get::<*const c_void>(name) }.map_or(null(), |symbol| *symbol);
    assert!(!find(c"urLoaderInit").is_null(), "{} is not a loader: it lacks urLoaderInit", path.display());
    // SAFETY: a UR loader exports each function under the name and the type that the spec gives it.
    unsafe { Functions::load(find) }
}

/// Everything that a function of the form `(room, items, total)` lists.
#[track_caller]
pub fn all<T: Default + Clone>(list: impl Fn(u32, *mut T, *mut u32) -> Outcome) -> Vec<T> {
    let mut total = 0;
    list(0, null_mut(), &mut total).succeeds();
    let mut items = vec![T::default(); total as usize];
    if total > 0 {
        list(total, items.as_mut_ptr(), null_mut()).succeeds();
    }
    items
}

/// What the adapter says of this thread's last failure.
pub(super) fn last_error() -> String {
    let (mut message, mut code) = (null(), 0);
    if let Some(adapter) = *ADAPTER.lock() {
        // Some adapters return the failure's own code, so only the message tells whether there is one.
        let _ =
            call!(urAdapterGetLastError(ptr::with_exposed_provenance_mut(adapter), &mut message, &mut code));
    }
    // SAFETY: a message is a C string, which lasts until this thread's next failure.
    if message.is_null() {
        String::new()
    } else {
        // SAFETY: the adapter keeps the text until this thread next fails.
        unsafe { CStr::from_ptr(message) }.to_string_lossy().into()
    }
}
