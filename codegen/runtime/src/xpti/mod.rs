//! Notifying the subscribers of XPTI, the tracing framework through which Intel's profilers listen.

#[cfg(feature = "loader")]
mod calls;
mod framework;

#[cfg(feature = "loader")]
pub use calls::{CallStreams, Notice};
pub use framework::{Arguments, Framework, Location, Stream};
