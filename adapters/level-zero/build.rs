fn main() {
    println!("cargo::rustc-cdylib-link-arg=-Wl,-soname,libur_adapter_level_zero.so.0");
    // Its callback thread outlives a loader's teardown, so its code must too.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
}
