//! A queue's command lists, and the order among their commands.
//!
//! A list promises no order unless it was made in order, and two lists promise none to each other, so order
//! is kept with events. A command has none only where an in-order list does that job.

use crate::driver::{Link, List, Status, report};
use crate::signal::{Purpose, Signal, Signals};
use smallvec::SmallVec;
use std::any::Any;
use std::collections::VecDeque;
use std::ptr::null_mut;
use std::sync::Arc;
use ur_adapter::Result;
use ur_adapter_kit::commands::Order;
use ze_sys::ZE_RESULT_NOT_READY;

/// The driver is asked what has ended once in this many commands.
const BATCH: usize = 16;
/// A queue that is found idle after this many commands has its lists synchronised, though nobody finishes it.
const MOST_UNSYNCHRONIZED: usize = 256;

pub type Waits = SmallVec<[Arc<Signal>; 4]>;

pub struct Stream {
    pub compute: List,
    pub copy: Option<List>,
    /// The caller has the compute list too, and may append to it unseen.
    pub is_shared: bool,
    is_in_order: bool,
    /// When these are reached, every command that has an event has ended.
    frontier: Vec<Arc<Signal>>,
    /// The latest barrier or, in order, the latest command.
    gate: Option<Arc<Signal>>,
    gate_is_copy: bool,
    /// The compute list's latest commands have no event.
    has_silent_tail: bool,
    unfinished: VecDeque<Unfinished>,
    /// How many commands it has ever put in `unfinished`, and that count when the driver was last asked.
    held: usize,
    asked_at: usize,
    /// How many commands it has ever taken, and that count when its lists were last synchronised.
    submitted: usize,
    synchronized_at: usize,
    can_synchronize: bool,
    signals: Arc<Signals>,
}

/// A moment in a stream's life.
#[derive(Clone, Copy)]
pub struct Moment {
    held: usize,
    submitted: usize,
}

/// What the driver uses until `end` is reached.
struct Unfinished {
    end: Arc<Signal>,
    signals: Waits,
    _kept: Option<Arc<dyn Any + Send + Sync>>,
}

/// One of the API's commands, which is one or more of the driver's.
pub struct Submission {
    pub steps: usize,
    pub is_copy: bool,
    /// It must be given the events that it follows, even where the list keeps the order.
    pub names_its_waits: bool,
    pub order: Order,
    pub waits: Waits,
    pub wants_start: bool,
    pub wants_end: bool,
    pub is_timed: bool,
    pub kept: Option<Arc<dyn Any + Send + Sync>>,
}

/// The events of a command's first step and its last, where it has them.
pub type Ends = [Option<Arc<Signal>>; 2];

impl Stream {
    pub fn new(compute: List, is_in_order: bool, is_shared: bool, signals: &Arc<Signals>) -> Self {
        let (copy, frontier, gate, gate_is_copy, has_silent_tail, unfinished, held, asked_at) =
            Default::default();
        let can_synchronize = compute.can_synchronize();
        Self {
            compute,
            copy,
            is_shared,
            is_in_order,
            frontier,
            gate,
            gate_is_copy,
            has_silent_tail,
            unfinished,
            held,
            asked_at,
            submitted: 0,
            synchronized_at: 0,
            can_synchronize,
            signals: signals.clone(),
        }
    }

    /// `append` is called for each step in turn.
    #[inline]
    pub fn submit(
        &mut self,
        command: Submission,
        mut append: impl FnMut(usize, Link<'_>) -> Result<()>,
    ) -> Result<Ends> {
        let Submission { steps, is_copy, names_its_waits, order, mut waits, is_timed, kept, .. } = command;
        if self.submitted - self.synchronized_at >= MOST_UNSYNCHRONIZED && self.is_known_idle() {
            self.settle(self.now())?;
        }
        self.submitted += 1;
        if is_copy || names_its_waits || (self.is_shared && !self.compute.is_in_order) {
            self.mark_tail()?;
        }
        self.let_go_of_finished();
        let list_keeps_order = self.compute.is_in_order && !is_copy;
        if order.follows_all && !self.is_in_order {
            waits.extend(self.frontier.iter().cloned());
        } else if self.gate_is_copy || names_its_waits || !list_keeps_order {
            waits.extend(self.gate.clone());
        }
        waits.retain(|signal| !signal.was_reached());
        let is_silent = list_keeps_order && !command.wants_end && waits.is_empty() && kept.is_none();
        let purpose = if is_timed { Purpose::Timing } else { Purpose::Order };
        let end = (!is_silent).then(|| self.signals.take(purpose)).transpose()?;
        let start = (command.wants_start && steps > 1).then(|| self.signals.take(purpose)).transpose()?;

        let list = self.copy.as_ref().filter(|_| is_copy).unwrap_or(&self.compute);
        let handle =
            |signal: &Option<Arc<Signal>>| signal.as_ref().map_or(null_mut(), |signal| signal.handle.0);
        let awaited: SmallVec<[_; 8]> = waits.iter().map(|signal| signal.handle.0).collect();
        append(
            0,
            Link { signal: handle(if steps == 1 { &end } else { &start }), waits: &awaited, ..list.link() },
        )?;
        let closing = Link { signal: handle(&end), ..list.link() };
        let rest = (1..steps).try_for_each(|step| {
            list.separate()?;
            append(step, if step == steps - 1 { closing } else { list.link() })
        });
        if rest.is_err() {
            // SAFETY: the list and the event are alive. The steps that went in still need an end.
            unsafe { closing.barrier() }?;
        }

        self.has_silent_tail = is_silent;
        if self.is_in_order || order.holds_back {
            (self.gate, self.gate_is_copy) = (end.clone(), is_copy);
        }
        if let Some(end) = &end {
            waits.extend(start.clone());
            self.hold(
                Unfinished { end: end.clone(), signals: waits, _kept: kept },
                self.is_in_order || order.follows_all,
            );
        }
        rest.map(|()| [start, end])
    }

    /// The events that are reached when all its commands so far have ended.
    pub fn ends(&mut self) -> Status<Vec<Arc<Signal>>> {
        self.mark_tail()?;
        self.frontier.retain(|signal| !signal.was_reached());
        Ok(self.frontier.clone())
    }

    /// As [`Self::ends`], where no caller can be given an error. It waits for commands that cannot be given an event.
    pub fn ends_or_wait(&mut self) -> Vec<Arc<Signal>> {
        self.ends().unwrap_or_else(|failure| {
            failure.report();
            if !failure.has_stopped_work() {
                report(self.compute.synchronize(u64::MAX));
            }
            self.frontier.clone()
        })
    }

    pub fn now(&self) -> Moment {
        Moment { held: self.held, submitted: self.submitted }
    }

    /// Tidies up after the commands before `moment`, once the [`Self::ends`] of that moment have been reached.
    pub fn settle(&mut self, moment: Moment) -> Status {
        let synchronized = self.synchronize(moment);
        self.let_go_of(self.unfinished.len().saturating_sub(self.held - moment.held));
        synchronized
    }

    /// The driver changes a list as it synchronises, so this needs the lock that appends take. It never waits for
    /// a command that came after `moment`, which may be a host task that needs the lock too.
    fn synchronize(&mut self, moment: Moment) -> Status {
        if !self.can_synchronize || (self.synchronized_at == self.submitted && !self.is_shared) {
            return Ok(());
        }
        let timeout = if moment.submitted == self.submitted { u64::MAX } else { 0 };
        let mut lists = [Some(&self.compute), self.copy.as_ref()].into_iter().flatten();
        match lists.try_for_each(|list| list.synchronize(timeout)) {
            Ok(()) => self.synchronized_at = self.submitted,
            Err(failure) if failure.code == ZE_RESULT_NOT_READY => {}
            Err(failure) => return Err(failure),
        }
        Ok(())
    }

    fn is_known_idle(&self) -> bool {
        !self.has_silent_tail && !self.is_shared && self.frontier.iter().all(|end| end.was_reached())
    }

    /// Forgets the oldest commands, which have ended.
    fn let_go_of(&mut self, count: usize) {
        for command in self.unfinished.drain(..count) {
            // Where no list is synchronised, only a wait for its event prints what a kernel has printed.
            if !self.can_synchronize {
                report(command.end.wait());
            }
        }
    }

    /// Gives an event to the commands that have none.
    fn mark_tail(&mut self) -> Status {
        if self.has_silent_tail || self.is_shared {
            let end = self.signals.take(Purpose::Order)?;
            // SAFETY: the list and the event are alive.
            unsafe { Link { signal: end.handle.0, ..self.compute.link() }.barrier() }?;
            if self.is_in_order && !self.gate_is_copy {
                self.gate = Some(end.clone());
            }
            self.hold(Unfinished { end, signals: Waits::new(), _kept: None }, self.has_silent_tail);
            self.has_silent_tail = false;
        }
        Ok(())
    }

    fn hold(&mut self, command: Unfinished, follows_all: bool) {
        // A chain of commands needs only its last.
        self.frontier.pop_if(|latest| command.signals.iter().any(|awaited| Arc::ptr_eq(awaited, latest)));
        if follows_all {
            self.frontier.clear();
        } else if self.frontier.len() > 2 * self.unfinished.len() {
            self.frontier.retain(|signal| !signal.was_reached());
        }
        self.frontier.push(command.end.clone());
        self.unfinished.push_back(command);
        self.held += 1;
    }

    #[inline]
    fn let_go_of_finished(&mut self) {
        if self.held - self.asked_at >= BATCH {
            self.asked_at = self.held;
            // In order, one command's end speaks for all before it.
            let stride = if self.is_in_order && !self.is_shared { BATCH } else { 1 };
            while self.unfinished.get(stride - 1).is_some_and(|command| command.end.has_ended()) {
                self.let_go_of(stride);
            }
        }
    }
}

impl Drop for Stream {
    fn drop(&mut self) {
        self.ends_or_wait().iter().for_each(|end| report(end.wait()));
    }
}
