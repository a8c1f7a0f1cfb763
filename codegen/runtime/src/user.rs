//! Messages that the user gets whatever the logs are set to.

use std::fmt::Display;

unsafe extern "C" {
    static mut stderr: *mut libc::FILE;
}

/// Writes one line to the standard error. Rust's own stream would not do: a child of `fork` may inherit its lock
/// held, and the C library resets only its own.
pub fn tell(line: impl Display) {
    let line = format!("{line}\n");
    // SAFETY: the C library sets the stream before any of our code runs. If it fails, there is nowhere else to turn.
    unsafe { libc::fwrite(line.as_ptr().cast(), 1, line.len(), stderr) };
}

/// Tells of something that a trace will lack.
pub fn warn_of_tracing(message: impl Display) {
    tell(format_args!("<TRACING>[WARNING]: {message}"));
}
