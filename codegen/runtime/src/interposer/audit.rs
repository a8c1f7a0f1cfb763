//! What the auditing copy does as the dynamic linker opens and closes objects.

use super::Interposer;
use super::object::Object;
use super::redirect::Redirection;
use crate::library::holder;
use crate::user::warn_of_tracing;
use std::ffi::{CStr, OsStr, c_char, c_long};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The start of the dynamic linker's record of an object, as `link.h` has it.
#[repr(C)]
pub struct LinkMap {
    /// What is added to the addresses in its file.
    pub(super) bias: usize,
    name: *const c_char,
    pub(super) dynamic: *const [usize; 2],
    next: *const LinkMap,
    pub(super) previous: *const LinkMap,
}

#[derive(Default)]
struct State {
    /// How far the preloaded copy lies from this one.
    distance: Option<usize>,
    /// The address of the library's map, while it is open.
    library: Option<usize>,
}

/// The dynamic linker holds a lock of its own meanwhile, so nothing ever waits for this one.
fn state() -> MutexGuard<'static, State> {
    static STATE: Mutex<State> = Mutex::new(State { distance: None, library: None });
    STATE.lock().unwrap_or_else(PoisonError::into_inner)
}

impl LinkMap {
    pub(super) fn path(&self) -> &Path {
        // SAFETY: every object has a name, which is empty for the program.
        Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(self.name) }.to_bytes()))
    }
}

impl Interposer {
    /// # Safety
    /// The object must be mapped, and not yet relocated.
    pub unsafe fn object_opened(&'static self, map: &LinkMap, namespace: c_long) {
        // SAFETY: the caller's promise.
        let opened = || unsafe { self.consider(map, namespace) };
        if let Err(error) = crate::layer::guard("the interposer", "la_objopen", Ok(()), opened) {
            warn_of_tracing(format_args!("calls of {} are not seen: {error}", map.path().display()));
        }
    }

    /// `map` is the address of the object's map.
    pub fn object_closed(&self, map: usize) {
        let mut state = state();
        if state.library == Some(map) {
            state.library = None;
        }
    }

    unsafe fn consider(&'static self, map: &LinkMap, namespace: c_long) -> io::Result<()> {
        let mut state = state();
        // SAFETY: the caller's promise.
        let object = unsafe { Object::new(map) };
        if self.is_library(&object, map.path()) {
            if namespace != libc::LM_ID_BASE || state.library.is_some() {
                return Err(io::Error::other(
                    "it is a second copy of the library, or was opened with dlmopen",
                ));
            }
            state.library = Some(ptr::from_ref(map).expose_provenance());
        } else if state.distance.is_none() && is_this_file(map) {
            state.distance = Some(map.dynamic.addr().wrapping_sub((&raw const _DYNAMIC).addr()));
        } else {
            return Ok(());
        }
        // Either may come first, if the user preloads the library. Both are mapped before anything is relocated.
        let (Some(distance), Some(library)) = (state.distance, state.library) else { return Ok(()) };
        // SAFETY: the library is open, so its map is valid.
        unsafe { Redirection::new(self, distance).apply(&*ptr::with_exposed_provenance(library)) }
    }

    /// `libz.so` names `libz.so.1` too.
    fn is_library(&self, object: &Object, path: &Path) -> bool {
        let wanted = Path::new(self.library).file_name().unwrap_or_default().as_bytes();
        let is_wanted =
            |name: &[u8]| name.strip_prefix(wanted).is_some_and(|rest| matches!(rest, [] | [b'.', ..]));
        object.soname().is_some_and(|name| is_wanted(name.to_bytes()))
            || is_wanted(path.file_name().unwrap_or_default().as_bytes())
    }
}

unsafe extern "C" {
    /// This copy's own dynamic section, which the linker names.
    static _DYNAMIC: u8;
}

fn is_this_file(map: &LinkMap) -> bool {
    static OWN: std::sync::OnceLock<Option<std::path::PathBuf>> = std::sync::OnceLock::new();
    OWN.get_or_init(|| holder(is_this_file as *const ())).as_deref() == Some(map.path())
}
