//! Launches. Only what differs from the kernel's latest launch is set.

use crate::LevelZero;
use crate::driver::{Link, ze, ze_get};
use crate::kernel::{Entry, Kernel};
use crate::queue::{Queue, Work, submit};
use smallvec::SmallVec;
use ur_adapter::args::{Command, LaunchRange};
use ur_adapter::types::Command as Kind;
use ur_adapter::{Code, Error, Ref, Result};
use ur_adapter_kit::arguments::{Argument, Arguments, StoredArguments};
use ur_adapter_kit::geometry::Geometry;
use ur_adapter_kit::launch::{Launch, Options};
use ze_sys::*;

/// What the driver's kernel has been told.
pub struct Settings {
    /// Someone else has the kernel too, so none of this can be relied on.
    pub is_shared: bool,
    arguments: Vec<Option<Told>>,
    group: [usize; 3],
    offset: [usize; 3],
    /// The latest global size that came without a work-group size, and the one chosen for it.
    suggestion: ([usize; 3], [usize; 3]),
}

#[derive(Clone, PartialEq)]
enum Told {
    Value(SmallVec<[u8; 16]>),
    /// Its memory may have been freed and allocated again since, which a driver has to be told.
    Address {
        value: usize,
        frees: u64,
    },
    Local(usize),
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

fn check_index(entry: &Entry, index: u32) -> Result<()> {
    let message = || format!("there is no argument {index}: the kernel takes {}", entry.parameters);
    (index < entry.parameters)
        .then_some(())
        .ok_or_else(|| Error::new(Code::ERROR_INVALID_KERNEL_ARGUMENT_INDEX, message()))
}

impl Settings {
    pub fn new(parameters: u32) -> Self {
        Self {
            is_shared: false,
            arguments: vec![None; parameters as usize],
            group: [0; 3],
            offset: [0; 3],
            suggestion: Default::default(),
        }
    }

    pub fn suggest(&mut self, entry: &Entry, global: [usize; 3]) -> Result<[usize; 3]> {
        if self.suggestion.0 != global {
            let (mut by_driver, limits) = ([0; 3], &entry.limits);
            if let Ok([x, y, z]) = narrow(global, "").map(|sizes| sizes.map(|size| size.max(1))) {
                let [local_x, local_y, local_z] = &mut by_driver;
                // SAFETY: the kernel is alive, and locked.
                unsafe {
                    ze!(zeKernelSuggestGroupSize(entry.native.handle.0, x, y, z, local_x, local_y, local_z))
                }?;
            }
            // The driver does not know of the limits that came as metadata.
            let local = by_driver.map(|size| size as usize);
            let items = local.iter().product();
            let fits = limits.required_size.is_none()
                && (1..=limits.max_items).contains(&items)
                && (0..3).all(|axis| local[axis] <= limits.max_size[axis]);
            self.suggestion = (global, if fits { local } else { limits.suggest(global, limits.max_items) });
        }
        Ok(self.suggestion.1)
    }

    pub fn cooperative_groups(&mut self, entry: &Entry, local: [usize; 3]) -> Result<u32> {
        self.set_group(entry, local)?;
        // SAFETY: the kernel is alive, and locked.
        Ok(unsafe { ze_get!(zeKernelSuggestMaxCooperativeGroupCount(entry.native.handle.0)) }?)
    }

    fn set_group(&mut self, entry: &Entry, local: [usize; 3]) -> Result<()> {
        if self.group != local || self.is_shared {
            let [x, y, z] = narrow(local, "work-group size")?;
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

    #[inline]
    fn set_argument(&mut self, entry: &Entry, index: u32, argument: &Argument<'_, LevelZero>) -> Result<()> {
        check_index(entry, index)?;
        let told = &mut self.arguments[index as usize];
        let address = |value| Told::Address { value, frees: crate::usm::frees() };
        let new = match argument {
            Argument::Value(bytes)
                if !self.is_shared && matches!(told, Some(Told::Value(old)) if old[..] == **bytes) =>
            {
                return Ok(());
            }
            Argument::Value(bytes) => Told::Value(SmallVec::from_slice(bytes)),
            Argument::Pointer(pointer) => address(pointer.to_usize()),
            Argument::Memory(buffer, _) => address(buffer.address.to_usize()),
            Argument::Local(size) => Told::Local(*size),
            Argument::Sampler(_) => return Err(Error::unsupported()),
        };
        if self.is_shared || told.as_ref() != Some(&new) {
            let (size, value) = match &new {
                Told::Value(bytes) => (bytes.len(), bytes.as_ptr()),
                Told::Address { value, .. } => (size_of::<usize>(), std::ptr::from_ref(value).cast()),
                Told::Local(size) => (*size, std::ptr::null()),
            };
            // SAFETY: the kernel is alive and locked, and the driver copies the value.
            unsafe { ze!(zeKernelSetArgumentValue(entry.native.handle.0, index, size, value.cast())) }?;
            *told = Some(new);
        }
        Ok(())
    }

    /// Sets all that a launch needs, and gives its count of work-groups. There is none if it is empty.
    #[inline]
    pub fn prepare<'a>(
        &mut self,
        entry: &Entry,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, LevelZero>,
    ) -> Result<Option<[u32; 3]>> {
        let geometry = Geometry::new(range, &entry.limits, |global| self.suggest(entry, global))?;
        let (mut given, mut local) =
            (SmallVec::<[bool; 64]>::from_elem(self.is_shared, self.arguments.len()), entry.static_local);
        for argument in arguments {
            let (index, argument) = argument?;
            self.set_argument(entry, index, &argument)?;
            given[index as usize] = true;
            local = local.saturating_add(if let Argument::Local(size) = argument { size } else { 0 });
        }
        if let Some(index) = given.iter().position(|is_given| !is_given) {
            return Err(Error::new(
                Code::ERROR_INVALID_KERNEL_ARGS,
                format!("argument {index} is not given"),
            ));
        }
        let (capacity, most_groups) =
            (entry.device.facts.compute.maxSharedLocalMemory as usize, entry.device.facts.max_groups());
        if local > capacity {
            return Err(Error::new(
                Code::ERROR_OUT_OF_RESOURCES,
                format!("the launch needs {local} bytes of local memory, and the device has {capacity}"),
            ));
        }
        if geometry.is_empty() {
            return Ok(None);
        }
        let groups = geometry.groups();
        if (0..3).any(|axis| groups[axis] > most_groups[axis]) {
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
    entry: &Entry,
    range: &LaunchRange<'_>,
    arguments: impl Arguments<'a, LevelZero>,
    is_cooperative: bool,
) -> Result<()> {
    let (mut settings, kernel) = (entry.settings.lock(), entry.native.handle.0);
    let Some(counts @ [x, y, z]) = settings.prepare(entry, range, arguments)? else {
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
        submit(queue, Work::of(Kind::KERNEL_LAUNCH), command, |_, link| {
            // SAFETY: the queue keeps the link, and the caller vouches for the arguments.
            unsafe { append(link, entry, range, arguments.clone(), options.cooperative) }
        })
        .map(drop)
    }

    fn stored_arguments(kernel: &Kernel) -> &StoredArguments<Self> {
        &kernel.stored
    }

    /// Only the driver knows the parameters' sizes, so it is told at once.
    fn check_argument(kernel: &Kernel, index: u32, argument: &Argument<'_, Self>) -> Result<()> {
        let entry = &kernel.entries[0];
        entry.settings.lock().set_argument(entry, index, argument)
    }
}
