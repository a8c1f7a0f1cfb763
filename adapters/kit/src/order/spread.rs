//! An out-of-order queue over lanes that keep order: which lane each command goes into.
//!
//! A command that goes behind another waits for it, however long that runs. So it goes behind only one that it
//! waits for anyway, or into a lane that is idle.

use super::lane::Lane;
use super::lanes::Lanes;
use super::submission::Position;
use smallvec::SmallVec;
use std::sync::Arc;
use ur_adapter::Result;

/// NVIDIA's driver has eight hardware queues for a whole context, so more lanes would only wait for each other.
const MOST_LANES: usize = 8;

#[derive(Clone, Copy, Default)]
struct Use {
    /// The serial of its latest command, and of the first since it was last found idle.
    latest: u64,
    busy_since: u64,
}

/// It has a `Use` for each of the queue's lanes, by index.
#[derive(Default)]
pub struct Spread {
    uses: [Use; MOST_LANES],
    serial: u64,
    /// Every lane was busy at the last look, so it is not worth asking about them all again.
    is_saturated: bool,
}

pub enum Choice {
    Lane(usize),
    NewLane,
}

impl Spread {
    pub fn choose<L: Lanes>(
        &mut self,
        lanes: &[Arc<Lane<L>>],
        awaited: impl Iterator<Item = Position>,
    ) -> Result<Choice> {
        for position in awaited {
            let index = lanes.iter().position(|lane| lane.id() == position.lane);
            if let Some(index) = index.filter(|index| self.uses[*index].latest == position.serial) {
                return Ok(Choice::Lane(index));
            }
        }
        let mut least_recent_first: SmallVec<[usize; MOST_LANES]> = (0..lanes.len()).collect();
        least_recent_first.sort_unstable_by_key(|index| self.uses[*index].latest);
        // The lane that has been busy for longest is the likeliest to hold a long command.
        let longest_busy = (0..lanes.len()).min_by_key(|index| self.uses[*index].busy_since);
        let in_turn = least_recent_first.iter().copied().find(|index| Some(*index) != longest_busy);

        for &index in &least_recent_first {
            let is_worth_asking = !self.is_saturated || Some(index) == in_turn;
            if lanes[index].is_known_idle() || (is_worth_asking && lanes[index].is_idle()?) {
                self.is_saturated = false;
                self.uses[index].busy_since = self.serial + 1;
                return Ok(Choice::Lane(index));
            }
        }
        match in_turn {
            Some(index) if lanes.len() == MOST_LANES => {
                self.is_saturated = true;
                Ok(Choice::Lane(index))
            }
            _ => {
                self.uses[lanes.len()].busy_since = self.serial + 1;
                Ok(Choice::NewLane)
            }
        }
    }

    /// Notes that a command goes into a lane, and gives its serial.
    pub fn count(&mut self, index: usize) -> u64 {
        self.serial += 1;
        self.uses[index].latest = self.serial;
        self.serial
    }
}
