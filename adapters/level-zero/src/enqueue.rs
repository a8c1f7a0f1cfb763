//! The commands that the kit does not write.

use crate::command_buffer::CommandBuffer;
use crate::driver::{Link, ze};
use crate::event::Event;
use crate::queue::{Queue, submit};
use crate::{LevelZero, host_task};
use ur_adapter::args::Command;
use ur_adapter::types::{
    Command as CommandType, ExpHostTaskFunction, ExpHostTaskProperties, UsmAdviceFlags as Advice,
    UsmMigrationFlags, UsmType,
};
use ur_adapter::{Address, Out, Ref, Result, api};
use ur_adapter_kit::objects::Plan;
use ze_sys::*;

const ADVICE: [(Advice, ze_memory_advice_t); 10] = [
    (Advice::SET_READ_MOSTLY, ZE_MEMORY_ADVICE_SET_READ_MOSTLY),
    (Advice::CLEAR_READ_MOSTLY, ZE_MEMORY_ADVICE_CLEAR_READ_MOSTLY),
    (Advice::SET_PREFERRED_LOCATION, ZE_MEMORY_ADVICE_SET_PREFERRED_LOCATION),
    (Advice::CLEAR_PREFERRED_LOCATION, ZE_MEMORY_ADVICE_CLEAR_PREFERRED_LOCATION),
    (Advice::SET_NON_ATOMIC_MOSTLY, ZE_MEMORY_ADVICE_SET_NON_ATOMIC_MOSTLY),
    (Advice::CLEAR_NON_ATOMIC_MOSTLY, ZE_MEMORY_ADVICE_CLEAR_NON_ATOMIC_MOSTLY),
    (Advice::BIAS_CACHED, ZE_MEMORY_ADVICE_BIAS_CACHED),
    (Advice::BIAS_UNCACHED, ZE_MEMORY_ADVICE_BIAS_UNCACHED),
    (Advice::DEFAULT, ZE_MEMORY_ADVICE_CLEAR_READ_MOSTLY),
    (Advice::DEFAULT, ZE_MEMORY_ADVICE_CLEAR_PREFERRED_LOCATION),
];

/// A hint takes no events, so it goes between two barriers that do. It applies only to shared memory.
fn hint(
    queue: &Ref<Queue>,
    command_type: CommandType,
    memory: Address,
    command: Command<'_, LevelZero>,
    give: impl Fn(Link<'_>) -> Result<()>,
) -> Result<()> {
    let steps = if queue.context.heap.kind_of(memory) == UsmType::SHARED { 3 } else { 1 };
    // SAFETY: the queue keeps the list and the events.
    let append = |step, link: Link<'_>| if step == 1 { give(link) } else { Ok(unsafe { link.barrier() }?) };
    submit(queue, Plan::of(command_type), steps, command, append)
}

impl api::Enqueue for LevelZero {
    fn host_task_exp(
        queue: &Ref<Queue>,
        task: ExpHostTaskFunction,
        _: Option<&ExpHostTaskProperties>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        host_task::enqueue(queue, task, command)
    }

    fn usm_prefetch(
        queue: &Ref<Queue>,
        memory: Address,
        size: usize,
        flags: UsmMigrationFlags,
        command: Command<'_, Self>,
    ) -> Result<()> {
        hint(queue, CommandType::USM_PREFETCH, memory, command, |link| {
            // The driver can prefetch only to the device.
            if !flags.contains(UsmMigrationFlags::DEVICE_TO_HOST) {
                // SAFETY: a prefetch changes no byte.
                unsafe { ze!(zeCommandListAppendMemoryPrefetch(link.list, memory.as_ptr(), size)) }?;
            }
            Ok(())
        })
    }

    fn usm_advise(
        queue: &Ref<Queue>,
        memory: Address,
        size: usize,
        advice: Advice,
        event: Out<'_, Ref<Event>>,
    ) -> Result<()> {
        hint(queue, CommandType::USM_ADVISE, memory, Command { event_wait_list: &[], event }, |link| {
            for (_, advice) in ADVICE.iter().filter(|(flag, _)| advice.contains(*flag)) {
                // SAFETY: advice changes no byte.
                unsafe {
                    ze!(zeCommandListAppendMemAdvise(
                        link.list,
                        queue.device.handle.0,
                        memory.as_ptr(),
                        size,
                        *advice
                    ))
                }?;
            }
            Ok(())
        })
    }

    fn command_buffer_exp(
        queue: &Ref<Queue>,
        buffer: &Ref<CommandBuffer>,
        command: Command<'_, Self>,
    ) -> Result<()> {
        buffer.enqueue(queue, command)
    }
}
