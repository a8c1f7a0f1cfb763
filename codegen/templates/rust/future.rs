//! Results that arrive through a callback.

use crate::facts::INTERNAL;
use crate::{Error, Result};
use std::future::Future;
use std::pin::Pin;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::thread::{self, ThreadId};
use std::time::Duration;

/// A result that the API has yet to deliver. Await it, or call one of its methods.
#[must_use]
pub struct Pending<T>(Arc<Shared<T>>);

struct Shared<T> {
    state: Mutex<State<T>>,
    delivered: Condvar,
}

struct State<T> {
    result: Option<Result<T>>,
    waker: Option<Waker>,
}

impl<T> Shared<T> {
    fn lock(&self) -> MutexGuard<'_, State<T>> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<T> Pending<T> {
    /// Whether it has arrived, so that [`Self::wait`] returns at once.
    pub fn is_ready(&self) -> bool {
        self.0.lock().result.is_some()
    }

    /// Blocks until it arrives, which takes an API that calls back from a thread of its own, or has done so.
    pub fn wait(self) -> Result<T> {
        let mut state = self.0.lock();
        loop {
            if let Some(result) = state.result.take() {
                return result;
            }
            state = self.0.delivered.wait(state).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Calls `drive` every millisecond until it arrives, for an API that calls back only from one of its functions.
    pub fn wait_with<R>(self, mut drive: impl FnMut() -> Result<R>) -> Result<T> {
        while !self.is_ready() {
            drive()?;
            let is_pending = |state: &mut State<T>| state.result.is_none();
            drop(self.0.delivered.wait_timeout_while(self.0.lock(), Duration::from_millis(1), is_pending));
        }
        self.wait()
    }
}

impl<T> Future for Pending<T> {
    type Output = Result<T>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Result<T>> {
        let waker = context.waker().clone();
        let mut state = self.0.lock();
        state.waker = Some(waker);
        state.result.take().map_or(Poll::Pending, Poll::Ready)
    }
}

/// The callback's end of a [`Pending`].
pub(crate) struct Sender<T> {
    /// Until it has delivered.
    shared: Option<Arc<Shared<T>>>,
    function: &'static str,
    /// The only thread that may deliver, if `T` has a handle that is bound to its thread.
    home: Option<ThreadId>,
}

// SAFETY: it holds no `T` until it delivers, and lets none that is bound to its thread leave that.
unsafe impl<T> Send for Sender<T> {}

pub(crate) fn channel<T>(function: &'static str, is_bound: bool) -> (Sender<T>, Pending<T>) {
    let state = Mutex::new(State { result: None, waker: None });
    let shared = Arc::new(Shared { state, delivered: Condvar::new() });
    let home = is_bound.then(|| thread::current().id());
    (Sender { shared: Some(Arc::clone(&shared)), function, home }, Pending(shared))
}

impl<T> Sender<T> {
    pub(crate) fn send(mut self, make: impl FnOnce() -> Result<T>) {
        let result = make();
        if result.is_ok() && self.home.is_some_and(|home| home != thread::current().id()) {
            self.refuse("its result arrived on another thread, and the spec's `threads` binds the handle to that");
        } else {
            self.deliver(result);
        }
    }

    fn refuse(&mut self, reason: &str) {
        self.deliver(Err(Error::new(INTERNAL, self.function, reason)));
    }

    fn deliver(&mut self, result: Result<T>) {
        let Some(shared) = self.shared.take() else { return };
        let mut state = shared.lock();
        state.result = Some(result);
        let waker = state.waker.take();
        drop(state);
        shared.delivered.notify_all();
        if let Some(waker) = waker {
            waker.wake();
        }
    }
}

impl<T> Drop for Sender<T> {
    fn drop(&mut self) {
        if self.shared.is_some() {
            self.refuse("its callback was given a null that the spec does not allow");
        }
    }
}
