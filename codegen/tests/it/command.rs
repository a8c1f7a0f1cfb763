//! The `tenon` command's exit status and streams.

use crate::project::Project;
use serde_json::{Value, json};

#[test]
fn the_exit_status_tells_success_from_a_fault_and_from_a_wrong_call() {
    let status = |project: &Project, args| project.tenon(args).status.code();
    let (clean, faulty) = (Project::new(), Project::with_topic("handels:"));
    assert_eq!(status(&clean, &["check", "spec"]), Some(0));
    assert_eq!(status(&faulty, &["check", "spec"]), Some(1));
    assert_eq!(status(&faulty, &["generate", "spec", "--out", "out"]), Some(1));
    assert_eq!(status(&clean, &["check", "missing"]), Some(2));
    assert_eq!(status(&clean, &["generate", "spec"]), Some(2));
    assert!(!faulty.path("out").exists());
}

#[test]
fn check_writes_nothing() {
    let project = Project::new();
    let before = project.files("");
    assert!(project.tenon(&["check", "spec"]).status.success());
    assert_eq!(project.files(""), before);
}

#[test]
fn a_warning_fails_the_run_only_when_denied() {
    let project = Project::with_topic("doc: 1.10");
    let output = project.tenon(&["check", "spec"]);
    assert_eq!(output.status.code(), Some(0));
    assert!(String::from_utf8_lossy(&output.stderr).starts_with("warning[unquoted-version]"));
    assert_eq!(project.tenon(&["check", "spec", "--deny-warnings"]).status.code(), Some(1));
}

#[test]
fn stale_output_fails_the_check_which_names_the_fix() {
    let project = Project::new();
    assert!(project.tenon(&["generate", "spec", "--out", "out"]).status.success());
    assert!(project.tenon(&["generate", "spec", "--out", "out", "--check"]).status.success());
    project.write("spec/topic.yml", "doc: Pots.\nhandles: { pot: A thing of clay. }");
    let before = project.files("");
    let output = project.tenon(&["generate", "spec", "--out", "out", "--check"]);
    let printed = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(printed.contains("error[out-of-date]: `out/include/kn_api.h` is out of date"), "{printed}");
    assert!(printed.contains("run `tenon generate spec --out out`"), "{printed}");
    assert_eq!(project.files(""), before);
}

#[test]
fn json_gives_both_places_of_a_clash_and_counts_columns_in_characters() {
    let output =
        Project::with_topic("{ doc: Früh, doc: Spät }").tenon(&["check", "spec", "--format", "json"]);
    let first = json!({
        "message": "first written here", "file": "spec/topic.yml", "line": 1, "column": 3, "end_column": 6,
    });
    let fault = json!({
        "severity": "error", "code": "duplicate-key", "message": "`doc` is written twice", "help": null,
        "related": [first], "file": "spec/topic.yml", "line": 1, "column": 14, "end_column": 17,
    });
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(printed, json!({ "format": 1, "diagnostics": [fault] }));
    assert!(output.stderr.is_empty());
}

#[test]
fn a_users_file_in_the_way_is_named() {
    let project = Project::new();
    project.write("out/rustfmt.toml", "mine");
    let output = project.tenon(&["generate", "spec", "--out", "out"]);
    let printed = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(1));
    assert!(printed.starts_with("error[output]: `out/rustfmt.toml` is in the way"), "{printed}");
}
