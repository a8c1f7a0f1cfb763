//! Pools, and allocation in a queue's order.

use super::test::State;
use super::*;

#[derive(Clone, Copy)]
pub struct Pool(pub ur_usm_pool_handle_t);

impl Pool {
    /// What stands for the default pool in a call.
    pub const NONE: Self = Self(null_mut());

    /// One of its figures, which all count bytes.
    #[track_caller]
    pub fn bytes(self, figure: ur_usm_pool_info_t) -> usize {
        let mut bytes = 0_usize;
        call!(urUSMPoolGetInfoExp(self.0, figure, (&raw mut bytes).cast(), null_mut())).succeeds();
        bytes
    }

    /// What it has from the driver beyond what is in use.
    #[track_caller]
    pub fn spare_bytes(self) -> usize {
        self.bytes(ur_usm_pool_info_t::RESERVED_CURRENT_EXP)
            - self.bytes(ur_usm_pool_info_t::USED_CURRENT_EXP)
    }
}

impl State {
    #[track_caller]
    pub fn default_pool(&self) -> Pool {
        self.needs(DeviceInfo::ASYNC_USM_ALLOCATIONS_SUPPORT_EXP);
        Pool(make!(urUSMPoolGetDefaultDevicePoolExp(self.context, self.device)).succeeds())
    }

    /// A pool as libsycl makes it for a `memory_pool`. A `max_size` of 0 is no limit.
    #[track_caller]
    pub fn sycl_pool(&'static self, max_size: usize, release_threshold: usize) -> Pool {
        self.needs(DeviceInfo::ASYNC_USM_ALLOCATIONS_SUPPORT_EXP);
        let limits = limits(max_size, release_threshold);
        let flags = ur_usm_pool_flags_t::USE_NATIVE_MEMORY_POOL_EXP;
        let mut desc = ur_usm_pool_desc_t { flags, pNext: pointer(&limits), ..Default::default() };
        let pool = make!(urUSMPoolCreateExp(self.context, self.device, &mut desc)).succeeds();
        self.defer(pool.addr(), move || {
            call!(urUSMPoolDestroyExp(self.context, self.device, pool)).succeeds()
        });
        Pool(pool)
    }

    /// A pool with a reference count, which keeps no freed block larger than `largest_kept`.
    #[track_caller]
    pub fn counted_pool(&self, largest_kept: usize) -> Pool {
        self.needs(DeviceInfo::USM_POOL_SUPPORT);
        let limits = limits(largest_kept, 0);
        let mut desc = ur_usm_pool_desc_t { pNext: pointer(&limits), ..Default::default() };
        Pool(self.own(make!(urUSMPoolCreate(self.context, &mut desc)).succeeds()))
    }
}

fn limits(max_poolable_size: usize, min_driver_alloc_size: usize) -> ur_usm_pool_limits_desc_t {
    ur_usm_pool_limits_desc_t {
        maxPoolableSize: max_poolable_size,
        minDriverAllocSize: min_driver_alloc_size,
        ..Default::default()
    }
}

impl Tail<'_> {
    /// Enqueues an allocation, which the case must free.
    pub fn allocate(self, kind: Kind, pool: Pool, size: usize) -> Outcome<(*mut c_void, Event)> {
        self.queue.test.needs(DeviceInfo::ASYNC_USM_ALLOCATIONS_SUPPORT_EXP);
        let (Pool(pool), mut address) = (pool, null_mut());
        let out = &raw mut address;
        let outcome = self.submit(|queue, count, waits, event| match kind {
            Kind::Device => {
                call!(urEnqueueUSMDeviceAllocExp(queue, pool, size, null(), count, waits, out, event))
            }
            Kind::Host => {
                call!(urEnqueueUSMHostAllocExp(queue, pool, size, null(), count, waits, out, event))
            }
            _ => call!(urEnqueueUSMSharedAllocExp(queue, pool, size, null(), count, waits, out, event)),
        });
        outcome.map(|event| (address, event))
    }

    pub fn free(self, pool: Pool, address: *mut c_void) -> Outcome<Event> {
        enqueue!(self, urEnqueueUSMFreeExp(pool.0, address))
    }
}
