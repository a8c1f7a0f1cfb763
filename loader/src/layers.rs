//! The chain of layers. A call passes tracing, then validation, whatever order they were named in.

pub use crate::config::Setup;
use ur_dispatch::Table;

pub struct Layer {
    /// It starts if any of these is enabled.
    pub names: &'static [&'static str],
    /// Puts its functions into the top table, keeping those that it replaces to call on.
    pub start: fn(&Table, &Setup),
    /// Runs at the last teardown, while adapters can still be called. A program may exit without one, and
    /// a loader that is another's adapter never gets one.
    pub stop: fn(),
}

/// From the adapters upward.
const LAYERS: &[Layer] = &[
    // Validation, which is nearest to the adapters.
    crate::validation::LAYER,
    // Tracing, which is nearest to the program.
    crate::tracing::LAYER,
];

/// The layers that have been started.
pub struct Chain(Vec<&'static Layer>);

pub fn names() -> impl Iterator<Item = &'static str> {
    LAYERS.iter().flat_map(|layer| layer.names).copied()
}

impl Chain {
    pub fn new(setup: &Setup) -> Self {
        Self(LAYERS.iter().filter(|layer| layer.names.iter().any(|name| setup.enabled(name))).collect())
    }

    pub fn start(&self, top: &Table, setup: &Setup) {
        self.0.iter().for_each(|layer| (layer.start)(top, setup));
    }

    pub fn stop(&self) {
        self.0.iter().rev().for_each(|layer| (layer.stop)());
    }
}
