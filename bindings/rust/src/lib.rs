#![doc = include_str!("../../../docs/rust.md")]

mod memory;

pub use memory::Memory;
pub use ur_api::*;

use std::sync::OnceLock;

/// One argument of a kernel.
pub type Argument<'a> = ExpKernelArgProperties<'a>;

/// The devices of every adapter that `ONEAPI_DEVICE_SELECTOR` leaves. It starts the loader.
///
/// # Errors
/// If the loader cannot be opened, or an adapter fails.
pub fn devices() -> Result<Vec<Device>> {
    static STARTED: OnceLock<()> = OnceLock::new();
    if STARTED.get().is_none() {
        loader_init(DeviceInitFlags::empty(), None)?;
        STARTED.get_or_init(|| ());
    }
    let mut devices = Vec::new();
    for adapter in Adapter::get()? {
        for platform in Platform::get(&adapter)? {
            devices.extend(Device::get_selected(&platform, DeviceType::ALL)?);
        }
    }
    Ok(devices)
}

/// Enqueues `kernel` over `size` work-items, in groups that the adapter picks. It numbers the arguments.
///
/// # Errors
/// If the adapter refuses the launch.
///
/// # Safety
/// As for [`Queue::enqueue_kernel_launch_with_args_exp`].
#[inline]
pub unsafe fn launch<const N: usize>(
    queue: &Queue,
    kernel: &Kernel,
    size: &[usize],
    mut args: [Argument<'_>; N],
) -> Result<()> {
    for (index, arg) in (0..).zip(&mut args) {
        *arg = arg.with_index(index);
    }
    // SAFETY: the caller's promise is the same.
    unsafe { queue.enqueue_kernel_launch_with_args_exp(kernel, &[], size, &[], &args, None, &[], None) }
}
