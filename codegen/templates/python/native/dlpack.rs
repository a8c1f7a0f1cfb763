//! DLPack, by which Python's array libraries share memory on any device.

use crate::call::Call;
use crate::memory::Array;
use pyo3::exceptions::{PyBufferError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyCapsule};
use pyo3::{ffi, intern};
use std::ffi::{CStr, c_void};
use std::ptr::{self, NonNull};

const HOST: i32 = 1;

/// The newest version whose flags are all known here. A later minor one keeps the layout.
const VERSION: (u32, u32) = (1, 1);
const READ_ONLY: u64 = 1;
const IS_COPIED: u64 = 1 << 1;
/// An item of less than a byte takes a whole one.
const IS_PADDED: u64 = 1 << 2;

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

/// A contiguous array, which `call` keeps.
pub fn borrow(array: &Bound<'_, PyAny>, call: &Call) -> PyResult<Array> {
    let capsule = export(array)?;
    call.keep(capsule.clone().unbind());
    // SAFETY: a capsule of each name holds that struct, and frees it since it is not renamed. Every version
    // starts with its number.
    unsafe {
        if !capsule.is_valid_checked(Some(Versioned::CAPSULE)) {
            let managed = capsule.pointer_checked(Some(Unversioned::CAPSULE))?.cast::<Unversioned>();
            return described(&managed.as_ref().tensor, 0);
        }
        let managed = capsule.pointer_checked(Some(Versioned::CAPSULE))?;
        let [major, minor] = managed.cast::<[u32; 2]>().read();
        if major != VERSION.0 {
            return Err(PyBufferError::new_err(format!("DLPack {major}.{minor} is not known here")));
        }
        let managed = managed.cast::<Versioned>().as_ref();
        described(&managed.tensor, managed.flags)
    }
}

/// Only a versioned capsule can say that its array is read-only. A library from before those refuses the keyword.
fn export<'py>(array: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyCapsule>> {
    let (py, method) = (array.py(), intern!(array.py(), "__dlpack__"));
    let keywords = [(intern!(py, "max_version"), VERSION)].into_py_dict(py)?;
    let capsule = match array.call_method(method, (), Some(&keywords)) {
        Err(error) if error.is_instance_of::<PyTypeError>(py) => array.call_method0(method)?,
        other => other?,
    };
    Ok(capsule.cast_into()?)
}

/// # Safety
/// The shape and the strides are each null, or have one item for each dimension.
unsafe fn described(tensor: &Tensor, flags: u64) -> PyResult<Array> {
    let impossible = || PyBufferError::new_err("the array's shape is impossible");
    let dimensions = usize::try_from(tensor.dimensions).map_err(|_| impossible())?;
    // SAFETY: the caller's promise.
    let list = |items: *const i64| unsafe {
        if items.is_null() { &[] } else { std::slice::from_raw_parts(items, dimensions) }
    };
    let shape = list(tensor.shape);
    let item_bits = usize::from(if flags & IS_PADDED == 0 { tensor.bits } else { tensor.bits.max(8) });
    let mut bits = item_bits * usize::from(tensor.lanes);
    for len in shape {
        bits = usize::try_from(*len).ok().and_then(|len| bits.checked_mul(len)).ok_or_else(impossible)?;
    }
    if bits > 0 {
        let mut axes = shape.iter().zip(list(tensor.strides)).zip(strides(shape));
        if axes.any(|((len, stride), dense)| *len > 1 && *stride != dense) {
            return Err(PyBufferError::new_err("the array is not contiguous"));
        }
    }
    Ok(Array {
        start: tensor.data.wrapping_byte_add(tensor.offset as usize),
        size: bits.div_ceil(8),
        is_read_only: flags & READ_ONLY != 0,
        is_copy: flags & IS_COPIED != 0,
        is_swapped: false,
    })
}

fn strides(shape: &[i64]) -> Vec<i64> {
    (1..=shape.len()).map(|after| shape[after..].iter().product()).collect()
}

/// A capsule of the contiguous array at `address`, which keeps `owner` alive. `item` is DLPack's code for its type, and its bits.
#[pyfunction]
#[pyo3(signature = (owner, address, shape, item, device, versioned, is_copy = false))]
pub fn dlpack(
    owner: Bound<'_, PyAny>,
    address: usize,
    shape: Vec<i64>,
    item: (u8, u8),
    device: [i32; 2],
    versioned: bool,
    is_copy: bool,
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
        let flags = if is_copy { IS_COPIED } else { 0 };
        capsule(py, Export { managed: Versioned { version: [1, 0], context, delete, flags, tensor }, _kept })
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
    crate::process::attach(|_| drop(unsafe { Box::from_raw(managed.cast::<Export<M>>()) }));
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
