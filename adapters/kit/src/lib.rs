//! What Unified Runtime adapters have in common.
//!
//! The API has many functions for one job: four that launch a kernel, and a dozen that copy or fill.
//! An adapter does each job once, in one of the traits here, and the macros write the API's methods in terms
//! of those.

pub mod arguments;
pub mod buffer;
pub mod build_log;
pub mod commands;
pub mod context;
pub mod device_info;
pub mod geometry;
pub mod graph;
pub mod host_memory;
pub mod launch;
pub mod log;
pub mod metadata;
pub mod record;
pub mod transfer;
pub mod usm;
pub mod virtual_memory;
pub mod watcher;

// For the macros.
#[doc(hidden)]
pub use ur_adapter::{Address, Ref, Result, args::Command, types, types::Command as Kind};
