//! Validation and tracing in a chain of the test's own. It is a program apart, since it links the loader's exports.

use std::ffi::c_void;
use std::ptr::{dangling_mut, null, null_mut};
use tenon_runtime::log::Level;
use tenon_runtime::rule::Int;
use tenon_runtime::trace::{self, Fact, Progress, Settings, Submission, Work};
use ur_dispatch::Table;
use ur_layers::validation::{self, Checks, VALIDATOR};
use ur_sys::*;

ur_dispatch::export!();

struct Panicking;

impl validation::Hooks for Panicking {
    unsafe fn buffer_range(&self, _: ur_mem_handle_t, _: Int, _: Int) -> Option<String> {
        panic!("in a hook")
    }

    unsafe fn buffer_rect(
        &self,
        _: ur_mem_handle_t,
        _: ur_rect_offset_t,
        _: ur_rect_region_t,
        _: Int,
        _: Int,
    ) -> Option<String> {
        None
    }

    unsafe fn image_rect(
        &self,
        _: ur_mem_handle_t,
        _: ur_rect_offset_t,
        _: ur_rect_region_t,
    ) -> Option<String> {
        None
    }
}

impl trace::Hooks for Panicking {
    fn times_work(&self) -> bool {
        panic!("in a hook")
    }

    unsafe fn submitted(&self, _: &Work, _: &[(&'static str, Fact)]) -> Option<Submission> {
        None
    }

    fn progress(&self, _: &Submission, _: u64) -> Progress {
        Progress::Untimed
    }

    fn release(&self, _: Submission) {}

    fn devices(&self) -> Vec<serde_json::Value> {
        Vec::new()
    }
}

/// Reads from a buffer, with handles that nothing follows.
fn read_buffer(top: &Table) -> ur_result_t {
    let (queue, buffer, to) = (dangling_mut(), dangling_mut(), dangling_mut::<c_void>());
    // SAFETY: the router has not started, so it reads no handle.
    unsafe { top.urEnqueueMemBufferRead.get()(queue, buffer, true, 0, 1, to, 0, null(), null_mut()) }
}

/// The only test of validation here, which has one place in one chain.
#[test]
fn validation_calls_whatever_is_below_it_and_turns_its_panics_into_errors() {
    unsafe extern "C" fn flush(_: ur_queue_handle_t) -> ur_result_t {
        ur_result_t::ERROR_DEVICE_LOST
    }
    let top = Table::new();
    top.urQueueFlush.set(flush);
    validation::install(&top, Checks::PARAMETERS | Checks::BOUNDS, &Panicking);
    // SAFETY: neither the layer nor the function above reads the handle.
    let flush = |queue| unsafe { top.urQueueFlush.get()(queue) };
    assert_eq!(flush(dangling_mut()), ur_result_t::ERROR_DEVICE_LOST);

    assert_eq!(read_buffer(&top), ur_result_t::ERROR_UNKNOWN);
    VALIDATOR.log().set_callback(Level::Error, |_, _| panic!("in a report"));
    assert_eq!(flush(null_mut()), ur_result_t::ERROR_UNKNOWN);
    VALIDATOR.log().clear_callback();
    assert_eq!(flush(null_mut()), ur_result_t::ERROR_INVALID_NULL_HANDLE);
}

#[test]
fn a_panic_in_tracing_becomes_an_error_code() {
    let (top, folder) = (Table::new(), tempfile::tempdir().unwrap());
    let settings = Settings { file: Some(folder.path().join("trace.json")), ..Settings::default() };
    ur_layers::tracing::install(&top, settings, &Panicking, &|_| true);
    assert_eq!(read_buffer(&top), ur_result_t::ERROR_UNKNOWN);
}
