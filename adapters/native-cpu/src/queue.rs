//! Queues, which can capture their commands into a graph.

use crate::NativeCpu;
use crate::graph::Graph;
use ur_adapter::{Ref, Result, api};
use ur_adapter_kit::graph::{hand_over, has_commands, not_capturing};

pub type Queue = ur_adapter_kit::objects::Queue<NativeCpu>;

impl api::Queue for NativeCpu {
    fn begin_graph_capture_exp(queue: &Ref<Queue>) -> Result<()> {
        Self::begin_capture_into_graph_exp(queue, &Graph::new())
    }

    fn begin_capture_into_graph_exp(queue: &Ref<Queue>, graph: &Ref<Graph>) -> Result<()> {
        queue.begin_capture(graph, || if graph.is_empty() { Ok(()) } else { Err(has_commands()) })
    }

    fn end_graph_capture_exp(queue: &Ref<Queue>) -> Result<Ref<Graph>> {
        let graph = queue.end_capture(|_| Ok(()))?;
        hand_over(&graph);
        Ok(graph)
    }

    fn is_graph_capture_enabled_exp(queue: &Ref<Queue>) -> Result<bool> {
        Ok(queue.capturing().is_some())
    }

    fn get_graph_exp(queue: &Ref<Queue>) -> Result<Ref<Graph>> {
        queue.capturing().ok_or_else(not_capturing)
    }
}
