//! A queue's lanes, and what each of its commands must wait for.

use super::backlog::Signals;
use super::lane::{Lane, Ordered};
use super::lanes::{Lanes, Signal, Turn};
use super::spread::{Choice, Spread};
use super::submission::{End, Engine, Position, Submission};
use crate::sync::Mutex;
use smallvec::SmallVec;
use std::sync::Arc;
use ur_adapter::Result;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Discipline {
    /// Each command follows the one before it.
    InOrder,
    /// Out of order, over lanes that keep no order themselves.
    Free,
    /// Out of order, over several lanes that keep order.
    Spread,
}

pub struct Schedule<L: Lanes> {
    first: Arc<Lane<L>>,
    discipline: Discipline,
    state: Mutex<State<L>>,
}

struct State<L: Lanes> {
    /// The first lane, and then the copy engine's or those that commands are spread over.
    lanes: Vec<Arc<Lane<L>>>,
    /// The index of the lane that had the latest command.
    latest: usize,
    /// The end of the latest barrier.
    barrier: Option<Arc<L::Signal>>,
    /// A bit for each lane that keeps order, and has waited for that barrier already.
    past_barrier: u32,
    spread: Spread,
}

impl<L: Lanes> Schedule<L> {
    /// A lane that is shared already, and keeps order, stays the only one: its owner expects all work to be there.
    pub fn new(first: Arc<Lane<L>>, is_in_order: bool) -> Self {
        let discipline = if is_in_order || (first.keeps_order && first.is_shared()) {
            Discipline::InOrder
        } else if first.keeps_order {
            Discipline::Spread
        } else {
            Discipline::Free
        };
        let lanes = vec![first.clone()];
        let state = State { lanes, latest: 0, barrier: None, past_barrier: 0, spread: Spread::new() };
        Self { first, discipline, state: Mutex::new(state) }
    }

    #[inline]
    pub fn first_lane(&self) -> &Lane<L> {
        &self.first
    }

    pub fn lanes(&self) -> SmallVec<[Arc<Lane<L>>; 8]> {
        self.state.lock().lanes.iter().cloned().collect()
    }

    /// Gives a command its turn, in which `work` appends it. `open_lane` is called if the queue needs another.
    #[inline(always)]
    pub fn submit<'a, W: Iterator<Item = &'a End<L>> + Clone>(
        &self,
        command: Submission<'a, L, W>,
        open_lane: impl FnOnce(Engine) -> Result<Arc<Lane<L>>>,
        work: impl FnOnce(&Turn<'_, L>) -> Result<()>,
    ) -> Result<Position> {
        if !self.has_one_ordered_lane() || command.needs_end {
            return self.submit_under_lock(command, open_lane, work);
        }
        // The driver keeps the whole order, so there is nothing to decide.
        let (lane, waits) = (&*self.first, explicit_waits(&self.first, &command));
        let exclusion = command.is_exclusive.then(|| self.state.lock());
        lane.append_untracked(&Turn::new(&lane.driver, &waits, command.start, command.end), work)?;
        drop(exclusion);
        if command.blocking {
            lane.finish()?;
        }
        Ok(Position { lane: lane.id(), serial: 0 })
    }

    #[inline(never)]
    fn submit_under_lock<'a, W: Iterator<Item = &'a End<L>> + Clone>(
        &self,
        command: Submission<'a, L, W>,
        open_lane: impl FnOnce(Engine) -> Result<Arc<Lane<L>>>,
        work: impl FnOnce(&Turn<'_, L>) -> Result<()>,
    ) -> Result<Position> {
        let mut state = self.state.lock();
        let index = self.choose_lane(&mut state, &command, open_lane)?;
        let lane = state.lanes[index].clone();
        let is_barrier = command.precedence.holds_back && self.discipline != Discipline::InOrder;

        let mut waits = explicit_waits(&lane, &command);
        match self.discipline {
            Discipline::InOrder => state.follow_latest(index, command.names_its_waits, &mut waits)?,
            _ => state.follow_barrier(index, command.precedence.follows_all, &mut waits)?,
        }
        waits.retain(|signal| !signal.was_reached());

        // A command on the copy engine is given a signal at once, since the next on the first lane will ask for one.
        let needs_end =
            command.needs_end || is_barrier || (!L::TRACKS_COMMANDS && (command.blocking || index > 0));
        let own_end = match command.end {
            None if needs_end => Some(Arc::new(L::new_signal(&lane.driver, false)?)),
            _ => None,
        };
        let end = command.end.or(own_end.as_ref());
        let serial = match self.discipline {
            Discipline::Spread => state.spread.count(index, command.likeness.filter(|_| waits.is_empty())),
            _ => 0,
        };

        // A driver may block in a copy, or run the caller's code, so others go on meanwhile wherever they can.
        let must_hold_others = !L::TRACKS_COMMANDS || is_barrier || command.is_exclusive;
        let held = must_hold_others.then_some(state);
        if L::TRACKS_COMMANDS {
            lane.append_untracked(&Turn::new(&lane.driver, &waits, command.start, end), work)?;
        } else {
            let follows_all = self.discipline == Discipline::InOrder || command.precedence.follows_all;
            lane.append_tracked(Ordered { waits, start: command.start, end, follows_all }, work)?;
        }
        if let Some(mut state) = held {
            state.latest = index;
            if is_barrier {
                (state.barrier, state.past_barrier) = (end.cloned(), 1 << index);
            }
        }

        match end {
            Some(end) if command.blocking && !L::TRACKS_COMMANDS => end.wait()?,
            _ if command.blocking => lane.finish()?,
            _ => {}
        }
        Ok(Position { lane: lane.id(), serial })
    }

    /// Gives the index of the command's lane.
    fn choose_lane<'a, W: Iterator<Item = &'a End<L>> + Clone>(
        &self,
        state: &mut State<L>,
        command: &Submission<'a, L, W>,
        open_lane: impl FnOnce(Engine) -> Result<Arc<Lane<L>>>,
    ) -> Result<usize> {
        const COPY_LANE: usize = 1;
        match (self.discipline, command.engine) {
            (_, Engine::Native) => Ok(0),
            (Discipline::Spread, _) => {
                let awaited = command.waits.clone().map(|end| end.position);
                match state.spread.choose(&state.lanes, awaited)? {
                    Choice::Lane(index) => Ok(index),
                    Choice::NewLane => {
                        state.lanes.push(open_lane(Engine::Any)?);
                        Ok(state.lanes.len() - 1)
                    }
                }
            }
            // What the caller appends to a shared lane could not wait for a copy in another.
            (_, Engine::Copy) if !L::TRACKS_COMMANDS && !self.first.is_shared() => {
                if state.lanes.len() == COPY_LANE {
                    state.lanes.push(open_lane(Engine::Copy)?);
                }
                Ok(COPY_LANE)
            }
            _ => Ok(0),
        }
    }

    /// Waits for all its commands so far.
    pub fn finish(&self) -> Result<()> {
        if self.has_one_ordered_lane() {
            return self.first.finish();
        }
        self.lanes().iter().try_for_each(|lane| lane.finish())
    }

    /// Whether all its commands have ended. It does not wait for any.
    pub fn is_idle(&self) -> Result<bool> {
        for lane in self.lanes() {
            if !lane.is_idle()? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether all its commands are known to have ended. It never blocks, so a forked child can ask.
    pub fn is_known_idle(&self) -> bool {
        self.state.try_lock().is_some_and(|state| state.lanes.iter().all(|lane| lane.is_known_idle()))
    }

    /// Gives the first lane's commands a signal now, since the driver will refuse one for a while.
    pub fn mark_first_lane(&self) -> Result<()> {
        self.first.mark_tail().map(drop)
    }

    /// Call it when the caller may destroy a lane that it has shared with us.
    pub fn stop_sharing(&self) {
        if self.first.is_shared() {
            self.first.stop_sharing();
        }
    }

    #[inline]
    fn has_one_ordered_lane(&self) -> bool {
        L::TRACKS_COMMANDS && self.discipline == Discipline::InOrder
    }
}

impl<L: Lanes> State<L> {
    /// In order: makes a command in the lane at `index` follow the one before it.
    fn follow_latest(
        &self,
        index: usize,
        names_its_waits: bool,
        waits: &mut Signals<L::Signal>,
    ) -> Result<()> {
        if index != self.latest || !self.lanes[index].keeps_order || names_its_waits {
            waits.extend(self.lanes[self.latest].ends()?);
        }
        Ok(())
    }

    /// Out of order: makes a command in the lane at `index` follow the latest barrier, or else all earlier commands.
    fn follow_barrier(
        &mut self,
        index: usize,
        follows_all: bool,
        waits: &mut Signals<L::Signal>,
    ) -> Result<()> {
        let lane = &self.lanes[index];
        if !lane.keeps_order {
            waits.extend(self.barrier.clone());
            if lane.is_shared() {
                // The mark is a barrier, which puts the command after what the caller has appended.
                lane.mark_tail()?;
            }
        } else if let Some(barrier) = &self.barrier
            && self.past_barrier & (1 << index) == 0
        {
            // It is appended under the lock, so that another thread's command cannot get ahead of it.
            wait_in(lane, barrier)?;
            self.past_barrier |= 1 << index;
            self.spread.note_wait(index);
        }
        if follows_all {
            for other in &self.lanes {
                if !(Arc::ptr_eq(other, lane) && lane.keeps_order) {
                    waits.extend(other.ends()?);
                }
            }
        }
        Ok(())
    }
}

/// The signals that a command names, less those that its lane's own order takes care of.
#[inline(always)]
fn explicit_waits<'a, L: Lanes, W: Iterator<Item = &'a End<L>> + Clone>(
    lane: &Lane<L>,
    command: &Submission<'a, L, W>,
) -> Signals<L::Signal> {
    let mut waits = Signals::new();
    for end in command.waits.clone() {
        let is_ahead_in_lane = lane.keeps_order && end.position.lane == lane.id();
        if !is_ahead_in_lane || command.names_its_waits {
            waits.push(end.signal.clone());
        }
    }
    for signal in command.also_after {
        waits.push(signal.clone());
    }
    waits
}

/// Makes all later commands of a lane that keeps order wait for `signal`.
fn wait_in<L: Lanes>(lane: &Lane<L>, signal: &Arc<L::Signal>) -> Result<()> {
    let waits = Signals::from_iter([signal.clone()]);
    if L::TRACKS_COMMANDS {
        lane.append_untracked(&Turn::new(&lane.driver, &waits, None, None), L::append_no_work)
    } else {
        lane.append_tracked(Ordered { waits, start: None, end: None, follows_all: false }, L::append_no_work)
    }
}
