//! The API's functions for programs.

use super::{NOT_BUILT, Program, link};
use crate::Cuda;
use crate::binary::Binary;
use crate::context::Context;
use crate::device::Device;
use std::ffi::CStr;
use std::sync::Arc;
use ur_adapter::query::{ProgramBuildInfo, ProgramInfo};
use ur_adapter::types::{ExpProgramFlags, NativeHandle, ProgramNativeProperties, ProgramProperties};
use ur_adapter::{Address, Answered, Code, Error, Ref, Result, Slices, api};
use ur_adapter_kit::build_log::nothing_to_link;
use ur_adapter_kit::metadata::Metadata;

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
        for device in devices {
            program.build(device, options)?;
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
            program.compile(device, options)?;
        }
        Ok(())
    }

    fn link_exp(
        context: &Ref<Context>,
        devices: &[Ref<Device>],
        _: ExpProgramFlags,
        programs: &[Ref<Program>],
        options: Option<&CStr>,
    ) -> Result<Ref<Program>> {
        link::link(context, devices, programs, options)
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
