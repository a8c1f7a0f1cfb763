//! Running other programs, such as Cargo.

use crate::Error;
use std::io::ErrorKind;
use std::process::Command;

/// What `command` prints. If it fails, the error has what it said, unless that was shown as it ran.
pub fn output(command: &mut Command) -> Result<String, Error> {
    let name = command.get_program().display().to_string();
    let output = command.output().map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => {
            Error::Failed(format!("this needs `{name}`: install it, and put it on the PATH"))
        }
        _ => Error::Failed(format!("cannot start `{name}`: {cause}")),
    })?;
    if !output.status.success() {
        let said = String::from_utf8_lossy(&output.stderr);
        return Err(Error::Failed(
            format!("`{name}` has failed ({})\n{said}", output.status).trim_end().to_owned(),
        ));
    }
    Ok(String::from_utf8_lossy(&output.stdout).into_owned())
}
