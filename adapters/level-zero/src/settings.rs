//! The state of the driver's kernel. Only what differs from its latest launch is set.

use crate::arguments::ToldArguments;
use crate::context::Context;
use crate::device_kernel::DeviceKernel;
use crate::driver::{ze, ze_get};
use crate::{LOG, LevelZero};
use ur_adapter::args::LaunchRange;
use ur_adapter::{Code, Error, Result};
use ur_adapter_kit::arguments::Arguments;
use ur_adapter_kit::geometry::{Geometry, any_axis, groups};
use ze_sys::*;

/// What the driver's kernel has been told.
pub struct Settings {
    /// Someone else has the kernel too, so none of this can be relied on.
    pub is_shared: bool,
    arguments: ToldArguments,
    pub group: [usize; 3],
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
fn fits_device(kernel: &DeviceKernel, groups: [usize; 3]) -> bool {
    let most = kernel.device.facts.max_groups();
    !any_axis(|axis| groups[axis] > most[axis])
}

/// The driver's choice, if it has one within the limits that came as metadata, which it does not know.
fn drivers_choice(kernel: &DeviceKernel, global: [usize; 3]) -> Result<Option<[usize; 3]>> {
    let [Ok(x), Ok(y), Ok(z)] = global.map(|size| u32::try_from(size.max(1))) else { return Ok(None) };
    let mut local = [0; 3];
    let [local_x, local_y, local_z] = &mut local;
    // SAFETY: the kernel is alive, and locked.
    match unsafe { ze!(zeKernelSuggestGroupSize(kernel.native.handle.0, x, y, z, local_x, local_y, local_z)) }
    {
        // With the padding between them, the local arguments that were set last are too large.
        Err(failure) if failure.code == ZE_RESULT_ERROR_OUT_OF_DEVICE_MEMORY => {
            LOG.debug(failure);
            return Ok(None);
        }
        status => status?,
    }
    let local = local.map(|size| size as usize);
    let limits = &kernel.limits;
    let fits = limits.required_size.is_none()
        && (1..=limits.max_items).contains(&local.iter().product())
        && !any_axis(|axis| local[axis] > limits.max_size[axis] || !global[axis].is_multiple_of(local[axis]));
    Ok(if fits { Some(local) } else { None })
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
    pub fn suggest(&mut self, kernel: &DeviceKernel, global: [usize; 3]) -> Result<[usize; 3]> {
        if let Some((latest, local)) = self.suggestion
            && latest == global
        {
            return Ok(local);
        }
        let local = self.choose(kernel, global, false)?;
        self.suggestion = Some((global, local));
        Ok(local)
    }

    /// A work-group size that the range can be launched with, if there is any.
    fn choose(
        &mut self,
        kernel: &DeviceKernel,
        global: [usize; 3],
        is_cooperative: bool,
    ) -> Result<[usize; 3]> {
        let mut can_launch = |local| -> Result<bool> {
            let groups = groups(global, local);
            if !fits_device(kernel, groups) {
                return Ok(false);
            }
            if !is_cooperative {
                return Ok(true);
            }
            let total = groups.into_iter().fold(1, usize::saturating_mul);
            Ok(total <= self.cooperative_groups(kernel, local)? as usize)
        };
        if let Some(local) = drivers_choice(kernel, global)?
            && can_launch(local)?
        {
            return Ok(local);
        }
        kernel.limits.suggest_where(global, kernel.limits.max_items, can_launch)
    }

    pub fn cooperative_groups(&mut self, kernel: &DeviceKernel, local: [usize; 3]) -> Result<u32> {
        self.set_group(kernel, local)?;
        // SAFETY: the kernel is alive, and locked.
        Ok(unsafe { ze_get!(zeKernelSuggestMaxCooperativeGroupCount(kernel.native.handle.0)) }?)
    }

    fn set_group(&mut self, kernel: &DeviceKernel, local: [usize; 3]) -> Result<()> {
        if self.group != local || self.is_shared {
            let [x, y, z] = narrow(local, "work-group size")?;
            // Intel's driver keeps a size that it refuses.
            self.group = [0; 3];
            // SAFETY: the kernel is alive, and locked.
            unsafe { ze!(zeKernelSetGroupSize(kernel.native.handle.0, x, y, z)) }?;
            self.group = local;
        }
        Ok(())
    }

    fn set_offset(&mut self, kernel: &DeviceKernel, offset: [usize; 3]) -> Result<()> {
        let has_offsets = || kernel.device.platform().has(ZE_GLOBAL_OFFSET_EXP_NAME);
        if self.offset != offset || (self.is_shared && has_offsets()) {
            let [x, y, z] = narrow(offset, "global offset")?;
            // SAFETY: the kernel is alive, and locked.
            unsafe { ze!(zeKernelSetGlobalOffsetExp(kernel.native.handle.0, x, y, z)) }?;
            self.offset = offset;
        }
        Ok(())
    }

    /// Sets all that a launch needs, and gives its count of work-groups. There is none if it is empty.
    #[inline]
    pub fn prepare<'a>(
        &mut self,
        context: &Context,
        kernel: &DeviceKernel,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, LevelZero>,
        is_cooperative: bool,
    ) -> Result<Option<[u32; 3]>> {
        // These come first, since the best work-group size depends on the local memory.
        self.arguments.set_all(context, kernel, arguments, self.is_shared)?;
        let geometry = Geometry::new(range, &kernel.limits, |global| {
            if is_cooperative { self.choose(kernel, global, true) } else { self.suggest(kernel, global) }
        })?;
        if geometry.is_empty() {
            return Ok(None);
        }
        let groups = geometry.groups();
        if !fits_device(kernel, groups) {
            let most_groups = kernel.device.facts.max_groups();
            return Err(Error::new(
                Code::ERROR_INVALID_VALUE,
                format!("{groups:?} work-groups are above the limit of {most_groups:?}"),
            ));
        }
        self.set_group(kernel, geometry.local)?;
        self.set_offset(kernel, geometry.offset)?;
        Ok(Some(groups.map(|count| count as u32)))
    }
}
