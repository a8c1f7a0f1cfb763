//! `ONEAPI_DEVICE_SELECTOR`: `;`-separated terms of the form `[!]backend:filter[,filter...]`.

mod devices;
mod filters;
mod parse;

pub use devices::select;
pub use filters::{BACKENDS, Selector};
