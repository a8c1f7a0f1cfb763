//! Handles that have a reference count.

use super::*;

pub trait Counted: Copy + 'static {
    fn retain(self);
    fn release(self);
    fn references(self) -> u32;
    fn address(self) -> usize;

    /// Checks that a retain and a release each move the count by one.
    #[track_caller]
    fn counts_references(self) {
        let before = self.references();
        assert!(before > 0, "a live handle has no references");
        self.retain();
        assert_eq!(self.references(), before + 1, "references after a retain");
        self.release();
        assert_eq!(self.references(), before, "references after a release");
    }
}

macro_rules! counted {
    ($($handle:ty: $retain:ident, $release:ident, $get_info:ident, $info:ident;)*) => {$(
        impl Counted for $handle {
            fn retain(self) {
                call!($retain(self)).succeeds();
            }

            fn release(self) {
                call!($release(self)).succeeds();
            }

            fn references(self) -> u32 {
                query!($get_info(self, $info::REFERENCE_COUNT)).value()
            }

            fn address(self) -> usize {
                self.addr()
            }
        }
    )*};
}

counted! {
    ur_loader_config_handle_t:
        urLoaderConfigRetain, urLoaderConfigRelease, urLoaderConfigGetInfo, ur_loader_config_info_t;
    ur_adapter_handle_t: urAdapterRetain, urAdapterRelease, urAdapterGetInfo, ur_adapter_info_t;
    ur_device_handle_t: urDeviceRetain, urDeviceRelease, urDeviceGetInfo, ur_device_info_t;
    ur_context_handle_t: urContextRetain, urContextRelease, urContextGetInfo, ur_context_info_t;
    ur_queue_handle_t: urQueueRetain, urQueueRelease, urQueueGetInfo, ur_queue_info_t;
    ur_event_handle_t: urEventRetain, urEventRelease, urEventGetInfo, ur_event_info_t;
    ur_mem_handle_t: urMemRetain, urMemRelease, urMemGetInfo, ur_mem_info_t;
    ur_sampler_handle_t: urSamplerRetain, urSamplerRelease, urSamplerGetInfo, ur_sampler_info_t;
    ur_program_handle_t: urProgramRetain, urProgramRelease, urProgramGetInfo, ur_program_info_t;
    ur_kernel_handle_t: urKernelRetain, urKernelRelease, urKernelGetInfo, ur_kernel_info_t;
    ur_usm_pool_handle_t: urUSMPoolRetain, urUSMPoolRelease, urUSMPoolGetInfo, ur_usm_pool_info_t;
    ur_physical_mem_handle_t:
        urPhysicalMemRetain, urPhysicalMemRelease, urPhysicalMemGetInfo, ur_physical_mem_info_t;
    ur_exp_command_buffer_handle_t:
        urCommandBufferRetainExp, urCommandBufferReleaseExp, urCommandBufferGetInfoExp, ur_exp_command_buffer_info_t;
}
