//! What is particular to Unified Runtime in the tracing layer, which `ur-layers` has the rest of.

mod ask;
mod clock;
mod describe;
mod profiling;
mod subscribers;
mod timeline;

use crate::layers::{Layer, Setup};
use crate::{list, variables};
use std::cell::Cell;
use std::ffi::{CStr, CString, c_void};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;
use tenon_runtime::trace::driver::Sink;
use tenon_runtime::trace::{Settings, complain, is_selected};
use ur_dispatch::{ROUTER, Table};
use ur_layers::tracing::{self, TRACER};

pub const NAME: &str = "UR_LAYER_TRACING";
pub const LAYER: Layer = Layer { names: &[NAME], start, stop };

/// The chain below this layer.
static BELOW: Table = Table::new();

/// The trace that the environment asks for.
pub fn file() -> Option<PathBuf> {
    std::env::var_os(variables::TRACE).filter(|path| !path.is_empty()).map(PathBuf::from)
}

fn start(top: &Table, setup: &Setup) {
    let index = std::env::var_os(variables::WITNESS).map(PathBuf::from);
    let settings = Settings { file: file(), index, subscribers: subscribers::start(setup.code_location) };
    BELOW.copy_from(top);
    if settings.file.is_some() {
        profiling::install(top);
        set_sinks(Sink::own());
    }
    let patterns = list(variables::TRACE_FILTER).into_iter();
    let patterns: Vec<_> = patterns.filter_map(|pattern| CString::new(pattern.into_vec()).ok()).collect();
    let any_is_wanted = Cell::new(false);
    let is_wanted = |function: &CStr| {
        let is_wanted = is_selected(&patterns, function);
        any_is_wanted.set(any_is_wanted.get() || is_wanted);
        is_wanted
    };
    tracing::install(top, settings, &timeline::Events, &is_wanted);
    if !any_is_wanted.get() {
        complain(format_args!("the filter {patterns:?} lets no function through"));
    }
}

fn stop() {
    TRACER.finish();
    set_sinks(std::ptr::null());
    subscribers::stop();
}

fn set_sinks(sink: *const c_void) {
    for handshake in ROUTER.adapters().unwrap_or_default().iter().filter_map(|adapter| adapter.handshake()) {
        // SAFETY: it is null, or the kind of sink that adapters expect.
        unsafe { (handshake.set_trace_sink)(sink) };
    }
}

/// Ends the trace of a program that exits without a teardown, after the libraries that use this one have.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = {
    extern "C" fn at_exit() {
        TRACER.exit();
    }
    at_exit
};
