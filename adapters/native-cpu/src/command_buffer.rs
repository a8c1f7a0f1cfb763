//! Command buffers. Their commands run in the order recorded, which sync points always allow.

use crate::NativeCpu;
use crate::context::Context;
use crate::device::Device;
use crate::kernel::Kernel;
use crate::lane::append;
use crate::launch::CheckedLaunch;
use crate::queue::Queue;
use crate::task::{Job, Task, Work, sequence};
use crate::transfer::{copy_job, fill_job};
use parking_lot::Mutex;
use std::sync::Arc;
use ur_adapter::args::{Command, LaunchRange, RecordedCommand};
use ur_adapter::query::ExpCommandBufferInfo;
use ur_adapter::types::{
    Command as CommandType, ExpCommandBufferDesc, ExpCommandBufferUpdateKernelLaunchDesc,
};
use ur_adapter::{Answered, Ref, Result, api};
use ur_adapter_kit::arguments::Arguments;
use ur_adapter_kit::launch::Options;
use ur_adapter_kit::objects::{Plan, submit};
use ur_adapter_kit::record::{self, Manner, Record, RecordedLaunch};
use ur_adapter_kit::transfer::{Copy, Fill};

pub struct CommandBuffer {
    manner: Manner,
    state: Mutex<State>,
}

/// A recorded command's place in its buffer.
pub struct CommandHandle(usize);

#[derive(Default)]
struct State {
    jobs: Vec<Option<Job>>,
    /// The commands whose handles were asked for.
    handles: Vec<(Ref<CommandHandle>, Option<RecordedLaunch<NativeCpu>>)>,
    is_final: bool,
    latest_run: Option<Arc<Task>>,
}

fn launch_job<'a>(
    kernel: &Ref<Kernel>,
    range: &LaunchRange<'_>,
    arguments: impl Arguments<'a, NativeCpu>,
) -> Result<Job> {
    let launch = CheckedLaunch::new(kernel, range, arguments, Options::default())?;
    Ok(Arc::new(move || launch.run()))
}

impl CommandBuffer {
    pub fn enqueue(&self, queue: &Ref<Queue>, command: Command<'_, NativeCpu>) -> Result<()> {
        let mut state = self.state.lock();
        if !state.is_final {
            return Err(record::not_final());
        }
        let job = sequence(state.jobs.iter().flatten());
        let earlier_run = state.latest_run.clone();
        let plan =
            Plan { also_after: earlier_run.as_slice(), ..Plan::of(CommandType::ENQUEUE_COMMAND_BUFFER_EXP) };
        submit(queue, plan, command, |turn| {
            append(turn, Work::Device(job))?;
            if turn.graph.is_none() {
                state.latest_run = turn.end.cloned();
            }
            Ok(())
        })
    }

    fn append(
        &self,
        job: Option<Job>,
        launch: Option<RecordedLaunch<NativeCpu>>,
        links: RecordedCommand<'_, NativeCpu>,
    ) -> Result<()> {
        record::refuse_events(&links)?;
        let mut state = self.state.lock();
        let index = state.jobs.len();
        self.manner.admit(index, state.is_final, links.sync_point_wait_list, links.command.wanted())?;
        state.jobs.push(job);
        links.sync_point.set(index as u32);
        if links.command.wanted() {
            let handle = Ref::new(CommandHandle(index));
            state.handles.push((handle.clone(), launch));
            links.command.set(handle);
        }
        Ok(())
    }
}

impl Record for NativeCpu {
    fn append_launch<'a>(
        buffer: &Ref<CommandBuffer>,
        kernel: &Ref<Kernel>,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, Self>,
        alternatives: &[Ref<Kernel>],
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        let job = launch_job(kernel, range, arguments.clone())?;
        let recorded = if links.command.wanted() {
            Some(RecordedLaunch::new(kernel, range, arguments, alternatives)?)
        } else {
            None
        };
        buffer.append(Some(job), recorded, links)
    }

    fn append_copy(
        buffer: &Ref<CommandBuffer>,
        _: CommandType,
        copy: Copy<'_, Self>,
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        buffer.append(Some(copy_job(&copy)), None, links)
    }

    fn append_fill(
        buffer: &Ref<CommandBuffer>,
        _: CommandType,
        fill: Fill<'_, Self>,
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        buffer.append(Some(fill_job(&fill)?), None, links)
    }

    fn append_marker(
        buffer: &Ref<CommandBuffer>,
        _: CommandType,
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        buffer.append(None, None, links)
    }
}

impl api::CommandBuffer for NativeCpu {
    fn create_exp(
        _: &Ref<Context>,
        _: &Ref<Device>,
        desc: &ExpCommandBufferDesc,
    ) -> Result<Ref<CommandBuffer>> {
        Ok(Ref::new(CommandBuffer { manner: Manner::new(desc), state: Mutex::default() }))
    }

    fn finalize_exp(buffer: &Ref<CommandBuffer>) -> Result<()> {
        if std::mem::replace(&mut buffer.state.lock().is_final, true) {
            Err(record::already_final())
        } else {
            Ok(())
        }
    }

    fn get_info_exp(buffer: &Ref<CommandBuffer>, query: ExpCommandBufferInfo<'_>) -> Result<Answered> {
        buffer.manner.answer(query)
    }

    fn update_kernel_launch_exp(
        buffer: &Ref<CommandBuffer>,
        updates: &[ExpCommandBufferUpdateKernelLaunchDesc],
    ) -> Result<()> {
        let State { jobs, handles, is_final, .. } = &mut *buffer.state.lock();
        buffer.manner.admit_update(*is_final)?;
        for update in updates {
            let handle = update.command::<Self>()?;
            let found = handles.iter_mut().find(|(known, _)| known == handle);
            let launch = record::launch_of(found.and_then(|(_, launch)| launch.as_mut()))?;
            let updated = launch.updated_over_stored(update)?;
            jobs[handle.0] = Some(launch_job(&updated.kernel, &updated.range(), updated.arguments.iter())?);
            *launch = updated;
        }
        Ok(())
    }
}
