//! Command buffers. Their commands run in the order recorded, which sync points always allow.
//!
//! A regular list can be neither changed nor submitted while it runs. So the commands are kept, and a list is
//! written from them whenever none is free. A driver that cannot run one list from another gets them singly.

use crate::LevelZero;
use crate::context::{Context, check_reach};
use crate::device::Device;
use crate::driver::{Link, List, functions, ze};
use crate::kernel::Kernel;
use crate::queue::Queue;
use crate::signal::Signal;
use crate::transfer::{Step, Steps, copy_steps, fill_steps};
use crate::{lane, launch};
use parking_lot::Mutex;
use std::sync::Arc;
use ur_adapter::args::{Command, LaunchRange, RecordedCommand};
use ur_adapter::query::ExpCommandBufferInfo;
use ur_adapter::types::{
    Command as CommandType, ExpCommandBufferDesc, ExpCommandBufferUpdateKernelLaunchDesc,
};
use ur_adapter::{Answered, Code, Error, Ref, Result, api};
use ur_adapter_kit::arguments::Arguments;
use ur_adapter_kit::buffer::Buffer;
use ur_adapter_kit::objects::{Plan, submit};
use ur_adapter_kit::order::Signal as _;
use ur_adapter_kit::record::{self, Manner, Record, RecordedLaunch};
use ur_adapter_kit::transfer::{Copy, Fill, Memory};
use ze_sys::ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_NAME;

pub struct CommandBuffer {
    manner: Manner,
    state: Mutex<State>,
    device: Ref<Device>,
    context: Ref<Context>,
}

/// A recorded command, as the caller names it.
pub struct CommandHandle {
    first_step: usize,
}

#[derive(Default)]
struct State {
    steps: Vec<Recorded>,
    commands: usize,
    handles: Vec<Ref<CommandHandle>>,
    buffers: Vec<Ref<Buffer<LevelZero>>>,
    is_final: bool,
    /// The lists that hold the commands as they are now, each with the end of its latest run.
    lists: Vec<(List, Option<Arc<Signal>>)>,
    /// The context's count of unmappings when the lists were written.
    unmappings: u64,
    latest_run: Option<Arc<Signal>>,
}

enum Recorded {
    Transfer(Step),
    Launch(RecordedLaunch<LevelZero>),
}

impl Drop for CommandBuffer {
    /// A run may still be using its lists, or reading the seeds of its fills.
    fn drop(&mut self) {
        let state = self.state.get_mut();
        let mut transfers = Vec::new();
        for step in state.steps.drain(..) {
            if let Recorded::Transfer(step) = step {
                transfers.push(step);
            }
        }
        self.context.retire((std::mem::take(&mut state.lists), transfers));
    }
}

impl CommandBuffer {
    pub fn enqueue(&self, queue: &Ref<Queue>, command: Command<'_, LevelZero>) -> Result<()> {
        let state = &mut *self.state.lock();
        if !state.is_final {
            return Err(record::not_final());
        }
        if queue.context != self.context || queue.device != self.device {
            return Err(Error::new(
                Code::ERROR_INVALID_QUEUE,
                "the command buffer is for another context or device",
            ));
        }
        let earlier_run = state.latest_run.clone();
        let plan = Plan {
            also_after: earlier_run.as_slice(),
            needs_end: true,
            ..Plan::of(CommandType::ENQUEUE_COMMAND_BUFFER_EXP)
        };
        if self.runs_lists() {
            self.run_list(state, queue, plan, command)
        } else {
            self.run_singly(state, queue, plan, command)
        }
    }

    fn run_list(
        &self,
        state: &mut State,
        queue: &Ref<Queue>,
        plan: Plan<'_, LevelZero>,
        command: Command<'_, LevelZero>,
    ) -> Result<()> {
        let free = self.free_list(state)?;
        let (list, latest_run) = &mut state.lists[free];
        // The event of a list's run need not time its start, so a marker goes first.
        let markers = usize::from(queue.is_profiling());
        submit(queue, Plan { has_several_steps: markers > 0, ..plan }, command, |turn| {
            lane::append(turn, markers + 1, |step, link| {
                // SAFETY: the list is closed and idle, and is retired when it is no longer wanted.
                Ok(unsafe { if step < markers { link.barrier() } else { link.run(list) } }?)
            })?;
            *latest_run = turn.end.cloned();
            state.latest_run = turn.end.cloned();
            Ok(())
        })
    }

    fn run_singly(
        &self,
        state: &mut State,
        queue: &Ref<Queue>,
        plan: Plan<'_, LevelZero>,
        command: Command<'_, LevelZero>,
    ) -> Result<()> {
        let steps = &state.steps;
        submit(queue, Plan { has_several_steps: steps.len() > 1, ..plan }, command, |turn| {
            lane::append(turn, steps.len(), |step, link| self.write(&steps[step], link))?;
            state.latest_run = turn.end.cloned();
            Ok(())
        })
    }

    fn runs_lists(&self) -> bool {
        functions().zeCommandListImmediateAppendCommandListsExp.is_some()
            && self.device.platform().has(ZE_IMMEDIATE_COMMAND_LIST_APPEND_EXP_NAME)
    }

    fn free_list(&self, state: &mut State) -> Result<usize> {
        // A list holds the pages that its addresses led to when it was written.
        let unmappings = self.context.driver.mappings.lock().unmappings;
        if std::mem::replace(&mut state.unmappings, unmappings) != unmappings {
            self.context.retire(std::mem::take(&mut state.lists));
        }
        if let Some(free) =
            state.lists.iter().position(|(_, run)| run.as_ref().is_none_or(|end| end.has_ended()))
        {
            return Ok(free);
        }
        let list =
            List::regular(&self.context.driver.ze, self.device.handle, self.device.compute_engine.ordinal)?;
        for step in &state.steps {
            self.write(step, list.link())?;
            list.separate()?;
        }
        // SAFETY: the list is alive.
        unsafe { ze!(zeCommandListClose(list.handle.0)) }?;
        state.lists.push((list, None));
        Ok(state.lists.len() - 1)
    }

    fn write(&self, step: &Recorded, link: Link<'_>) -> Result<()> {
        // SAFETY: the buffer keeps its kernels, buffers and seeds, and the caller vouches for other memory.
        unsafe {
            match step {
                Recorded::Transfer(step) if self.runs_lists() => Ok(step.append(link)?),
                Recorded::Transfer(step) => Ok(step.append_deferred(&self.context, link)?),
                Recorded::Launch(launch) => launch::append(
                    link,
                    &launch.kernel,
                    launch.kernel.on(&self.device)?,
                    &launch.range(),
                    launch.arguments.iter(),
                    false,
                ),
            }
        }
    }

    /// Finds what is wrong with a launch when it is recorded, and not when it is first run.
    fn checked(&self, launch: RecordedLaunch<LevelZero>) -> Result<Recorded> {
        let entry = launch.kernel.on(&self.device)?;
        entry.settings.lock().prepare(
            &launch.kernel.context,
            &entry.kernel,
            &launch.range(),
            launch.arguments.iter(),
            false,
        )?;
        Ok(Recorded::Launch(launch))
    }

    fn append(
        &self,
        steps: impl IntoIterator<Item = Recorded>,
        used: &[&Memory<'_, LevelZero>],
        links: RecordedCommand<'_, LevelZero>,
    ) -> Result<()> {
        record::refuse_events(&links)?;
        let state = &mut *self.state.lock();
        self.manner.admit(
            state.commands,
            state.is_final,
            links.sync_point_wait_list,
            links.command.wanted(),
        )?;
        links.sync_point.set(state.commands as u32);
        if links.command.wanted() {
            links.command.set(
                state.handles.push_mut(Ref::new(CommandHandle { first_step: state.steps.len() })).clone(),
            );
        }
        state.commands += 1;
        state.steps.extend(steps);
        for memory in used {
            if let Memory::Buffer(buffer) = memory {
                state.buffers.push((*buffer).clone());
            }
        }
        Ok(())
    }
}

fn transfers(steps: Steps) -> impl Iterator<Item = Recorded> {
    steps.into_iter().map(Recorded::Transfer)
}

impl Record for LevelZero {
    fn append_launch<'a>(
        buffer: &Ref<CommandBuffer>,
        kernel: &Ref<Kernel>,
        range: &LaunchRange<'_>,
        arguments: impl Arguments<'a, Self>,
        alternatives: &[Ref<Kernel>],
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        buffer.append(
            [buffer.checked(RecordedLaunch::new(kernel, range, arguments, alternatives)?)?],
            &[],
            links,
        )
    }

    fn append_copy(
        buffer: &Ref<CommandBuffer>,
        _: CommandType,
        copy: Copy<'_, Self>,
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        buffer.append(transfers(copy_steps(&copy)?), &[&copy.to.memory, &copy.from.memory], links)
    }

    fn append_fill(
        buffer: &Ref<CommandBuffer>,
        _: CommandType,
        fill: Fill<'_, Self>,
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        buffer.append(
            transfers(fill_steps(&fill, buffer.device.compute_engine.max_pattern)?),
            &[&fill.to.memory],
            links,
        )
    }

    fn append_marker(
        buffer: &Ref<CommandBuffer>,
        _: CommandType,
        links: RecordedCommand<'_, Self>,
    ) -> Result<()> {
        buffer.append([Recorded::Transfer(Step::Marker)], &[], links)
    }
}

impl api::CommandBuffer for LevelZero {
    fn create_exp(
        context: &Ref<Context>,
        device: &Ref<Device>,
        desc: &ExpCommandBufferDesc,
    ) -> Result<Ref<CommandBuffer>> {
        check_reach(context, device)?;
        Ok(Ref::new(CommandBuffer {
            manner: Manner::new(desc),
            state: Mutex::default(),
            device: device.clone(),
            context: context.clone(),
        }))
    }

    fn finalize_exp(buffer: &Ref<CommandBuffer>) -> Result<()> {
        let state = &mut *buffer.state.lock();
        if std::mem::replace(&mut state.is_final, true) {
            return Err(record::already_final());
        }
        if state.steps.is_empty() {
            state.steps.push(Recorded::Transfer(Step::Marker));
        }
        if buffer.runs_lists() {
            buffer.free_list(state)?;
        }
        Ok(())
    }

    fn get_info_exp(buffer: &Ref<CommandBuffer>, query: ExpCommandBufferInfo<'_>) -> Result<Answered> {
        buffer.manner.answer(query)
    }

    fn update_kernel_launch_exp(
        buffer: &Ref<CommandBuffer>,
        updates: &[ExpCommandBufferUpdateKernelLaunchDesc],
    ) -> Result<()> {
        let State { steps, handles, is_final, lists, .. } = &mut *buffer.state.lock();
        buffer.manner.admit_update(*is_final)?;
        for update in updates {
            let handle = update.command::<Self>()?;
            let found = if handles.contains(handle)
                && let Recorded::Launch(launch) = &steps[handle.first_step]
            {
                Some(launch)
            } else {
                None
            };
            let launch = record::launch_of(found)?;
            steps[handle.first_step] = buffer.checked(launch.updated_over_stored(update)?)?;
            buffer.context.retire(std::mem::take(lists));
        }
        Ok(())
    }
}
