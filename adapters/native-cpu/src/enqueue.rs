//! The commands that the kit does not write.

use crate::NativeCpu;
use crate::command_buffer::CommandBuffer;
use crate::event::Event;
use crate::graph::Executable;
use crate::queue::{Queue, enqueue};
use parking_lot::Mutex;
use std::sync::Arc;
use ur_adapter::args::Command;
use ur_adapter::types::{
    Command as Kind, ExpHostTaskFunction, ExpHostTaskProperties, UsmAdviceFlags, UsmMigrationFlags,
};
use ur_adapter::{Address, Out, Ref, Result, api};
use ur_adapter_kit::graph::cannot_capture;

impl api::Enqueue for NativeCpu {
    ur_adapter_kit::enqueued_usm_methods!();
    ur_adapter_kit::launch_methods!();
    ur_adapter_kit::map_methods!();
    ur_adapter_kit::marker_methods!();
    ur_adapter_kit::transfer_methods!();
    ur_adapter_kit::variable_methods!();

    fn host_task_exp(
        queue: &Ref<Queue>,
        function: ExpHostTaskFunction,
        _: Option<&ExpHostTaskProperties>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        if queue.capture.graph().is_some() {
            return Err(cannot_capture("a host task"));
        }
        let function = Mutex::new(Some(function));
        let job = move || function.lock().take().into_iter().for_each(ExpHostTaskFunction::call);
        enqueue(queue, Kind::HOST_TASK_EXP, Some(Arc::new(job)), false, command)
    }

    fn usm_prefetch(
        queue: &Ref<Queue>,
        _: Address,
        _: usize,
        _: UsmMigrationFlags,
        command: Command<'_, Self>,
    ) -> Result<()> {
        enqueue(queue, Kind::USM_PREFETCH, None, false, command)
    }

    fn usm_advise(
        queue: &Ref<Queue>,
        _: Address,
        _: usize,
        _: UsmAdviceFlags,
        event: Out<'_, Ref<Event>>,
    ) -> Result<()> {
        enqueue(queue, Kind::USM_ADVISE, None, false, Command { event_wait_list: &[], event })
    }

    fn command_buffer_exp(
        queue: &Ref<Queue>,
        buffer: &Ref<CommandBuffer>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        buffer.enqueue(queue, command)
    }

    fn graph_exp(queue: &Ref<Queue>, graph: &Ref<Executable>, command: Command<'_, Self>) -> Result<()> {
        enqueue(queue, Kind::ENQUEUE_GRAPH_EXP, Some(graph.0.clone()), false, command)
    }
}
