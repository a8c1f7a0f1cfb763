//! Recording commands into a command buffer.

use super::op::{extent, with_short_lived};
use super::test::State;
use super::*;

pub struct Recording {
    test: Test,
    pub handle: ur_exp_command_buffer_handle_t,
    /// What each run does to the model.
    ops: Vec<Op>,
}

/// The last seven parameters of a function that records a command: what goes in, and what comes out.
#[derive(Default)]
pub struct Links {
    pub after: Vec<u32>,
    pub waits: Vec<Event>,
    pub wants_event: bool,
    pub wants_command: bool,
    pub sync_point: u32,
    pub event: ur_event_handle_t,
    pub command: ur_exp_command_buffer_command_handle_t,
}

/// Calls a function that records a command, with the parameters that they all end in taken from [`Links`].
macro_rules! append {
    ($recording:expr, $links:expr, $function:ident($($argument:expr),* $(,)?)) => {{
        let links: &mut crate::harness::Links = $links;
        call!($function(
            $recording.handle,
            $($argument,)*
            links.after.len() as u32,
            list(&links.after),
            links.waits.len() as u32,
            list(&links.waits).cast(),
            &mut links.sync_point,
            if links.wants_event { &raw mut links.event } else { null_mut() },
            if links.wants_command { &raw mut links.command } else { null_mut() },
        ))
    }};
}

impl State {
    pub fn recording(&'static self, order: Order) -> Recording {
        let in_order = (order == Order::InOrder).into();
        self.recording_with(ur_exp_command_buffer_desc_t { isInOrder: in_order, ..Default::default() })
    }

    pub fn recording_with(&'static self, desc: ur_exp_command_buffer_desc_t) -> Recording {
        self.needs(DeviceInfo::COMMAND_BUFFER_SUPPORT_EXP);
        let handle = self.own(make!(urCommandBufferCreateExp(self.context, self.device, &desc)).succeeds());
        Recording { test: self, handle, ops: Vec::new() }
    }
}

impl Recording {
    /// Records `op` after some sync points, and gives its own.
    #[track_caller]
    pub fn append(&mut self, op: &Op, after: &[u32]) -> u32 {
        let mut links = Links { after: after.to_vec(), ..Links::default() };
        self.append_linked(op, &mut links).succeeds();
        links.sync_point
    }

    #[rustfmt::skip]
    pub fn append_linked(&mut self, op: &Op, links: &mut Links) -> Outcome {
        let outcome = match *op {
            Op::Mix { .. } => self.append_launch(&op.launch(self.test), &[], links),
            Op::Copy { from, to } => self.append_copy(from, to, links),
            Op::CopyBox { from, to, region } => self.append_box(from, to, extent(region), links),
            Op::Fill { to, ref pattern } => with_short_lived(pattern, |pattern, size| match to.kind {
                Kind::Buffer => append!(self, links, urCommandBufferAppendMemBufferFillExp(
                    to.buffer(), pattern, size, to.offset, to.len,
                )),
                _ => append!(self, links, urCommandBufferAppendUSMFillExp(to.address(), pattern, size, to.len)),
            }),
            Op::Prefetch(memory, flags) => {
                append!(self, links, urCommandBufferAppendUSMPrefetchExp(memory.address(), memory.len, flags))
            }
            _ => panic!("the command cannot be recorded"),
        };
        if outcome.code == Code::SUCCESS {
            self.ops.push(op.clone());
        }
        outcome
    }

    /// Records a launch whose effect the case models itself.
    #[rustfmt::skip]
    pub fn append_launch(&self, launch: &Launch, alternatives: &[ur_kernel_handle_t], links: &mut Links) -> Outcome {
        let (dimensions, offset, global, local) = launch.range.parts();
        launch.with_args(|count, args| append!(self, links, urCommandBufferAppendKernelLaunchWithArgsExp(
            launch.kernel, dimensions, offset, global, local, count, args,
            alternatives.len() as u32, list(alternatives).cast_mut(),
        )))
    }

    #[track_caller]
    pub fn finalize(&self) {
        call!(urCommandBufferFinalizeExp(self.handle)).succeeds();
    }

    /// Enqueues one run, and applies it to the model.
    #[track_caller]
    pub fn run(&self, tail: Tail) -> Event {
        let event = enqueue!(tail, urEnqueueCommandBufferExp(self.handle)).succeeds();
        self.ops.iter().for_each(Op::apply);
        event
    }

    #[rustfmt::skip]
    fn append_copy(&self, from: Memory, to: Memory, links: &mut Links) -> Outcome {
        match (from.kind, to.kind) {
            (Kind::Buffer, Kind::Buffer) => append!(self, links, urCommandBufferAppendMemBufferCopyExp(
                from.buffer(), to.buffer(), from.offset, to.offset, from.len,
            )),
            (Kind::Buffer, _) => append!(self, links, urCommandBufferAppendMemBufferReadExp(
                from.buffer(), from.offset, from.len, to.address(),
            )),
            (_, Kind::Buffer) => append!(self, links, urCommandBufferAppendMemBufferWriteExp(
                to.buffer(), to.offset, from.len, from.address(),
            )),
            _ => append!(self, links, urCommandBufferAppendUSMMemcpyExp(to.address(), from.address(), from.len)),
        }
    }

    #[rustfmt::skip]
    fn append_box(&self, from: Layout, to: Layout, size: ur_rect_region_t, links: &mut Links) -> Outcome {
        match (from.is_buffer(), to.is_buffer()) {
            (true, true) => append!(self, links, urCommandBufferAppendMemBufferCopyRectExp(
                from.memory.buffer(), to.memory.buffer(), from.corner(), to.corner(), size,
                from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch,
            )),
            (true, false) => append!(self, links, urCommandBufferAppendMemBufferReadRectExp(
                from.memory.buffer(), from.corner(), to.corner(), size,
                from.row_pitch, from.slice_pitch, to.row_pitch, to.slice_pitch, to.memory.address(),
            )),
            (false, _) => append!(self, links, urCommandBufferAppendMemBufferWriteRectExp(
                to.memory.buffer(), to.corner(), from.corner(), size,
                to.row_pitch, to.slice_pitch, from.row_pitch, from.slice_pitch, from.memory.address(),
            )),
        }
    }
}
