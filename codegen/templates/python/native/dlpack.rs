//! DLPack, by which Python's array libraries share memory on any device.

use crate::call::Call;
use pyo3::exceptions::PyBufferError;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use pyo3::{ffi, intern};
use std::ffi::{CStr, c_void};
use std::ptr::{self, NonNull};

const HOST: i32 = 1;

#[repr(C)]
struct Tensor {
    data: *mut c_void,
    device: [i32; 2],
    dimensions: i32,
    kind: u8,
    bits: u8,
    lanes: u16,
    shape: *const i64,
    /// In items. Null means C's order.
    strides: *const i64,
    offset: u64,
}

/// The form from before DLPack 1.0.
#[repr(C)]
struct Unversioned {
    tensor: Tensor,
    context: *mut c_void,
    delete: unsafe extern "C" fn(*mut Self),
}

#[repr(C)]
struct Versioned {
    version: [u32; 2],
    context: *mut c_void,
    delete: unsafe extern "C" fn(*mut Self),
    flags: u64,
    tensor: Tensor,
}

trait Managed {
    const CAPSULE: &'static CStr;
}

impl Managed for Unversioned {
    const CAPSULE: &'static CStr = c"dltensor";
}

impl Managed for Versioned {
    const CAPSULE: &'static CStr = c"dltensor_versioned";
}

#[repr(C)]
struct Export<M> {
    managed: M,
    _kept: (Py<PyAny>, Vec<i64>, Vec<i64>),
}

pub fn is_on_host(array: &Bound<'_, PyAny>) -> PyResult<bool> {
    Ok(array.call_method0(intern!(array.py(), "__dlpack_device__"))?.extract::<(i32, i32)>()?.0 == HOST)
}

/// The start and the size of a contiguous array, which `call` keeps.
pub fn borrow(array: &Bound<'_, PyAny>, call: &Call) -> PyResult<(*mut c_void, usize)> {
    let capsule = array.call_method0(intern!(array.py(), "__dlpack__"))?.cast_into::<PyCapsule>()?;
    // SAFETY: a capsule of this name holds this struct, and frees it since it is not renamed.
    let tensor = unsafe {
        &capsule.pointer_checked(Some(Unversioned::CAPSULE))?.cast::<Unversioned>().as_ref().tensor
    };
    call.keep(capsule.unbind());
    // SAFETY: each array that is not null has one item for each dimension.
    let list = |items: *const i64| unsafe {
        if items.is_null() { &[] } else { std::slice::from_raw_parts(items, tensor.dimensions as usize) }
    };
    let (shape, count) = (list(tensor.shape), list(tensor.shape).iter().product::<i64>());
    let mut axes = shape.iter().zip(list(tensor.strides)).zip(strides(shape));
    if count > 0 && axes.any(|((len, stride), dense)| *len > 1 && *stride != dense) {
        return Err(PyBufferError::new_err("the array is not contiguous"));
    }
    let bits = count as usize * usize::from(tensor.bits) * usize::from(tensor.lanes);
    Ok((tensor.data.wrapping_byte_add(tensor.offset as usize), bits.div_ceil(8)))
}

fn strides(shape: &[i64]) -> Vec<i64> {
    (1..=shape.len()).map(|after| shape[after..].iter().product()).collect()
}

/// A capsule of the contiguous array at `address`, which keeps `owner` alive. `item` is DLPack's code for its type, and its bits.
#[pyfunction]
pub fn dlpack(
    owner: Bound<'_, PyAny>,
    address: usize,
    shape: Vec<i64>,
    item: (u8, u8),
    device: [i32; 2],
    versioned: bool,
) -> PyResult<Bound<'_, PyCapsule>> {
    let (py, strides, context) = (owner.py(), strides(&shape), ptr::null_mut());
    let tensor = Tensor {
        data: ptr::with_exposed_provenance_mut(address),
        device,
        dimensions: i32::try_from(shape.len())?,
        kind: item.0,
        bits: item.1,
        lanes: 1,
        shape: shape.as_ptr(),
        strides: strides.as_ptr(),
        offset: 0,
    };
    let _kept = (owner.unbind(), shape, strides);
    if versioned {
        capsule(
            py,
            Export { managed: Versioned { version: [1, 0], context, delete, flags: 0, tensor }, _kept },
        )
    } else {
        capsule(py, Export { managed: Unversioned { tensor, context, delete }, _kept })
    }
}

fn capsule<M: Managed>(py: Python<'_>, export: Export<M>) -> PyResult<Bound<'_, PyCapsule>> {
    let export = NonNull::from(Box::leak(Box::new(export))).cast();
    // SAFETY: the export starts with the struct that the capsule's name promises.
    unsafe { PyCapsule::new_with_pointer_and_destructor(py, export, M::CAPSULE, Some(delete_unused::<M>)) }
}

unsafe extern "C" fn delete<M>(managed: *mut M) {
    // SAFETY: it is the start of an export, which is deleted once. If the interpreter has ended, that leaks.
    Python::try_attach(|_| drop(unsafe { Box::from_raw(managed.cast::<Export<M>>()) }));
}

/// A consumer renames the capsule, and deletes the export itself.
unsafe extern "C" fn delete_unused<M: Managed>(capsule: *mut ffi::PyObject) {
    // SAFETY: Python passes the capsule, with the interpreter lock held.
    unsafe {
        if ffi::PyCapsule_IsValid(capsule, M::CAPSULE.as_ptr()) != 0 {
            delete(ffi::PyCapsule_GetPointer(capsule, M::CAPSULE.as_ptr()).cast::<M>());
        }
    }
}
