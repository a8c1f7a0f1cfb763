//! Facts about this machine, as Linux gives them.

use std::sync::LazyLock;
use std::{fs, thread};

/// The cores that this process may use.
pub fn cores() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));
    *CORES
}

/// Nanoseconds on the steady clock, which is both the host's and the device's.
pub fn now() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: `time` is writable.
    unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64
}

pub fn total_memory() -> u64 {
    static BYTES: LazyLock<u64> =
        LazyLock::new(|| setting(libc::_SC_PHYS_PAGES) * setting(libc::_SC_PAGESIZE));
    *BYTES
}

pub fn free_memory() -> u64 {
    setting(libc::_SC_AVPHYS_PAGES) * setting(libc::_SC_PAGESIZE)
}

/// The bytes in the largest cache.
pub fn cache_size() -> u64 {
    setting(libc::_SC_LEVEL3_CACHE_SIZE).max(setting(libc::_SC_LEVEL2_CACHE_SIZE))
}

pub fn cache_line_size() -> u64 {
    setting(libc::_SC_LEVEL1_DCACHE_LINESIZE)
}

/// The bytes in the widest vector register.
pub fn vector_size() -> u32 {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx512f") {
        return 64;
    } else if is_x86_feature_detected!("avx2") {
        return 32;
    }
    16
}

/// One of the first processor's fields in `/proc/cpuinfo`.
pub fn processor(field: &str) -> Option<&'static str> {
    static INFO: LazyLock<String> = LazyLock::new(|| fs::read_to_string("/proc/cpuinfo").unwrap_or_default());
    let mut fields = INFO.lines().filter_map(|line| line.split_once(':'));
    fields.find(|(name, _)| name.trim() == field).map(|(_, value)| value.trim())
}

/// A `sysconf` value, or 0 where there is none.
fn setting(name: libc::c_int) -> u64 {
    // SAFETY: it takes any number.
    unsafe { libc::sysconf(name) }.try_into().unwrap_or(0)
}
