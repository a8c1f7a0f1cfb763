//! Running the program as if nothing stood between it and the shell.

use anyhow::Result;
use std::ffi::{OsString, c_int};
use std::os::unix::process::CommandExt;
use std::process::{Command, ExitStatus};
use std::{fmt, io, mem, ptr};

/// The signals that one process sends another to stop it or to tell it something, and that would end this one.
const PASSED_ON: [c_int; 7] =
    [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2, libc::SIGALRM];

#[derive(Debug)]
pub struct NotStarted(OsString, io::Error);

impl fmt::Display for NotStarted {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "cannot run {}: {}", self.0.display(), self.1)
    }
}

impl std::error::Error for NotStarted {}

/// While this lives, signals wait for [`Self::run`] to pass them on, and none ends this process.
pub struct HeldSignals {
    held: libc::sigset_t,
    /// The mask and the handling of `SIGCHLD` that this process was started with, and that the program gets.
    inherited: (libc::sigset_t, libc::sighandler_t),
}

impl HeldSignals {
    pub fn new() -> Self {
        // SAFETY: the sets are plain data, and the default is a valid way to handle a signal.
        unsafe {
            let [mut held, mut mask]: [libc::sigset_t; 2] = mem::zeroed();
            for signal in
                PASSED_ON.into_iter().chain([libc::SIGCHLD]).chain(libc::SIGRTMIN()..=libc::SIGRTMAX())
            {
                libc::sigaddset(&raw mut held, signal);
            }
            libc::sigprocmask(libc::SIG_BLOCK, &raw const held, &raw mut mask);
            // While it is ignored, a child ends with no signal and no status.
            Self { held, inherited: (mask, libc::signal(libc::SIGCHLD, libc::SIG_DFL)) }
        }
    }

    pub fn run(&self, command: &mut Command) -> Result<ExitStatus> {
        let (mask, on_child) = self.inherited;
        // SAFETY: these calls may be made between `fork` and `exec`.
        unsafe {
            command.pre_exec(move || {
                // The one signal that cannot be caught and passed on.
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                libc::signal(libc::SIGCHLD, on_child);
                libc::sigprocmask(libc::SIG_SETMASK, &raw const mask, ptr::null_mut());
                Ok(())
            });
        }
        let mut child = command.spawn().map_err(|error| NotStarted(command.get_program().into(), error))?;
        let id = child.id().cast_signed();
        loop {
            if let Some(status) = child.try_wait()? {
                return Ok(status);
            }
            // SAFETY: the description is plain data, and the child keeps its id until it has been waited for.
            unsafe {
                let mut signal: libc::siginfo_t = mem::zeroed();
                if libc::sigwaitinfo(&raw const self.held, &raw mut signal) > 0 && is_news_to(id, &signal) {
                    libc::kill(id, signal.si_signo);
                }
            }
        }
    }
}

fn is_news_to(child: libc::pid_t, signal: &libc::siginfo_t) -> bool {
    match (signal.si_signo, signal.si_code) {
        (libc::SIGCHLD, _) => false,
        // The terminal sends these to the program as well.
        (libc::SIGINT | libc::SIGQUIT, libc::SI_KERNEL) => false,
        // SAFETY: a signal from `kill` names its sender.
        (_, libc::SI_USER) => (unsafe { signal.si_pid() }) != child,
        _ => true,
    }
}

impl Drop for HeldSignals {
    /// Those that are still waiting were meant for a program that has ended.
    fn drop(&mut self) {
        let at_once = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: the sets are plain data.
        unsafe {
            while libc::sigtimedwait(&raw const self.held, ptr::null_mut(), &raw const at_once) > 0 {}
            libc::sigprocmask(libc::SIG_SETMASK, &raw const self.inherited.0, ptr::null_mut());
        }
    }
}
