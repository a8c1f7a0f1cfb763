//! What `generate` does to the copy of the runtime that `tenon new` puts in a project.

use crate::project::Project;
use std::fs;

const GENERATE: &[&str] = &["generate", "p/spec", "--out", "p/generated"];
const CHECK: &[&str] = &["generate", "p/spec", "--out", "p/generated", "--check"];
const RECORD: &str = "p/runtime/.tenon-copy";

fn new_project() -> Project {
    let project = Project::new();
    run(&project, &["new", "p"], 0);
    project
}

/// What the command prints.
fn run(project: &Project, args: &[&str], status: i32) -> String {
    let output = project.tenon(args);
    let printed = String::from_utf8(output.stderr).unwrap();
    assert_eq!(output.status.code(), Some(status), "{printed}");
    printed
}

/// As if another release had written `a` to `src/env.rs` and to `src/gone.rs`, and had no `src/sink.rs`.
fn make_stale(project: &Project) {
    let record = fs::read_to_string(project.path(RECORD)).unwrap_or_default();
    let rest =
        record.lines().filter(|line| !line.ends_with(" src/env.rs") && !line.ends_with(" src/sink.rs"));
    let mut record: String = rest.map(|line| format!("{line}\n")).collect();
    for file in ["src/env.rs", "src/gone.rs"] {
        project.write(&format!("p/runtime/{file}"), "a");
        record += &format!("af63dc4c8601ec8c {file}\n");
    }
    project.write(RECORD, record);
    fs::remove_file(project.path("p/runtime/src/sink.rs")).unwrap();
}

#[test]
fn a_stale_copy_fails_the_check_and_is_brought_up_to_date() {
    let project = new_project();
    let fresh = project.files("p");
    run(&project, CHECK, 0);
    make_stale(&project);
    let stale = project.files("p");
    assert!(run(&project, CHECK, 1).contains("`p/runtime/src/env.rs` is out of date"));
    assert!(project.files("p") == stale);

    assert!(run(&project, GENERATE, 0).contains("brought the copy of the runtime in `p/runtime` up to date"));
    assert!(project.files("p") == fresh);
    assert!(!run(&project, GENERATE, 0).contains("runtime"));
}

#[test]
fn edits_and_extra_files_are_never_lost() {
    let project = new_project();
    make_stale(&project);
    for file in ["env.rs", "env.rs.edited", "gone.rs", "sink.rs", "lib.rs", "extra.rs"] {
        project.write(&format!("p/runtime/src/{file}"), format!("// my {file}\r\n"));
    }
    let printed = run(&project, GENERATE, 0);
    let text = |file: &str| project.read(&format!("p/runtime/src/{file}"));
    for (file, saved) in
        [("env.rs", "env.rs.edited-2"), ("gone.rs", "gone.rs.edited"), ("sink.rs", "sink.rs.edited")]
    {
        assert!(printed.contains(&format!("`p/runtime/src/{saved}`")), "{printed}");
        assert_eq!(text(saved), format!("// my {file}\r\n"));
    }
    for file in ["env.rs.edited", "lib.rs", "extra.rs"] {
        assert_eq!(text(file), format!("// my {file}\r\n"));
    }
    assert_eq!(text("env.rs"), include_str!("../../runtime/src/env.rs"));
    run(&project, CHECK, 0);
}

#[test]
fn a_link_in_a_stale_copy_fails_the_run_and_nothing_changes() {
    let project = new_project();
    make_stale(&project);
    fs::remove_file(project.path("p/generated/rustfmt.toml")).unwrap();
    fs::rename(project.path("p/runtime/src"), project.path("elsewhere")).unwrap();
    std::os::unix::fs::symlink("../../elsewhere", project.path("p/runtime/src")).unwrap();
    let before = project.files("");
    assert!(run(&project, GENERATE, 1).contains("`p/runtime/src` is in the way"));
    assert!(project.files("") == before);
}

#[test]
fn only_a_copy_that_the_outputs_workspace_uses_is_touched() {
    let project = new_project();
    make_stale(&project);
    let is_left_alone = |args| {
        let before = project.files("p/runtime");
        run(&project, args, 0);
        project.files("p/runtime") == before
    };
    assert!(is_left_alone(&["generate", "p/spec", "--out", "p/../outside"]));

    let from_git = "git = \"https://example.invalid/tenon\" } # { path = \"runtime\"";
    project.edit("p/Cargo.toml", "path = \"runtime\"", from_git);
    assert!(is_left_alone(GENERATE));
    project.write("p/Cargo.toml", "[workspace]\n[workspace.dependencies.tenon-runtime]\npath='runtime'\n");

    let manifest = project.read("p/runtime/Cargo.toml");
    project.write("p/runtime/Cargo.toml", include_str!("../../runtime/Cargo.toml"));
    assert!(is_left_alone(GENERATE));
    project.write("p/runtime/Cargo.toml", manifest);
    assert!(!is_left_alone(GENERATE));
}
