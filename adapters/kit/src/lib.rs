//! What Unified Runtime adapters have in common.
//!
//! The API has many functions for one job: four that launch a kernel, and a dozen that copy or fill.
//! An adapter does each job once, in [`launch::Launch`] and [`transfer::Transfer`], and the macros here
//! write the API's methods in terms of those.

pub mod arguments;
pub mod geometry;
pub mod launch;
pub mod log;
pub mod metadata;
pub mod transfer;
