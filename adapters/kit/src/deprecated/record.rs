//! For an adapter that implements [`Record`](crate::record::Record).

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! record_methods {
    () => {
        fn append_kernel_launch_with_args_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            kernel: &$crate::Ref<Self::Kernel>,
            range: ur_adapter::args::LaunchRange<'_>,
            args: &[$crate::types::ExpKernelArgProperties],
            alternatives: &[$crate::Ref<Self::Kernel>],
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            $crate::record::append_launch::<Self>(buffer, kernel, &range, args, alternatives, links)
        }

        fn append_kernel_launch_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            kernel: &$crate::Ref<Self::Kernel>,
            range: ur_adapter::args::LaunchRange<'_>,
            alternatives: &[$crate::Ref<Self::Kernel>],
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            $crate::record::append_launch::<Self>(buffer, kernel, &range, &[], alternatives, links)
        }

        fn append_usm_memcpy_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            to: $crate::Address,
            from: $crate::Address,
            size: usize,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Copy, Memory};
            let copy = Copy::linear((Memory::Address(to), 0), (Memory::Address(from), 0), size)?;
            <Self as $crate::record::Record>::append_copy(buffer, $crate::Kind::USM_MEMCPY, copy, links)
        }

        fn append_usm_fill_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            to: $crate::Address,
            pattern: &[u8],
            size: usize,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Fill, Memory};
            let fill = Fill::linear(Memory::Address(to), 0, pattern, size)?;
            <Self as $crate::record::Record>::append_fill(buffer, $crate::Kind::USM_FILL, fill, links)
        }

        fn append_usm_prefetch_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            _: $crate::Address,
            _: usize,
            _: $crate::types::UsmMigrationFlags,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::record::Record>::append_marker(buffer, $crate::Kind::USM_PREFETCH, links)
        }

        fn append_usm_advise_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            _: $crate::Address,
            _: usize,
            _: $crate::types::UsmAdviceFlags,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::record::Record>::append_marker(buffer, $crate::Kind::USM_ADVISE, links)
        }

        fn append_mem_buffer_copy_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            from: &$crate::Ref<Self::Mem>,
            to: &$crate::Ref<Self::Mem>,
            from_offset: usize,
            to_offset: usize,
            size: usize,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Copy, Memory};
            let copy =
                Copy::linear((Memory::Buffer(to), to_offset), (Memory::Buffer(from), from_offset), size)?;
            <Self as $crate::record::Record>::append_copy(buffer, $crate::Kind::MEM_BUFFER_COPY, copy, links)
        }

        fn append_mem_buffer_write_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            to: &$crate::Ref<Self::Mem>,
            offset: usize,
            size: usize,
            from: $crate::Address,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Copy, Memory};
            let copy = Copy::linear((Memory::Buffer(to), offset), (Memory::Address(from), 0), size)?;
            <Self as $crate::record::Record>::append_copy(buffer, $crate::Kind::MEM_BUFFER_WRITE, copy, links)
        }

        fn append_mem_buffer_read_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            from: &$crate::Ref<Self::Mem>,
            offset: usize,
            size: usize,
            to: $crate::Address,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Copy, Memory};
            let copy = Copy::linear((Memory::Address(to), 0), (Memory::Buffer(from), offset), size)?;
            <Self as $crate::record::Record>::append_copy(buffer, $crate::Kind::MEM_BUFFER_READ, copy, links)
        }

        fn append_mem_buffer_fill_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            to: &$crate::Ref<Self::Mem>,
            pattern: &[u8],
            offset: usize,
            size: usize,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Fill, Memory};
            let fill = Fill::linear(Memory::Buffer(to), offset, pattern, size)?;
            <Self as $crate::record::Record>::append_fill(buffer, $crate::Kind::MEM_BUFFER_FILL, fill, links)
        }

        fn append_mem_buffer_copy_rect_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            from: &$crate::Ref<Self::Mem>,
            to: &$crate::Ref<Self::Mem>,
            from_origin: $crate::types::RectOffset,
            to_origin: $crate::types::RectOffset,
            region: $crate::types::RectRegion,
            from_row_pitch: usize,
            from_slice_pitch: usize,
            to_row_pitch: usize,
            to_slice_pitch: usize,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Copy, Memory};
            let to = (Memory::Buffer(to), to_origin, to_row_pitch, to_slice_pitch);
            let from = (Memory::Buffer(from), from_origin, from_row_pitch, from_slice_pitch);
            let copy = Copy::rect(to, from, region)?;
            <Self as $crate::record::Record>::append_copy(
                buffer,
                $crate::Kind::MEM_BUFFER_COPY_RECT,
                copy,
                links,
            )
        }

        fn append_mem_buffer_write_rect_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            memory: &$crate::Ref<Self::Mem>,
            memory_origin: $crate::types::RectOffset,
            host_origin: $crate::types::RectOffset,
            region: $crate::types::RectRegion,
            memory_row_pitch: usize,
            memory_slice_pitch: usize,
            host_row_pitch: usize,
            host_slice_pitch: usize,
            host: $crate::Address,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Copy, Memory};
            let memory = (Memory::Buffer(memory), memory_origin, memory_row_pitch, memory_slice_pitch);
            let host = (Memory::Address(host), host_origin, host_row_pitch, host_slice_pitch);
            // SAFETY: the caller vouches for the box in its own memory.
            let copy = unsafe { Copy::rect(memory, host, region)?.with_offsets_applied() };
            <Self as $crate::record::Record>::append_copy(
                buffer,
                $crate::Kind::MEM_BUFFER_WRITE_RECT,
                copy,
                links,
            )
        }

        fn append_mem_buffer_read_rect_exp(
            buffer: &$crate::Ref<Self::ExpCommandBuffer>,
            memory: &$crate::Ref<Self::Mem>,
            memory_origin: $crate::types::RectOffset,
            host_origin: $crate::types::RectOffset,
            region: $crate::types::RectRegion,
            memory_row_pitch: usize,
            memory_slice_pitch: usize,
            host_row_pitch: usize,
            host_slice_pitch: usize,
            host: $crate::Address,
            links: ur_adapter::args::RecordedCommand<'_, Self>,
        ) -> $crate::Result<()> {
            use $crate::transfer::{Copy, Memory};
            let memory = (Memory::Buffer(memory), memory_origin, memory_row_pitch, memory_slice_pitch);
            let host = (Memory::Address(host), host_origin, host_row_pitch, host_slice_pitch);
            // SAFETY: the caller vouches for the box in its own memory.
            let copy = unsafe { Copy::rect(host, memory, region)?.with_offsets_applied() };
            <Self as $crate::record::Record>::append_copy(
                buffer,
                $crate::Kind::MEM_BUFFER_READ_RECT,
                copy,
                links,
            )
        }
    };
}
