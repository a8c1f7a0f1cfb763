fn main() {
    let versions = concat!(env!("CARGO_MANIFEST_DIR"), "/../../generated/dispatch/versions.map");
    println!("cargo::rerun-if-changed={versions}");
    // A process can hold other libraries with these exports, so ours are bound at link time. It is never
    // unloaded, because layers have exit handlers and thread-locals.
    for option in
        ["-soname=libur_loader.so.0", "-Bsymbolic", "-znodelete", &format!("--version-script={versions}")]
    {
        println!("cargo::rustc-link-arg-cdylib=-Xlinker");
        println!("cargo::rustc-link-arg-cdylib={option}");
    }
}
