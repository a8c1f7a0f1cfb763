//! `tenon import` and `tenon verify` on C headers.

mod judge;
mod needs_headers;
mod needs_libclang;

use crate::project::{Project, fixture};
use std::path::Path;
use std::process::{Command, Output};
use tenon_testing::{cargo_outside, pin_dependencies};

/// A project with `zoo.h` in a folder whose name has a space, and no spec yet.
fn zoo() -> Project {
    let project = Project::empty();
    for name in ["zoo.h", "zoo_config.h"] {
        project.write(&format!("the zoo/{name}"), std::fs::read(fixture("c-headers").join(name)).unwrap());
    }
    project
}

const ZOO: &str = "the zoo/zoo.h";

/// All that a command printed. It must have ended with `status`.
#[track_caller]
fn printed(output: Output, status: i32) -> String {
    let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_eq!(output.status.code(), Some(status), "{text}");
    text
}

#[test]
fn without_libclang_only_the_commands_that_read_a_header_fail() {
    let project = Project::new();
    project.write("a.h", "int a_get(void);");
    let tenon = |args: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tenon"));
        command
            .args(args)
            .current_dir(project.path(""))
            .env("LIBCLANG_PATH", project.path("spec"))
            .output()
            .unwrap()
    };
    for args in [&["import", "a.h", "--out", "a"][..], &["verify", "spec", "a.h"]] {
        assert!(printed(tenon(args), 2).contains("apt install libclang-dev"));
    }
    assert!(!project.path("a").exists());
    printed(tenon(&["check", "spec"]), 0);
}

#[test]
fn a_header_that_is_not_there_is_a_wrong_call() {
    let project = Project::new();
    assert!(printed(project.tenon(&["import", "no.h", "--out", "a"]), 2).contains("no.h"));
    assert!(printed(project.tenon(&["verify", "spec", "no.h"]), 2).contains("no.h"));
}

/// Imports `header` into `spec`, and has it verified, generated and judged. Gives what the import printed.
fn import_and_judge(project: &Project, header: &Path, own: &[&Path]) -> String {
    let path = header.to_str().unwrap();
    let summary = printed(project.tenon(&["import", path, "--out", "spec", "--library", "libsome.so.1"]), 0);
    assert!(!summary.contains("warning"), "{summary}");
    printed(project.tenon(&["verify", "spec", path, "--deny-warnings"]), 0);
    let checked = project.check().unwrap();
    assert_eq!(checked.warnings().to_string(), "");
    let manifest = format!(
        "[workspace]\nresolver = \"3\"\nmembers = [\"generated/api\", \"generated/trace\"]\n\
         dependencies.tenon-runtime.path = {:?}\n",
        fixture("../runtime"),
    );
    project.write("Cargo.toml", manifest);
    checked.write(project.path("generated")).unwrap();

    let list = std::fs::read_to_string(project.path("spec/left-out.txt")).unwrap_or_default();
    let names = list.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split(':').next());
    let judge = judge::Judge {
        api: checked.api(),
        real: header,
        generated: project.path(&format!("generated/include/{}_api.h", checked.api().prefix)),
        own,
        scratch: project.path(""),
        left_out: names.map(str::to_owned).collect(),
    };
    judge.assert_alike();
    summary
}

/// Compiles the generated Rust, which must give no warning.
fn compile_rust(project: &Project) {
    pin_dependencies(&project.path("")).unwrap();
    let mut cargo = cargo_outside(&project.path(""));
    cargo.args(["check", "--quiet", "--message-format=short"]).env("CARGO_INCREMENTAL", "0");
    assert_eq!(printed(cargo.output().unwrap(), 0), "");
}
