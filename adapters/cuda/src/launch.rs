//! From a launch as the API has it to one as the driver has it.

use crate::Cuda;
use crate::device::Device;
use crate::driver::{KernelCall, Sink};
use crate::kernel::{Entry, Kernel, Variant};
use crate::parameters::{self, Parameters};
use crate::platform::{LOCAL_MEMORY_VARIABLES, explained};
use crate::queue::{Queue, submit};
use ur_adapter::args::{Command, LaunchRange};
use ur_adapter::types::Command as Kind;
use ur_adapter::{Code, Error, Ref, Result};
use ur_adapter_kit::arguments::{Argument, Arguments, StoredArguments};
use ur_adapter_kit::geometry::Geometry;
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
    let geometry = Geometry::new(range, &entry.limits, |global| Ok(entry.suggest(global)))?;
    let mut parameters = Parameters::default();
    let local = parameters.fill(entry.sizes.as_deref(), arguments, options.work_group_memory)?;
    let offset = geometry.offset.map(|offset| offset as u32);
    let variant = if geometry.offset == [0; 3] { &entry.plain } else { offset_variant(entry, &geometry)? };
    parameters.places.push(offset.as_ptr().cast());
    let groups = geometry.groups();
    check_shape(&entry.device, variant, geometry.local, groups)?;
    if local > 0 {
        reserve_local_memory(&entry.device, variant, local)?;
    }
    let cluster = options.cluster.map(|size| {
        let dimensions = geometry.dimensions as usize;
        [0, 1, 2].map(|axis| if axis < dimensions { size[dimensions - 1 - axis] } else { 1 })
    });
    let narrow = |sizes: [usize; 3]| sizes.map(|size| size as u32);
    let call = KernelCall::new(variant.function, narrow(groups), narrow(geometry.local), &parameters.places);
    then(&KernelCall {
        shared_bytes: local as u32,
        cooperative: options.cooperative,
        overlap: options.overlap,
        cluster,
        ..call
    })
}

/// A kernel that has no variant for an offset does not read one.
fn offset_variant<'a>(entry: &'a Entry, geometry: &Geometry) -> Result<&'a Variant> {
    if geometry.offset.iter().any(|offset| u32::try_from(*offset).is_err()) {
        let message = format!("the global offset {:?} does not fit in 32 bits", geometry.offset);
        return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
    }
    Ok(entry.with_offset.as_ref().unwrap_or(&entry.plain))
}

#[inline]
fn check_shape(device: &Device, variant: &Variant, local: [usize; 3], groups: [usize; 3]) -> Result<()> {
    let (threads, most) = (local.iter().product::<usize>(), variant.max_threads);
    if threads > most {
        let message = format!("the kernel's registers allow {most} work-items in a group, not {threads}");
        return Err(Error::new(Code::ERROR_OUT_OF_RESOURCES, message));
    }
    if (0..3).any(|axis| groups[axis] > device.max_grid[axis]) {
        let message = format!("{groups:?} work-groups are above the limit of {:?}", device.max_grid);
        return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
    }
    Ok(())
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

impl Launch for Cuda {
    #[inline]
    fn launch<'a>(
        queue: &Ref<Queue>,
        kernel: &Ref<Kernel>,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, Self>,
        options: Options,
        command: Command<'_, Self>,
    ) -> Result<()> {
        let entry = kernel.on(&queue.device)?;
        submit(queue, Kind::KERNEL_LAUNCH, false, command, |mut stream| {
            with_call(entry, range, arguments, options, |call| {
                // SAFETY: the caller vouches for the arguments.
                if call.is_empty() { Ok(()) } else { Ok(unsafe { stream.launch(call) }?) }
            })
        })
    }

    fn stored_arguments(kernel: &Kernel) -> &StoredArguments<Self> {
        &kernel.stored
    }

    fn check_argument(kernel: &Kernel, index: u32, argument: &Argument<'_, Self>) -> Result<()> {
        parameters::check(kernel.entries[0].sizes.as_deref(), index, argument)
    }
}
