fn main() {
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libur_adapter_native_cpu.so.0");
    // Its threads outlive a loader's teardown, so its code must too.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
}
