//! The order among a queue's commands, and how we know that they have ended.
//!
//! A *lane* is where a driver takes commands, such as a CUDA stream or a Level Zero list. A *signal* is the driver's
//! event, which is reached when a command has ended. A queue's [`Schedule`] gives each command a [`Turn`]: a lane, the
//! signals to wait for, and its own. A [`LaneFence`] stands for all the commands that a context has had so far.
//!
//! Nothing here knows the API's objects or starts a thread, so that the tests can run it under every interleaving.

mod backlog;
mod fence;
mod lane;
mod lanes;
mod likeness;
mod schedule;
mod spread;
mod submission;
mod tail;

#[cfg(test)]
mod model;

pub use fence::{LaneFence, LaneSet};
pub use lane::Lane;
pub(crate) use lanes::is_renewed;
pub use lanes::{Lanes, Progress, Signal, Turn};
pub use likeness::Likeness;
pub use schedule::Schedule;
pub use submission::{End, LaneChoice, Placement, Precedence, Submission};
