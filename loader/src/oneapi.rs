//! Living in a process with Intel's oneAPI runtime.

use crate::variables;
use std::env;
use std::ffi::{CStr, OsString};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use tenon_runtime::loader::{Library, is_global, loaded_libraries, own_path};
use ur_sys::{ur_device_init_flags_t, ur_pfnLoaderInit_t, ur_result_t};

pub const SONAME: &str = "libur_loader.so.0";
/// Only a loader of 2026.2 or later has this getter, and only those have their OpenCL adapter built in.
const NEWEST_GETTER: &CStr = c"urGetEventExpProcAddrTable";

/// Calls arrive through the library that translates 2025.3's.
pub static IS_TRANSLATED: AtomicBool = AtomicBool::new(false);

/// The SYCL runtime that the process has loaded, with the major version in its name.
fn libsycl() -> Option<(PathBuf, u32)> {
    for path in loaded_libraries() {
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        if let Some(("libsycl" | "libsycl-preview", version)) = file_name.split_once(".so.")
            && let Ok(major) = version.split('.').next().unwrap_or_default().parse()
        {
            return Some((path, major));
        }
    }
    None
}

/// The folder that has the adapters which the program would have had without us.
pub fn folder() -> Option<PathBuf> {
    match env::var_os(variables::ONEAPI) {
        Some(named) if !named.is_empty() => Some(named.into()),
        _ => Some(libsycl()?.0.parent()?.to_owned()),
    }
}

/// Whether the program links the SYCL runtime of 2025 or, if it links none, has that installed beside it, as
/// a Python environment does.
pub fn is_of_2025(program: &Path) -> bool {
    match libsycl() {
        Some((_, major)) => major <= 8,
        None => program.with_file_name("../lib/libsycl.so.8").exists(),
    }
}

/// Refuses a program whose calls have other signatures than ours, and says what it needs.
pub fn check_client() -> Result<(), String> {
    match libsycl() {
        Some((path, ..=8)) if !IS_TRANSLATED.load(Ordering::Acquire) => {
            let right = own_path().unwrap_or_default().with_file_name("oneapi-2025.3").join(SONAME);
            Err(format!(
                "{} is of oneAPI 2025, and needs {} in place of this loader, as `urtrace --release 2025.3` arranges",
                path.display(),
                right.display()
            ))
        }
        _ => Ok(()),
    }
}

/// Intel's loader in `folder`.
pub fn other_loader(folder: &Path) -> Option<PathBuf> {
    let path = folder.join(SONAME).canonicalize().ok()?;
    (Some(&path) != own_path().as_ref()).then_some(path)
}

/// Starts Intel's loader with its built-in OpenCL adapter alone, so that its getters give that adapter's tables.
pub fn open_for_opencl(loader: &Path) -> Result<Library, String> {
    // It calls its own getters by name, and would get ours if we are preloaded.
    // SAFETY: it is the runtime that the program came with.
    let library = unsafe { Library::open(loader, is_global(NEWEST_GETTER)) }?;
    // SAFETY: it is only looked for.
    let exports = |name| unsafe { library.symbol::<*const ()>(name) }.is_some();
    let has_opencl = exports(NEWEST_GETTER) && !exports(c"urTenonListAdapters");
    // SAFETY: this is the symbol's type.
    let init = match unsafe { library.symbol::<ur_pfnLoaderInit_t>(c"urLoaderInit") } {
        Some(Some(init)) if has_opencl => init,
        _ => return Err("it has no OpenCL adapter built in".to_owned()),
    };
    let _settings = [
        Override::new(variables::SELECTOR, Some("opencl:*")),
        Override::new(variables::FORCE_LOAD, None),
        Override::new(variables::PRELOAD_FILTER, None),
        Override::new(variables::LAYERS, None),
        Override::new(variables::INTERCEPT, None),
    ];
    library.pin();
    // SAFETY: no configuration is a valid one.
    match unsafe { init(ur_device_init_flags_t::empty(), std::ptr::null_mut()) } {
        ur_result_t::SUCCESS => Ok(library),
        result => Err(format!("its urLoaderInit fails with {result:?}")),
    }
}

/// A variable that has another value until this is dropped.
struct Override(&'static str, Option<OsString>);

impl Override {
    fn new(variable: &'static str, value: Option<&str>) -> Self {
        let earlier = Self(variable, env::var_os(variable));
        set(variable, value.map(OsString::from));
        earlier
    }
}

impl Drop for Override {
    fn drop(&mut self) {
        set(self.0, self.1.take());
    }
}

fn set(variable: &str, value: Option<OsString>) {
    // SAFETY: no other thread may read the environment meanwhile. That is already a condition of starting
    // SYCL, which sets variables just before this; and Intel's loader takes these settings in no other way.
    unsafe {
        match value {
            Some(value) => env::set_var(variable, value),
            None => env::remove_var(variable),
        }
    }
}
