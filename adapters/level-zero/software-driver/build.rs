fn main() {
    // The driver's threads and its report of leaks outlive the loader's `dlclose`.
    println!("cargo::rustc-cdylib-link-arg=-Wl,-z,nodelete");
}
