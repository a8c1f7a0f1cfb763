//! Commands that run on Intel's runtime.

use crate::{Tree, oneapi};
use std::ffi::OsStr;
use std::process::Command;

/// Python in the environment of a oneAPI release, with its OpenCL CPU device.
pub fn oneapi_python(release: &str) -> Command {
    let mut python = Command::new(oneapi(release).join("bin/python"));
    python.env("OCL_ICD_FILENAMES", oneapi(release).join("lib/libintelocl.so"));
    // A folder that is not there, so that the system's drivers, such as PoCL, add no devices.
    python.env("OCL_ICD_VENDORS", oneapi(release).join("no-vendors"));
    python
}

/// The same command under `urtrace`.
pub fn through(tree: &Tree, flags: &[&str], command: &Command) -> Command {
    let mut urtrace = Command::new(tree.bin("urtrace"));
    urtrace.args(flags).arg("--").arg(command.get_program()).args(command.get_args());
    urtrace.envs(command.get_envs().filter_map(|(name, value)| Some((name, value?))));
    urtrace
}

/// A program whose only Level Zero driver is the tree's software driver.
pub fn over_software_driver(tree: &Tree, program: impl AsRef<OsStr>, settings: &str) -> Command {
    let mut command = Command::new(program);
    command.env("ZE_ENABLE_ALT_DRIVERS", tree.library("ze_software_driver"));
    command.env("ZE_SOFTWARE_DRIVER", settings);
    command.env("OCL_ICD_FILENAMES", oneapi("2026.2.1").join("lib/libintelocl.so"));
    command
}
