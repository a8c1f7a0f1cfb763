//! Kernels, with what the driver says of each on each device.

use crate::Cuda;
use crate::context::Context;
use crate::device::Device;
use crate::device_info::WARP;
use crate::driver::sys::{CUfunc_cache, CUfunction_attribute::*};
use crate::driver::{CudaContext, Function, Status};
use crate::program::Program;
use crate::queue::Queue;
use std::ffi::{CStr, CString};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use ur_adapter::query::{KernelGroupInfo, KernelInfo, KernelSubGroupInfo};
use ur_adapter::types::{
    ExpKernelArgProperties, KernelCacheConfig, KernelExecInfo, KernelExecInfoProperties,
    KernelNativeProperties, NativeHandle,
};
use ur_adapter::{Answered, Code, Error, Listing, Ref, Result, api};
use ur_adapter_kit::arguments::StoredArguments;
use ur_adapter_kit::build_log::not_built;
use ur_adapter_kit::geometry::{Limits, global_size};
use ur_adapter_kit::metadata::KernelMetadata;

/// CUDA has no global offset, so DPC++ compiles each kernel again, under this name, with one as a last argument.
pub const OFFSET_SUFFIX: &str = "_with_offset";

pub struct Kernel {
    /// There is at least one.
    pub entries: Vec<Entry>,
    pub stored: StoredArguments<Cuda>,
    name: CString,
    metadata: KernelMetadata,
    program: Option<Ref<Program>>,
    context: Ref<Context>,
}

/// A kernel on one device.
pub struct Entry {
    pub device: Ref<Device>,
    context: CudaContext,
    pub plain: Variant,
    pub with_offset: Option<Variant>,
    /// The bytes of each parameter, if the driver can say.
    pub sizes: Option<Vec<usize>>,
    pub limits: Limits,
    best_threads: usize,
}

pub struct Variant {
    pub function: Function,
    /// The most threads in a block that its registers allow.
    pub max_threads: usize,
    pub static_local: usize,
    is_opted_in: AtomicBool,
}

impl Variant {
    fn new(function: Function) -> Status<Self> {
        let max_threads = function.attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK)?;
        let static_local = function.attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES)?;
        Ok(Self { function, max_threads, static_local, is_opted_in: false.into() })
    }

    /// Lets it have all of the device's local memory. The context must be current.
    pub fn opt_in(&self, device: &Device) -> Status {
        if !self.is_opted_in.load(Relaxed) {
            self.function.set_attribute(
                CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES,
                device.local_capacity - self.static_local,
            )?;
            self.is_opted_in.store(true, Relaxed);
        }
        Ok(())
    }
}

impl Entry {
    fn new(
        device: &Ref<Device>,
        context: CudaContext,
        plain: Function,
        with_offset: Option<Function>,
        metadata: &KernelMetadata,
    ) -> Status<Self> {
        let _current = context.enter()?;
        let (plain, with_offset) = (Variant::new(plain)?, with_offset.map(Variant::new).transpose()?);
        let most =
            plain.max_threads.min(with_offset.as_ref().map_or(usize::MAX, |variant| variant.max_threads));
        Ok(Self {
            device: device.clone(),
            context,
            sizes: plain.function.parameter_sizes().ok(),
            limits: Limits::new(device.max_block, device.max_threads, metadata),
            best_threads: plain.function.best_block_size()?.min(most),
            plain,
            with_offset,
        })
    }

    #[inline]
    pub fn suggest(&self, global: [usize; 3]) -> [usize; 3] {
        self.limits.suggest(global, self.best_threads)
    }
}

impl Kernel {
    #[inline]
    pub fn on(&self, device: &Ref<Device>) -> Result<&Entry> {
        self.entries.iter().find(|entry| entry.device == *device).ok_or_else(not_built)
    }
}

impl api::Kernel for Cuda {
    ur_adapter_kit::argument_methods!();

    fn create(program: &Ref<Program>, name: &CStr) -> Result<Ref<Kernel>> {
        let unknown =
            || Error::new(Code::ERROR_INVALID_KERNEL_NAME, format!("the program has no kernel {name:?}"));
        let variant =
            CString::new([name.to_bytes(), OFFSET_SUFFIX.as_bytes()].concat()).map_err(|_| unknown())?;
        let (metadata, mut entries) = (program.metadata.kernel(name), Vec::new());
        for (device, module) in program.modules()? {
            // SAFETY: the kernel keeps its program, and that keeps the module.
            let (plain, with_offset) =
                unsafe { (module.function(name)?.ok_or_else(unknown)?, module.function(&variant)?) };
            entries.push(Entry::new(device, module.context, plain, with_offset, &metadata)?);
        }
        let (stored, context) = (StoredArguments::default(), program.context.clone());
        Ok(Ref::new(Kernel {
            entries,
            stored,
            name: name.into(),
            metadata,
            program: Some(program.clone()),
            context,
        }))
    }

    fn create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        program: Option<&Ref<Program>>,
        _: Option<&KernelNativeProperties>,
    ) -> Result<Ref<Kernel>> {
        let (device, metadata) = (&context.devices[0], KernelMetadata::default());
        // SAFETY: the caller vouches for the handle.
        let (function, cuda) = (unsafe { Function::from_native(native) }, context.gpu(device)?.context);
        let (entries, name) =
            (vec![Entry::new(device, cuda, function, None, &metadata)?], function.name().unwrap_or_default());
        Ok(Ref::new(Kernel {
            entries,
            stored: StoredArguments::default(),
            name,
            metadata,
            program: program.cloned(),
            context: context.clone(),
        }))
    }

    fn get_native_handle(kernel: &Ref<Kernel>) -> Result<NativeHandle> {
        Ok(kernel.entries[0].plain.function.handle().to_native())
    }

    fn get_info(kernel: &Ref<Kernel>, query: KernelInfo<'_, Self>) -> Result<Answered> {
        let entry = &kernel.entries[0];
        Ok(match query {
            KernelInfo::FunctionName(reply) => reply.set(kernel.name.to_bytes()),
            KernelInfo::NumArgs(reply) => {
                reply.set(entry.sizes.as_ref().ok_or_else(Error::unsupported_query)?.len() as u32)
            }
            KernelInfo::Context(reply) => reply.set(&kernel.context),
            KernelInfo::Program(reply) => reply.set_optional(kernel.program.as_ref()),
            KernelInfo::Attributes(reply) => reply.set(""),
            KernelInfo::NumRegs(reply) => {
                reply
                    .set(entry.context.with(|| entry.plain.function.attribute(CU_FUNC_ATTRIBUTE_NUM_REGS))?
                        as u32)
            }
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn get_group_info(
        kernel: &Ref<Kernel>,
        device: &Ref<Device>,
        query: KernelGroupInfo<'_>,
    ) -> Result<Answered> {
        use KernelGroupInfo as Info;
        let entry = kernel.on(device)?;
        Ok(match query {
            Info::GlobalWorkSize(reply) => {
                reply.set([0, 1, 2].map(|axis| device.max_grid[axis] * device.max_block[axis]))
            }
            Info::WorkGroupSize(reply) => reply.set(entry.plain.max_threads.min(entry.limits.max_items)),
            Info::LocalMemSize(reply) => reply.set(entry.plain.static_local),
            Info::PreferredWorkGroupSizeMultiple(reply) => reply.set(WARP),
            Info::PrivateMemSize(reply) => reply.set(
                entry.context.with(|| entry.plain.function.attribute(CU_FUNC_ATTRIBUTE_LOCAL_SIZE_BYTES))?,
            ),
            other => return kernel.metadata.answer(other),
        })
    }

    fn get_sub_group_info(
        kernel: &Ref<Kernel>,
        device: &Ref<Device>,
        query: KernelSubGroupInfo<'_>,
    ) -> Result<Answered> {
        use KernelSubGroupInfo as Info;
        Ok(match query {
            Info::MaxSubGroupSize(reply) => reply.set(WARP as u32),
            Info::MaxNumSubGroups(reply) => {
                reply.set(kernel.on(device)?.plain.max_threads.div_ceil(WARP) as u32)
            }
            Info::CompileNumSubGroups(reply) => reply.set(0),
            Info::SubGroupSizeIntel(reply) => reply.set(kernel.metadata.sub_group_size.unwrap_or_default()),
            _ => return Err(Error::unsupported_query()),
        })
    }

    /// Kernels can reach all memory already.
    fn set_exec_info(
        kernel: &Ref<Kernel>,
        setting: KernelExecInfo,
        _: Option<&KernelExecInfoProperties>,
        value: &[u8],
    ) -> Result<()> {
        let config = match ur_adapter_kit::launch::cache_config(setting, value)? {
            None => return Ok(()),
            Some(KernelCacheConfig::LARGE_SLM) => CUfunc_cache::CU_FUNC_CACHE_PREFER_SHARED,
            Some(KernelCacheConfig::LARGE_DATA) => CUfunc_cache::CU_FUNC_CACHE_PREFER_L1,
            Some(_) => CUfunc_cache::CU_FUNC_CACHE_PREFER_NONE,
        };
        Ok(kernel
            .entries
            .iter()
            .try_for_each(|entry| entry.context.with(|| entry.plain.function.set_cache_config(config)))?)
    }

    fn get_suggested_local_work_size(
        kernel: &Ref<Kernel>,
        queue: &Ref<Queue>,
        _: &[usize],
        global: &[usize],
        local: Listing<'_, usize>,
    ) -> Result<()> {
        local.set(kernel.on(&queue.device)?.suggest(global_size(global)?));
        Ok(())
    }

    fn get_suggested_local_work_size_with_args(
        kernel: &Ref<Kernel>,
        queue: &Ref<Queue>,
        offset: &[usize],
        global: &[usize],
        _: &[ExpKernelArgProperties],
        local: Listing<'_, usize>,
    ) -> Result<()> {
        Self::get_suggested_local_work_size(kernel, queue, offset, global, local)
    }

    fn suggest_max_cooperative_group_count(
        kernel: &Ref<Kernel>,
        device: &Ref<Device>,
        local: &[usize],
        local_memory: usize,
    ) -> Result<u32> {
        let (entry, threads) = (kernel.on(device)?, local.iter().copied().fold(1, usize::saturating_mul));
        if threads > entry.plain.max_threads
            || local_memory.saturating_add(entry.plain.static_local) > device.local_limit
        {
            return Ok(0);
        }
        let _current = entry.context.enter()?;
        entry.plain.opt_in(device)?;
        Ok(entry.plain.function.blocks_per_multiprocessor(threads, local_memory)? * device.multiprocessors)
    }
}
