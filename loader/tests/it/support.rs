//! Building the C programs, and running their scenarios.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus};
use std::sync::Mutex;
use std::time::{Duration, Instant};
use tenon_testing::{Tree, c_compiler, output, root, stage};

pub fn tree() -> Tree {
    stage(&["ur-loader", "ur-adapter-mock", "ur-adapter-native-cpu"])
}

pub fn source(name: &str) -> PathBuf {
    root().join("loader/tests/c").join(name)
}

pub fn scratch(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("loader");
    std::fs::create_dir_all(&folder).unwrap();
    folder.join(name)
}

/// The C compiler, with the API's headers.
pub fn cc() -> Command {
    let mut cc = c_compiler();
    cc.args([
        "-std=gnu11",
        "-O0",
        "-Wno-pedantic",
        "-Wno-unused-parameter",
        "-Wno-deprecated-declarations",
        "-I",
    ]);
    cc.arg(tree().include()).arg("-I").arg(root().join("xtask/testing/c")).arg("-I").arg(source(""));
    cc
}

pub fn link(source: &Path, program: &Path) {
    let (tree, mut cc) = (tree(), cc());
    cc.arg(source)
        .arg("-o")
        .arg(program)
        .args(["ur_loader", "ur_adapter_mock"].map(|name| tree.library(name)));
    output(cc.args(["-pthread", "-Xlinker", "-rpath", "-Xlinker"]).arg(tree.lib())).unwrap();
}

pub fn program(name: &'static str) -> PathBuf {
    static BUILT: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
    let mut built = BUILT.lock().unwrap();
    if built.insert(name) {
        link(&source(name).with_extension("c"), &scratch(name));
    }
    scratch(name)
}

pub fn scenario(of: &'static str, name: &str) -> Command {
    let mut command = Command::new(program(of));
    command.arg(name);
    command
}

/// What a program that must succeed prints, and what it says on its standard error.
#[track_caller]
pub fn run(command: &mut Command) -> (String, String) {
    let output = command.output().unwrap();
    let [out, error] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
    assert!(output.status.success(), "{command:?}: {}\n{out}{error}", output.status);
    (out, error)
}

/// Waits for a child, and kills it if it hangs.
#[track_caller]
pub fn wait(child: &mut Child) -> ExitStatus {
    let deadline = Instant::now() + Duration::from_secs(30);
    while Instant::now() < deadline {
        if let Some(status) = child.try_wait().unwrap() {
            return status;
        }
        std::thread::sleep(Duration::from_millis(10));
    }
    child.kill().unwrap();
    panic!("the program has hung");
}

/// Builds `stub.c` as the adapter `name` in `folder`, with devices of a kind such as `GPU`.
pub fn stub(folder: &Path, name: &str, backend: &str, kind: &str, faults: &[&str]) -> PathBuf {
    let (library, mut cc) = (folder.join(format!("libur_adapter_{name}.so.0")), cc());
    cc.args(["-shared", "-fPIC", &format!("-DNAME=\"{name}\""), &format!("-DBACKEND=UR_BACKEND_{backend}")]);
    cc.arg(format!("-DKIND=UR_DEVICE_TYPE_{kind}")).args(faults).arg(source("stub.c"));
    output(cc.arg("-o").arg(&library)).unwrap();
    library
}
