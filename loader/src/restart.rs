//! Gives a program of oneAPI 2025.3 the library that translates its calls, wherever under `urtrace` it is run.
//!
//! `urtrace` preloads this library, and cannot know what a shell or a launcher will go on to run. Each process
//! knows for itself once its libraries are mapped. One that needs the other library starts again with that in
//! front, before the SYCL runtime or the program has run any code.

use crate::log::complain;
use crate::{oneapi, variables};
use std::convert::Infallible;
use std::ffi::{CStr, CString, OsStr, c_char};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};
use std::{env, fs, io};
use tenon_runtime::loader::{guard, own_path};

const PRELOAD: &str = "LD_PRELOAD";

#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = {
    extern "C" fn at_load() {
        guard((), restart_if_needed);
    }
    at_load
};

fn restart_if_needed() {
    let Some(translator) = env::var_os(variables::PRELOAD_FOR_2025) else { return };
    // The variable as the process got it, which a program that has opened this library later may have changed.
    let Some(preloaded) = first_value_of(PRELOAD) else { return };
    let Some(own) = find_self_in(&preloaded) else { return };
    let (before, after) = preloaded.split_at(own);
    let in_front = [translator.as_bytes(), b":"].concat();
    if let Some(before) = before.strip_suffix(&in_front[..]) {
        // It has been restarted, and its children may be of another release.
        // SAFETY: the program has not begun, so it has no other thread.
        unsafe { env::set_var(PRELOAD, OsStr::from_bytes(&[before, after].concat())) };
    } else if oneapi::is_of_2025(&program()) && Path::new(&translator).exists() {
        let Err(error) = restart(&[before, &in_front, after].concat());
        complain(format_args!("cannot start again with {}: {error}", translator.display()));
    }
}

/// Where this library's path starts in a value of `LD_PRELOAD`.
fn find_self_in(preloaded: &[u8]) -> Option<usize> {
    let (own, mut start) = (own_path()?, 0);
    for item in preloaded.split(|byte| b": ".contains(byte)) {
        if Path::new(OsStr::from_bytes(item)).canonicalize().is_ok_and(|path| path == own) {
            return Some(start);
        }
        start += item.len() + 1;
    }
    None
}

fn first_value_of(variable: &str) -> Option<Vec<u8>> {
    let (all, start) = (fs::read("/proc/self/environ").ok()?, format!("{variable}="));
    all.split(|&byte| byte == 0).find_map(|entry| entry.strip_prefix(start.as_bytes())).map(Vec::from)
}

/// The path that was run, with no link followed: a virtual environment's Python is a link out of it.
fn program() -> PathBuf {
    // SAFETY: the system gives each process this string, which lasts as long as it does.
    unsafe {
        let path = libc::getauxval(libc::AT_EXECFN) as *const c_char;
        if path.is_null() {
            PathBuf::new()
        } else {
            OsStr::from_bytes(CStr::from_ptr(path).to_bytes()).into()
        }
    }
}

/// It returns only if it fails. `Command` would change how `SIGPIPE` is handled.
fn restart(preload: &[u8]) -> io::Result<Infallible> {
    let executable = CString::new(env::current_exe()?.into_os_string().into_vec())?;
    let line = fs::read("/proc/self/cmdline")?;
    let mut arguments: Vec<_> =
        line.split_inclusive(|&byte| byte == 0).map(|it| it.as_ptr().cast()).collect();
    arguments.push(std::ptr::null());
    // SAFETY: the program has not begun, so it has no other thread, and each argument ends with a NUL.
    unsafe {
        env::set_var(PRELOAD, OsStr::from_bytes(preload));
        libc::execv(executable.as_ptr(), arguments.as_ptr());
    }
    Err(io::Error::last_os_error())
}
