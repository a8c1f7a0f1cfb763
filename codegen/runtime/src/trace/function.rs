//! What a trace knows of a function.

use crate::print::Record;
use std::ffi::CStr;

/// A function of the API.
pub struct Function {
    pub id: u32,
    pub name: &'static CStr,
    pub params: &'static Record,
}
