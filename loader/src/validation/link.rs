//! What the hand-written functions of this layer share.

use ur_sys::ur_result_t;

/// Runs the layer's part of a call of `function`. A panic becomes an error.
#[inline(always)]
pub fn guard(function: &'static str, body: impl FnOnce() -> ur_result_t) -> ur_result_t {
    tenon_runtime::layer::guard("validation", function, ur_result_t::ERROR_UNKNOWN, body)
}
