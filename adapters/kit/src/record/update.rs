//! A recorded launch that can be changed.

use crate::arguments::{Argument, ArgumentList, Arguments};
use crate::launch::Launch;
use ur_adapter::args::LaunchRange;
use ur_adapter::types::{ExpCommandBufferUpdateKernelLaunchDesc as Update, MemFlags};
use ur_adapter::{Address, Code, Error, Objects, Ref, Result};

pub struct RecordedLaunch<A: Objects> {
    pub kernel: Ref<A::Kernel>,
    pub arguments: ArgumentList<A>,
    /// The first kernel too.
    alternatives: Vec<Ref<A::Kernel>>,
    offset: Option<Vec<usize>>,
    global: Vec<usize>,
    local: Option<Vec<usize>>,
}

/// The launch that an update names, if it is one of this buffer's.
pub fn launch_of<T>(found: Option<T>) -> Result<T> {
    let code = Code::ERROR_INVALID_COMMAND_BUFFER_COMMAND_HANDLE_EXP;
    found.ok_or_else(|| Error::new(code, "the command is not a launch of this command buffer"))
}

impl<A: Objects> RecordedLaunch<A> {
    pub fn new<'a>(
        kernel: &Ref<A::Kernel>,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, A>,
        alternatives: &[Ref<A::Kernel>],
    ) -> Result<Self> {
        Ok(Self {
            kernel: kernel.clone(),
            arguments: ArgumentList::copy_of(arguments)?,
            alternatives: alternatives.iter().chain([kernel]).cloned().collect(),
            offset: range.global_work_offset.map(Vec::from),
            global: range.global_work_size.into(),
            local: range.local_work_size.map(Vec::from),
        })
    }

    pub fn range(&self) -> LaunchRange<'_> {
        LaunchRange {
            global_work_offset: self.offset.as_deref(),
            global_work_size: &self.global,
            local_work_size: self.local.as_deref(),
        }
    }

    /// The launch as `update` would have it. A new kernel has only the arguments that `update` gives.
    pub fn updated(&self, update: &Update) -> Result<Self> {
        self.updated_with(update, |_| Ok(ArgumentList::default()))
    }

    /// The same, but a new kernel starts with the arguments that it has stored, as with upstream's adapters.
    pub fn updated_over_stored(&self, update: &Update) -> Result<Self>
    where
        A: Launch,
    {
        self.updated_with(update, |kernel| ArgumentList::copy_of(A::stored_arguments(kernel).read().iter()))
    }

    fn updated_with(
        &self,
        update: &Update,
        first_arguments: impl FnOnce(&A::Kernel) -> Result<ArgumentList<A>>,
    ) -> Result<Self> {
        let invalid = |why| Err(Error::new(Code::ERROR_INVALID_VALUE, why));
        let kernel = update.new_kernel::<A>()?.unwrap_or(&self.kernel);
        if !self.alternatives.contains(kernel) {
            return invalid("the new kernel was not recorded as an alternative");
        }
        let (offset, global) = (update.new_global_work_offset()?, update.new_global_work_size()?);
        if update.new_work_dim() as usize != self.global.len() && (offset.is_none() || global.is_none()) {
            return invalid("new dimensions need a new global size and offset");
        }
        let kept_local = if global.is_none() { self.local.as_deref() } else { None };
        let mut arguments = if *kernel == self.kernel {
            ArgumentList::copy_of(self.arguments.iter())?
        } else {
            first_arguments(kernel)?
        };
        change_arguments(&mut arguments, update)?;
        Ok(Self {
            kernel: kernel.clone(),
            arguments,
            alternatives: self.alternatives.clone(),
            offset: offset.or(self.offset.as_deref()).map(Vec::from),
            global: global.unwrap_or(&self.global).into(),
            local: update.new_local_work_size()?.or(kept_local).map(Vec::from),
        })
    }
}

fn change_arguments<A: Objects>(arguments: &mut ArgumentList<A>, update: &Update) -> Result<()> {
    for new in update.new_mem_obj_arg_list()? {
        let access = new.properties()?.map_or(MemFlags::READ_WRITE, |given| given.memory_access());
        arguments.set(new.arg_index(), Argument::memory(new.new_mem_obj_arg::<A>()?, access));
    }
    for new in update.new_pointer_arg_list()? {
        let address = match new.new_pointer_arg()?.and_then(<[u8]>::first_chunk) {
            Some(bytes) => usize::from_ne_bytes(*bytes),
            None => 0,
        };
        // SAFETY: the caller vouches for it, as for any argument.
        arguments.set(new.arg_index(), Argument::Pointer(unsafe { Address::from_usize(address) }));
    }
    for new in update.new_value_arg_list()? {
        let argument = new.new_value_arg()?.map_or(Argument::Local(new.arg_size()), Argument::Value);
        arguments.try_set(new.arg_index(), argument)?;
    }
    Ok(())
}
