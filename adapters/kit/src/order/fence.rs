//! All the lanes of a context, and a fence across them.

use super::lane::Lane;
use super::lanes::Lanes;
use crate::fence::Fence;
use crate::log::log;
use crate::sync::RwLock;
use smallvec::SmallVec;
use std::sync::{Arc, Weak};
use ur_adapter::{Code, Result};

/// A lane stays here until its queue has gone and its commands have ended.
pub struct LaneSet<L: Lanes>(RwLock<Vec<Arc<Lane<L>>>>);

/// A number in each lane that was busy. Its size does not grow with the commands that it stands for.
pub struct LaneFence<L: Lanes>(SmallVec<[(Weak<Lane<L>>, u64); 2]>);

impl<L: Lanes> Default for LaneSet<L> {
    fn default() -> Self {
        Self(RwLock::new(Vec::new()))
    }
}

impl<L: Lanes> LaneSet<L> {
    pub fn add(&self, lane: &Arc<Lane<L>>) {
        self.0.write().push(lane.clone());
    }

    /// The lanes' commands must have ended.
    pub fn remove(&self, lanes: &[Arc<Lane<L>>]) {
        self.0.write().retain(|kept| !lanes.iter().any(|lane| Arc::ptr_eq(lane, kept)));
    }

    /// Stands for all that has been appended so far. It waits for no command.
    pub fn fence(&self) -> LaneFence<L> {
        LaneFence::across(&self.0.read())
    }

    /// Whether every command is known to have ended. The driver is not asked.
    pub fn is_known_idle(&self) -> bool {
        self.0.read().iter().all(|lane| lane.is_known_idle())
    }
}

impl<L: Lanes> LaneFence<L> {
    #[inline]
    pub fn across(lanes: &[Arc<Lane<L>>]) -> Self {
        let mut numbers = SmallVec::new();
        for lane in lanes {
            if let Some(number) = lane.number_for_fence() {
                numbers.push((Arc::downgrade(lane), number));
            }
        }
        Self(numbers)
    }

    /// Waits for its commands. Those of a lost device have ended, so that is no error.
    pub fn finish(&self) -> Result<()> {
        for (lane, number) in &self.0 {
            let Some(lane) = lane.upgrade() else { continue };
            if let Err(error) = lane.wait_for(*number)
                && error.code != Code::ERROR_DEVICE_LOST
            {
                return Err(error);
            }
        }
        Ok(())
    }
}

impl<L: Lanes> Fence for LaneFence<L> {
    #[inline]
    fn has_passed(&self) -> bool {
        self.0.iter().all(|(lane, number)| lane.upgrade().is_none_or(|lane| lane.has_passed(*number)))
    }

    fn wait(&self) {
        if let Err(error) = self.finish() {
            log().warning(format_args!("memory is kept, since its commands cannot be waited for: {error}"));
        }
    }
}
