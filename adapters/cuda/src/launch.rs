//! From a launch as the API has it to one as the driver has it.

use crate::Cuda;
use crate::device::Device;
use crate::driver::{KernelCall, Sink, Stream};
use crate::kernel::{Entry, Kernel, Variant};
use crate::parameters::{self, Parameters};
use crate::platform::{LOCAL_MEMORY_VARIABLES, explained};
use crate::queue::{Queue, submit};
use std::ffi::c_void;
use std::mem::MaybeUninit;
use ur_adapter::args::{Command, LaunchRange};
use ur_adapter::types::{Command as Kind, ExpKernelArgProperties};
use ur_adapter::{Code, Error, Ref, Result};
use ur_adapter_kit::arguments::{self, Argument, Arguments, StoredArguments};
use ur_adapter_kit::geometry::{Geometry, any_axis};
use ur_adapter_kit::launch::{Launch, Options};

/// The local memory that any kernel may have without asking for it.
const DEFAULT_LOCAL_MEMORY: usize = 48 << 10;

/// Checks a launch, and passes it to `then`. The kernel's context must be current.
#[inline(always)]
pub fn with_call<'a, T>(
    entry: &Entry,
    range: &LaunchRange<'_>,
    arguments: impl Arguments<'a, Cuda>,
    options: Options,
    then: impl FnOnce(&KernelCall<'_>) -> Result<T>,
) -> Result<T> {
    let shape = Shape::of(entry, range)?;
    let mut parameters = Parameters::default();
    let local = parameters.fill(entry.sizes.as_deref(), arguments, options.work_group_memory)?;
    parameters.places.push(shape.offset.as_ptr().cast());
    if local > 0 {
        reserve_local_memory(&entry.device, shape.variant, local)?;
    }
    let cluster = options.cluster.map(|size| {
        let dimensions = range.global_work_size.len();
        [0, 1, 2].map(|axis| if axis < dimensions { size[dimensions - 1 - axis] } else { 1 })
    });
    then(&KernelCall {
        shared_bytes: local as u32,
        cooperative: options.cooperative,
        overlap: options.overlap,
        cluster,
        ..shape.call(&parameters.places)
    })
}

/// A range that the kernel can run over, as the driver takes it.
struct Shape<'a> {
    variant: &'a Variant,
    grid: [u32; 3],
    block: [u32; 3],
    offset: [u32; 3],
}

impl<'a> Shape<'a> {
    #[inline(always)]
    fn of(entry: &'a Entry, range: &LaunchRange<'_>) -> Result<Self> {
        let geometry = Geometry::new(range, &entry.limits, |global| Ok(entry.suggest(global)))?;
        let (Geometry { offset, local, .. }, groups) = (geometry, geometry.groups());
        let has_offset = any_axis(|axis| offset[axis] != 0);
        let variant = if has_offset { offset_variant(entry, offset)? } else { &entry.plain };
        let threads = local[0] * local[1] * local[2];
        if threads > variant.max_threads {
            return Err(too_many_threads(threads, variant));
        }
        if any_axis(|axis| groups[axis] > entry.device.max_grid[axis]) {
            return Err(too_many_groups([groups[0], groups[1], groups[2]], &entry.device));
        }
        let narrow = |[x, y, z]: [usize; 3]| [x as u32, y as u32, z as u32];
        Ok(Self { variant, grid: narrow(groups), block: narrow(local), offset: narrow(offset) })
    }

    #[inline(always)]
    fn call<'b>(&self, parameters: &'b [*const c_void]) -> KernelCall<'b> {
        KernelCall::new(self.variant.function, self.grid, self.block, parameters)
    }
}

/// A kernel that has no variant for an offset does not read one.
#[inline(never)]
fn offset_variant(entry: &Entry, offset: [usize; 3]) -> Result<&Variant> {
    if any_axis(|axis| u32::try_from(offset[axis]).is_err()) {
        let message = format!("the global offset {offset:?} does not fit in 32 bits");
        return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
    }
    Ok(entry.with_offset.as_ref().unwrap_or(&entry.plain))
}

#[cold]
fn too_many_threads(threads: usize, Variant { max_threads, .. }: &Variant) -> Error {
    let message = format!("the kernel's registers allow {max_threads} work-items in a group, not {threads}");
    Error::new(Code::ERROR_OUT_OF_RESOURCES, message)
}

#[cold]
fn too_many_groups(groups: [usize; 3], Device { max_grid, .. }: &Device) -> Error {
    Error::new(
        Code::ERROR_INVALID_VALUE,
        format!("{groups:?} work-groups are above the limit of {max_grid:?}"),
    )
}

fn reserve_local_memory(device: &Device, variant: &Variant, bytes: usize) -> Result<()> {
    let (needed, Device { local_capacity, local_limit, .. }) =
        (bytes.saturating_add(variant.static_local), device);
    let [variable, older] = LOCAL_MEMORY_VARIABLES;
    let cause = match needed {
        _ if needed > *local_capacity => format!("it has {local_capacity}"),
        _ if needed > *local_limit => format!("{variable} or {older} allows {local_limit}"),
        ..=DEFAULT_LOCAL_MEMORY => return Ok(()),
        _ => return Ok(variant.opt_in(device)?),
    };
    let message = format!(
        "Excessive allocation of local memory on the device: the launch needs {needed} bytes, and {cause}"
    );
    Err(explained(Code::ERROR_OUT_OF_RESOURCES, message))
}

#[inline(always)]
fn send(mut stream: &Stream, call: &KernelCall<'_>) -> Result<()> {
    // SAFETY: the caller of the API vouches for the arguments.
    if call.is_empty() { Ok(()) } else { Ok(unsafe { stream.launch(call) }?) }
}

impl Launch for Cuda {
    #[inline(never)]
    fn launch<'a>(
        queue: &Ref<Queue>,
        kernel: &Ref<Kernel>,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, Self>,
        options: Options,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let entry = kernel.on(&queue.device)?;
        submit(queue, Kind::KERNEL_LAUNCH, false, command, |stream| {
            with_call(entry, range, arguments, options, |call| send(stream, call))
        })
    }

    #[inline(always)]
    fn launch_given(
        queue: &Ref<Queue>,
        kernel: &Ref<Kernel>,
        range: &LaunchRange<'_>,
        args: &[ExpKernelArgProperties],
        options: Options,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let entry = kernel.on(&queue.device)?;
        if let Some(sizes) = entry.sizes.as_deref().filter(|_| options == Options::default()) {
            let (shape, mut places) = (Shape::of(entry, range)?, [const { MaybeUninit::uninit() }; _]);
            if let Some(places) = parameters::in_place(sizes, args, shape.offset.as_ptr().cast(), &mut places)
            {
                return submit(queue, Kind::KERNEL_LAUNCH, false, command, |stream| {
                    send(stream, &shape.call(places))
                });
            }
        }
        Self::launch(queue, kernel, range, arguments::given(args), options, command)
    }

    fn stored_arguments(kernel: &Kernel) -> &StoredArguments<Self> {
        &kernel.stored
    }

    fn check_argument(kernel: &Kernel, index: u32, argument: &Argument<'_, Self>) -> Result<()> {
        parameters::check(kernel.entries[0].sizes.as_deref(), index, argument)
    }
}
