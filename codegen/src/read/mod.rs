//! Files to syntax: one module a dialect, both producing a [`syntax::Spec`].

pub mod decode;
mod encode;
pub mod files;
mod record;
pub mod schema;
pub mod syntax;
pub mod yaml;
