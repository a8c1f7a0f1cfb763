//! Runs `example.c` through the loader and the adapter.

use std::path::Path;
use std::process::Command;

fn output(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));
    assert!(output.status.success(), "{command:?} failed\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn a_c_program_reads_back_what_it_has_put() {
    let project = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    let scratch = Path::new(env!("CARGO_TARGET_TMPDIR"));
    let (libraries, program) = (scratch.with_file_name("debug"), scratch.join("kv-example"));

    // Cargo does not build shared libraries for tests.
    output(Command::new(env!("CARGO")).args(["build", "-p", "kv-loader", "-p", "kv-adapter-memory"]));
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
}
