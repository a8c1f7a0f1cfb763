//! An out-of-order queue over lanes that keep order: which lane each command goes into.
//!
//! A command that goes behind another waits for it, however long that runs. So it goes behind only one that it waits
//! for anyway, or into a lane that is idle. But to hear that a lane is idle costs half as much as a launch, so a lane
//! is not asked about if its commands are each like one that has been seen to end at once.

use super::lane::Lane;
use super::lanes::Lanes;
use super::likeness::{KnownShort, Likeness};
use super::submission::Placement;
use smallvec::SmallVec;
use std::sync::Arc;
use std::time::{Duration, Instant};
use ur_adapter::Result;

/// Commands take turns over this many lanes even if all are idle.
const FEWEST_LANES: usize = 4;
/// A wait for the queue asks about each lane, and NVIDIA's driver has eight hardware queues for a whole context.
const MOST_LANES: usize = 8;
/// A command that is seen to have ended within this time of being enqueued is short.
const SHORT: Duration = Duration::from_micros(100);
/// A lane is asked about after this many short commands all the same, in case they have grown long.
const MOST_UNASKED: u32 = 128;

#[derive(Clone, Copy, Default)]
struct Use {
    /// The serial of its latest command, and of the first since it was last found idle.
    latest: u64,
    busy_since: u64,
    /// How many more commands it takes unasked. It is 0 once it has one that is not known to be short.
    credit: u32,
    /// Its latest command and when that was enqueued, if it is not known to be short.
    on_trial: Option<(Likeness, Instant)>,
}

pub struct Spread {
    /// For each of the queue's lanes, by index.
    uses: [Use; MOST_LANES],
    serial: u64,
    /// Every lane was busy at the last look, so it is not worth asking about them all again.
    is_saturated: bool,
    short: KnownShort,
}

pub enum Choice {
    Lane(usize),
    NewLane,
}

impl Spread {
    pub fn new() -> Self {
        Self { uses: Default::default(), serial: 0, is_saturated: false, short: KnownShort::new() }
    }

    #[inline]
    pub fn choose<L: Lanes>(
        &mut self,
        lanes: &[Arc<Lane<L>>],
        awaited: impl Iterator<Item = Placement>,
    ) -> Result<Choice> {
        for placement in awaited {
            let index = lanes.iter().position(|lane| lane.id() == placement.lane);
            if let Some(index) = index.filter(|index| self.uses[*index].latest == placement.serial) {
                return Ok(Choice::Lane(index));
            }
        }
        let least_recent = (0..lanes.len()).min_by_key(|index| self.uses[*index].latest).unwrap_or(0);
        if lanes.len() < FEWEST_LANES && self.uses[least_recent].latest > 0 {
            self.note_idle(lanes.len());
            return Ok(Choice::NewLane);
        }
        // The caller may have put anything into a lane that it shares.
        if self.uses[least_recent].credit > 0 && !lanes[least_recent].is_shared() {
            return Ok(Choice::Lane(least_recent));
        }
        self.choose_by_asking(lanes)
    }

    fn choose_by_asking<L: Lanes>(&mut self, lanes: &[Arc<Lane<L>>]) -> Result<Choice> {
        let mut least_recent_first: SmallVec<[usize; MOST_LANES]> = (0..lanes.len()).collect();
        least_recent_first.sort_unstable_by_key(|index| self.uses[*index].latest);
        // The lane that has been busy for longest is the likeliest to hold a long command.
        let longest_busy = (0..lanes.len()).min_by_key(|index| self.uses[*index].busy_since);
        let in_turn = least_recent_first.iter().copied().find(|index| Some(*index) != longest_busy);

        for &index in &least_recent_first {
            if self.uses[index].credit > 0 && !lanes[index].is_shared() {
                return Ok(Choice::Lane(index));
            }
            let is_worth_asking = !self.is_saturated || Some(index) == in_turn;
            if lanes[index].is_known_idle() || (is_worth_asking && lanes[index].is_idle()?) {
                self.is_saturated = false;
                self.note_idle(index);
                return Ok(Choice::Lane(index));
            }
        }
        match in_turn {
            Some(index) if lanes.len() == MOST_LANES => {
                // What was short may be so no longer.
                (self.is_saturated, self.short) = (true, KnownShort::new());
                Ok(Choice::Lane(index))
            }
            _ => {
                self.note_idle(lanes.len());
                Ok(Choice::NewLane)
            }
        }
    }

    fn note_idle(&mut self, index: usize) {
        let lane = &mut self.uses[index];
        if let Some((likeness, enqueued)) = lane.on_trial.take()
            && enqueued.elapsed() < SHORT
        {
            self.short.add(likeness);
        }
        (lane.busy_since, lane.credit) = (self.serial + 1, MOST_UNASKED);
    }

    /// Notes that a command goes into a lane, and gives its serial. One that waits for others has no `likeness`.
    #[inline]
    pub fn count(&mut self, index: usize, likeness: Option<Likeness>) -> u64 {
        self.serial += 1;
        let lane = &mut self.uses[index];
        lane.latest = self.serial;
        if likeness.is_some_and(|likeness| self.short.contains(likeness)) {
            (lane.credit, lane.on_trial) = (lane.credit.saturating_sub(1), None);
        } else {
            (lane.credit, lane.on_trial) = (0, likeness.map(|likeness| (likeness, Instant::now())));
        }
        self.serial
    }

    /// Notes that a lane has been made to wait for a barrier, which may take any time.
    pub fn note_wait(&mut self, index: usize) {
        self.uses[index].credit = 0;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_command_like_one_that_ended_at_once_leaves_its_lane_trusted() {
        let [quick, slow, unseen] = [1, 2, 3].map(|number| Likeness::of(number, |_| {}));
        let mut spread = Spread::new();
        // An instant that lies ahead has no time elapsed.
        spread.uses[0].on_trial = Some((quick, Instant::now() + Duration::from_secs(1000)));
        spread.uses[1].on_trial = Some((slow, Instant::now() - SHORT));
        let mut is_trusted_after = |index, commands: &[Option<Likeness>]| {
            spread.note_idle(index);
            commands.iter().for_each(|likeness| _ = spread.count(index, *likeness));
            spread.uses[index].on_trial = None;
            spread.uses[index].credit > 0
        };
        assert!(is_trusted_after(0, &[Some(quick); 3]));
        assert!(!is_trusted_after(1, &[Some(slow)]));
        assert!(!is_trusted_after(0, &[Some(unseen), Some(quick)]));
        assert!(!is_trusted_after(0, &[None]));
        assert!(!is_trusted_after(0, &[Some(quick); MOST_UNASKED as usize]));
    }
}
