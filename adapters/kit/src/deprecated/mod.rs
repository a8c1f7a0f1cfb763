//! Macros that write the API's methods into an adapter's `impl`s. They are for adapters that have their own contexts,
//! queues and events. One that implements [`Driver`](crate::Driver) gets the same methods from [`Kit`](crate::Kit).

mod launch;
mod memory;
mod record;
mod transfer;
