//! What is released: the lock that records it, how much of that is frozen, and what an edit does to it.

mod baseline;
mod compare;
pub mod diff;
mod enforce;
mod facts;
pub mod lock;
pub mod releases;
pub mod verify;

pub(crate) use baseline::Baseline;
pub use compare::{Change, Impact, compare};
pub use enforce::enforce;
