//! Device work, from its submission until its times are known.

use super::buffer::Entry;
use super::function::Function;
use super::kineto::{DeviceSlice, Kineto};
use super::work::{Hooks, Progress, Submission};
use std::collections::{BTreeMap, VecDeque};
use std::ops::Range;

/// The most unfinished commands of a queue that are kept. Beyond it the oldest is shown untimed.
const MOST_PENDING: usize = 1 << 18;

/// Holistic Trace Analysis puts row numbers in the narrowest type that holds these ids, and fails if they do not fit.
const FIRST_CORRELATION: u64 = 100_001;

/// At least this many idle queues are remembered, and at most twice as many. One that has been forgotten gets a
/// new track of the same name if it has work again.
const REMEMBERED_QUEUES: usize = 2048;

/// A device and a stream.
type QueueId = (u32, u32);

#[derive(Default)]
pub struct Timeline {
    /// The queues that have pending work.
    busy: BTreeMap<QueueId, Queue>,
    /// The lanes of those that have fallen idle lately, and of those that had before that.
    idle: [BTreeMap<QueueId, Lanes>; 2],
    submitted: u64,
    lanes: u32,
}

/// Slices on one track must not overlap, so commands that run at once each get a lane: its track, and when its
/// last slice ends.
type Lanes = Vec<(u32, u64)>;

struct Queue {
    pending: VecDeque<Pending>,
    lanes: Lanes,
}

struct Pending {
    submission: Submission,
    function: &'static Function,
    thread: u32,
    call: Range<u64>,
    correlation: u64,
}

impl Timeline {
    /// The id that the next piece of work will have.
    pub fn next_correlation(&self) -> u64 {
        FIRST_CORRELATION + self.submitted
    }

    pub fn add(
        &mut self,
        submission: Submission,
        function: &'static Function,
        call: &Entry,
        hooks: &dyn Hooks,
        out: &mut Kineto,
    ) {
        let correlation = self.next_correlation();
        self.submitted += 1;
        let queue = self.busy.entry((submission.device, submission.stream)).or_insert_with_key(|id| {
            let lanes = self.idle.iter_mut().find_map(|idle| idle.remove(id));
            Queue { pending: VecDeque::new(), lanes: lanes.unwrap_or_default() }
        });
        let (thread, call) = (call.thread, call.time.clone());
        queue.pending.push_back(Pending { submission, function, thread, call, correlation });
        if queue.pending.len() > MOST_PENDING {
            queue.poll(&mut self.lanes, MOST_PENDING, hooks, out);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.busy.is_empty()
    }

    /// How many references to `event` it holds.
    pub fn holds(&self, event: usize) -> usize {
        let pending = self.busy.values().flat_map(|queue| &queue.pending);
        pending.filter(|pending| pending.submission.work.event == event).count()
    }

    /// Writes the work that has ended.
    pub fn poll(&mut self, hooks: &dyn Hooks, out: &mut Kineto) {
        self.write_all_but(usize::MAX, hooks, out);
    }

    /// Writes all the work, ended or not.
    pub fn give_up(&mut self, hooks: &dyn Hooks, out: &mut Kineto) {
        self.write_all_but(0, hooks, out);
    }

    /// Each queue keeps up to `kept` unfinished commands.
    fn write_all_but(&mut self, kept: usize, hooks: &dyn Hooks, out: &mut Kineto) {
        for queue in self.busy.values_mut() {
            queue.poll(&mut self.lanes, kept, hooks, out);
        }
        let [lately, earlier] = &mut self.idle;
        for (id, queue) in self.busy.extract_if(.., |_, queue| queue.pending.is_empty()) {
            if lately.len() == REMEMBERED_QUEUES {
                *earlier = std::mem::take(lately);
            }
            lately.insert(id, queue.lanes);
        }
    }
}

impl Queue {
    /// Writes work in order, up to the first that is unfinished and among the latest `kept`.
    fn poll(&mut self, lanes: &mut u32, kept: usize, hooks: &dyn Hooks, out: &mut Kineto) {
        while let Some(first) = self.pending.front() {
            let times = match hooks.progress(&first.submission, first.call.start) {
                Progress::Unfinished if self.pending.len() <= kept => return,
                Progress::Timed(start, end) => Some(start..end),
                _ => None,
            };
            let Some(pending) = self.pending.pop_front() else { return };
            self.write(&pending, times, lanes, out);
            hooks.release(pending.submission);
        }
    }

    fn write(&mut self, pending: &Pending, times: Option<Range<u64>>, lanes: &mut u32, out: &mut Kineto) {
        let Pending { submission, function, thread, call, correlation } = pending;
        // An arrow needs a slice to end in, and cannot point backwards.
        let start = times.as_ref().map_or(call.end, |times| times.start).max(call.start + 1);
        let length = times.as_ref().map_or(0, |times| times.end.saturating_sub(times.start)).max(1);
        let lane = self.lanes.iter().position(|(_, end)| *end <= start).unwrap_or_else(|| {
            *lanes += 1;
            out.name_lane(submission, *lanes, self.lanes.len());
            self.lanes.push((*lanes, 0));
            self.lanes.len() - 1
        });
        self.lanes[lane].1 = start + length;
        out.device_slice(&DeviceSlice {
            submission,
            name: submission.name.unwrap_or(function.name.to_bytes()),
            track: self.lanes[lane].0,
            time: start..start + length,
            is_timed: times.is_some(),
            caller: (*thread, call.start),
            correlation: *correlation,
        });
    }
}
