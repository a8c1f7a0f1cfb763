//! The loader's own functions, as C calls them.

use crate::config::{CodeLocation, Config};
use crate::{lifetime, selector};
use std::ffi::{CStr, c_char, c_void};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use ur_sys::*;

/// Another loader holds our tables. It calls no `urLoaderInit` of ours.
static IS_ADAPTER: AtomicBool = AtomicBool::new(false);

struct Exports;

ur_dispatch::export!(Exports);

impl ur_dispatch::Loader for Exports {
    fn entered_as_adapter(&self) {
        IS_ADAPTER.store(true, Ordering::Release);
    }

    fn start_on_demand(&self) {
        if IS_ADAPTER.load(Ordering::Acquire) {
            lifetime::init_for_good();
        }
    }

    unsafe fn loader_init(
        &self,
        flags: ur_device_init_flags_t,
        config: ur_loader_config_handle_t,
    ) -> ur_result_t {
        if flags.0 & UR_DEVICE_INIT_FLAGS_MASK != 0 {
            return ur_result_t::ERROR_INVALID_ENUMERATION;
        }
        // SAFETY: a handle is null or live.
        let config = unsafe { config.cast::<Config>().as_ref() };
        code(lifetime::init(config.map(|config| config.setup().clone()).unwrap_or_default()))
    }

    unsafe fn loader_tear_down(&self) -> ur_result_t {
        // SAFETY: the API allows no other call during the last teardown.
        code(unsafe { lifetime::tear_down() })
    }

    unsafe fn loader_config_create(&self, config: *mut ur_loader_config_handle_t) -> ur_result_t {
        // SAFETY: an output is null or writable.
        let place = unsafe { config.as_mut() }.ok_or(ur_result_t::ERROR_INVALID_NULL_POINTER);
        code(place.map(|place| *place = Arc::into_raw(Arc::<Config>::default()).cast_mut().cast()))
    }

    unsafe fn loader_config_retain(&self, config: ur_loader_config_handle_t) -> ur_result_t {
        // SAFETY: a handle is null or live.
        code(unsafe { share(config) }.map(std::mem::forget))
    }

    unsafe fn loader_config_release(&self, config: ur_loader_config_handle_t) -> ur_result_t {
        // SAFETY: a handle is null or live, and the caller gives its reference up.
        unsafe { code(share(config).map(|_| Arc::decrement_strong_count(config.cast::<Config>()))) }
    }

    unsafe fn loader_config_get_info(
        &self,
        config: ur_loader_config_handle_t,
        query: ur_loader_config_info_t,
        size: usize,
        value: *mut c_void,
        size_out: *mut usize,
    ) -> ur_result_t {
        // SAFETY: a handle is null or live.
        let answer = unsafe { share(config) }.and_then(|config| {
            if value.is_null() && (size != 0 || size_out.is_null()) {
                return Err(ur_result_t::ERROR_INVALID_NULL_POINTER);
            }
            Config::answer(query, Arc::strong_count(&config) - 1)
        });
        code(answer.and_then(|answer| {
            // SAFETY: the outputs are null or writable, `value` for `size` bytes.
            unsafe {
                if let Some(size_out) = size_out.as_mut() {
                    *size_out = answer.len();
                }
                match value.is_null() {
                    true => {}
                    false if size != answer.len() => return Err(ur_result_t::ERROR_INVALID_SIZE),
                    false => value.cast::<u8>().copy_from(answer.as_ptr(), size),
                }
            }
            Ok(())
        }))
    }

    unsafe fn loader_config_enable_layer(
        &self,
        config: ur_loader_config_handle_t,
        name: *const c_char,
    ) -> ur_result_t {
        // SAFETY: a handle is null or live, and a name is null or a string.
        code(unsafe {
            share(config).and_then(|config| match name.is_null() {
                true => Err(ur_result_t::ERROR_INVALID_NULL_POINTER),
                false => config.setup().enable(CStr::from_ptr(name).to_bytes()),
            })
        })
    }

    unsafe fn loader_config_set_code_location_callback(
        &self,
        config: ur_loader_config_handle_t,
        callback: ur_code_location_callback_t,
        data: *mut c_void,
    ) -> ur_result_t {
        // SAFETY: a handle is null or live.
        code(unsafe { share(config) }.and_then(|config| {
            let callback = callback.ok_or(ur_result_t::ERROR_INVALID_NULL_POINTER)?;
            config.setup().code_location = Some(CodeLocation { callback, data });
            Ok(())
        }))
    }

    unsafe fn loader_config_set_mocking_enabled(
        &self,
        config: ur_loader_config_handle_t,
        enable: ur_bool_t,
    ) -> ur_result_t {
        // SAFETY: a handle is null or live.
        code(unsafe { share(config) }.map(|config| config.setup().mock = enable != 0))
    }

    unsafe fn device_get_selected(
        &self,
        platform: ur_platform_handle_t,
        kind: ur_device_type_t,
        capacity: u32,
        devices: *mut ur_device_handle_t,
        total: *mut u32,
    ) -> ur_result_t {
        let room = match (capacity, devices.is_null()) {
            _ if platform.is_null() => return ur_result_t::ERROR_INVALID_NULL_HANDLE,
            _ if kind.name().is_none() => return ur_result_t::ERROR_INVALID_ENUMERATION,
            (0, true) => &mut [][..],
            (_, true) => return ur_result_t::ERROR_INVALID_NULL_POINTER,
            (0, false) => return ur_result_t::ERROR_INVALID_SIZE,
            // SAFETY: the array has that much room.
            (_, false) => unsafe { std::slice::from_raw_parts_mut(devices.cast(), capacity as usize) },
        };
        // SAFETY: the platform is live, and an output is null or writable.
        code(unsafe {
            selector::select(platform, kind, room).map(|count| {
                if !total.is_null() {
                    total.write(count as u32);
                }
            })
        })
    }
}

fn code(result: Result<(), ur_result_t>) -> ur_result_t {
    result.err().unwrap_or(ur_result_t::SUCCESS)
}

/// One more reference to the configuration that `handle` stands for.
///
/// # Safety
/// `handle` must be null or live.
unsafe fn share(handle: ur_loader_config_handle_t) -> Result<Arc<Config>, ur_result_t> {
    if handle.is_null() {
        return Err(ur_result_t::ERROR_INVALID_NULL_HANDLE);
    }
    // SAFETY: a live handle came from `Arc::into_raw`.
    unsafe {
        Arc::increment_strong_count(handle.cast::<Config>());
        Ok(Arc::from_raw(handle.cast()))
    }
}
