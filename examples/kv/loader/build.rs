//! Gives the loader its soname, which is the name that programs ask for when they start.

use std::env;
use std::os::unix::fs::symlink;
use std::path::Path;

const SONAME: &str = "libkv_loader.so.0";

fn main() {
    println!("cargo::rerun-if-changed=../generated/dispatch");
    let mut options = vec![format!("-soname={SONAME}")];
    // It is there if the spec has a `symbol_version`.
    if let Ok(versions) = Path::new("../generated/dispatch/versions.map").canonicalize() {
        options.push(format!("--version-script={}", versions.display()));
    }
    for option in options {
        println!("cargo::rustc-link-arg-cdylib=-Xlinker");
        println!("cargo::rustc-link-arg-cdylib={option}");
    }

    // With a link of that name, which may be there already, programs run over `target/debug` too.
    let out = env::var_os("OUT_DIR").expect("Cargo sets it");
    if let Some(builds) = Path::new(&out).ancestors().nth(3) {
        let _ = symlink("libkv_loader.so", builds.join(SONAME));
    }
}
