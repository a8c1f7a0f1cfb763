use super::Kit;
use crate::record::{self, Record};
use crate::transfer::{Copy, Fill, Memory};
use crate::{Driver, process};
use ur_adapter::args::{LaunchRange, RecordedCommand};
use ur_adapter::types::{
    Command as CommandType, ExpKernelArgProperties, RectOffset, RectRegion, UsmAdviceFlags, UsmMigrationFlags,
};
use ur_adapter::{Address, Ref, Result, base};

/// A recorded prefetch or piece of advice only takes its turn.
impl<D: Driver + Record> base::CommandBuffer<D> for Kit {
    fn append_kernel_launch_with_args_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        kernel: &Ref<D::Kernel>,
        range: LaunchRange<'_>,
        args: &[ExpKernelArgProperties],
        alternatives: &[Ref<D::Kernel>],
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        record::append_launch::<D>(buffer, kernel, &range, args, alternatives, links)
    }

    fn append_kernel_launch_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        kernel: &Ref<D::Kernel>,
        range: LaunchRange<'_>,
        alternatives: &[Ref<D::Kernel>],
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        record::append_launch::<D>(buffer, kernel, &range, &[], alternatives, links)
    }

    fn append_usm_memcpy_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        to: Address,
        from: Address,
        size: usize,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let copy = Copy::linear((Memory::Address(to), 0), (Memory::Address(from), 0), size)?;
        D::append_copy(buffer, CommandType::USM_MEMCPY, copy, links)
    }

    fn append_usm_fill_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        to: Address,
        pattern: &[u8],
        size: usize,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let fill = Fill::linear(Memory::Address(to), 0, pattern, size)?;
        D::append_fill(buffer, CommandType::USM_FILL, fill, links)
    }

    fn append_usm_prefetch_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        _: Address,
        _: usize,
        _: UsmMigrationFlags,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        D::append_marker(buffer, CommandType::USM_PREFETCH, links)
    }

    fn append_usm_advise_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        _: Address,
        _: usize,
        _: UsmAdviceFlags,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        D::append_marker(buffer, CommandType::USM_ADVISE, links)
    }

    fn append_mem_buffer_copy_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        from: &Ref<D::Mem>,
        to: &Ref<D::Mem>,
        from_offset: usize,
        to_offset: usize,
        size: usize,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let copy = Copy::linear((Memory::Buffer(to), to_offset), (Memory::Buffer(from), from_offset), size)?;
        D::append_copy(buffer, CommandType::MEM_BUFFER_COPY, copy, links)
    }

    fn append_mem_buffer_write_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        to: &Ref<D::Mem>,
        offset: usize,
        size: usize,
        from: Address,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let copy = Copy::linear((Memory::Buffer(to), offset), (Memory::Address(from), 0), size)?;
        D::append_copy(buffer, CommandType::MEM_BUFFER_WRITE, copy, links)
    }

    fn append_mem_buffer_read_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        from: &Ref<D::Mem>,
        offset: usize,
        size: usize,
        to: Address,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let copy = Copy::linear((Memory::Address(to), 0), (Memory::Buffer(from), offset), size)?;
        D::append_copy(buffer, CommandType::MEM_BUFFER_READ, copy, links)
    }

    fn append_mem_buffer_fill_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        to: &Ref<D::Mem>,
        pattern: &[u8],
        offset: usize,
        size: usize,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let fill = Fill::linear(Memory::Buffer(to), offset, pattern, size)?;
        D::append_fill(buffer, CommandType::MEM_BUFFER_FILL, fill, links)
    }

    fn append_mem_buffer_copy_rect_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        from: &Ref<D::Mem>,
        to: &Ref<D::Mem>,
        from_origin: RectOffset,
        to_origin: RectOffset,
        region: RectRegion,
        from_row_pitch: usize,
        from_slice_pitch: usize,
        to_row_pitch: usize,
        to_slice_pitch: usize,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let to = (Memory::Buffer(to), to_origin, to_row_pitch, to_slice_pitch);
        let from = (Memory::Buffer(from), from_origin, from_row_pitch, from_slice_pitch);
        let copy = Copy::rect(to, from, region)?;
        D::append_copy(buffer, CommandType::MEM_BUFFER_COPY_RECT, copy, links)
    }

    fn append_mem_buffer_write_rect_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        memory: &Ref<D::Mem>,
        memory_origin: RectOffset,
        host_origin: RectOffset,
        region: RectRegion,
        memory_row_pitch: usize,
        memory_slice_pitch: usize,
        host_row_pitch: usize,
        host_slice_pitch: usize,
        host: Address,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let memory = (Memory::Buffer(memory), memory_origin, memory_row_pitch, memory_slice_pitch);
        let host = (Memory::Address(host), host_origin, host_row_pitch, host_slice_pitch);
        // SAFETY: the caller vouches for the box in its own memory.
        let copy = unsafe { Copy::rect(memory, host, region)?.with_offsets_applied() };
        D::append_copy(buffer, CommandType::MEM_BUFFER_WRITE_RECT, copy, links)
    }

    fn append_mem_buffer_read_rect_exp(
        buffer: &Ref<D::ExpCommandBuffer>,
        memory: &Ref<D::Mem>,
        memory_origin: RectOffset,
        host_origin: RectOffset,
        region: RectRegion,
        memory_row_pitch: usize,
        memory_slice_pitch: usize,
        host_row_pitch: usize,
        host_slice_pitch: usize,
        host: Address,
        links: RecordedCommand<'_, D>,
    ) -> Result<()> {
        let memory = (Memory::Buffer(memory), memory_origin, memory_row_pitch, memory_slice_pitch);
        let host = (Memory::Address(host), host_origin, host_row_pitch, host_slice_pitch);
        // SAFETY: the caller vouches for the box in its own memory.
        let copy = unsafe { Copy::rect(host, memory, region)?.with_offsets_applied() };
        D::append_copy(buffer, CommandType::MEM_BUFFER_READ_RECT, copy, links)
    }

    fn release_exp(buffer: Ref<D::ExpCommandBuffer>) -> Result<()> {
        process::release(buffer)
    }
}
