//! The library and the programs of `tests/traced`, and the way to run them.

use serde_json::Value;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::sync::LazyLock;
use tenon_testing::{Trace, c_compiler, output, root};

pub fn sources() -> PathBuf {
    root().join("codegen/tests/traced")
}

/// The folder of the library and the programs.
pub static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("traced");
    std::fs::create_dir_all(&folder).unwrap();
    let compile = |mut compiler: Command, product: &str, arguments: &[&str]| {
        compiler.current_dir(sources()).arg("-o").arg(folder.join(product)).args(arguments);
        output(compiler.arg("-L").arg(&folder).arg("-Wl,-rpath,$ORIGIN")).unwrap();
    };
    let cc = || {
        let mut cc = c_compiler();
        cc.args(["-std=gnu11", "-Wno-pedantic", "-Wno-unused-parameter"]);
        cc
    };
    let (library, linked) = ("libshelf.so.1", "-l:libshelf.so.1");
    compile(
        cc(),
        library,
        &["shelf.c", "-shared", "-fPIC", "-Wl,-soname,libshelf.so.1,--version-script,shelf.map"],
    );
    compile(cc(), "program", &["program.c", "-pthread", linked]);
    compile(cc(), "program-bound-now", &["program.c", "-pthread", "-fno-plt", "-Wl,-z,now", linked]);
    compile(cc(), "program-fixed", &["program.c", "-pthread", "-no-pie", "-fno-pic", linked]);
    compile(cc(), "module.so", &["module.c", "-shared", "-fPIC", linked]);
    compile(cc(), "opener", &["opener.c"]);
    compile(cc(), "opener-with-module", &["opener.c", "-Wl,--no-as-needed", "-l:module.so"]);
    compile(Command::new("c++"), "thrower", &["thrower.cpp", linked]);
    folder
});

/// `tenon trace SPEC`, with a cache of the tests' own.
pub fn tenon_trace(spec: &Path, folder: &Path) -> Command {
    let mut tenon = Command::new(env!("CARGO_BIN_EXE_tenon"));
    tenon.env("XDG_CACHE_HOME", Path::new(env!("CARGO_TARGET_TMPDIR")).join("a cache"));
    tenon.current_dir(folder).arg("trace").arg(spec);
    tenon
}

/// A run that gave the same output and status as one without the layers.
pub struct Run {
    pub folder: tempfile::TempDir,
    pub stdout: String,
    pub stderr: String,
}

/// `command` starts with the name of one of the programs.
pub fn run(options: &[&str], command: &[&str]) -> Run {
    let (program, arguments) = (BUILT.join(command[0]), &command[1..]);
    let [plain, folder] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let expected = Command::new(&program).args(arguments).current_dir(plain.path()).output().unwrap();
    let mut traced = tenon_trace(&sources().join("spec"), folder.path());
    let Output { status, stdout, stderr } =
        traced.args(options).arg("--").arg(program).args(arguments).output().unwrap();
    let [stdout, stderr] = [stdout, stderr].map(|text| String::from_utf8(text).unwrap());
    assert_eq!((status, stdout.as_bytes()), (expected.status, &*expected.stdout), "{stdout}{stderr}");
    Run { folder, stdout, stderr }
}

/// One case of `program.c`, with validation on, which must have nothing to say.
pub fn right(case: &str) -> Run {
    let run = run(&["--validate"], &["program", case]);
    assert_eq!(reports(&run.stderr), [""; 0]);
    run
}

/// What the layers have said, with each address as `0x`.
pub fn reports(stderr: &str) -> Vec<String> {
    stderr.lines().filter(|line| line.starts_with('<')).map(without_addresses).collect()
}

/// Addresses have twelve digits, which no other number in these tests has.
pub fn without_addresses(text: &str) -> String {
    let mut parts = text.split("0x");
    let mut short = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let digits = part.bytes().take_while(u8::is_ascii_hexdigit).count();
        short += "0x";
        short += if digits == 12 { &part[digits..] } else { part };
    }
    short
}

impl Run {
    pub fn trace(&self) -> Trace {
        Trace::read(&self.folder.path().join("trace.json"))
    }

    /// The functions that were called, without their prefix, in the order in which they returned.
    pub fn calls(&self) -> Vec<String> {
        names(&self.trace())
    }

    /// The arguments of each call of `function`.
    pub fn arguments(&self, function: &str) -> Vec<Value> {
        let shortened =
            |slice: &Value| serde_json::from_str(&without_addresses(&slice["args"].to_string())).unwrap();
        self.trace().named(function).map(shortened).collect()
    }
}

pub fn names(trace: &Trace) -> Vec<String> {
    trace.slices().map(|slice| slice["name"].as_str().unwrap().replace("shelf_", "")).collect()
}

/// Perfetto must find every slice, and no fault.
pub fn opens_in_perfetto(trace: &Path) {
    let mut viewer = Command::new(tenon_testing::cache().join("viewers/bin/python"));
    let seen =
        output(viewer.arg(root().join("loader/tests/view_trace.py")).arg("--perfetto-only").arg(trace))
            .unwrap();
    let seen: Value = serde_json::from_str(seen.lines().last().unwrap()).unwrap();
    assert_eq!(seen["errors"], serde_json::json!([]));
    assert_eq!(seen["slices"], Trace::read(trace).slices().count());
}

/// A spec that is fresh from `header`, in `folder`.
pub fn imported(header: &str, library: &str, folder: &Path) -> PathBuf {
    let (mut tenon, spec) = (Command::new(env!("CARGO_BIN_EXE_tenon")), folder.join("spec"));
    output(tenon.args(["import", header, "--library", library, "--out"]).arg(&spec)).unwrap();
    spec
}
