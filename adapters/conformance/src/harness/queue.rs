//! Queues and events.

use super::test::State;
use super::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Order {
    InOrder,
    OutOfOrder,
}

impl Order {
    pub const BOTH: [Self; 2] = [Self::InOrder, Self::OutOfOrder];

    pub fn flags(self) -> ur_queue_flags_t {
        match self {
            Self::InOrder => ur_queue_flags_t::empty(),
            Self::OutOfOrder => ur_queue_flags_t::OUT_OF_ORDER_EXEC_MODE_ENABLE,
        }
    }
}

#[derive(Clone, Copy)]
pub struct Queue {
    pub(super) test: Test,
    pub handle: ur_queue_handle_t,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[repr(transparent)]
pub struct Event(pub ur_event_handle_t);

// SAFETY: the API lets any thread use a handle.
unsafe impl Send for Queue {}
// SAFETY: as above.
unsafe impl Sync for Queue {}
// SAFETY: as above.
unsafe impl Send for Event {}
// SAFETY: as above.
unsafe impl Sync for Event {}

/// How a command is submitted: to which queue, after what, and whether it blocks or gives an event.
#[derive(Clone, Copy)]
pub struct Tail<'a> {
    pub queue: Queue,
    pub waits: &'a [Event],
    pub blocking: bool,
    pub wants_event: bool,
}

impl State {
    pub fn queue(&'static self, order: Order) -> Queue {
        self.queue_with(order.flags())
    }

    pub fn profiling_queue(&'static self, order: Order) -> Queue {
        self.queue_with(order.flags() | ur_queue_flags_t::PROFILING_ENABLE)
    }

    pub fn queue_with(&'static self, flags: ur_queue_flags_t) -> Queue {
        let advertised = Order::OutOfOrder.flags() | ur_queue_flags_t::PROFILING_ENABLE;
        self.needs_flags(DeviceInfo::QUEUE_PROPERTIES, (flags & advertised).0);
        let properties = ur_queue_properties_t { flags, ..Default::default() };
        self.own_queue(make!(urQueueCreate(self.context, self.device, &properties)).succeeds())
    }

    /// Has a queue finished and released when the case ends.
    pub fn own_queue(&'static self, handle: ur_queue_handle_t) -> Queue {
        self.queues.lock().push(handle);
        Queue { test: self, handle: self.own(handle) }
    }
}

impl Queue {
    /// A command that waits for no event and gives none.
    pub fn quietly(self) -> Tail<'static> {
        Tail { queue: self, waits: &[], blocking: false, wants_event: false }
    }

    /// A command that waits for `waits` and gives an event.
    pub fn waiting(self, waits: &[Event]) -> Tail<'_> {
        Tail { queue: self, waits, blocking: false, wants_event: true }
    }

    #[track_caller]
    pub fn run(self, op: &Op) {
        self.quietly().run(op);
    }

    #[track_caller]
    pub fn after(self, waits: &[Event], op: &Op) -> Event {
        self.waiting(waits).run(op)
    }

    #[track_caller]
    pub fn finish(self) {
        self.try_finish().succeeds();
    }

    pub fn try_finish(self) -> Outcome {
        call!(urQueueFinish(self.handle))
    }

    /// Enqueues commands that each wait for the one before, the first for `first`. Gives the last one's event.
    #[track_caller]
    pub fn chain(self, first: Event, ops: &[Op]) -> Event {
        ops.iter().fold(first, |previous, op| self.after(&[previous], op))
    }

    /// Finishes the queue, and checks all of the case's memory.
    #[track_caller]
    pub fn verify(self) {
        self.finish();
        self.test.verify();
    }
}

impl Tail<'_> {
    /// Submits `op`, and applies it to the model.
    #[track_caller]
    pub fn run(self, op: &Op) -> Event {
        let outcome = op.enqueue(self);
        let event =
            if op.may_be_unsupported(self.queue.test) { outcome.or_skip() } else { outcome.succeeds() };
        op.apply();
        event
    }

    /// What `enqueue!` is made of. The event is null unless one is wanted, and the case owns it.
    pub fn submit(
        self,
        call: impl FnOnce(ur_queue_handle_t, u32, *const ur_event_handle_t, *mut ur_event_handle_t) -> Outcome,
    ) -> Outcome<Event> {
        let mut event = null_mut();
        let out = if self.wants_event { &raw mut event } else { null_mut() };
        let outcome = call(self.queue.handle, self.waits.len() as u32, list(self.waits).cast(), out);
        if self.wants_event && outcome.code == Code::SUCCESS {
            assert!(!event.is_null(), "{} gave no event", outcome.function);
            self.queue.test.own(event);
        }
        outcome.map(|()| Event(event))
    }
}

impl Event {
    #[track_caller]
    pub fn wait(self) {
        Self::wait_all(&[self]);
    }

    #[track_caller]
    pub fn wait_all(events: &[Self]) {
        call!(urEventWait(events.len() as u32, events.as_ptr().cast())).succeeds();
    }

    #[track_caller]
    pub fn info<T: Default>(self, name: ur_event_info_t) -> T {
        query!(urEventGetInfo(self.0, name)).value()
    }

    #[track_caller]
    pub fn is_complete(self) -> bool {
        self.info::<ur_event_status_t>(ur_event_info_t::COMMAND_EXECUTION_STATUS)
            == ur_event_status_t::COMPLETE
    }

    /// One of its times, if the adapter gives that one.
    #[track_caller]
    pub fn time(self, name: ur_profiling_info_t) -> Option<u64> {
        query!(urEventGetProfilingInfo(self.0, name)).optional()
    }

    /// When its command started and ended.
    #[track_caller]
    pub fn span(self) -> (u64, u64) {
        match (self.time(ur_profiling_info_t::COMMAND_START), self.time(ur_profiling_info_t::COMMAND_END)) {
            (Some(start), Some(end)) => (start, end),
            _ => skip("events have no start and end times"),
        }
    }
}
