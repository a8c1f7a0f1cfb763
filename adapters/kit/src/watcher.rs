//! A thread that waits for what a driver can only be asked about, such as an event that has a callback.

use crate::{process, workers};
use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};
use ur_adapter::types::{EventCallback, ExecutionInfo};
use ur_adapter::{Code, Error, Objects, Ref, Result};

const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);
/// The thread ends after this long with nothing to watch, so that it keeps no process alive.
const IDLE_TIME: Duration = Duration::from_millis(100);

struct Watch {
    is_due: Box<dyn Fn() -> bool + Send>,
    then: Box<dyn FnOnce() + Send>,
}

struct Inbox {
    arrivals: Vec<Watch>,
    watcher: Option<Thread>,
}

static INBOX: Mutex<Inbox> = Mutex::new(Inbox { arrivals: Vec::new(), watcher: None });

/// Runs `then` on the watcher's thread, soon after `is_due` holds. Neither may block, since that thread serves all
/// watches: `then` should pass any longer work to [`workers::run_apart`].
pub fn when(is_due: impl Fn() -> bool + Send + 'static, then: impl FnOnce() + Send + 'static) -> Result<()> {
    process::refuse_forked_child()?;
    let mut inbox = INBOX.lock();
    match &inbox.watcher {
        Some(watcher) => watcher.unpark(),
        None => inbox.watcher = Some(start()?),
    }
    inbox.arrivals.push(Watch { is_due: Box::new(is_due), then: Box::new(then) });
    Ok(())
}

/// The body of `urEventSetCallback`, for a driver that tells only whether a command has ended.
pub fn call_back<A: Objects>(
    event: &Ref<A::Event>,
    step: ExecutionInfo,
    callback: EventCallback,
    has_ended: fn(&A::Event) -> bool,
) -> Result<()> {
    if ![ExecutionInfo::SUBMITTED, ExecutionInfo::RUNNING, ExecutionInfo::COMPLETE].contains(&step) {
        return Err(no_callback_at(step));
    }
    let (asked, given) = (event.clone(), event.clone());
    when(
        move || step == ExecutionInfo::SUBMITTED || has_ended(&asked),
        move || workers::run_apart(move || callback.call::<A>(&given, step)),
    )
}

pub fn no_callback_at(step: ExecutionInfo) -> Error {
    Error::new(Code::ERROR_UNSUPPORTED_ENUMERATION, format!("no callback runs at {step:?}"))
}

fn start() -> Result<Thread> {
    process::pin_library();
    match thread::Builder::new().name("ur-watcher".into()).spawn(watch) {
        Ok(started) => Ok(started.thread().clone()),
        Err(error) => {
            Err(Error::new(Code::ERROR_OUT_OF_RESOURCES, format!("cannot start a thread: {error}")))
        }
    }
}

fn watch() {
    let mut watches = Vec::new();
    let mut pause = SHORTEST_PAUSE;
    let mut last_work = Instant::now();
    loop {
        let mut inbox = INBOX.lock();
        watches.append(&mut inbox.arrivals);
        if watches.is_empty() && last_work.elapsed() >= IDLE_TIME {
            inbox.watcher = None;
            return;
        }
        drop(inbox);

        if watches.is_empty() {
            thread::park_timeout(IDLE_TIME);
            pause = SHORTEST_PAUSE;
            continue;
        }
        pause = LONGEST_PAUSE.min(pause * 2);
        process::when_unpaused(|| {
            for Watch { is_due, then } in watches.extract_if(.., |watch| (watch.is_due)()) {
                drop(is_due);
                // The panic hook has reported a panic, and the other watches must go on.
                let _ = catch_unwind(AssertUnwindSafe(then));
                pause = SHORTEST_PAUSE;
            }
        });
        last_work = Instant::now();
        thread::park_timeout(pause);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::cell::Cell;
    use std::sync::mpsc::{RecvTimeoutError, Sender, channel};

    #[test]
    fn the_thread_ends_when_it_has_nothing_to_watch_and_another_takes_its_place() {
        thread_local!(static HELD: Cell<Option<Sender<()>>> = const { Cell::new(None) });
        for _ in 0..2 {
            let (sender, receiver) = channel();
            when(|| true, || HELD.set(Some(sender))).unwrap();
            assert_eq!(receiver.recv_timeout(Duration::from_secs(20)), Err(RecvTimeoutError::Disconnected));
        }
    }
}
