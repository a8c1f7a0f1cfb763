//! Graphs. Their commands run in the order captured, which their events always allow.

use crate::NativeCpu;
use crate::command_buffer::sequence;
use crate::context::Context;
use crate::event::Event;
use crate::queue::Job;
use parking_lot::Mutex;
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use std::sync::Arc;
use ur_adapter::types::ExpGraphDestructionCallback;
use ur_adapter::{Code, Error, Ref, Result, api};
use ur_adapter_kit::graph::{
    Identity, already_capturing, cannot_capture, has_commands, has_no_command, no_capture_to_end,
};

#[derive(Default)]
pub struct Graph {
    jobs: Mutex<Vec<Job>>,
    identity: Identity,
}

pub struct Executable(pub Job);

/// One capture, shared by the queues and events that take part in it. It has its graph until it ends.
pub struct Capture(Mutex<Option<Ref<Graph>>>);

/// The capture that a queue began, or joined by waiting for one of its events.
#[derive(Default)]
pub struct Capturing(Mutex<Option<Arc<Capture>>>);

impl Graph {
    pub fn new() -> Ref<Self> {
        Ref::new(Self::default())
    }

    fn is_empty(&self) -> bool {
        self.jobs.lock().is_empty()
    }
}

impl Capturing {
    pub fn graph(&self) -> Option<Ref<Graph>> {
        self.0.lock().as_ref()?.0.lock().clone()
    }

    pub fn begin(&self, graph: Ref<Graph>) -> Result<()> {
        if self.graph().is_some() {
            return Err(already_capturing());
        }
        if !graph.is_empty() {
            return Err(has_commands());
        }
        *self.0.lock() = Some(Arc::new(Capture(Mutex::new(Some(graph)))));
        Ok(())
    }

    pub fn end(&self) -> Result<Ref<Graph>> {
        self.0.lock().take().and_then(|capture| capture.0.lock().take()).ok_or_else(no_capture_to_end)
    }

    /// Puts `job` into the graph if the command is captured, and otherwise gives it back.
    pub fn divert(
        &self,
        job: Option<Job>,
        blocking: bool,
        waits: &[Ref<Event>],
    ) -> Result<(Option<Job>, Option<Arc<Capture>>)> {
        let mut own = self.0.lock();
        let mut joined = None;
        for capture in own.iter().chain(waits.iter().filter_map(|event| event.capture.as_ref())) {
            // One that has ended has no graph.
            let Some(graph) = capture.0.lock().clone() else { continue };
            match &joined {
                None => joined = Some((capture.clone(), graph)),
                Some((_, first)) if *first == graph => {}
                Some(_) => {
                    let message = "the command waits for an event of another capture";
                    return Err(Error::new(Code::ERROR_GRAPH_CAPTURE_MERGE_ATTEMPT, message));
                }
            }
        }
        let Some((capture, graph)) = joined else { return Ok((job, None)) };
        if blocking {
            return Err(cannot_capture("a blocking command"));
        }
        graph.jobs.lock().extend(job);
        Ok((None, Some(own.insert(capture).clone())))
    }
}

impl api::Graph for NativeCpu {
    fn create_exp(_: &Ref<Context>) -> Result<Ref<Graph>> {
        Ok(Graph::new())
    }

    fn is_empty_exp(graph: &Ref<Graph>) -> Result<bool> {
        Ok(graph.is_empty())
    }

    fn get_id_exp(graph: &Ref<Graph>) -> Result<u64> {
        Ok(graph.identity.id)
    }

    fn set_destruction_callback_exp(graph: &Ref<Graph>, callback: ExpGraphDestructionCallback) -> Result<()> {
        graph.identity.on_destruction(callback);
        Ok(())
    }

    /// In Graphviz's language, as CUDA's driver writes one.
    fn dump_contents_exp(graph: &Ref<Graph>, path: &CStr) -> Result<()> {
        let commands: Vec<_> =
            (1..=graph.jobs.lock().len()).map(|number| format!("command_{number}")).collect();
        let text = format!("digraph graph_{} {{\n{}\n}}\n", graph.identity.id, commands.join(" ->\n"));
        std::fs::write(OsStr::from_bytes(path.to_bytes()), text)
            .map_err(|error| Error::new(Code::ERROR_UNKNOWN, format!("cannot write {path:?}: {error}")))
    }

    fn instantiate_graph_exp(graph: &Ref<Graph>) -> Result<Ref<Executable>> {
        if graph.is_empty() {
            return Err(has_no_command());
        }
        Ok(Ref::new(Executable(sequence(graph.jobs.lock().iter()))))
    }
}
