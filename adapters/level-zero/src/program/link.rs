//! Linking: several programs into one, or built programs to each other.

use super::Program;
use super::target::{Target, with_log};
use crate::device::Device;
use crate::driver::Module;
use ur_adapter::{Code, Error, Ref, Result};
use ze_sys::*;

/// A target that has the inputs of all the programs.
pub fn joint_target(programs: &[Ref<Program>], device: &Ref<Device>) -> Result<Target> {
    let mut inputs = Vec::new();
    for program in programs {
        inputs.push(program.target(device)?.inputs.lock().clone());
    }
    if inputs.iter().any(Vec::is_empty)
        || inputs.iter().flatten().any(|input| input.format != inputs[0][0].format)
    {
        let message = "programs to link must be all SPIR-V, or all binaries";
        return Err(Error::new(Code::ERROR_INVALID_OPERATION, message));
    }
    if programs.len() > 1 && !device.platform().has(ZE_MODULE_PROGRAM_EXP_NAME) {
        let message = "the driver cannot link several modules into one";
        return Err(Error::new(Code::ERROR_UNSUPPORTED_FEATURE, message));
    }
    Ok(Target::new(device, inputs.concat()))
}

/// Binds the programs' modules on one device to each other. Each then keeps the others.
pub fn resolve_imports(programs: &[Ref<Program>], device: &Ref<Device>) -> Result<()> {
    // A program need not be for every device.
    let targets: Vec<_> = programs.iter().filter_map(|program| program.target(device).ok()).collect();
    let modules: Vec<_> = targets.iter().filter_map(|target| target.module.get().cloned()).collect();
    let mut log = String::new();
    let linked = Module::link(&modules.iter().map(|module| &**module).collect::<Vec<_>>(), &mut log);
    with_log(linked, &log)?;
    for target in targets {
        target.linked.lock().extend_from_slice(&modules);
    }
    Ok(())
}
