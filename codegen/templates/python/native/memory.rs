//! What Python may pass as an address: a number, a buffer, or an array that speaks DLPack.

use crate::call::Call;
use crate::dlpack;
use pyo3::prelude::*;
use pyo3::types::PyInt;
use pyo3::{ffi, intern};
use std::ffi::c_void;
use std::ptr;

pub fn address(object: &Bound<'_, PyAny>, is_written: bool, call: &Call) -> PyResult<*mut c_void> {
    if object.is_none() {
        return Ok(ptr::null_mut());
    }
    let has = |name| object.hasattr(name);
    let is_number = object.is_instance_of::<PyInt>();
    let is_array = !is_number && has(intern!(object.py(), "__dlpack__"))?;
    // One of NumPy's integers is a buffer too, and one of its arrays may stand for an integer.
    if is_number || !is_array && has(intern!(object.py(), "__index__"))? {
        return Ok(ptr::with_exposed_provenance_mut(object.extract()?));
    }
    // SAFETY: the object is alive.
    let is_buffer = unsafe { ffi::PyObject_CheckBuffer(object.as_ptr()) } != 0;
    let (start, size) = match buffer(object, is_written, call) {
        // An array on a device may have the methods of a buffer, and refuse them.
        Err(_) if is_array && !(is_buffer && dlpack::is_on_host(object)?) => dlpack::borrow(object, call)?,
        other => other?,
    };
    call.note_size(size);
    Ok(start)
}

struct View(ffi::Py_buffer);

impl Drop for View {
    fn drop(&mut self) {
        // SAFETY: a view that was never filled has no object, and is left alone.
        Python::attach(|_| unsafe { ffi::PyBuffer_Release(&raw mut self.0) });
    }
}

/// The start and the size of a contiguous buffer, which `call` keeps.
pub fn buffer(object: &Bound<'_, PyAny>, is_written: bool, call: &Call) -> PyResult<(*mut c_void, usize)> {
    let view = &mut call.keep(View(ffi::Py_buffer::new())).0;
    let flags = if is_written { ffi::PyBUF_WRITABLE } else { ffi::PyBUF_SIMPLE };
    // SAFETY: the object is alive, and the view stays where it is.
    if unsafe { ffi::PyObject_GetBuffer(object.as_ptr(), view, flags) } != 0 {
        return Err(PyErr::fetch(object.py()));
    }
    Ok((view.buf, view.len.cast_unsigned()))
}
