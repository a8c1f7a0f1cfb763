//! Shared state that a child of `fork` can go on using.
//!
//! A child has only the thread that forked, so a lock that another thread held at that moment is never released
//! there. Taking every lock before each fork would need an order among them, and among those of other libraries.
//! A [`Lock`] is mended in the child instead, when the child first uses it.

use std::cell::UnsafeCell;
use std::ops::{Deref, DerefMut};
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicBool, AtomicU32};
use std::sync::{PoisonError, RwLock, RwLockReadGuard, RwLockWriteGuard, TryLockError};

static GENERATION: AtomicU32 = AtomicU32::new(1);

/// Set in [`Lock::mended_in`] while a thread of that generation is mending the lock.
const MENDING: u32 = 1 << 31;

/// A number that is greater in a child than in its parent, provided that a [`Lock`] was used before the fork.
#[inline]
pub fn generation() -> u32 {
    GENERATION.load(Relaxed)
}

fn count_forks() {
    static IS_COUNTING: AtomicBool = AtomicBool::new(false);
    extern "C" fn in_child() {
        GENERATION.fetch_add(1, Relaxed);
    }
    // Not a `Once`, which is a lock itself. Two threads may both add the handler, which does no harm.
    if !IS_COUNTING.load(Acquire) {
        // SAFETY: the handler only counts, and the C library drops it if this library is unloaded.
        unsafe { libc::pthread_atfork(None, None, Some(in_child)) };
        IS_COUNTING.store(true, Release);
    }
}

/// A lock for readers and writers, for which no child of `fork` waits.
///
/// A child keeps the parent's value, unless a thread was writing it or waiting to. Then the value may be half
/// changed, so the child starts from `T::default()`.
pub struct Lock<T> {
    /// The latest generation that has made sure that none of its ancestors' threads holds `lock`.
    mended_in: AtomicU32,
    lock: UnsafeCell<RwLock<()>>,
    value: UnsafeCell<T>,
}

// SAFETY: the value is reached only under the lock, and the lock is replaced only while no thread can reach it.
unsafe impl<T: Send + Sync> Sync for Lock<T> {}

pub struct ReadGuard<'a, T> {
    value: &'a UnsafeCell<T>,
    _held: RwLockReadGuard<'a, ()>,
}

pub struct WriteGuard<'a, T> {
    value: &'a UnsafeCell<T>,
    _held: RwLockWriteGuard<'a, ()>,
}

impl<T: Default> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self {
            mended_in: AtomicU32::new(0),
            lock: UnsafeCell::new(RwLock::new(())),
            value: UnsafeCell::new(value),
        }
    }

    #[inline]
    pub fn read(&self) -> ReadGuard<'_, T> {
        ReadGuard { _held: self.lock().read().unwrap_or_else(PoisonError::into_inner), value: &self.value }
    }

    #[inline]
    pub fn write(&self) -> WriteGuard<'_, T> {
        WriteGuard { _held: self.lock().write().unwrap_or_else(PoisonError::into_inner), value: &self.value }
    }

    #[inline]
    fn lock(&self) -> &RwLock<()> {
        if self.mended_in.load(Acquire) != generation() {
            self.mend_once();
        }
        // SAFETY: this generation has mended it, and so will not replace it again.
        unsafe { &*self.lock.get() }
    }

    /// Returns when this thread or another has mended the lock.
    #[cold]
    fn mend_once(&self) {
        count_forks();
        let current = generation();
        loop {
            let seen = self.mended_in.load(Acquire);
            if seen == current {
                return;
            }
            if seen == current | MENDING {
                std::thread::yield_now();
            } else if self.mended_in.compare_exchange(seen, current | MENDING, Acquire, Relaxed).is_ok() {
                // SAFETY: each other thread of this process waits above.
                unsafe { self.mend(seen & MENDING != 0) };
                self.mended_in.store(current, Release);
            }
        }
    }

    /// `was_interrupted` says that the fork came while the parent was mending it.
    ///
    /// # Safety
    /// No other thread may use the lock meanwhile.
    unsafe fn mend(&self, was_interrupted: bool) {
        // SAFETY: the caller's promise. What is overwritten is not dropped, since it may be half changed.
        unsafe {
            let has_writer = matches!((*self.lock.get()).try_read(), Err(TryLockError::WouldBlock));
            if has_writer || was_interrupted {
                self.value.get().write(T::default());
            }
            self.lock.get().write(RwLock::new(()));
        }
    }
}

impl<T: Default> Default for Lock<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T> Deref for ReadGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the lock keeps writers out.
        unsafe { &*self.value.get() }
    }
}

impl<T> Deref for WriteGuard<'_, T> {
    type Target = T;

    fn deref(&self) -> &T {
        // SAFETY: the lock keeps all others out.
        unsafe { &*self.value.get() }
    }
}

impl<T> DerefMut for WriteGuard<'_, T> {
    fn deref_mut(&mut self) -> &mut T {
        // SAFETY: the lock keeps all others out.
        unsafe { &mut *self.value.get() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::Barrier;

    #[test]
    fn a_child_keeps_each_value_but_one_that_was_being_written() {
        let [idle, read, written] = [1, 2, 3].map(Lock::new);
        let (barrier, mut status) = (Barrier::new(2), -1);
        std::thread::scope(|scope| {
            scope.spawn(|| {
                let _held = (read.read(), written.write());
                barrier.wait();
                barrier.wait();
            });
            barrier.wait();
            // SAFETY: the child only uses the locks, and ends without running any handler.
            unsafe {
                let child = libc::fork();
                if child == 0 {
                    libc::alarm(30);
                    libc::_exit(i32::from([*idle.write(), *read.write(), *written.write()] != [1, 2, 0]));
                }
                libc::waitpid(child, &raw mut status, 0);
            }
            barrier.wait();
        });
        assert_eq!((status, *written.read()), (0, 3));
    }
}
