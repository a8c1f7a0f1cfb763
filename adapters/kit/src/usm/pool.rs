//! Pools: a cache of freed blocks, and the count of what has been taken from it.

use super::cache::{Cache, Fence, Limits, Shelf, block_size};
use super::{Allocate, Request};
use parking_lot::Mutex;
use std::ffi::c_void;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Weak};
use tenon_runtime::handshake::set_keeps_freed;
use ur_adapter::query::UsmPoolInfo;
use ur_adapter::types::{self, UsmPoolBufferDesc, UsmPoolDesc, UsmPoolFlags, UsmPoolLimitsDesc};
use ur_adapter::{Address, Answered, Code, Error, Out, Ref, Result, WeakRef};

/// What every block of the default pool is aligned to, which suits any vector type.
const DEFAULT_UNIT: usize = 256;
/// The blocks of any other pool are whole pages, so that no two pools share one.
const PAGE: usize = 4096;

/// Every pool's cache, so that all can be emptied when memory runs out.
static CACHES: Mutex<Vec<Weak<dyn AnyCache>>> = Mutex::new(Vec::new());

trait AnyCache: Send + Sync {
    fn empty(&self);

    fn holds(&self, address: usize) -> bool;
}

impl<B: Send, F: Fence + Send> AnyCache for Cache<(B, Address), F> {
    fn empty(&self) {
        self.trim(0);
    }

    fn holds(&self, address: usize) -> bool {
        self.any(|(_, start), size| address.wrapping_sub(start.to_usize()) < size)
    }
}

fn caches() -> Vec<Arc<dyn AnyCache>> {
    CACHES.lock().iter().filter_map(Weak::upgrade).collect()
}

/// Runs `allocate`, and again with every pool emptied if it runs out of memory.
pub fn retrying<T>(allocate: impl Fn() -> Result<T>) -> Result<T> {
    allocate().or_else(|error| {
        if ![Code::ERROR_OUT_OF_DEVICE_MEMORY, Code::ERROR_OUT_OF_HOST_MEMORY].contains(&error.code) {
            return Err(error);
        }
        caches().iter().for_each(|cache| cache.empty());
        allocate()
    })
}

type Block<A> = (<A as Allocate>::Block, Address);

pub struct Pool<A: Allocate> {
    cache: Arc<Cache<Block<A>, A::Fence>>,
    unit: usize,
    max_block: usize,
    zeroes: bool,
    used: AtomicUsize,
    most_used: AtomicUsize,
    most_reserved: AtomicUsize,
    context: WeakRef<A::Context>,
    /// The default pool belongs to its context, and any other keeps it alive.
    owner: Option<Ref<A::Context>>,
}

impl<A: Allocate> Pool<A> {
    pub fn new(context: &Ref<A::Context>, desc: &UsmPoolDesc) -> Result<Ref<Self>> {
        if desc.find::<UsmPoolBufferDesc>().is_some() {
            return Err(Error::new(
                Code::ERROR_UNSUPPORTED_FEATURE,
                "a pool cannot serve from the caller's memory",
            ));
        }
        let max_block = desc.find().map_or(A::LIMITS.max_block, UsmPoolLimitsDesc::max_poolable_size);
        let mut pool = Self::with_limits(&Ref::downgrade(context), Limits { max_block, ..A::LIMITS });
        (pool.unit, pool.owner) = (PAGE, Some(context.clone()));
        pool.zeroes = desc.flags().contains(UsmPoolFlags::ZERO_INITIALIZE_BLOCK);
        Ok(Ref::new(pool))
    }

    pub(super) fn default_of(context: &WeakRef<A::Context>) -> Self {
        Self::with_limits(context, A::LIMITS)
    }

    fn with_limits(context: &WeakRef<A::Context>, limits: Limits) -> Self {
        let cache = Arc::new(Cache::new(limits.max_total));
        set_keeps_freed(|address| caches().iter().any(|cache| cache.holds(address)));
        let mut caches = CACHES.lock();
        caches.retain(|cache| cache.strong_count() > 0);
        caches.push(Arc::downgrade(&cache) as _);
        let [used, most_used, most_reserved] = [0; 3].map(AtomicUsize::new);
        let context = context.clone();
        Self {
            cache,
            unit: DEFAULT_UNIT,
            max_block: limits.max_block,
            zeroes: false,
            used,
            most_used,
            most_reserved,
            context,
            owner: None,
        }
    }

    /// Its blocks would be of no use in another context, and that one's none in its own.
    pub(super) fn check_context(&self, context: &A::Context) -> Result<()> {
        let own = self.context.upgrade().filter(|own| std::ptr::eq(&**own, context));
        own.map(drop).ok_or_else(|| Error::new(Code::ERROR_INVALID_CONTEXT, "the pool is of another context"))
    }

    /// A block for `request`, and the shelf to put it back on.
    pub(super) fn take(
        &self,
        context: &A::Context,
        request: Request<'_, A>,
        queue: Option<usize>,
    ) -> Result<(A::Block, Address, Option<Shelf>)> {
        let (size, device) = (block_size(request.size, self.unit), request.device.map_or(0, Ref::addr));
        let is_kept = request.alignment <= self.unit && size <= self.max_block;
        let shelf = is_kept.then_some(Shelf { size, kind: request.kind.0, device });
        let (block, address) = match shelf.and_then(|shelf| self.cache.take(shelf, queue)) {
            Some(block) => block,
            None => {
                let size = if is_kept { size } else { request.size.next_multiple_of(self.unit) };
                let block = self.fresh(
                    context,
                    &Request { size, alignment: request.alignment.max(self.unit), ..request },
                )?;
                self.most_reserved.fetch_max(self.reserved() + size, Relaxed);
                block
            }
        };
        let used = self.used.fetch_add(request.size, Relaxed) + request.size;
        if used > self.most_used.load(Relaxed) {
            self.most_used.fetch_max(used, Relaxed);
        }
        Ok((block, address, shelf))
    }

    fn fresh(&self, context: &A::Context, request: &Request<'_, A>) -> Result<Block<A>> {
        const STEP: usize = 1 << 20;
        let (block, address) = retrying(|| A::allocate(context, request))?;
        if let Some(context) = self.owner.as_ref().filter(|_| self.zeroes) {
            let zeros = vec![0_u8; STEP.min(request.size)];
            for offset in (0..request.size).step_by(STEP) {
                // SAFETY: the piece lies in the block, and is no longer than the zeros.
                let (to, from) = unsafe { (address.add(offset), Address::new(zeros.as_ptr())) };
                A::context_memcpy_exp(context, to, from, STEP.min(request.size - offset))?;
            }
        }
        Ok((block, address))
    }

    pub(super) fn put(
        &self,
        block: Block<A>,
        used: usize,
        shelf: Option<Shelf>,
        fence: A::Fence,
        queue: Option<usize>,
    ) {
        self.used.fetch_sub(used, Relaxed);
        match shelf {
            Some(shelf) => self.cache.put(shelf, block, fence, queue),
            None => fence.wait(),
        }
    }

    /// Gives back what it keeps, as far as it holds more than `bytes` with what is in use.
    pub fn trim(&self, bytes: usize) {
        self.cache.trim(bytes.saturating_sub(self.used.load(Relaxed)));
    }

    fn reserved(&self) -> usize {
        self.used.load(Relaxed) + self.cache.kept_bytes()
    }

    pub fn answer(&self, query: UsmPoolInfo<'_, A>) -> Result<Answered> {
        Ok(match query {
            UsmPoolInfo::Context(reply) => reply.set_optional(self.context.upgrade().as_ref()),
            UsmPoolInfo::ReleaseThresholdExp(reply) => {
                reply.set(self.bytes(types::UsmPoolInfo::RELEASE_THRESHOLD_EXP)?)
            }
            UsmPoolInfo::MaximumSizeExp(reply) => {
                reply.set(self.bytes(types::UsmPoolInfo::MAXIMUM_SIZE_EXP)?)
            }
            UsmPoolInfo::ReservedCurrentExp(reply) => reply.set(self.reserved()),
            UsmPoolInfo::ReservedHighExp(reply) => {
                reply.set(self.bytes(types::UsmPoolInfo::RESERVED_HIGH_EXP)?)
            }
            UsmPoolInfo::UsedCurrentExp(reply) => reply.set(self.used.load(Relaxed)),
            UsmPoolInfo::UsedHighExp(reply) => reply.set(self.most_used.load(Relaxed)),
            _ => return Err(Error::unsupported_query()),
        })
    }

    /// Answers a query that comes with no size.
    ///
    /// # Safety
    /// `answer` must be null, or have room for a `usize`.
    pub unsafe fn answer_bytes(
        &self,
        query: types::UsmPoolInfo,
        answer: *mut c_void,
        size: Out<'_, usize>,
    ) -> Result<()> {
        let bytes = self.bytes(query)?;
        if !answer.is_null() {
            // SAFETY: the caller's promise.
            unsafe { answer.cast::<usize>().write_unaligned(bytes) };
        }
        size.set(size_of::<usize>());
        Ok(())
    }

    fn bytes(&self, query: types::UsmPoolInfo) -> Result<usize> {
        use types::UsmPoolInfo as Info;
        Ok(match query {
            Info::RELEASE_THRESHOLD_EXP => self.cache.max_total(),
            Info::MAXIMUM_SIZE_EXP => usize::MAX,
            Info::RESERVED_CURRENT_EXP => self.reserved(),
            Info::RESERVED_HIGH_EXP => self.most_reserved.load(Relaxed).max(self.reserved()),
            Info::USED_CURRENT_EXP => self.used.load(Relaxed),
            Info::USED_HIGH_EXP => self.most_used.load(Relaxed),
            _ => return Err(Error::unsupported_query()),
        })
    }

    pub fn set(&self, setting: types::UsmPoolInfo, value: &[u8]) -> Result<()> {
        let wrong_size = |_| Error::new(Code::ERROR_INVALID_SIZE, "the value is not the size of a size_t");
        let value = usize::from_ne_bytes(value.try_into().map_err(wrong_size)?);
        match setting {
            types::UsmPoolInfo::RELEASE_THRESHOLD_EXP => self.cache.set_max_total(value),
            types::UsmPoolInfo::RESERVED_HIGH_EXP => self.most_reserved.store(self.reserved(), Relaxed),
            types::UsmPoolInfo::USED_HIGH_EXP => self.most_used.store(self.used.load(Relaxed), Relaxed),
            _ => {
                return Err(Error::new(
                    Code::ERROR_UNSUPPORTED_ENUMERATION,
                    format!("{setting:?} cannot be set"),
                ));
            }
        }
        Ok(())
    }
}
