//! One small command of every kind, for cases that must hold for all of them.

use super::*;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Step {
    Kernel,
    KernelOnBuffers,
    UsmCopy,
    UsmCopyToHost,
    UsmCopyFromHost,
    UsmFill,
    UsmWideFill,
    Prefetch,
    BufferRead,
    BufferWrite,
    BufferCopy,
    BufferFill,
    BufferReadRect,
    BufferWriteRect,
    BufferCopyRect,
    UsmCopy2d,
    UsmFill2d,
    Marker,
    Barrier,
    BarrierExt,
    EmptyLaunch,
    Timestamp,
    HostTask,
}

use Step::*;

/// A command between two blocks of words. Its result depends on whether the first word of `source` was
/// written before it ran, and it leaves the result at the start of `target`.
pub struct Staged {
    pub op: Op,
    pub source: Memory,
    pub target: Memory,
}

impl Step {
    /// What a command buffer can hold.
    pub const RECORDABLE: [Self; 15] = [
        Kernel,
        KernelOnBuffers,
        UsmCopy,
        UsmCopyToHost,
        UsmCopyFromHost,
        UsmFill,
        UsmWideFill,
        Prefetch,
        BufferRead,
        BufferWrite,
        BufferCopy,
        BufferFill,
        BufferReadRect,
        BufferWriteRect,
        BufferCopyRect,
    ];

    pub fn all() -> impl Iterator<Item = Self> {
        let others = [UsmCopy2d, UsmFill2d, Marker, Barrier, BarrierExt, EmptyLaunch, Timestamp, HostTask];
        Self::RECORDABLE.into_iter().chain(others)
    }

    pub fn stage(self, t: Test) -> Staged {
        let (from, to) = match self {
            Kernel | UsmCopy | UsmCopy2d => (Kind::Device, Some(Kind::Device)),
            KernelOnBuffers | BufferCopy | BufferCopyRect => (Kind::Buffer, Some(Kind::Buffer)),
            UsmCopyToHost => (Kind::Device, Some(Kind::Host)),
            UsmCopyFromHost => (Kind::Host, Some(Kind::Device)),
            BufferRead | BufferReadRect => (Kind::Buffer, Some(Kind::Host)),
            BufferWrite | BufferWriteRect => (Kind::Host, Some(Kind::Buffer)),
            BufferFill => (Kind::Buffer, None),
            Prefetch => (Kind::Shared, None),
            HostTask => (Kind::Host, None),
            _ => (Kind::Device, None),
        };
        let source = t.words(from, 64);
        let target = to.map_or(source, |kind| t.words(kind, 64));
        let layout = |memory, row_pitch| Layout { memory, origin: [0; 3], row_pitch, slice_pitch: 0 };
        let op = match self {
            Kernel | KernelOnBuffers => Op::Mix { out: target, a: source, b: target, salt: 3, rounds: 0 },
            UsmCopy | UsmCopyToHost | UsmCopyFromHost | BufferRead | BufferWrite | BufferCopy => {
                Op::Copy { from: source, to: target }
            }
            UsmCopy2d | BufferReadRect | BufferWriteRect | BufferCopyRect => {
                Op::CopyBox { from: layout(source, 32), to: layout(target, 48), region: [20, 5, 1] }
            }
            UsmFill | BufferFill => Op::Fill { to: target.part(0, 128), pattern: t.noise(4) },
            UsmWideFill => Op::Fill { to: target.part(0, 192), pattern: t.noise(24) },
            UsmFill2d => Op::FillRows { to: target, pitch: 48, width: 32, height: 5, pattern: t.noise(16) },
            Prefetch => Op::Prefetch(target, ur_usm_migration_flags_t::HOST_TO_DEVICE),
            Marker => Op::Marker,
            Barrier => Op::Barrier,
            BarrierExt => Op::BarrierExt,
            EmptyLaunch => Op::EmptyLaunch(target),
            Timestamp => Op::Timestamp,
            HostTask => Op::HostTask(target),
        };
        Staged { op, source, target }
    }

    /// What its event says that it is.
    pub fn command(self) -> ur_command_t {
        match self {
            Kernel | KernelOnBuffers | EmptyLaunch => ur_command_t::KERNEL_LAUNCH,
            UsmCopy | UsmCopyToHost | UsmCopyFromHost => ur_command_t::USM_MEMCPY,
            UsmFill | UsmWideFill => ur_command_t::USM_FILL,
            Prefetch => ur_command_t::USM_PREFETCH,
            BufferRead => ur_command_t::MEM_BUFFER_READ,
            BufferWrite => ur_command_t::MEM_BUFFER_WRITE,
            BufferCopy => ur_command_t::MEM_BUFFER_COPY,
            BufferFill => ur_command_t::MEM_BUFFER_FILL,
            BufferReadRect => ur_command_t::MEM_BUFFER_READ_RECT,
            BufferWriteRect => ur_command_t::MEM_BUFFER_WRITE_RECT,
            BufferCopyRect => ur_command_t::MEM_BUFFER_COPY_RECT,
            UsmCopy2d => ur_command_t::USM_MEMCPY_2D,
            UsmFill2d => ur_command_t::USM_FILL_2D,
            Marker => ur_command_t::EVENTS_WAIT,
            Barrier | BarrierExt => ur_command_t::EVENTS_WAIT_WITH_BARRIER,
            Timestamp => ur_command_t::TIMESTAMP_RECORDING_EXP,
            HostTask => ur_command_t::HOST_TASK_EXP,
        }
    }
}
