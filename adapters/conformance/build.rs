//! Compiles the suite's kernels for the native CPU adapter.

use std::env;
use std::path::PathBuf;
use std::process::Command;

fn main() {
    let include = "../native-cpu/include";
    println!("cargo::rerun-if-changed=kernels\ncargo::rerun-if-changed={include}");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    for name in ["main", "globals", "caller", "callee"] {
        let mut cc = Command::new(env::var_os("CC").unwrap_or_else(|| "cc".into()));
        cc.args(["-std=c99", "-O1", "-s", "-shared", "-fPIC", "-I", include]);
        cc.arg(format!("kernels/{name}.c")).arg("-o").arg(out.join(name).with_extension("so"));
        assert!(cc.status().is_ok_and(|status| status.success()), "{cc:?} failed");
    }
}
