//! What every captured graph has.

use parking_lot::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use ur_adapter::types::ExpGraphDestructionCallback;
use ur_adapter::{Code, Error, Ref, retain};

/// A graph's id, and the callbacks that run when this is dropped.
pub struct Identity {
    pub id: u64,
    callbacks: Mutex<Vec<ExpGraphDestructionCallback>>,
}

impl Default for Identity {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self { id: NEXT.fetch_add(1, Relaxed), callbacks: Mutex::default() }
    }
}

impl Identity {
    pub fn on_destruction(&self, callback: ExpGraphDestructionCallback) {
        self.callbacks.lock().push(callback);
    }
}

impl Drop for Identity {
    fn drop(&mut self) {
        self.callbacks.get_mut().drain(..).for_each(ExpGraphDestructionCallback::call);
    }
}

/// At the end of a capture, makes a graph the caller's to destroy, unless it is already.
pub fn hand_over<G>(graph: &Ref<G>) {
    if Ref::reference_count(graph) == 0 {
        retain(graph);
    }
}

pub fn not_capturing() -> Error {
    Error::new(Code::ERROR_INVALID_OPERATION, "the queue is not capturing")
}

pub fn no_capture_to_end() -> Error {
    Error::new(Code::ERROR_COMMAND_LIST_NOT_CAPTURING, "the queue has no capture to end")
}

pub fn already_capturing() -> Error {
    Error::new(Code::ERROR_INVALID_OPERATION, "the queue is capturing already")
}

pub fn cannot_capture(what: &str) -> Error {
    Error::new(Code::ERROR_GRAPH_CAPTURE_UNSUPPORTED, format!("{what} cannot be captured"))
}

pub fn has_commands() -> Error {
    Error::new(
        Code::ERROR_INVALID_ARGUMENT,
        "the graph has commands already, and a capture needs an empty one",
    )
}

pub fn has_no_command() -> Error {
    Error::new(Code::ERROR_INVALID_ARGUMENT, "the graph has no command to run")
}
