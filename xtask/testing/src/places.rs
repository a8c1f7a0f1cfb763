//! Where things are.

use std::env;
use std::path::{Path, PathBuf};

/// The root of the repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).expect("this package is two folders down")
}

pub fn target() -> PathBuf {
    root().join(env::var_os("CARGO_TARGET_DIR").unwrap_or_else(|| "target".into()))
}

/// Reference material beside the checkout: upstream's specs and the recorded ABIs. It need not exist.
pub fn shared() -> PathBuf {
    root().join("../shared")
}

/// Where `cargo xtask test --install-deps` puts what is too large to fetch for each checkout.
pub fn cache() -> PathBuf {
    let base = env::var_os("XDG_CACHE_HOME").map(PathBuf::from);
    base.or_else(|| Some(env::home_dir()?.join(".cache"))).unwrap_or_else(target).join("tenon")
}

/// The Python environment that holds one oneAPI release, such as `2026.2.1`.
pub fn oneapi(release: &str) -> PathBuf {
    cache().join(format!("oneapi-{release}"))
}
