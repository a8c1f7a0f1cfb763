//! The one device: all the cores that the process may use.

mod api;

use std::sync::LazyLock;
use ur_adapter::Ref;

pub struct Device;

pub static DEVICE: LazyLock<Ref<Device>> = LazyLock::new(|| Ref::new(Device));

pub const MAX_WORK_GROUP_SIZE: usize = 8192;
pub const LOCAL_MEMORY_SIZE: usize = 1 << 20;
pub const MAX_ARGUMENTS: usize = 4096;
/// Of all a launch's arguments together.
pub const MAX_ARGUMENT_BYTES: usize = 1 << 20;
