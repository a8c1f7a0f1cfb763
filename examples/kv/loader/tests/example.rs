//! Calls the API from C and from Rust, through the loader and the adapter.

use kv_api::{Backend, Code, Store};
use std::path::{Path, PathBuf};
use std::process::Command;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Builds the shared libraries, which Cargo does not do for tests, and gives their folder.
fn libraries() -> PathBuf {
    output(Command::new(env!("CARGO")).args(["build", "-p", "kv-loader", "-p", "kv-adapter-memory"]));
    Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug")
}

#[test]
fn a_rust_program_reads_back_what_it_has_put() -> kv_api::Result<()> {
    // SAFETY: it is this API's loader.
    unsafe { kv_api::open(libraries().join("libkv_loader.so")) }?;
    let store = Store::create(&Backend::get()?[0], None)?;
    store.put(c"greeting", b"hello")?;
    assert_eq!((store.get(c"greeting")?, store.key_count()?), (b"hello".to_vec(), 1));
    assert_eq!(store.get(c"farewell").unwrap_err().code(), Code::ERROR_NOT_FOUND);
    Ok(())
}

#[test]
fn a_c_program_reads_back_what_it_has_put() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let (libraries, program) = (libraries(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("kv-example"));
    let mut cc = Command::new("cc");
    cc.current_dir(project).args(["-std=c99", "-Wall", "-Werror", "-Igenerated/include", "example.c"]);
    output(cc.arg("-L").arg(&libraries).args(["-lkv_loader", "-o"]).arg(&program));

    let mut program = Command::new(program);
    assert_eq!(
        output(program.env("LD_LIBRARY_PATH", libraries).env("KV_VALIDATE", "1")),
        "backend: memory\ngreeting: hello\nrefused: kvStorePut: \"greeting\" has a value already\n"
    );
    assert!(
        output(program.env("KV_LOG_TRACING", "level:info;output:stdout")).contains("   ---> kvStorePut\n")
    );

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let mut cc = Command::new("cc");
    cc.current_dir(project).args(["-shared", "-fPIC", "-Wall", "-Werror", "-Igenerated/include", "layer.c"]);
    output(cc.arg("-o").arg(folder.join("libkv_layer_puts.so")));
    program.env("KV_LAYERS_SEARCH_PATH", folder).env("KV_ENABLE_LAYERS", "puts");
    assert!(output(&mut program).contains("   ---> kvStorePut\nput: greeting\n"));
}
