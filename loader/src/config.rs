//! What a program asks of the loader before it starts.

use crate::{LOG, complain, layers, list, tracing, validation, variables};
use parking_lot::{Mutex, MutexGuard};
use std::collections::BTreeSet;
use std::ffi::c_void;
use std::os::unix::ffi::OsStrExt;
use tenon_runtime::env::flag;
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
    pub const fn new() -> Self {
        Self { layers: BTreeSet::new(), code_location: None, mock: false }
    }

    /// Whether the layer of this name is asked for.
    pub fn enabled(&self, name: &str) -> bool {
        self.layers.contains(name)
    }

    pub fn enable(&mut self, name: &[u8]) -> Result<(), ur_result_t> {
        let known = layers::names().find(|known| known.as_bytes().eq_ignore_ascii_case(name));
        self.layers.insert(known.ok_or(ur_result_t::ERROR_LAYER_NOT_PRESENT)?);
        Ok(())
    }

    /// Adds the layers that the environment names.
    pub fn read_environment(&mut self) {
        if tracing::file().is_some() || tracing::text_file().is_some() {
            self.layers.insert(tracing::NAME);
        }
        for variable in [variables::LAYERS, variables::OWN_LAYERS] {
            for name in list(variable) {
                if self.enable(name.as_bytes()).is_err() {
                    let (name, known) = (name.display(), layers::names().collect::<Vec<_>>().join(", "));
                    complain(format_args!("{variable}: there is no layer {name}; the layers are {known}"));
                }
            }
        }
    }

    /// Names each variable that is set for a layer which is off.
    pub fn warn_of_idle_variables(&self) {
        let is_set = |variable| std::env::var_os(variable).is_some_and(|value| !value.is_empty());
        if is_set(variables::TRACE_FILTER) && !self.enabled(tracing::NAME) {
            LOG.warning(format_args!("{} is ignored: tracing is off", variables::TRACE_FILTER));
        }
        if !validation::is_on(self) && flag(variables::BACKTRACES) == Some(true) {
            LOG.warning(format_args!("{} is ignored: validation is off", variables::BACKTRACES));
        }
    }

    /// Names what this asks for in vain, since an earlier init has set up `running`.
    pub fn warn_of_what_is_not_in(&self, running: &Self) {
        let mut lacking: Vec<_> = self.layers.iter().copied().filter(|name| !running.has(name)).collect();
        if self.mock && !running.mock {
            lacking.push("the mock adapter");
        }
        if !lacking.is_empty() {
            LOG.warning(format_args!(
                "the loader has been started already, without {}",
                lacking.join(" or ")
            ));
        }
    }

    /// Whether the layer of this name is on, by itself or as part of another.
    fn has(&self, name: &str) -> bool {
        self.enabled(name) || (validation::LAYER.names.contains(&name) && self.enabled(validation::FULL))
    }
}
