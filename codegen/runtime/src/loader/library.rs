//! Shared libraries: all that the loader needs of the dynamic linker.

use libloading::os::unix;
use std::error::Error;
use std::ffi::{CStr, OsStr, c_int, c_void};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

pub struct Library {
    library: unix::Library,
    path: PathBuf,
}

impl Library {
    /// Opens a path, or a bare name through the system's search. With `deep_bind`, the library's own
    /// symbols come before the program's.
    ///
    /// # Errors
    /// The dynamic linker's message.
    ///
    /// # Safety
    /// The library's initialisers run.
    pub unsafe fn open(path: &Path, deep_bind: bool) -> Result<Self, String> {
        let flags = unix::RTLD_LAZY | unix::RTLD_LOCAL | if deep_bind { libc::RTLD_DEEPBIND } else { 0 };
        // SAFETY: the caller's promise.
        match unsafe { unix::Library::open(Some(path), flags) } {
            Ok(library) => Ok(Self { library, path: path.to_owned() }),
            Err(error) => Err(error.source().map_or_else(|| error.to_string(), ToString::to_string)),
        }
    }

    /// What it was opened by.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// # Safety
    /// `F` must be the symbol's type, and not be used after the library is dropped.
    pub unsafe fn symbol<F: Copy>(&self, name: &CStr) -> Option<F> {
        // SAFETY: the caller's promise.
        unsafe { self.library.get::<F>(name) }.ok().map(|symbol| *symbol)
    }

    /// Keeps the library's code in memory for good.
    pub fn pin(&self) {
        let flags = unix::RTLD_LAZY | libc::RTLD_NOLOAD | libc::RTLD_NODELETE;
        // SAFETY: the library is already loaded, so nothing runs.
        drop(unsafe { unix::Library::open(Some(&self.path), flags) });
    }
}

/// The real path of the library or program that this code is part of.
pub fn own_path() -> Option<PathBuf> {
    // SAFETY: `Dl_info` is plain data; `dladdr` fills it, and its name lives as long as this code.
    let name = unsafe {
        let mut info: libc::Dl_info = std::mem::zeroed();
        let found = libc::dladdr(own_path as *const c_void, &raw mut info) != 0 && !info.dli_fname.is_null();
        found.then(|| CStr::from_ptr(info.dli_fname))?
    };
    Path::new(OsStr::from_bytes(name.to_bytes())).canonicalize().ok()
}

/// The paths of the libraries that the process has loaded.
pub fn loaded_libraries() -> Vec<PathBuf> {
    unsafe extern "C" fn note(info: *mut libc::dl_phdr_info, _: usize, paths: *mut c_void) -> c_int {
        // SAFETY: the dynamic linker describes one library, and `paths` is the vector below.
        unsafe {
            let name = CStr::from_ptr((*info).dlpi_name);
            (*paths.cast::<Vec<PathBuf>>()).push(OsStr::from_bytes(name.to_bytes()).into());
        }
        0
    }
    let mut paths = Vec::<PathBuf>::new();
    // SAFETY: `note` is given what it expects.
    unsafe { libc::dl_iterate_phdr(Some(note), (&raw mut paths).cast()) };
    paths
}
