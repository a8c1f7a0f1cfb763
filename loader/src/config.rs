//! What a program asks of the loader before it starts.

use crate::{LOG, layers, list, tracing, variables};
use parking_lot::{Mutex, MutexGuard};
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::os::unix::ffi::OsStrExt;
use ur_sys::{ur_code_location_t, ur_loader_config_info_t, ur_result_t};

/// The object behind a `ur_loader_config_handle_t`.
#[derive(Default)]
pub struct Config(Mutex<Setup>);

#[derive(Clone, Default)]
pub struct Setup {
    layers: BTreeSet<&'static str>,
    pub code_location: Option<CodeLocation>,
    /// The mock takes the place of all adapters.
    pub mock: bool,
}

/// How to ask the program where in its source the current call was made.
#[derive(Clone, Copy)]
pub struct CodeLocation {
    pub callback: unsafe extern "C" fn(*mut c_void) -> ur_code_location_t,
    pub data: *mut c_void,
}

// SAFETY: the API lets any thread that makes a call use the callback and its data.
unsafe impl Send for CodeLocation {}
// SAFETY: as for `Send`.
unsafe impl Sync for CodeLocation {}

impl Config {
    pub fn setup(&self) -> MutexGuard<'_, Setup> {
        self.0.lock()
    }

    pub fn answer(query: ur_loader_config_info_t, references: usize) -> Result<Vec<u8>, ur_result_t> {
        match query {
            ur_loader_config_info_t::AVAILABLE_LAYERS => {
                Ok((layers::names().collect::<Vec<_>>().join(";") + "\0").into_bytes())
            }
            ur_loader_config_info_t::REFERENCE_COUNT => Ok((references as u32).to_ne_bytes().into()),
            _ => Err(ur_result_t::ERROR_INVALID_ENUMERATION),
        }
    }
}

impl Setup {
    /// Whether the layer of this name is asked for.
    pub fn enabled(&self, name: &str) -> bool {
        self.layers.contains(name)
    }

    pub fn enable(&mut self, name: &[u8]) -> Result<(), ur_result_t> {
        let known = layers::names().find(|known| known.as_bytes() == name);
        self.layers.insert(known.ok_or(ur_result_t::ERROR_LAYER_NOT_PRESENT)?);
        Ok(())
    }

    /// Adds the layers that the environment names.
    pub fn read_environment(&mut self) {
        if tracing::file().is_some() {
            self.layers.insert(tracing::NAME);
        }
        for variable in [variables::LAYERS, variables::OWN_LAYERS] {
            for name in list(variable) {
                if self.enable(name.as_bytes()).is_err() {
                    LOG.warning(format_args!("{variable}: there is no layer {}", name.display()));
                }
            }
        }
    }
}
