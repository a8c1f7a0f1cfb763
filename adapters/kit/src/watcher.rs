//! A thread that waits for what a driver can only be asked about, such as an event that has a callback.

use parking_lot::Mutex;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::thread::{self, Thread};
use std::time::{Duration, Instant};
use ur_adapter::types::{EventCallback, ExecutionInfo};
use ur_adapter::{Code, Error, Objects, Ref, Result};

const SHORTEST_PAUSE: Duration = Duration::from_micros(20);
const LONGEST_PAUSE: Duration = Duration::from_millis(1);
/// How long the thread stays with nothing to watch. It must not stay for good: a process whose main thread has
/// called `pthread_exit` lives until its last thread ends.
const LINGER: Duration = Duration::from_millis(100);

type Watch = (Box<dyn Fn() -> bool + Send>, Box<dyn FnOnce() + Send>);

static ARRIVALS: Mutex<(Vec<Watch>, Option<Thread>)> = Mutex::new((Vec::new(), None));

/// Runs `then` on the adapter's own thread, soon after `is_due` holds. While it runs, no other does.
pub fn when(is_due: impl Fn() -> bool + Send + 'static, then: impl FnOnce() + Send + 'static) -> Result<()> {
    let (watches, watcher) = &mut *ARRIVALS.lock();
    if watcher.is_none() {
        let started = thread::Builder::new().name("ur-watcher".into()).spawn(watch);
        let failed =
            |error| Error::new(Code::ERROR_OUT_OF_RESOURCES, format!("cannot start a thread: {error}"));
        *watcher = Some(started.map_err(failed)?.thread().clone());
    }
    watches.push((Box::new(is_due), Box::new(then)));
    watcher.iter().for_each(Thread::unpark);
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
        return Err(Error::new(Code::ERROR_UNSUPPORTED_ENUMERATION, format!("no callback runs at {step:?}")));
    }
    let (asked, given) = (event.clone(), event.clone());
    when(
        move || step == ExecutionInfo::SUBMITTED || has_ended(&asked),
        move || callback.call::<A>(&given, step),
    )
}

fn watch() {
    let (mut watches, mut pause) = (Vec::new(), SHORTEST_PAUSE);
    loop {
        watches.append(&mut ARRIVALS.lock().0);
        pause = LONGEST_PAUSE.min(pause * 2);
        for (is_due, then) in watches.extract_if(.., |(is_due, _)| is_due()) {
            drop(is_due);
            // The panic hook has reported it, and the other watches must go on.
            let _ = catch_unwind(AssertUnwindSafe(then));
            pause = SHORTEST_PAUSE;
        }
        if !watches.is_empty() {
            thread::park_timeout(pause);
        } else if wait_for_arrival() {
            pause = SHORTEST_PAUSE;
        } else {
            return;
        }
    }
}

/// False if none comes in time. The next one will then start another thread.
fn wait_for_arrival() -> bool {
    let deadline = Instant::now() + LINGER;
    loop {
        let mut arrivals = ARRIVALS.lock();
        let (watches, watcher) = &mut *arrivals;
        if !watches.is_empty() {
            return true;
        }
        let Some(left) = deadline.checked_duration_since(Instant::now()) else {
            *watcher = None;
            return false;
        };
        drop(arrivals);
        thread::park_timeout(left);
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
