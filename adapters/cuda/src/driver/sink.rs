//! Device work, in a form that either a stream or a graph can take.

use super::sys::{self, CUlaunchAttributeID as Id, CUlaunchAttributeValue as Value};
use super::{Function, Status, Stream, cu_direct};
use smallvec::SmallVec;
use std::ffi::c_void;
use std::ptr;

pub struct KernelCall<'a> {
    pub function: Function,
    pub grid: [u32; 3],
    pub block: [u32; 3],
    pub shared_bytes: u32,
    /// Where the value of each parameter is.
    pub parameters: &'a [*const c_void],
    pub cooperative: bool,
    /// It may start before the kernel ahead of it ends.
    pub overlap: bool,
    pub cluster: Option<[u32; 3]>,
}

impl<'a> KernelCall<'a> {
    #[inline]
    pub fn new(function: Function, grid: [u32; 3], block: [u32; 3], parameters: &'a [*const c_void]) -> Self {
        Self {
            function,
            grid,
            block,
            shared_bytes: 0,
            parameters,
            cooperative: false,
            overlap: false,
            cluster: None,
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        matches!(self.grid, [0, _, _] | [_, 0, _] | [_, _, 0])
    }

    /// The driver only reads through it.
    pub(super) fn parameter_array(&self) -> *mut *mut c_void {
        self.parameters.as_ptr().cast_mut().cast()
    }

    /// Passes `then` the call as the driver's newer functions take it.
    pub(super) fn with_config<T>(
        &self,
        stream: sys::CUstream,
        then: impl FnOnce(&sys::CUlaunchConfig) -> T,
    ) -> T {
        let mut attributes = SmallVec::<[_; 3]>::new();
        let mut add = |id, value| attributes.push(sys::CUlaunchAttribute { id, pad: [0; 4], value });
        if self.cooperative {
            add(Id::CU_LAUNCH_ATTRIBUTE_COOPERATIVE, Value { cooperative: 1 });
        }
        if self.overlap {
            let value = Value { programmaticStreamSerializationAllowed: 1 };
            add(Id::CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION, value);
        }
        if let Some([x, y, z]) = self.cluster {
            let value = Value { clusterDim: sys::CUlaunchAttributeValue_union__bindgen_ty_1 { x, y, z } };
            add(Id::CU_LAUNCH_ATTRIBUTE_CLUSTER_DIMENSION, value);
        }
        then(&sys::CUlaunchConfig {
            gridDimX: self.grid[0],
            gridDimY: self.grid[1],
            gridDimZ: self.grid[2],
            blockDimX: self.block[0],
            blockDimY: self.block[1],
            blockDimZ: self.block[2],
            sharedMemBytes: self.shared_bytes,
            hStream: stream,
            numAttrs: attributes.len() as u32,
            attrs: attributes.as_mut_ptr(),
        })
    }
}

/// Takes work in order. Its context must be current.
///
/// Every method has the same contract: the memory that the work names is valid whenever it runs.
pub trait Sink {
    unsafe fn launch(&mut self, call: &KernelCall<'_>) -> Status;

    unsafe fn copy(&mut self, to: u64, from: u64, bytes: usize) -> Status;

    unsafe fn copy_box(&mut self, copy: &sys::CUDA_MEMCPY3D) -> Status;

    /// Stores `count` copies of the low `size` bytes of `value`. `size` is 1, 2 or 4, and divides `to`.
    unsafe fn set(&mut self, to: u64, value: u32, size: usize, count: usize) -> Status;
}

impl Sink for &Stream {
    #[inline(always)]
    unsafe fn launch(&mut self, call: &KernelCall<'_>) -> Status {
        let KernelCall { grid: [gx, gy, gz], block: [bx, by, bz], shared_bytes: shared, .. } = *call;
        let function = call.function.handle().0;
        let stream = self.handle.0;
        let values = call.parameter_array();
        // SAFETY: the trait's contract. The older functions are used where they will do, for older drivers.
        unsafe {
            if call.overlap || call.cluster.is_some() {
                launch_with_attributes(self, call)
            } else if call.cooperative {
                cu_direct!(cuLaunchCooperativeKernel(
                    function, gx, gy, gz, bx, by, bz, shared, stream, values
                ))
            } else {
                cu_direct!(cuLaunchKernel(
                    function,
                    gx,
                    gy,
                    gz,
                    bx,
                    by,
                    bz,
                    shared,
                    stream,
                    values,
                    ptr::null_mut()
                ))
            }
        }
    }

    #[inline]
    unsafe fn copy(&mut self, to: u64, from: u64, bytes: usize) -> Status {
        // SAFETY: the trait's contract.
        unsafe { cu_direct!(cuMemcpyAsync(to, from, bytes, self.handle.0)) }
    }

    unsafe fn copy_box(&mut self, copy: &sys::CUDA_MEMCPY3D) -> Status {
        // SAFETY: the trait's contract.
        unsafe { cu_direct!(cuMemcpy3DAsync_v2(copy, self.handle.0)) }
    }

    unsafe fn set(&mut self, to: u64, value: u32, size: usize, count: usize) -> Status {
        // SAFETY: the trait's contract.
        unsafe {
            match size {
                1 => cu_direct!(cuMemsetD8Async(to, value as u8, count, self.handle.0)),
                2 => cu_direct!(cuMemsetD16Async(to, value as u16, count, self.handle.0)),
                _ => cu_direct!(cuMemsetD32Async(to, value, count, self.handle.0)),
            }
        }
    }
}

/// # Safety
/// As for [`Sink`].
unsafe fn launch_with_attributes(stream: &Stream, call: &KernelCall<'_>) -> Status {
    // SAFETY: the caller's promise, and the configuration is only read.
    call.with_config(stream.handle.0, |config| unsafe {
        cu_direct!(cuLaunchKernelEx(
            config,
            call.function.handle().0,
            call.parameter_array(),
            ptr::null_mut()
        ))
    })
}
