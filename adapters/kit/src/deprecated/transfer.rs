//! For an adapter that implements [`Transfer`](crate::transfer::Transfer) and [`Commands`](crate::commands::Commands).

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! transfer_methods {
    () => {
        fn usm_memcpy(
            queue: &ur_adapter::Ref<Self::Queue>,
            blocking: bool,
            to: ur_adapter::Address,
            from: ur_adapter::Address,
            size: usize,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Memory, Transfer};
            let copy = Copy::linear((Memory::Address(to), 0), (Memory::Address(from), 0), size)?;
            <Self as Transfer>::copy(queue, ur_adapter::types::Command::USM_MEMCPY, copy, blocking, command)
        }

        fn usm_memcpy_2d(
            queue: &ur_adapter::Ref<Self::Queue>,
            blocking: bool,
            to: ur_adapter::Address,
            to_pitch: usize,
            from: ur_adapter::Address,
            from_pitch: usize,
            width: usize,
            height: usize,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Transfer};
            let copy = Copy::rows((to, to_pitch), (from, from_pitch), width, height)?;
            <Self as Transfer>::copy(
                queue,
                ur_adapter::types::Command::USM_MEMCPY_2D,
                copy,
                blocking,
                command,
            )
        }

        fn usm_fill(
            queue: &ur_adapter::Ref<Self::Queue>,
            to: ur_adapter::Address,
            pattern: &[u8],
            size: usize,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Memory, fill_linear};
            let kind = ur_adapter::types::Command::USM_FILL;
            fill_linear::<Self>(queue, kind, (Memory::Address(to), 0), pattern, size, command)
        }

        fn usm_fill_2d(
            queue: &ur_adapter::Ref<Self::Queue>,
            to: ur_adapter::Address,
            pitch: usize,
            pattern: &[u8],
            width: usize,
            height: usize,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            $crate::transfer::fill_rows::<Self>(queue, to, pitch, pattern, [width, height], command)
        }

        fn mem_buffer_read(
            queue: &ur_adapter::Ref<Self::Queue>,
            buffer: &ur_adapter::Ref<Self::Mem>,
            blocking: bool,
            offset: usize,
            size: usize,
            to: ur_adapter::Address,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Memory, Transfer};
            let copy = Copy::linear((Memory::Address(to), 0), (Memory::Buffer(buffer), offset), size)?;
            <Self as Transfer>::copy(
                queue,
                ur_adapter::types::Command::MEM_BUFFER_READ,
                copy,
                blocking,
                command,
            )
        }

        fn mem_buffer_write(
            queue: &ur_adapter::Ref<Self::Queue>,
            buffer: &ur_adapter::Ref<Self::Mem>,
            blocking: bool,
            offset: usize,
            size: usize,
            from: ur_adapter::Address,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Memory, Transfer};
            let copy = Copy::linear((Memory::Buffer(buffer), offset), (Memory::Address(from), 0), size)?;
            <Self as Transfer>::copy(
                queue,
                ur_adapter::types::Command::MEM_BUFFER_WRITE,
                copy,
                blocking,
                command,
            )
        }

        fn mem_buffer_copy(
            queue: &ur_adapter::Ref<Self::Queue>,
            from: &ur_adapter::Ref<Self::Mem>,
            to: &ur_adapter::Ref<Self::Mem>,
            from_offset: usize,
            to_offset: usize,
            size: usize,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Memory, Transfer};
            let (to, from) = ((Memory::Buffer(to), to_offset), (Memory::Buffer(from), from_offset));
            let copy = Copy::linear(to, from, size)?;
            <Self as Transfer>::copy(queue, ur_adapter::types::Command::MEM_BUFFER_COPY, copy, false, command)
        }

        fn mem_buffer_fill(
            queue: &ur_adapter::Ref<Self::Queue>,
            buffer: &ur_adapter::Ref<Self::Mem>,
            pattern: &[u8],
            offset: usize,
            size: usize,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Memory, fill_linear};
            let kind = ur_adapter::types::Command::MEM_BUFFER_FILL;
            fill_linear::<Self>(queue, kind, (Memory::Buffer(buffer), offset), pattern, size, command)
        }

        fn mem_buffer_read_rect(
            queue: &ur_adapter::Ref<Self::Queue>,
            buffer: &ur_adapter::Ref<Self::Mem>,
            blocking: bool,
            buffer_origin: ur_adapter::types::RectOffset,
            host_origin: ur_adapter::types::RectOffset,
            region: ur_adapter::types::RectRegion,
            buffer_row_pitch: usize,
            buffer_slice_pitch: usize,
            host_row_pitch: usize,
            host_slice_pitch: usize,
            host: ur_adapter::Address,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Memory, Transfer};
            let buffer = (Memory::Buffer(buffer), buffer_origin, buffer_row_pitch, buffer_slice_pitch);
            let host = (Memory::Address(host), host_origin, host_row_pitch, host_slice_pitch);
            // SAFETY: the caller vouches for the box in its own memory.
            let copy = unsafe { Copy::rect(host, buffer, region)?.with_offsets_applied() };
            <Self as Transfer>::copy(
                queue,
                ur_adapter::types::Command::MEM_BUFFER_READ_RECT,
                copy,
                blocking,
                command,
            )
        }

        fn mem_buffer_write_rect(
            queue: &ur_adapter::Ref<Self::Queue>,
            buffer: &ur_adapter::Ref<Self::Mem>,
            blocking: bool,
            buffer_origin: ur_adapter::types::RectOffset,
            host_origin: ur_adapter::types::RectOffset,
            region: ur_adapter::types::RectRegion,
            buffer_row_pitch: usize,
            buffer_slice_pitch: usize,
            host_row_pitch: usize,
            host_slice_pitch: usize,
            host: ur_adapter::Address,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Memory, Transfer};
            let buffer = (Memory::Buffer(buffer), buffer_origin, buffer_row_pitch, buffer_slice_pitch);
            let host = (Memory::Address(host), host_origin, host_row_pitch, host_slice_pitch);
            // SAFETY: the caller vouches for the box in its own memory.
            let copy = unsafe { Copy::rect(buffer, host, region)?.with_offsets_applied() };
            <Self as Transfer>::copy(
                queue,
                ur_adapter::types::Command::MEM_BUFFER_WRITE_RECT,
                copy,
                blocking,
                command,
            )
        }

        fn mem_buffer_copy_rect(
            queue: &ur_adapter::Ref<Self::Queue>,
            from: &ur_adapter::Ref<Self::Mem>,
            to: &ur_adapter::Ref<Self::Mem>,
            from_origin: ur_adapter::types::RectOffset,
            to_origin: ur_adapter::types::RectOffset,
            region: ur_adapter::types::RectRegion,
            from_row_pitch: usize,
            from_slice_pitch: usize,
            to_row_pitch: usize,
            to_slice_pitch: usize,
            command: ur_adapter::args::Command<'_, Self>,
        ) -> ur_adapter::Result<()> {
            use $crate::transfer::{Copy, Memory, Transfer};
            let to = (Memory::Buffer(to), to_origin, to_row_pitch, to_slice_pitch);
            let from = (Memory::Buffer(from), from_origin, from_row_pitch, from_slice_pitch);
            let copy = Copy::rect(to, from, region)?;
            <Self as Transfer>::copy(
                queue,
                ur_adapter::types::Command::MEM_BUFFER_COPY_RECT,
                copy,
                false,
                command,
            )
        }
    };
}

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! marker_methods {
    () => {
        fn events_wait(
            queue: &$crate::Ref<Self::Queue>,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::commands::Commands>::mark(queue, $crate::Kind::EVENTS_WAIT, false, command)
        }

        fn events_wait_with_barrier(
            queue: &$crate::Ref<Self::Queue>,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::commands::Commands>::mark(
                queue,
                $crate::Kind::EVENTS_WAIT_WITH_BARRIER,
                false,
                command,
            )
        }

        fn events_wait_with_barrier_ext(
            queue: &$crate::Ref<Self::Queue>,
            _: Option<&$crate::types::ExpEnqueueExtProperties>,
            event_wait_list: &[$crate::Ref<Self::Event>],
            event: ur_adapter::InOut<'_, $crate::Ref<Self::Event>>,
        ) -> $crate::Result<()> {
            Self::events_wait_with_barrier(queue, $crate::Command { event_wait_list, event: event.replace() })
        }

        fn timestamp_recording_exp(
            queue: &$crate::Ref<Self::Queue>,
            blocking: bool,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            <Self as $crate::commands::Commands>::mark(
                queue,
                $crate::Kind::TIMESTAMP_RECORDING_EXP,
                blocking,
                command,
            )
        }
    };
}

#[deprecated = "implement `Driver` and name `Kit` in `export!`, which then supplies these methods"]
#[macro_export]
macro_rules! variable_methods {
    () => {
        fn device_global_variable_write(
            queue: &$crate::Ref<Self::Queue>,
            program: &$crate::Ref<Self::Program>,
            name: &std::ffi::CStr,
            blocking: bool,
            count: usize,
            offset: usize,
            from: $crate::Address,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            let to = $crate::commands::variable::<Self>(queue, program, name, offset, count)?;
            let sides = [to, ($crate::transfer::Memory::Address(from), 0)];
            $crate::commands::copy_linear(
                queue,
                $crate::Kind::DEVICE_GLOBAL_VARIABLE_WRITE,
                sides,
                count,
                blocking,
                command,
            )
        }

        fn device_global_variable_read(
            queue: &$crate::Ref<Self::Queue>,
            program: &$crate::Ref<Self::Program>,
            name: &std::ffi::CStr,
            blocking: bool,
            count: usize,
            offset: usize,
            to: $crate::Address,
            command: $crate::Command<'_, Self>,
        ) -> $crate::Result<()> {
            let from = $crate::commands::variable::<Self>(queue, program, name, offset, count)?;
            let sides = [($crate::transfer::Memory::Address(to), 0), from];
            $crate::commands::copy_linear(
                queue,
                $crate::Kind::DEVICE_GLOBAL_VARIABLE_READ,
                sides,
                count,
                blocking,
                command,
            )
        }
    };
}
