//! The product as its users get it: by git URL or as a release tree, in a folder outside the checkout.

mod adapter;
mod cpp;
mod dependent;
mod install;
mod layer;
mod model;
mod needs_cmake;
mod needs_history;
mod needs_libclang;
mod needs_python;
mod reader;
