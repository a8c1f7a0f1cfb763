//! The caller's own memory as a buffer: `USE_HOST_POINTER`.
//!
//! The caller may free the memory as soon as it has released the buffer, and the driver would go on using the old
//! pages for that address. So the loan ends with that release, though a kernel's stored argument may keep the buffer.

use crate::LOG;
use crate::context::{Context, Gpus};
use crate::driver::sys::CUdevice_attribute::CU_DEVICE_ATTRIBUTE_CAN_USE_HOST_POINTER_FOR_REGISTERED_MEM as SAME_ADDRESS;
use crate::driver::{MemoryKind, PointerInfo, Registration};
use parking_lot::Mutex;
use std::sync::{Arc, Weak};
use ur_adapter::types::MemFlags;
use ur_adapter::{Code, Error, Result};

pub struct Loan {
    /// Until the caller has released the buffer.
    own: Mutex<Option<Arc<Registration>>>,
    /// A sub-buffer or a command buffer may keep the registration for longer.
    shared: Weak<Registration>,
}

/// How the devices of a context can reach some of the caller's memory.
pub enum Reach {
    /// It is pinned or managed memory, which needs nothing more.
    Already,
    Lent(Loan),
    /// The buffer has to be a copy.
    Never,
}

impl Reach {
    /// # Safety
    /// `size` bytes from `start` on must be memory of this process, until the loan has ended.
    pub unsafe fn of(context: &Context, start: u64, size: usize, flags: MemFlags) -> Result<Self> {
        let gpu = context.any_gpu()?;
        let end = start.saturating_add(size as u64);
        if Registration::room_from(start).is_none()
            && let Some(info) = PointerInfo::of(start)?
            && info.kind != MemoryKind::Device
            && end <= info.base + info.size as u64
        {
            return Ok(Self::Already);
        }
        let cause = if context.devices.iter().all(|device| device.cuda.has(SAME_ADDRESS)) {
            // SAFETY: the caller's promise.
            match unsafe { Registration::new(gpu.context, start..end, flags.contains(MemFlags::READ_ONLY)) } {
                Ok(registration) => return Ok(Self::Lent(Loan::of(Arc::new(registration)))),
                Err(failure) => failure.to_string(),
            }
        } else {
            "the device cannot use host memory at the host's address".to_owned()
        };
        LOG.warning(format_args!(
            "the buffer over {start:#x} is a copy, which only a map or an unmap brings up to date: {cause}"
        ));
        Ok(Self::Never)
    }
}

impl Loan {
    pub fn of(registration: Arc<Registration>) -> Self {
        Self { shared: Arc::downgrade(&registration), own: Mutex::new(Some(registration)) }
    }

    pub fn registration(&self) -> Result<Arc<Registration>> {
        let message = "the buffer was the caller's own memory, and the caller has released it";
        self.shared.upgrade().ok_or_else(|| Error::new(Code::ERROR_INVALID_MEM_OBJECT, message))
    }

    /// Waits for the commands that may use the memory, and gives it back.
    pub fn end(&self, context: &Context) {
        let registration = self.own.lock().take();
        context.drop_after_commands(registration);
    }
}
