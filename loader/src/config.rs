//! The object behind a `ur_loader_config_handle_t`.

use crate::layers;
use crate::log::LOG;
use crate::setup::Setup;
use tenon_runtime::fork::{Lock, WriteGuard};
use ur_sys::{ur_loader_config_info_t, ur_result_t};

#[derive(Default)]
pub struct Config(Lock<Setup>);

impl Config {
    pub fn setup(&self) -> WriteGuard<'_, Setup> {
        self.0.write()
    }

    pub fn enable_layer(&self, name: &str) -> Result<(), ur_result_t> {
        if let Err(complaint) = layers::enable(&mut self.setup(), name) {
            LOG.warning(format_args!("urLoaderConfigEnableLayer: {complaint}"));
            return Err(ur_result_t::ERROR_LAYER_NOT_PRESENT);
        }
        Ok(())
    }

    pub fn answer(query: ur_loader_config_info_t, references: usize) -> Result<Vec<u8>, ur_result_t> {
        match query {
            ur_loader_config_info_t::AVAILABLE_LAYERS => {
                Ok((layers::catalog().names().join(";") + "\0").into_bytes())
            }
            ur_loader_config_info_t::REFERENCE_COUNT => Ok((references as u32).to_ne_bytes().into()),
            _ => Err(ur_result_t::ERROR_INVALID_ENUMERATION),
        }
    }
}
