//! The printers, as C calls them. The package that exports them expands these macros.

use crate::{NULL_POINTER, SUCCESS, TOO_SMALL, UNKNOWN_FUNCTION};
use std::ffi::{c_char, c_void};

pub type Status = crate::Status;

/// Defines the printer of a type.
#[macro_export]
macro_rules! value_printer {
    ($name:ident, $type:ty) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            value: $type,
            buffer: *mut ::core::ffi::c_char,
            capacity: usize,
            size: *mut usize,
        ) -> $crate::export::Status {
            unsafe { $crate::export::deliver($crate::value(&value), buffer, capacity, size) }
        }
    };
}

/// Defines the printer of the parameter block of the function with this id, or without one, of any function.
#[macro_export]
macro_rules! params_printer {
    ($name:ident) => {
        $crate::params_printer!($name, id, id);
    };
    ($name:ident, $id:expr $(, $param:ident)?) => {
        #[unsafe(no_mangle)]
        unsafe extern "C" fn $name(
            $($param: u32,)?
            block: *const ::core::ffi::c_void,
            buffer: *mut ::core::ffi::c_char,
            capacity: usize,
            size: *mut usize,
        ) -> $crate::export::Status {
            unsafe { $crate::export::params($id, block, buffer, capacity, size) }
        }
    };
}

/// # Safety
/// As for [`crate::params`] and [`deliver`], but the block may be null.
pub unsafe fn params(id: u32, block: *const c_void, buffer: *mut c_char, capacity: usize, size: *mut usize) -> Status {
    if block.is_null() && crate::tables::function(id).is_none_or(|function| !function.fields.is_empty()) {
        return NULL_POINTER;
    }
    // SAFETY: the caller's promise.
    unsafe {
        crate::params(crate::Function(id), block)
            .map_or(UNKNOWN_FUNCTION, |text| deliver(text, buffer, capacity, size))
    }
}

/// # Safety
/// `buffer` must be null or have `capacity` bytes, and `size` must be null or writable.
pub unsafe fn deliver(mut text: String, buffer: *mut c_char, capacity: usize, size: *mut usize) -> Status {
    text.push('\0');
    if !size.is_null() {
        // SAFETY: the caller's promise.
        unsafe { size.write(text.len()) };
    }
    if !buffer.is_null() {
        if text.len() > capacity {
            return TOO_SMALL;
        }
        // SAFETY: the caller's promise, and it fits.
        unsafe { buffer.copy_from(text.as_ptr().cast(), text.len()) };
    }
    SUCCESS
}
