//! The adapter that runs kernels on the host's own cores. `include/ur_native_cpu.h` says how to write them.

mod allocation;
mod buffer;
mod context;
mod device;
mod device_info;
mod enqueue;
mod event;
mod frame;
mod host;
mod image;
mod kernel;
mod launch;
mod platform;
mod pool;
mod program;
mod queue;
mod task;
mod transfer;
mod usm;

pub struct NativeCpu;

ur_adapter::export!(NativeCpu {
    Adapter: platform::Adapter,
    Platform: platform::Platform,
    Device: device::Device,
    Context: context::Context,
    Queue: queue::Queue,
    Event: event::Event,
    Mem: buffer::Buffer,
    Program: program::Program,
    Kernel: kernel::Kernel,
});
