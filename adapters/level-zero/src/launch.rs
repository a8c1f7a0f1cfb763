//! Launches. Only what differs from the kernel's latest launch is set.

use crate::arguments::ToldArguments;
use crate::device::Device;
use crate::driver::{Link, ze, ze_get};
use crate::kernel::{Entry, Kernel};
use crate::program::Program;
use crate::queue::{Queue, submit};
use crate::{LOG, LevelZero, parameters};
use std::ffi::CStr;
use ur_adapter::args::{Command, LaunchRange};
use ur_adapter::types::Command as CommandType;
use ur_adapter::{Address, Code, Error, Ref, Result};
use ur_adapter_kit::arguments::{Argument, Arguments, StoredArguments};
use ur_adapter_kit::geometry::{Geometry, any_axis, groups};
use ur_adapter_kit::launch::{Launch, Options};
use ur_adapter_kit::objects::Plan;
use ze_sys::*;

/// What the driver's kernel has been told.
pub struct Settings {
    /// Someone else has the kernel too, so none of this can be relied on.
    pub is_shared: bool,
    arguments: ToldArguments,
    group: [usize; 3],
    offset: [usize; 3],
    /// The latest global size that came without a work-group size, and the one chosen for it.
    suggestion: Option<([usize; 3], [usize; 3])>,
}

fn narrow(sizes: [usize; 3], what: &str) -> Result<[u32; 3]> {
    match sizes.map(u32::try_from) {
        [Ok(x), Ok(y), Ok(z)] => Ok([x, y, z]),
        _ => Err(Error::new(
            Code::ERROR_INVALID_VALUE,
            format!("the {what} {sizes:?} does not fit in 32 bits"),
        )),
    }
}

#[inline]
fn fits_device(entry: &Entry, groups: [usize; 3]) -> bool {
    let most = entry.device.facts.max_groups();
    !any_axis(|axis| groups[axis] > most[axis])
}

/// The driver's choice, if it has one within the limits that came as metadata, which it does not know.
fn drivers_choice(entry: &Entry, global: [usize; 3]) -> Result<Option<[usize; 3]>> {
    let [Ok(x), Ok(y), Ok(z)] = global.map(|size| u32::try_from(size.max(1))) else { return Ok(None) };
    let mut local = [0; 3];
    let [local_x, local_y, local_z] = &mut local;
    // SAFETY: the kernel is alive, and locked.
    match unsafe { ze!(zeKernelSuggestGroupSize(entry.native.handle.0, x, y, z, local_x, local_y, local_z)) }
    {
        // With the padding between them, the local arguments that were set last are too large.
        Err(failure) if failure.code == ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY => {
            LOG.debug(failure);
            return Ok(None);
        }
        status => status?,
    }
    let (local, limits) = (local.map(|size| size as usize), &entry.limits);
    let fits = limits.required_size.is_none()
        && (1..=limits.max_items).contains(&local.iter().product())
        && !any_axis(|axis| local[axis] > limits.max_size[axis] || !global[axis].is_multiple_of(local[axis]));
    Ok(fits.then_some(local))
}

impl Settings {
    pub fn new(parameters: usize) -> Self {
        Self {
            is_shared: false,
            arguments: ToldArguments::new(parameters),
            group: [0; 3],
            offset: [0; 3],
            suggestion: None,
        }
    }

    #[inline]
    pub fn suggest(&mut self, entry: &Entry, global: [usize; 3]) -> Result<[usize; 3]> {
        if let Some((latest, local)) = self.suggestion
            && latest == global
        {
            return Ok(local);
        }
        let local = self.choose(entry, global, false)?;
        self.suggestion = Some((global, local));
        Ok(local)
    }

    /// A work-group size that the range can be launched with, if there is any.
    fn choose(&mut self, entry: &Entry, global: [usize; 3], is_cooperative: bool) -> Result<[usize; 3]> {
        let mut can_launch = |local| -> Result<bool> {
            let groups = groups(global, local);
            if is_cooperative {
                let total = groups.into_iter().fold(1, usize::saturating_mul);
                return Ok(
                    fits_device(entry, groups) && total <= self.cooperative_groups(entry, local)? as usize
                );
            }
            Ok(fits_device(entry, groups))
        };
        if let Some(local) = drivers_choice(entry, global)?
            && can_launch(local)?
        {
            return Ok(local);
        }
        entry.limits.suggest_where(global, entry.limits.max_items, can_launch)
    }

    pub fn cooperative_groups(&mut self, entry: &Entry, local: [usize; 3]) -> Result<u32> {
        self.set_group(entry, local)?;
        // SAFETY: the kernel is alive, and locked.
        Ok(unsafe { ze_get!(zeKernelSuggestMaxCooperativeGroupCount(entry.native.handle.0)) }?)
    }

    fn set_group(&mut self, entry: &Entry, local: [usize; 3]) -> Result<()> {
        if self.group != local || self.is_shared {
            let [x, y, z] = narrow(local, "work-group size")?;
            // Intel's driver keeps a size that it refuses.
            self.group = [0; 3];
            // SAFETY: the kernel is alive, and locked.
            unsafe { ze!(zeKernelSetGroupSize(entry.native.handle.0, x, y, z)) }?;
            self.group = local;
        }
        Ok(())
    }

    fn set_offset(&mut self, entry: &Entry, offset: [usize; 3]) -> Result<()> {
        let has_offsets = || entry.device.platform().has(ZE_GLOBAL_OFFSET_EXP_NAME);
        if self.offset != offset || (self.is_shared && has_offsets()) {
            let [x, y, z] = narrow(offset, "global offset")?;
            // SAFETY: the kernel is alive, and locked.
            unsafe { ze!(zeKernelSetGlobalOffsetExp(entry.native.handle.0, x, y, z)) }?;
            self.offset = offset;
        }
        Ok(())
    }

    /// Sets all that a launch needs, and gives its count of work-groups. There is none if it is empty.
    #[inline]
    pub fn prepare<'a>(
        &mut self,
        kernel: &Kernel,
        entry: &Entry,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, LevelZero>,
        is_cooperative: bool,
    ) -> Result<Option<[u32; 3]>> {
        // These come first, since the best work-group size depends on the local memory.
        self.arguments.set_all(&kernel.context, entry, arguments, self.is_shared)?;
        let geometry = Geometry::new(range, &entry.limits, |global| {
            if is_cooperative { self.choose(entry, global, true) } else { self.suggest(entry, global) }
        })?;
        if geometry.is_empty() {
            return Ok(None);
        }
        let groups = geometry.groups();
        if !fits_device(entry, groups) {
            let most_groups = entry.device.facts.max_groups();
            return Err(Error::new(
                Code::ERROR_INVALID_VALUE,
                format!("{groups:?} work-groups are above the limit of {most_groups:?}"),
            ));
        }
        self.set_group(entry, geometry.local)?;
        self.set_offset(entry, geometry.offset)?;
        Ok(Some(groups.map(|count| count as u32)))
    }
}

/// # Safety
/// The link must be alive, and the arguments valid when the kernel runs.
#[inline]
pub unsafe fn append<'a>(
    link: Link<'_>,
    kernel: &Kernel,
    entry: &Entry,
    range: &LaunchRange<'_>,
    arguments: impl Arguments<'a, LevelZero>,
    is_cooperative: bool,
) -> Result<()> {
    let mut settings = entry.settings.lock();
    let Some(counts @ [x, y, z]) = settings.prepare(kernel, entry, range, arguments, is_cooperative)? else {
        // SAFETY: the caller's promise.
        return Ok(unsafe { link.barrier() }?);
    };
    let (groups, local) =
        (ze_group_count_t { groupCountX: x, groupCountY: y, groupCountZ: z }, settings.group);
    if is_cooperative {
        let (total, most) =
            (counts.into_iter().fold(1, u32::saturating_mul), settings.cooperative_groups(entry, local)?);
        if total > most {
            return Err(Error::new(
                Code::ERROR_OUT_OF_RESOURCES,
                format!("{most} work-groups can run at once, not {total}"),
            ));
        }
    }
    let kernel = entry.native.handle.0;
    // SAFETY: the caller's promise, and the kernel is locked.
    Ok(unsafe {
        match is_cooperative {
            true => ze!(zeCommandListAppendLaunchCooperativeKernel(
                link.list,
                kernel,
                &groups,
                link.signal,
                link.count(),
                link.waits()
            )),
            false => ze!(zeCommandListAppendLaunchKernel(
                link.list,
                kernel,
                &groups,
                link.signal,
                link.count(),
                link.waits()
            )),
        }
    }?)
}

impl Launch for LevelZero {
    #[inline]
    fn launch<'a>(
        queue: &Ref<Queue>,
        kernel: &Ref<Kernel>,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, Self>,
        options: Options,
        command: Command<'_, Self>,
    ) -> Result<()> {
        if options.cluster.is_some() || options.work_group_memory > 0 {
            return Err(Error::new(
                Code::ERROR_UNSUPPORTED_FEATURE,
                "Level Zero has no clusters, and no local memory but arguments",
            ));
        }
        let entry = kernel.on(&queue.device)?;
        submit(queue, Plan::of(CommandType::KERNEL_LAUNCH), 1, command, |_, link| {
            // SAFETY: the queue keeps the link, and the caller vouches for the arguments.
            unsafe { append(link, kernel, entry, range, arguments.clone(), options.cooperative) }
        })
    }

    fn stored_arguments(kernel: &Kernel) -> &StoredArguments<Self> {
        &kernel.stored
    }

    fn check_argument(kernel: &Kernel, index: u32, argument: &Argument<'_, Self>) -> Result<()> {
        parameters::check(&kernel.entries[0].parameters, index, argument).map(drop)
    }

    fn variable(device: &Ref<Device>, program: &Ref<Program>, name: &CStr) -> Result<(Address, usize)> {
        program.variable(device, name)
    }
}
