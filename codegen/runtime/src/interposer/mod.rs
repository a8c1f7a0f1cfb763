//! The layers in front of an existing library, in a program that was never rebuilt.
//!
//! The generated `trace` package is one shared library, which the dynamic linker loads twice. The copy that
//! `LD_PRELOAD` names runs the layers. The copy that `LD_AUDIT` names lives apart from the program, and is told of
//! each library before anything is bound to it. It changes the symbol table of the one that is wanted, in memory, so
//! that each function which a layer needs leads into the first copy.
//!
//! So it makes no difference how the program finds a function: by linking, with a version, or with `dlsym`. The
//! layers export none of the library's names, and every other symbol stays as it was.

mod audit;
mod call;
mod export;
mod object;
mod redirect;
mod x86_64;

pub use audit::LinkMap;
pub use call::{TracedCall, aside};
pub use export::Export;

use crate::exit;
use crate::fork::Lock;
use crate::request::Request;
use crate::trace::{NoDevices, Tracer};
use crate::validation::Validator;
use std::ffi::c_int;
use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::{Acquire, Release};

pub struct Interposer {
    /// What the library is called, such as `libz.so.1`.
    library: &'static str,
    /// What the layers' variables start with.
    prefix: &'static str,
    /// Sorted by their names.
    exports: &'static [Export],
    tracer: &'static Tracer,
    validator: &'static Validator,
    request: OnceLock<Request>,
    starting: Lock<()>,
    has_started: AtomicBool,
}

impl Interposer {
    pub const fn new(
        library: &'static str,
        prefix: &'static str,
        exports: &'static [Export],
        tracer: &'static Tracer,
        validator: &'static Validator,
    ) -> Self {
        Self {
            library,
            prefix,
            exports,
            tracer,
            validator,
            request: OnceLock::new(),
            starting: Lock::new(()),
            has_started: AtomicBool::new(false),
        }
    }

    /// Reads the environment before the program can change it. Nothing starts until the first call, so a process
    /// that makes none, such as a shell, has no trace.
    pub fn initialise(&self) {
        aside(|| _ = self.request());
    }

    /// `_exit`, with which a child of `fork` often ends within moments of its calls.
    pub fn exit_at_once(&self, status: c_int) -> ! {
        if self.has_started.load(Acquire) {
            aside(|| self.tracer.wait_for_writer());
        }
        loop {
            // SAFETY: it ends the process, as the C library's function would.
            unsafe { libc::syscall(libc::SYS_exit_group, status) };
        }
    }

    fn request(&self) -> &Request {
        self.request.get_or_init(|| Request::from_environment(self.prefix))
    }

    /// A call may come before this library's initialiser has run, from another's.
    #[inline]
    fn start(&self) {
        if !self.has_started.load(Acquire) {
            self.start_once();
        }
    }

    #[cold]
    fn start_once(&self) {
        let _starting = self.starting.write();
        if self.has_started.load(Acquire) {
            return;
        }
        let request = self.request();
        request.bear_witness();
        if let Some(checks) = request.checks() {
            self.validator.start(checks);
        }
        if request.is_tracing() {
            let filter = request.filter();
            for export in self.exports {
                filter.lets_through(export.name);
            }
            filter.warn_of_mistakes();
            self.tracer.start(request.prepare(self.tracer), &NoDevices);
        }
        exit::end_preloaded(self.tracer, self.validator);
        self.has_started.store(true, Release);
    }
}

/// Defines the exports of a library that holds this [`Interposer`].
#[macro_export]
macro_rules! interpose {
    ($interposer:path) => {
        const _: () = {
            use ::core::ffi::{c_int, c_long, c_uint};

            #[unsafe(no_mangle)]
            extern "C" fn la_version(_: c_uint) -> c_uint {
                1
            }

            #[unsafe(no_mangle)]
            unsafe extern "C" fn la_objopen(
                map: &$crate::interposer::LinkMap,
                namespace: c_long,
                _: *mut usize,
            ) -> c_uint {
                // SAFETY: the dynamic linker has mapped the object, and not yet relocated it.
                unsafe { $interposer.object_opened(map, namespace) };
                0
            }

            #[unsafe(no_mangle)]
            extern "C" fn la_objclose(map: &usize) -> c_uint {
                $interposer.object_closed(*map);
                0
            }

            #[unsafe(no_mangle)]
            extern "C" fn _exit(status: c_int) -> ! {
                $interposer.exit_at_once(status)
            }

            #[used]
            #[unsafe(link_section = ".init_array")]
            static INITIALISER: extern "C" fn() = {
                extern "C" fn initialise() {
                    $interposer.initialise();
                }
                initialise
            };
        };
    };
}
