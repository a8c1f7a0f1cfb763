//! The API's functions for programs.

use super::target::{Target, input_of};
use super::{Program, is_unknown_name, link};
use crate::LevelZero;
use crate::context::{Context, check_reach};
use crate::device::Device;
use crate::driver::{Module, Status, ze};
use std::ffi::CStr;
use std::sync::Arc;
use ur_adapter::query::{ProgramBuildInfo, ProgramInfo};
use ur_adapter::types::{
    ExpProgramFlags, NativeHandle, ProgramNativeProperties, ProgramProperties, SpecializationConstantInfo,
};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, Slices, api};
use ur_adapter_kit::build_log::{BuildLog, nothing_to_link};
use ur_adapter_kit::metadata::Metadata;
use ze_sys::*;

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
        for device in devices {
            check_reach(context, device)?;
        }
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
            let id = constant.id();
            let value = constant.value()?;
            for target in &program.targets {
                for input in target.inputs.lock().iter_mut() {
                    input.constants.insert(id, value.into());
                }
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
        for device in devices {
            program.target(device)?.build(&program.context, flags, options)?;
        }
        Ok(())
    }

    fn compile_exp(
        program: &Ref<Program>,
        devices: &[Ref<Device>],
        _: ExpProgramFlags,
        options: Option<&CStr>,
    ) -> Result<()> {
        for device in devices {
            let target = program.target(device)?;
            for input in target.inputs.lock().iter_mut() {
                input.options = options.unwrap_or_default().into();
            }
            *target.build.lock() = BuildLog::new(options, true, String::new());
        }
        Ok(())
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
        let mut metadata = Metadata::default();
        for program in programs {
            metadata.merge(&program.metadata);
        }
        let mut targets = Vec::new();
        for device in devices {
            targets.push(link::joint_target(programs, device)?);
        }
        let linked = Program::new(context, metadata, None, targets);
        match Self::build_exp(&linked, devices, flags, options) {
            Ok(()) => Ok(linked),
            Err(error) if error.code == Code::ERROR_PROGRAM_BUILD_FAILURE => {
                Err(Error { code: Code::ERROR_PROGRAM_LINK_FAILURE, ..error })
            }
            Err(error) => Err(error),
        }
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
            link::resolve_imports(programs, device)?;
        }

        Ok(())
    }

    fn get_function_pointer(device: &Ref<Device>, program: &Ref<Program>, name: &CStr) -> Result<Address> {
        let module = program.module(device)?;
        let mut function = std::ptr::null_mut();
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
            ProgramInfo::Il(reply) => {
                let il = program.il.as_deref().unwrap_or_default();
                reply.set(&il.iter().map(|byte| byte.cast_signed()).collect::<Vec<_>>())
            }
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
