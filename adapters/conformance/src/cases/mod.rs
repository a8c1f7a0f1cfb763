//! The cases, by topic.

macro_rules! topics {
    ($($topic:ident),*) => {
        pub fn all() -> Vec<crate::suite::Case> {
            let mut all = Vec::new();
            $($topic::register(&mut all);)*
            all
        }
    };
}

mod buffer;
mod command_buffer;
mod copy;
mod cuda;
mod cuda_neighbours;
mod event;
mod fill;
mod graph;
mod host_pointer;
mod image;
mod kernel;
mod launch;
mod native;
mod order;
mod platform;
mod pool;
mod profiling;
mod program;
mod query;
mod random;
mod reuse;
mod threads;
mod update;
mod usm;
mod virtual_memory;

topics!(
    platform,
    query,
    usm,
    pool,
    virtual_memory,
    copy,
    fill,
    buffer,
    host_pointer,
    image,
    program,
    kernel,
    launch,
    order,
    event,
    profiling,
    command_buffer,
    update,
    graph,
    native,
    reuse,
    threads,
    random,
    cuda,
    cuda_neighbours
);
