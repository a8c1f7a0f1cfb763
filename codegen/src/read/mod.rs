//! Files to syntax: one module a dialect, both producing a [`syntax::Spec`].

pub mod syntax;
