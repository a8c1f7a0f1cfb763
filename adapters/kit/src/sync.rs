//! The locks and atomics of the code that is checked under loom, which replaces them in tests.

#[cfg(test)]
pub use checked::{AtomicBool, AtomicU64, Condvar, Mutex, RwLock, wait};
#[cfg(not(test))]
pub use real::{AtomicBool, AtomicU64, Condvar, Mutex, RwLock, wait};

#[cfg(not(test))]
mod real {
    use parking_lot::MutexGuard;
    pub use parking_lot::{Condvar, Mutex, RwLock};
    pub use std::sync::atomic::{AtomicBool, AtomicU64};

    pub fn wait<'a, T>(condition: &Condvar, mut guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
        condition.wait(&mut guard);
        guard
    }
}

/// Loom's types, with the real ones' methods.
#[cfg(test)]
mod checked {
    pub use loom::sync::Condvar;
    pub use loom::sync::atomic::AtomicBool;
    use loom::sync::{MutexGuard, RwLockReadGuard, RwLockWriteGuard};
    use std::sync::atomic::Ordering;

    pub fn wait<'a, T>(condition: &Condvar, guard: MutexGuard<'a, T>) -> MutexGuard<'a, T> {
        condition.wait(guard).unwrap()
    }

    pub struct AtomicU64(loom::sync::atomic::AtomicU64);

    impl AtomicU64 {
        pub fn new(value: u64) -> Self {
            Self(loom::sync::atomic::AtomicU64::new(value))
        }

        /// Loom may order a plain store before another thread's exchange that never read it, which no processor does.
        pub fn store(&self, value: u64, ordering: Ordering) {
            self.0.swap(value, ordering);
        }
    }

    impl std::ops::Deref for AtomicU64 {
        type Target = loom::sync::atomic::AtomicU64;

        fn deref(&self) -> &Self::Target {
            &self.0
        }
    }

    pub struct Mutex<T>(loom::sync::Mutex<T>);

    impl<T> Mutex<T> {
        pub fn new(value: T) -> Self {
            Self(loom::sync::Mutex::new(value))
        }

        pub fn lock(&self) -> MutexGuard<'_, T> {
            self.0.lock().unwrap()
        }

        pub fn try_lock(&self) -> Option<MutexGuard<'_, T>> {
            self.0.try_lock().ok()
        }
    }

    pub struct RwLock<T>(loom::sync::RwLock<T>);

    impl<T> RwLock<T> {
        pub fn new(value: T) -> Self {
            Self(loom::sync::RwLock::new(value))
        }

        pub fn read(&self) -> RwLockReadGuard<'_, T> {
            self.0.read().unwrap()
        }

        pub fn write(&self) -> RwLockWriteGuard<'_, T> {
            self.0.write().unwrap()
        }
    }
}
