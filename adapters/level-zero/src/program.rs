//! Programs. The driver has only whole builds, so to compile is to note the options for a later link.

use crate::context::{Context, check_reach};
use crate::device::Device;
use crate::driver::{Failure, Input, Module, Status, ze, ze_get};
use crate::parameters::Parameter;
use crate::spirv::Summary;
use crate::{LOG, LevelZero};
use parking_lot::Mutex;
use std::ffi::{CStr, CString};
use std::sync::{Arc, OnceLock};
use ur_adapter::query::{ProgramBuildInfo, ProgramInfo};
use ur_adapter::types::{
    ExpProgramFlags, NativeHandle, ProgramNativeProperties, ProgramProperties, SpecializationConstantInfo,
};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, Slices, api};
use ur_adapter_kit::build_log::{BuildLog, not_built, nothing_to_link};
use ur_adapter_kit::metadata::Metadata;
use ze_sys::*;

pub struct Program {
    pub metadata: Metadata,
    il: Option<Arc<[u8]>>,
    targets: Vec<Target>,
    pub context: Ref<Context>,
}

/// A program on one device.
struct Target {
    device: Ref<Device>,
    inputs: Mutex<Vec<Input>>,
    module: OnceLock<Arc<Module>>,
    /// The modules that it imports from.
    linked: Mutex<Vec<Arc<Module>>>,
    build: Mutex<BuildLog>,
}

impl Target {
    fn new(device: &Ref<Device>, inputs: Vec<Input>) -> Self {
        Self {
            device: device.clone(),
            inputs: inputs.into(),
            module: OnceLock::new(),
            linked: Mutex::default(),
            build: Mutex::default(),
        }
    }

    /// Intel's compiler can end the process when it cannot read a module.
    fn check_code(&self) -> Result<(), String> {
        for input in self.inputs.lock().iter() {
            if let Some(Err(reason)) = input.summary.as_deref() {
                return Err(format!("the code is not a SPIR-V module: {reason}"));
            }
        }
        Ok(())
    }

    fn build(&self, context: &Context, flags: ExpProgramFlags, options: Option<&CStr>) -> Result<()> {
        let (mut build, mut log) = (self.build.lock(), String::new());
        if self.module.get().is_some() {
            return Ok(());
        }
        if let Err(reason) = self.check_code() {
            LOG.error(&reason);
            *build = BuildLog::new(options, false, reason.clone());
            return Err(Error::new(Code::ERROR_PROGRAM_BUILD_FAILURE, reason));
        }
        let inputs: Vec<_> =
            self.inputs.lock().iter().map(|input| with_options(input, &self.device, options)).collect();
        let built =
            Module::build(&context.driver.ze, self.device.handle, &inputs, &mut log).and_then(|module| {
                if !flags.contains(ExpProgramFlags::ALLOW_UNRESOLVED_SYMBOLS) {
                    Module::link(&[&module], &mut log)?;
                }
                Ok(_ = self.module.set(Arc::new(module)))
            });
        *build = BuildLog::new(options, built.is_ok(), log.clone());
        with_log(built, &log).map_err(|error| match error.code {
            Code::ERROR_PROGRAM_LINK_FAILURE => Error { code: Code::ERROR_PROGRAM_BUILD_FAILURE, ..error },
            _ => error,
        })
    }

    fn binary(&self) -> Status<Vec<u8>> {
        match (self.module.get(), &self.inputs.lock()[..]) {
            (Some(module), _) => module.binary(),
            (None, [Input { format: ZE_MODULE_FORMAT_NATIVE, code, .. }]) => Ok(code.to_vec()),
            _ => Ok(Vec::new()),
        }
    }
}

fn input_of(format: ze_module_format_t, code: Arc<[u8]>) -> Input {
    let summary = (format == ZE_MODULE_FORMAT_IL_SPIRV).then(|| Arc::new(Summary::of(&code)));
    Input { format, code, summary, options: CString::default(), constants: Default::default() }
}

fn summary_of(input: &Input) -> Option<&Summary> {
    input.summary.as_deref()?.as_ref().ok()
}

fn with_options(input: &Input, device: &Device, options: Option<&CStr>) -> Input {
    // Without this, Intel's compiler records no address for a variable.
    let needs_addresses = device.is_intel_gpu() && summary_of(input).is_some_and(|its| its.exports_variables);
    let ours = if needs_addresses { c"-ze-take-global-address" } else { c"" };
    let mut joined = Vec::new();
    for part in [&input.options, options.unwrap_or_default(), ours] {
        // The first gets a space too, since Intel's driver joins the options of several inputs with none.
        if !part.is_empty() {
            joined.push(b' ');
            joined.extend(part.to_bytes());
        }
    }
    Input { options: CString::new(joined).unwrap_or_default(), ..input.clone() }
}

/// Which of these Intel's driver gives depends on its build, and on the module's options.
fn is_unknown_name(failure: Failure) -> bool {
    matches!(
        failure.code,
        ZE_RESULT_ERROR_INVALID_ARGUMENT
            | ZE_RESULT_ERROR_INVALID_FUNCTION_NAME
            | ZE_RESULT_ERROR_INVALID_GLOBAL_NAME
            | ZE_RESULT_ERROR_UNSUPPORTED_FEATURE
    )
}

fn with_log(status: Status, log: &str) -> Result<()> {
    let explained = |failure| Error {
        message: format!("{failure}\n{log}").trim_end().to_owned().into(),
        ..Error::from(failure)
    };
    status.map_err(explained).inspect_err(|error| LOG.error(&error.message))
}

impl Program {
    /// A global variable's place and size.
    pub fn variable(&self, device: &Ref<Device>, name: &CStr) -> Result<(Address, usize)> {
        let (module, mut bytes) = (self.module(device)?, 0);
        let find = |symbol: &CStr, bytes: &mut usize| {
            // SAFETY: the module is alive, and its variables with it.
            unsafe {
                ze_get!(zeModuleGetGlobalPointer(module.handle.0, symbol.as_ptr(), bytes))
                    .map(|start| Address::new(start))
            }
        };
        let found = match find(self.metadata.global_symbol(name), &mut bytes) {
            Err(failure) if is_unknown_name(failure) => find(name, &mut bytes),
            found => found,
        };
        let address = match found {
            Err(failure) if is_unknown_name(failure) => {
                let message = format!("the program has no variable {name:?}: {failure}");
                return Err(Error::new(Code::ERROR_INVALID_VALUE, message));
            }
            found => found?,
        };
        Ok((address, bytes))
    }

    fn new(
        context: &Ref<Context>,
        metadata: Metadata,
        il: Option<Arc<[u8]>>,
        targets: Vec<Target>,
    ) -> Ref<Self> {
        Ref::new(Self { metadata, il, targets, context: context.clone() })
    }

    /// A sub-device runs what was built for its parent.
    fn target(&self, device: &Ref<Device>) -> Result<&Target> {
        let foreign = || Error::new(Code::ERROR_INVALID_DEVICE, "the device is not one of the program's");
        match self.targets.iter().find(|target| target.device == *device) {
            Some(target) => Ok(target),
            None => self.target(device.parent().ok_or_else(foreign)?),
        }
    }

    fn module(&self, device: &Ref<Device>) -> Result<&Module> {
        self.target(device)?.module.get().map(|module| &**module).ok_or_else(not_built)
    }

    /// There is at least one.
    pub fn modules(&self) -> Result<Vec<(&Ref<Device>, &Arc<Module>)>> {
        let built = self.targets.iter().filter_map(|target| Some((&target.device, target.module.get()?)));
        Some(built.collect::<Vec<_>>()).filter(|built| !built.is_empty()).ok_or_else(not_built)
    }

    /// A kernel's parameters, if it comes from SPIR-V.
    pub fn parameters(&self, device: &Ref<Device>, kernel: &CStr) -> Option<Vec<Parameter>> {
        let inputs = self.target(device).ok()?.inputs.lock();
        inputs.iter().find_map(|input| summary_of(input)?.kernels.get(kernel.to_bytes()).cloned())
    }

    fn devices(&self) -> Vec<Ref<Device>> {
        self.targets.iter().map(|target| target.device.clone()).collect()
    }
}

impl Drop for Program {
    /// Commands may still be copying to or from its variables.
    fn drop(&mut self) {
        self.context.retire(std::mem::take(&mut self.targets));
    }
}

impl api::Program for LevelZero {
    fn create_with_il(
        context: &Ref<Context>,
        il: &[u8],
        properties: Option<&ProgramProperties>,
    ) -> Result<Ref<Program>> {
        let il = Arc::<[u8]>::from(il);
        let input = input_of(ZE_MODULE_FORMAT_IL_SPIRV, il.clone());
        let targets = context.devices.iter().map(|device| Target::new(device, vec![input.clone()])).collect();
        Ok(Program::new(context, Metadata::parse(properties)?, Some(il), targets))
    }

    fn create_with_binary(
        context: &Ref<Context>,
        devices: &[Ref<Device>],
        binaries: Slices<'_, u8>,
        properties: Option<&ProgramProperties>,
    ) -> Result<Ref<Program>> {
        devices.iter().try_for_each(|device| check_reach(context, device))?;
        let targets = devices
            .iter()
            .zip(binaries.iter())
            .map(|(device, code)| Target::new(device, vec![input_of(ZE_MODULE_FORMAT_NATIVE, code.into())]));
        Ok(Program::new(context, Metadata::parse(properties)?, None, targets.collect()))
    }

    fn create_with_native_handle(
        native: NativeHandle,
        context: &Ref<Context>,
        properties: Option<&ProgramNativeProperties>,
    ) -> Result<Ref<Program>> {
        // SAFETY: the caller vouches for the handle.
        let module = unsafe {
            Module::adopt(
                &context.driver.ze,
                native,
                properties.is_some_and(ProgramNativeProperties::is_native_handle_owned),
            )
        };
        // A module does not tell its device, so it stands for the program on each.
        let module = Arc::new(module);
        let target = |device| Target {
            module: module.clone().into(),
            build: BuildLog::new(None, true, String::new()).into(),
            ..Target::new(device, Vec::new())
        };
        Ok(Program::new(context, Metadata::default(), None, context.devices.iter().map(target).collect()))
    }

    fn get_native_handle(program: &Ref<Program>) -> Result<NativeHandle> {
        Ok(program.modules()?[0].1.handle.to_native())
    }

    fn set_specialization_constants(
        program: &Ref<Program>,
        constants: &[SpecializationConstantInfo],
    ) -> Result<()> {
        for constant in constants {
            let (id, value) = (constant.id(), constant.value()?);
            for target in &program.targets {
                target
                    .inputs
                    .lock()
                    .iter_mut()
                    .for_each(|input| _ = input.constants.insert(id, value.into()));
            }
        }
        Ok(())
    }

    fn build(_: &Ref<Context>, program: &Ref<Program>, options: Option<&CStr>) -> Result<()> {
        Self::build_exp(program, &program.devices(), ExpProgramFlags::default(), options)
    }

    fn compile(_: &Ref<Context>, program: &Ref<Program>, options: Option<&CStr>) -> Result<()> {
        Self::compile_exp(program, &program.devices(), ExpProgramFlags::default(), options)
    }

    fn link(
        context: &Ref<Context>,
        programs: &[Ref<Program>],
        options: Option<&CStr>,
    ) -> Result<Ref<Program>> {
        Self::link_exp(context, &context.devices, ExpProgramFlags::default(), programs, options)
    }

    fn build_exp(
        program: &Ref<Program>,
        devices: &[Ref<Device>],
        flags: ExpProgramFlags,
        options: Option<&CStr>,
    ) -> Result<()> {
        devices.iter().try_for_each(|device| program.target(device)?.build(&program.context, flags, options))
    }

    fn compile_exp(
        program: &Ref<Program>,
        devices: &[Ref<Device>],
        _: ExpProgramFlags,
        options: Option<&CStr>,
    ) -> Result<()> {
        devices.iter().try_for_each(|device| {
            let target = program.target(device)?;
            target
                .inputs
                .lock()
                .iter_mut()
                .for_each(|input| input.options = options.unwrap_or_default().into());
            *target.build.lock() = BuildLog::new(options, true, String::new());
            Ok(())
        })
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
        let (mut metadata, mut targets) = (Metadata::default(), Vec::new());
        programs.iter().for_each(|program| metadata.merge(&program.metadata));
        for device in devices {
            let inputs = programs.iter().map(|program| Ok(program.target(device)?.inputs.lock().clone()));
            let inputs = inputs.collect::<Result<Vec<_>>>()?;
            if inputs.iter().any(Vec::is_empty)
                || inputs.iter().flatten().any(|input| input.format != inputs[0][0].format)
            {
                return Err(Error::new(
                    Code::ERROR_INVALID_OPERATION,
                    "programs to link must be all SPIR-V, or all binaries",
                ));
            }
            if programs.len() > 1 && !device.platform().has(ZE_MODULE_PROGRAM_EXP_NAME) {
                return Err(Error::new(
                    Code::ERROR_UNSUPPORTED_FEATURE,
                    "the driver cannot link several modules into one",
                ));
            }
            targets.push(Target::new(device, inputs.concat()));
        }
        let linked = Program::new(context, metadata, None, targets);
        Self::build_exp(&linked, devices, flags, options).map(|()| linked).map_err(|error| match error.code {
            Code::ERROR_PROGRAM_BUILD_FAILURE => Error { code: Code::ERROR_PROGRAM_LINK_FAILURE, ..error },
            _ => error,
        })
    }

    fn dynamic_link_exp(_: &Ref<Context>, programs: &[Ref<Program>]) -> Result<()> {
        let mut devices = Vec::new();
        for program in programs {
            for (device, _) in program.modules()? {
                if !devices.contains(&device) {
                    devices.push(device);
                }
            }
        }
        for device in devices {
            // A program need not be for every device.
            let targets: Vec<_> = programs.iter().filter_map(|program| program.target(device).ok()).collect();
            let modules: Vec<_> = targets.iter().filter_map(|target| target.module.get().cloned()).collect();
            let mut log = String::new();
            let linked = Module::link(&modules.iter().map(|module| &**module).collect::<Vec<_>>(), &mut log);
            with_log(linked, &log)?;
            targets.iter().for_each(|target| target.linked.lock().extend_from_slice(&modules));
        }
        Ok(())
    }

    fn get_function_pointer(device: &Ref<Device>, program: &Ref<Program>, name: &CStr) -> Result<Address> {
        let (module, mut function) = (program.module(device)?, std::ptr::null_mut());
        // SAFETY: the module is alive, and its functions with it.
        let failure =
            match unsafe { ze!(zeModuleGetFunctionPointer(module.handle.0, name.as_ptr(), &mut function)) } {
                // SAFETY: the driver has given the address.
                Ok(()) => return Ok(unsafe { Address::new(function) }),
                Err(failure) if is_unknown_name(failure) => failure,
                Err(failure) => return Err(failure.into()),
            };
        if module.kernel_names()?.iter().any(|kernel| kernel.as_bytes() == name.to_bytes()) {
            let message = format!("the kernel {name:?} has no address: {failure}");
            return Err(Error::new(Code::ERROR_FUNCTION_ADDRESS_NOT_AVAILABLE, message));
        }
        let message = format!("the program has no function {name:?}: {failure}");
        Err(Error::new(Code::ERROR_INVALID_KERNEL_NAME, message))
    }

    fn get_info(program: &Ref<Program>, query: ProgramInfo<'_, Self>) -> Result<Answered> {
        let binaries = || program.targets.iter().map(Target::binary).collect::<Status<Vec<_>>>();
        let names = || Ok::<_, Error>(program.modules()?[0].1.kernel_names()?);
        Ok(match query {
            ProgramInfo::Context(reply) => reply.set(&program.context),
            ProgramInfo::NumDevices(reply) => reply.set(program.targets.len() as u32),
            ProgramInfo::Devices(reply) => reply.set(&program.devices()),
            ProgramInfo::Il(reply) => reply.set(
                &program
                    .il
                    .iter()
                    .flat_map(|il| il.iter().map(|byte| byte.cast_signed()))
                    .collect::<Vec<_>>(),
            ),
            ProgramInfo::BinarySizes(reply) => {
                reply.set(&binaries()?.iter().map(Vec::len).collect::<Vec<_>>())
            }
            // SAFETY: each is as long as the answer above says.
            ProgramInfo::Binaries(reply) => unsafe {
                reply.set(&binaries()?.iter().map(Vec::as_slice).collect::<Vec<_>>())
            },
            ProgramInfo::NumKernels(reply) => reply.set(names()?.len()),
            ProgramInfo::KernelNames(reply) => reply.set(names()?.join(";")),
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
}
