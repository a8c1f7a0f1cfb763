//! Running the program as if nothing stood between it and the shell.

use anyhow::Result;
use std::ffi::{OsString, c_int};
use std::os::unix::process::ExitStatusExt;
use std::process::{Command, ExitCode};
use std::sync::atomic::{AtomicI32, Ordering::Relaxed};
use std::{fmt, io};

static CHILD: AtomicI32 = AtomicI32::new(0);

#[derive(Debug)]
pub struct NotStarted(OsString, io::Error);

impl fmt::Display for NotStarted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "cannot run {}: {}", self.0.display(), self.1)
    }
}

impl std::error::Error for NotStarted {}

/// Its exit status or, as a shell has it, 128 and the signal that ended it.
pub fn run(command: &mut Command) -> Result<ExitCode> {
    let mut child = command.spawn().map_err(|error| NotStarted(command.get_program().into(), error))?;
    CHILD.store(child.id().cast_signed(), Relaxed);
    // The terminal sends the first two to the program as well.
    let forward = forward as extern "C" fn(c_int) as libc::sighandler_t;
    handle([(libc::SIGINT, libc::SIG_IGN), (libc::SIGQUIT, libc::SIG_IGN), (libc::SIGTERM, forward)]);
    let status = child.wait()?;
    handle([libc::SIGINT, libc::SIGQUIT, libc::SIGTERM].map(|signal| (signal, libc::SIG_DFL)));
    if let Some(signal) = status.signal() {
        eprintln!("urtrace: the program ended with {status}");
        return Ok(ExitCode::from(128 + signal as u8));
    }
    Ok(ExitCode::from(status.code().unwrap_or(1) as u8))
}

fn handle(handlers: [(c_int, libc::sighandler_t); 3]) {
    for (signal, handler) in handlers {
        // SAFETY: the one real handler calls only `kill`, which a handler may.
        unsafe { libc::signal(signal, handler) };
    }
}

extern "C" fn forward(signal: c_int) {
    // SAFETY: it has no precondition.
    unsafe { libc::kill(CHILD.load(Relaxed), signal) };
}
