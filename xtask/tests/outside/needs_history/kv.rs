//! The released `examples/kv`, which stands for any API that a user has made.

use super::{Mixed, command, copy, released_file};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;
use tenon_testing::{c_compiler, cargo, output, pin_dependencies, stage, target};

/// Runs the released C program, built with the released header, over `loader` and the adapter beside it.
fn the_program_runs(loader: &Path) {
    let home = TempDir::new().unwrap();
    let (program, mut cc) = (home.path().join("example"), c_compiler());
    cc.arg("-I").arg(released_file("examples/kv/generated/include"));
    output(cc.arg(released_file("examples/kv/example.c")).arg(loader).arg("-o").arg(&program)).unwrap();

    let mut program = command(program);
    program.env("LD_LIBRARY_PATH", loader.parent().unwrap()).env("KV_VALIDATE", "1");
    assert_eq!(
        output(&mut program).unwrap(),
        "backend: memory\ngreeting: hello\nrefused: kvStorePut: \"greeting\" has a value already\n"
    );
    let log = output(program.env("KV_LOG_TRACING", "level:info;output:stdout")).unwrap();
    assert!(log.contains("   ---> kvStorePut\n"), "{log}");
}

#[test]
#[ignore = "needs the git history"]
fn its_program_runs_over_todays_loader_with_either_adapter() {
    let today = stage(&["kv-loader", "kv-adapter-memory"]);
    the_program_runs(&today.library("kv_loader"));
    the_program_runs(&Mixed::new(&today, &["lib/libkv_adapter_memory.so.0"]).tree.library("kv_loader"));
}

/// The manifests that the released `tenon new` wrote. All else that it wrote is among the released sources.
const WORKSPACE: &str = include_str!("new_workspace.toml");
const RUNTIME_MANIFEST: &str = include_str!("new_runtime.toml");

/// What the released `tenon new kv` made.
struct ReleasedProject {
    folder: TempDir,
}

impl ReleasedProject {
    fn new() -> Self {
        let project = Self { folder: TempDir::new().unwrap() };
        copy(&released_file("examples/kv"), &project.path(""));
        copy(&released_file("codegen/runtime"), &project.path("runtime"));
        fs::write(project.path("Cargo.toml"), WORKSPACE).unwrap();
        fs::write(project.path("runtime/Cargo.toml"), RUNTIME_MANIFEST).unwrap();
        project
    }

    fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no `{from}`");
        fs::write(self.path(path), text.replacen(from, to, 1)).unwrap();
    }

    /// The notes of today's `tenon`, which must succeed.
    fn tenon(&self, args: &[&str]) -> String {
        let mut tenon = command(stage(&["tenon-codegen"]).bin("tenon"));
        let ran = tenon.args(args).current_dir(&self.folder).output().unwrap();
        let notes = String::from_utf8(ran.stderr).unwrap();
        assert!(ran.status.success(), "{notes}");
        notes
    }

    fn passes_its_tests(&self) {
        // In the checkout's target folder, its libraries would overwrite today's.
        let (builds, mut cargo) = (target().join("outside/released-kv"), cargo());
        pin_dependencies(&self.path("")).unwrap();
        cargo
            .current_dir(&self.folder)
            .env("CARGO_TARGET_DIR", &builds)
            .env("CARGO_PROFILE_DEV_DEBUG", "false");
        let passed = output(cargo.args(["test", "--package", "kv-loader"])).unwrap();
        assert!(passed.contains("2 passed; 0 failed"), "{passed}");
        the_program_runs(&builds.join("debug/libkv_loader.so"));
    }
}

const GENERATE: &[&str] = &["generate", "spec", "--out", "generated"];
const CHECK: &[&str] = &["generate", "spec", "--out", "generated", "--check"];

#[test]
#[ignore = "needs the git history"]
fn a_project_from_the_released_tenon_new_passes_its_tests_after_generate_and_after_upgrade() {
    let project = ReleasedProject::new();
    let notes = project.tenon(GENERATE);
    assert!(notes.contains("`tenon upgrade`") && !notes.contains("your text"), "{notes}");
    assert_eq!(project.read("Cargo.toml"), WORKSPACE);
    project.tenon(CHECK);
    project.passes_its_tests();

    project.edit(
        "loader/Cargo.toml",
        "tenon-runtime.workspace = true",
        "tenon-runtime.path = \"../runtime\"",
    );
    project.tenon(&["upgrade"]);
    assert!(!project.path("runtime").exists());
    assert!(project.read("loader/src/lib.rs").contains("install_from_environment"));
    project.tenon(CHECK);
    assert!(project.tenon(&["upgrade"]).ends_with(".: up to date\n"));
    project.passes_its_tests();
}

#[test]
#[ignore = "needs the git history"]
fn neither_generate_nor_upgrade_loses_an_edit() {
    let edited = || {
        let project = ReleasedProject::new();
        for file in ["runtime/src/env.rs", "runtime/src/mock.rs", "runtime/src/mine.rs", "loader/src/lib.rs"]
        {
            fs::write(project.path(file), format!("// My {file}\r\n")).unwrap();
        }
        project.edit("Cargo.toml", "    \"loader\",\n", "    # Mine.\n    \"loader\",\n");
        project.edit(
            "Cargo.toml",
            "[workspace.dependencies]\n",
            "[workspace.dependencies]\nlog = '0.4' # Mine.\n",
        );
        project
    };
    let holds = |project: &ReleasedProject, file: &str, end: &str| {
        assert_eq!(project.read(&format!("{file}{end}")), format!("// My {file}\r\n"));
    };

    let upgraded = edited();
    let notes = upgraded.tenon(&["upgrade"]);
    for file in ["runtime/src/env.rs", "runtime/src/mock.rs", "runtime/src/mine.rs"] {
        assert!(notes.contains(&format!("`{file}` holds your text")), "{notes}");
        holds(&upgraded, file, "");
    }
    assert_eq!(upgraded.path("runtime/src").read_dir().unwrap().count(), 3);
    holds(&upgraded, "loader/src/lib.rs", "");
    let manifest = upgraded.read("Cargo.toml");
    assert!(manifest.contains("    # Mine.\n    \"loader\",\n"), "{manifest}");
    assert!(manifest.contains("log = '0.4' # Mine.\n"), "{manifest}");
    assert!(manifest.contains("\n    \"generated/runtime\",\n"), "{manifest}");

    let generated_first = edited();
    let notes = generated_first.tenon(GENERATE);
    generated_first.tenon(&["upgrade"]);
    for file in ["runtime/src/env.rs", "runtime/src/mock.rs"] {
        assert!(notes.contains(&format!("your text is kept in `{file}.edited`")), "{notes}");
        holds(&generated_first, file, ".edited");
    }
    holds(&generated_first, "runtime/src/mine.rs", "");
}
