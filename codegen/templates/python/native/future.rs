//! A result that arrives through a callback, as Python's `Pending`.

use crate::answer::Answer;
use crate::api::future::Pending;
use crate::call::{Outcome, SameThread};
use crate::{callback, exception, in_flight};
use pyo3::prelude::*;
use std::future::Future;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, Wake, Waker};

/// It is only locked under the interpreter lock. A result that is bound to its thread arrives on no other.
struct Delivery<T> {
    source: Mutex<Option<SameThread<Pending<T>>>>,
    target: Py<PyAny>,
}

impl<T: Answer + 'static> Answer for Pending<T> {
    fn answer(self, py: Python<'_>) -> Outcome {
        let target = py.import(concat!(package!(), "._pending"))?.call_method0("Pending")?.unbind();
        let source = Mutex::new(Some(SameThread(self)));
        Arc::new(Delivery { source, target: target.clone_ref(py) }).deliver(py)?;
        Ok(target)
    }
}

impl<T: Answer + 'static> Delivery<T> {
    /// Hands the result over if it has arrived, and otherwise asks to be woken when it does.
    fn deliver(self: &Arc<Self>, py: Python<'_>) -> PyResult<()> {
        let mut source = self.source.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(SameThread(pending)) = &mut *source else { return Ok(()) };
        let waker = Waker::from(Arc::clone(self));
        let Poll::Ready(result) = Pin::new(pending).poll(&mut Context::from_waker(&waker)) else { return Ok(()) };
        *source = None;
        drop(source);
        let set = match result.map_err(|error| exception(py, &error)).and_then(|value| value.answer(py)) {
            Ok(value) => self.target.call_method1(py, "set_result", (value,)),
            Err(error) => self.target.call_method1(py, "set_exception", (error.value(py),)),
        };
        set.map(drop)
    }
}

impl<T: Answer + 'static> Wake for Delivery<T> {
    fn wake(self: Arc<Self>) {
        callback::enter(|py| {
            in_flight::sweep(py);
            if let Err(error) = self.deliver(py) {
                error.write_unraisable(py, Some(self.target.bind(py)));
            }
            drop(self);
        });
    }
}
