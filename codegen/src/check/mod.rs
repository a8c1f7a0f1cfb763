//! Errors and lints that need the whole model, and the comparison of ABIs.

pub mod abi;
