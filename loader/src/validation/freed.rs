//! Uses of freed USM: what the adapters know of it, and the pointers that the spec sees only as bytes.

use super::link::guard;
use crate::ask::ask;
use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut as handle;
use tenon_runtime::validation::{Call, Subject, is_host_memory};
use ur_dispatch::{ROUTER, Table};
use ur_layers::validation::VALIDATOR;
use ur_sys::*;

static BELOW: Table = Table::new();

pub fn install(top: &Table) {
    VALIDATOR.set_reuse_test(may_be_reused);
    BELOW.copy_from(top);
    top.urKernelSetExecInfo.set(set_exec_info);
    top.urCommandBufferUpdateKernelLaunchExp.set(update_launches);
}

fn may_be_reused(address: usize, subject: Option<Subject>) -> bool {
    let adapters = ROUTER.adapters().unwrap_or_default();
    let mut handshakes = adapters.iter().filter_map(|adapter| adapter.handshake());
    if handshakes.any(|handshake| (handshake.keeps_freed)(address)) {
        return false;
    }
    if is_host_memory(address) {
        return true;
    }
    let Some(context) = subject.and_then(context_of) else { return true };
    let query = ur_usm_alloc_info_t::TYPE;
    // SAFETY: the subject keeps its context alive, and any address may be asked about.
    let kind = unsafe { ask!(urUSMGetMemAllocInfo(context, handle(address), query) as ur_usm_type_t) };
    kind != Some(ur_usm_type_t::UNKNOWN)
}

fn context_of(subject: Subject) -> Option<ur_context_handle_t> {
    let object = subject.handle;
    // SAFETY: a subject is a live handle of its kind, and each answer is a context.
    unsafe {
        match subject.kind {
            "ur_context_handle_t" => Some(handle(object)),
            "ur_queue_handle_t" => ask!(urQueueGetInfo(handle(object), ur_queue_info_t::CONTEXT) as _),
            "ur_kernel_handle_t" => ask!(urKernelGetInfo(handle(object), ur_kernel_info_t::CONTEXT) as _),
            _ => None,
        }
    }
}

unsafe extern "C" fn set_exec_info(
    kernel: ur_kernel_handle_t,
    setting: ur_kernel_exec_info_t,
    size: usize,
    properties: *const ur_kernel_exec_info_properties_t,
    value: *const c_void,
) -> ur_result_t {
    guard("urKernelSetExecInfo", || {
        let mut call = VALIDATOR.call::<true, false>("urKernelSetExecInfo");
        // SAFETY: these are the program's arguments, and this setting's value is a list of addresses.
        unsafe {
            if setting == ur_kernel_exec_info_t::USM_PTRS {
                let count = size / size_of::<usize>();
                call.each("pPropValue", value.cast(), count, |call, &address| {
                    call.address_or_end("", address)
                });
            }
            if !call.proceeds() {
                return ur_result_t(call.result());
            }
            BELOW.urKernelSetExecInfo.get()(kernel, setting, size, properties, value)
        }
    })
}

unsafe extern "C" fn update_launches(
    buffer: ur_exp_command_buffer_handle_t,
    count: u32,
    updates: *const ur_exp_command_buffer_update_kernel_launch_desc_t,
) -> ur_result_t {
    guard("urCommandBufferUpdateKernelLaunchExp", || {
        let mut call = VALIDATOR.call::<true, false>("urCommandBufferUpdateKernelLaunchExp");
        // SAFETY: these are the program's arguments.
        unsafe {
            call.each("pUpdateKernelLaunch", updates, count as usize, |call, update| {
                check_update(call, update)
            });
            if !call.proceeds() {
                return ur_result_t(call.result());
            }
            BELOW.urCommandBufferUpdateKernelLaunchExp.get()(buffer, count, updates)
        }
    })
}

/// # Safety
/// Each pointer in `update` must be null or valid.
unsafe fn check_update(call: &mut Call<true>, update: &ur_exp_command_buffer_update_kernel_launch_desc_t) {
    let count = update.numNewPointerArgs as usize;
    // SAFETY: the caller's promise.
    unsafe {
        call.each("pNewPointerArgList", update.pNewPointerArgList, count, |call, argument| {
            let place = argument.pNewPointerArg.cast();
            call.inside("pNewPointerArg", place, |call, &address| call.address_or_end("", address));
        });
    }
}
