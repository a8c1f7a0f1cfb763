//! What is particular to Unified Runtime in the validation layer, which `ur-layers` has the rest of.

mod argument_sizes;
mod bounds;
mod freed;

use crate::layers::{Layer, Setup};
use crate::variables;
use std::ffi::{c_int, c_void};
use tenon_runtime::env;
use ur_dispatch::Table;
use ur_layers::validation::{self, Checks};

pub const FULL: &str = "UR_LAYER_FULL_VALIDATION";
const PARAMETERS: &str = "UR_LAYER_PARAMETER_VALIDATION";
const BOUNDS: &str = "UR_LAYER_BOUNDS_CHECKING";
const LEAKS: &str = "UR_LAYER_LEAK_CHECKING";
const LIFETIMES: &str = "UR_LAYER_LIFETIME_VALIDATION";

pub const LAYER: Layer =
    Layer { names: &[FULL, PARAMETERS, BOUNDS, LEAKS, LIFETIMES], start, stop: validation::stop };

pub fn is_on(setup: &Setup) -> bool {
    LAYER.names.iter().any(|name| setup.enabled(name))
}

fn start(top: &Table, setup: &Setup) {
    let asked = |name| setup.enabled(FULL) || setup.enabled(name);
    let checks = [
        (asked(PARAMETERS), Checks::PARAMETERS),
        (asked(BOUNDS), Checks::BOUNDS),
        (asked(LIFETIMES), Checks::LIFETIMES | Checks::LEAKS),
        (asked(LEAKS), Checks::LEAKS),
        (env::flag(variables::BACKTRACES) == Some(true), Checks::BACKTRACES),
    ];
    let checks = checks.into_iter().filter(|(is_on, _)| *is_on).fold(Checks::NONE, |all, (_, one)| all | one);
    validation::install(top, checks, &bounds::AskAdapter);
    if asked(LIFETIMES) {
        freed::install(top);
    }
    if asked(PARAMETERS) {
        argument_sizes::install(top);
    }
}

/// Reports the leaks of a program that exits without a teardown. That must come after every library's finaliser,
/// since libsycl releases handles in its own, and an exit handler that a finaliser adds is run after all of them.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = {
    unsafe extern "C" {
        // A handler from `atexit` would be run by this library's own finalisers.
        fn on_exit(handler: extern "C" fn(c_int, *mut c_void), data: *mut c_void) -> c_int;
    }
    extern "C" fn report(_: c_int, _: *mut c_void) {
        validation::stop();
    }
    extern "C" fn finalise() {
        // SAFETY: the library is linked never to be unloaded, so the handler stays.
        unsafe { on_exit(report, std::ptr::null_mut()) };
    }
    finalise
};
