//! Programs: a binary for each device, and the module that it is built into.

use crate::binary::{Binary, max_registers};
use crate::context::{Context, Gpus};
use crate::device::Device;
use crate::driver::{CudaContext, Jit, Module, Status};
use crate::usm::address;
use crate::{Cuda, LOG};
use parking_lot::Mutex;
use std::ffi::{CStr, CString};
use std::sync::{Arc, OnceLock};
use ur_adapter::query::{ProgramBuildInfo, ProgramInfo};
use ur_adapter::types::{ExpProgramFlags, NativeHandle, ProgramNativeProperties, ProgramProperties};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, Slices, api};
use ur_adapter_kit::build_log::{BuildLog, not_built, nothing_to_link};
use ur_adapter_kit::context::check_member;
use ur_adapter_kit::metadata::Metadata;

/// The native handle of a program that has no module yet, as upstream's adapter gives it.
const NOT_BUILT: NativeHandle = 0;

pub struct Program {
    targets: Vec<Target>,
    /// The device of each target.
    devices: Vec<Ref<Device>>,
    pub metadata: Metadata,
    pub context: Ref<Context>,
}

#[derive(Default)]
struct Target {
    /// An imported module has none.
    binary: Option<Arc<Binary>>,
    module: OnceLock<Module>,
    /// The options with which it was compiled, if it imports nothing and so can run without a link.
    runnable_with: Mutex<Option<CString>>,
    build: Mutex<BuildLog>,
}

impl Drop for Program {
    /// Commands may still use its code and its variables.
    fn drop(&mut self) {
        let modules: Vec<_> = self.targets.iter_mut().filter_map(|target| target.module.take()).collect();
        if modules.iter().any(|module| module.owned) {
            self.context.retire(modules);
        }
    }
}

impl Program {
    fn new(
        context: &Ref<Context>,
        devices: &[Ref<Device>],
        binaries: Vec<Arc<Binary>>,
        metadata: Metadata,
    ) -> Result<Ref<Self>> {
        devices.iter().try_for_each(|device| check_member(&context.devices, device))?;
        let targets =
            binaries.into_iter().map(|binary| Target { binary: Some(binary), ..Target::default() }).collect();
        Ok(Ref::new(Self { targets, devices: devices.into(), metadata, context: context.clone() }))
    }

    /// # Safety
    /// `native` must be a module of the context's first device that outlives the result, or else 0.
    pub unsafe fn wrap(context: &Ref<Context>, native: NativeHandle, is_owned: bool) -> Result<Ref<Self>> {
        let (device, mut target) = (&context.devices[0], Target::default());
        if native != NOT_BUILT {
            // SAFETY: the caller's promise.
            target.module =
                unsafe { Module::from_native(native, context.gpu(device)?.context, is_owned) }.into();
            target.build = BuildLog::new(None, true, String::new()).into();
        }
        let (devices, metadata) = (vec![device.clone()], Metadata::default());
        Ok(Ref::new(Self { targets: vec![target], devices, metadata, context: context.clone() }))
    }

    fn target(&self, device: &Ref<Device>) -> Result<&Target> {
        let index = self.devices.iter().position(|own| own == device);
        index
            .map(|index| &self.targets[index])
            .ok_or_else(|| Error::new(Code::ERROR_INVALID_DEVICE, "the program is not for this device"))
    }

    /// Each device that it can run on, and at least one.
    pub fn modules(&self) -> Result<Vec<(&Ref<Device>, &Module)>> {
        let mut modules = Vec::new();
        for device in &self.devices {
            if let Some(module) = self.runnable_module(device)? {
                modules.push((device, module));
            }
        }
        if modules.is_empty() { Err(not_built()) } else { Ok(modules) }
    }

    fn module(&self, device: &Ref<Device>) -> Result<&Module> {
        self.runnable_module(device)?.ok_or_else(not_built)
    }

    pub fn built_module(&self, device: &Ref<Device>) -> Option<&Module> {
        self.target(device).ok()?.module.get()
    }

    /// To compile is to build for upstream's adapter, so a program that is only compiled is built when it is used.
    fn runnable_module(&self, device: &Ref<Device>) -> Result<Option<&Module>> {
        let target = self.target(device)?;
        if target.module.get().is_none() {
            let options = target.runnable_with.lock().clone();
            if let Some(options) = options {
                self.build(device, Some(&options))?;
            }
        }
        Ok(target.module.get())
    }

    fn build(&self, device: &Ref<Device>, options: Option<&CStr>) -> Result<()> {
        self.run_compiler(device, options, |target, binary, context, jit| {
            // SAFETY: a `Binary` is whole, and ends in a NUL.
            let module = unsafe { jit.load(context, binary.terminated()) }?;
            target.module.get_or_init(|| module);
            Ok(())
        })
    }

    /// The driver loads only code that imports nothing, and links only code that was made to be linked, which
    /// DPC++'s is not. Whatever either of them takes is a good object.
    fn compile(&self, device: &Ref<Device>, options: Option<&CStr>) -> Result<()> {
        self.run_compiler(device, options, |target, binary, context, jit| {
            // SAFETY: a `Binary` is whole, and ends in a NUL.
            if unsafe { jit.load(context, binary.terminated()) }.is_ok() {
                *target.runnable_with.lock() = Some(options.unwrap_or_default().to_owned());
                return Ok(());
            }
            jit.clear_log();
            jit.compile(context, &[(binary.form, binary.terminated())])
        })
    }

    /// Runs `step`, unless the program is built for the device already, and keeps its log.
    fn run_compiler(
        &self,
        device: &Ref<Device>,
        options: Option<&CStr>,
        step: impl FnOnce(&Target, &Binary, CudaContext, &mut Jit) -> Status,
    ) -> Result<()> {
        let (target, context) = (self.target(device)?, self.context.gpu(device)?.context);
        let (mut build, mut jit) = (target.build.lock(), Jit::new(max_registers(options)));
        let outcome = match (&target.binary, target.module.get()) {
            (_, Some(_)) => Ok(()),
            (Some(binary), None) => with_log(step(target, binary, context, &mut jit), &jit),
            (None, None) => Err(Error::new(Code::ERROR_INVALID_PROGRAM, "the program was made of no module")),
        };
        let log = outcome.as_ref().map_or_else(ToString::to_string, |()| jit.log());
        *build = BuildLog::new(options, outcome.is_ok(), log);
        outcome
    }

    /// A global variable's place and size.
    pub fn variable(&self, device: &Ref<Device>, name: &CStr) -> Result<(Address, usize)> {
        let symbol = self.metadata.global_symbol(name);
        let Some((start, size)) = self.module(device)?.global(symbol)? else {
            return Err(Error::new(
                Code::ERROR_INVALID_VALUE,
                format!("the program has no variable {symbol:?}"),
            ));
        };
        // SAFETY: the variable is there.
        Ok((unsafe { address(start) }, size))
    }

    fn kernel_names(&self) -> Result<Vec<String>> {
        let names = self.modules()?[0].1.function_names()?;
        let names: Vec<_> = names.iter().map(|name| name.to_string_lossy().into_owned()).collect();
        let is_variant = |name: &String| {
            name.strip_suffix(crate::kernel::OFFSET_SUFFIX)
                .is_some_and(|plain| names.iter().any(|it| it == plain))
        };
        Ok(names.iter().filter(|name| !is_variant(name)).cloned().collect())
    }

    fn binaries(&self) -> Vec<&[u8]> {
        self.targets
            .iter()
            .map(|target| target.binary.as_ref().map_or(&[][..], |binary| binary.as_given()))
            .collect()
    }
}

/// Adds the compiler's words to the driver's.
fn with_log<T>(status: Status<T>, jit: &Jit) -> Result<T> {
    status.map_err(|failure| {
        let error = Error::from(failure);
        let message = format!("{error}\n{}", jit.log()).trim_end().to_owned();
        LOG.info(&message);
        Error { message: message.into(), ..error }
    })
}

fn link_for(
    context: &Context,
    device: &Ref<Device>,
    programs: &[Ref<Program>],
    options: Option<&CStr>,
) -> Result<Arc<Binary>> {
    let imported = || Error::new(Code::ERROR_INVALID_PROGRAM, "an imported module cannot be linked");
    let inputs = programs.iter().map(|program| program.target(device)?.binary.as_ref().ok_or_else(imported));
    let inputs = inputs.collect::<Result<Vec<_>>>()?;
    if let [only] = inputs[..] {
        return Ok(only.clone());
    }
    let inputs: Vec<_> = inputs.iter().map(|binary| (binary.form, binary.terminated())).collect();
    let mut jit = Jit::new(max_registers(options));
    let cubin = with_log(jit.link(context.gpu(device)?.context, &inputs), &jit).map_err(as_link_failure)?;
    Ok(Arc::new(Binary::new(&cubin)?))
}

fn as_link_failure(error: Error) -> Error {
    Error { code: Code::ERROR_PROGRAM_LINK_FAILURE, ..error }
}

impl api::Program for Cuda {
    /// PTX is this device's intermediate language.
    fn create_with_il(
        context: &Ref<Context>,
        code: &[u8],
        properties: Option<&ProgramProperties>,
    ) -> Result<Ref<Program>> {
        let binaries = std::iter::repeat_n(Arc::new(Binary::new(code)?), context.devices.len()).collect();
        Program::new(context, &context.devices, binaries, Metadata::parse(properties)?)
    }

    fn create_with_binary(
        context: &Ref<Context>,
        devices: &[Ref<Device>],
        binaries: Slices<'_, u8>,
        properties: Option<&ProgramProperties>,
    ) -> Result<Ref<Program>> {
        let binaries =
            binaries.iter().map(|bytes| Binary::new(bytes).map(Arc::new)).collect::<Result<_>>()?;
        Program::new(context, devices, binaries, Metadata::parse(properties)?)
    }

    fn create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        properties: Option<&ProgramNativeProperties>,
    ) -> Result<Ref<Program>> {
        let is_owned = properties.is_some_and(ProgramNativeProperties::is_native_handle_owned);
        // SAFETY: the caller vouches for the handle.
        unsafe { Program::wrap(context, native, is_owned) }
    }

    fn build(_: &Ref<Context>, program: &Ref<Program>, options: Option<&CStr>) -> Result<()> {
        Self::build_exp(program, &program.devices, ExpProgramFlags::empty(), options)
    }

    fn compile(_: &Ref<Context>, program: &Ref<Program>, options: Option<&CStr>) -> Result<()> {
        Self::compile_exp(program, &program.devices, ExpProgramFlags::empty(), options)
    }

    fn link(
        context: &Ref<Context>,
        programs: &[Ref<Program>],
        options: Option<&CStr>,
    ) -> Result<Ref<Program>> {
        let first = programs.first().ok_or_else(nothing_to_link)?;
        Self::link_exp(context, &first.devices, ExpProgramFlags::empty(), programs, options)
    }

    fn build_exp(
        program: &Ref<Program>,
        devices: &[Ref<Device>],
        _: ExpProgramFlags,
        options: Option<&CStr>,
    ) -> Result<()> {
        devices.iter().try_for_each(|device| program.build(device, options))
    }

    fn compile_exp(
        program: &Ref<Program>,
        devices: &[Ref<Device>],
        _: ExpProgramFlags,
        options: Option<&CStr>,
    ) -> Result<()> {
        devices.iter().try_for_each(|device| program.compile(device, options))
    }

    fn link_exp(
        context: &Ref<Context>,
        devices: &[Ref<Device>],
        flags: ExpProgramFlags,
        programs: &[Ref<Program>],
        options: Option<&CStr>,
    ) -> Result<Ref<Program>> {
        if programs.is_empty() {
            return Err(nothing_to_link());
        }
        let binaries = devices
            .iter()
            .map(|device| link_for(context, device, programs, options))
            .collect::<Result<_>>()?;
        let mut metadata = Metadata::default();
        programs.iter().for_each(|program| metadata.merge(&program.metadata));
        let linked = Program::new(context, devices, binaries, metadata)?;
        Self::build_exp(&linked, devices, flags, options).map_err(as_link_failure)?;
        Ok(linked)
    }

    fn get_info(program: &Ref<Program>, query: ProgramInfo<'_, Self>) -> Result<Answered> {
        Ok(match query {
            ProgramInfo::Context(reply) => reply.set(&program.context),
            ProgramInfo::NumDevices(reply) => reply.set(program.devices.len() as u32),
            ProgramInfo::Devices(reply) => reply.set(&program.devices),
            ProgramInfo::Il(reply) => reply.set(&[]),
            ProgramInfo::BinarySizes(reply) => {
                reply.set(&program.binaries().iter().map(|it| it.len()).collect::<Vec<_>>())
            }
            // SAFETY: each is as long as the answer above says.
            ProgramInfo::Binaries(reply) => unsafe { reply.set(&program.binaries()) },
            ProgramInfo::NumKernels(reply) => reply.set(program.kernel_names()?.len()),
            ProgramInfo::KernelNames(reply) => reply.set(program.kernel_names()?.join(";")),
            _ => return Err(Error::unsupported_query()),
        })
    }

    fn get_build_info(
        program: &Ref<Program>,
        device: &Ref<Device>,
        query: ProgramBuildInfo<'_>,
    ) -> Result<Answered> {
        let target = program.target(device)?;
        target.build.lock().answer(target.module.get().is_some(), query)
    }

    fn get_function_pointer(device: &Ref<Device>, program: &Ref<Program>, name: &CStr) -> Result<Address> {
        let unknown =
            || Error::new(Code::ERROR_INVALID_KERNEL_NAME, format!("the program has no function {name:?}"));
        // SAFETY: the caller may use it only while the program lives.
        unsafe { Ok(Address::new(program.module(device)?.function(name)?.ok_or_else(unknown)?.handle().0)) }
    }

    fn get_native_handle(program: &Ref<Program>) -> Result<NativeHandle> {
        for device in &program.devices {
            if let Some(module) = program.runnable_module(device)? {
                return Ok(module.handle.to_native());
            }
        }
        Ok(NOT_BUILT)
    }
}
