//! The API's functions, written once for every [`Driver`](crate::Driver).

mod command_buffer;
mod context;
mod enqueue;
mod event;
mod kernel;
mod memory;
mod queue;
mod releases;
mod usm;

/// The base that an adapter names in its `export!`. A method that the adapter leaves out of an `impl` is then the kit's.
pub struct Kit;

ur_adapter::base!(Kit {
    CommandBuffer,
    Context,
    Enqueue,
    Event,
    Graph,
    Kernel,
    Mem,
    PhysicalMem,
    Program,
    Queue,
    Sampler,
    Usm,
});
