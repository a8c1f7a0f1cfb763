//! Graphs. Their commands run in the order captured, which their events always allow.

use crate::NativeCpu;
use crate::context::Context;
use crate::task::{Job, sequence};
use parking_lot::Mutex;
use std::ffi::{CStr, OsStr};
use std::os::unix::ffi::OsStrExt;
use ur_adapter::types::ExpGraphDestructionCallback;
use ur_adapter::{Code, Error, Ref, Result, api};
use ur_adapter_kit::graph::{Identity, has_no_command};

#[derive(Default)]
pub struct Graph {
    jobs: Mutex<Vec<Job>>,
    identity: Identity,
}

pub struct Executable(pub Job);

impl Graph {
    pub fn new() -> Ref<Self> {
        Ref::new(Self::default())
    }

    pub fn add(&self, job: Job) {
        self.jobs.lock().push(job);
    }

    pub fn is_empty(&self) -> bool {
        self.jobs.lock().is_empty()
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
