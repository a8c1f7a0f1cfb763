//! A lock of format 1 opens whole, and becomes one of format 2.

use crate::history::{commit, generate, generate_with, git, init};
use crate::project::Project;

const UNSEEN: &str = "was frozen with C's declarations only";

fn retype_a_query(project: &Project) {
    project.edit("spec/store.yml", "value: 0, type: usize", "value: 0, type: u32");
}

#[test]
fn format_2_keeps_every_line_of_format_1() {
    let project = Project::of_format_1();
    let before = project.read("spec/abi.lock");
    assert!(generate(&project).unwrap().contains(UNSEEN));
    assert!(project.read("spec/abi.lock").starts_with(&before.replace("format: 1", "format: 2")));

    retype_a_query(&project);
    let shown =
        include_str!("../../../docs/compatibility.md").lines().find(|line| line.starts_with("error["));
    assert!(generate(&project).unwrap_err().contains(shown.unwrap()));
}

#[test]
fn a_lock_of_format_1_is_not_out_of_date_and_still_refuses_a_break() {
    let project = Project::of_format_1();
    let before = project.read("spec/abi.lock");
    generate(&project).unwrap();
    project.write("spec/abi.lock", &before);
    generate_with(&project, "spec", &["--check"]).unwrap();
    project.edit("spec/store.yml", "type: usize, doc: Bytes in", "type: u32, doc: Bytes in");
    generate(&project).unwrap_err();
    assert_eq!(project.read("spec/abi.lock"), before);
}

#[test]
fn a_lock_of_format_1_that_may_not_be_written_is_left_alone() {
    let project = Project::of_format_1();
    let (path, before) = (project.path("spec/abi.lock"), project.read("spec/abi.lock"));
    let mut permissions = path.metadata().unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(path, permissions).unwrap();
    generate(&project).unwrap();
    assert_eq!(project.read("spec/abi.lock"), before);
}

#[test]
fn a_committed_lock_of_format_1_has_its_facts_from_the_committed_spec() {
    let project = Project::of_format_1();
    init(&project);
    commit(&project);
    retype_a_query(&project);
    assert!(generate(&project).unwrap_err().contains("KV_STORE_INFO_KEY_COUNT"));
    assert_eq!(project.tenon(&["diff", "spec/abi.lock", "spec"]).status.code(), Some(1));
}

#[test]
fn two_folders_are_compared_in_full_whatever_their_locks_hold() {
    let (old, new) = (Project::of_format_1(), Project::of_format_1());
    retype_a_query(&new);
    let against = |path: &str| new.tenon(&["diff", old.path(path).to_str().unwrap(), "spec"]);
    assert_eq!(against("spec").status.code(), Some(1));
    let printed = String::from_utf8(against("spec/abi.lock").stderr).unwrap();
    assert!(printed.contains("note: a lock has C's declarations only"), "{printed}");
}

#[test]
fn a_function_from_a_branch_with_format_1_merges_into_format_2() {
    let project = Project::of_format_1();
    init(&project);
    commit(&project);
    git(&project, "switch --create other");
    project.write("spec/added.yml", "functions: { StoreErase: { params: { hStore: store, pKey: string } } }");
    generate(&project).unwrap();
    let lock = project.read("spec/abi.lock").replace("format: 2", "format: 1");
    project.write("spec/abi.lock", &lock[..lock.find("\napi:").unwrap()]);
    commit(&project);
    git(&project, "switch main");
    generate(&project).unwrap();
    commit(&project);
    git(&project, "merge other");
    generate(&project).unwrap();
    assert!(project.read("out/adapter/src/api/store.rs").contains("fn erase("));
}

/// A lock of format 1, and then a commit that breaks what only the spec says.
fn with_a_committed_edit() -> Project {
    let project = Project::of_format_1();
    init(&project);
    commit(&project);
    retype_a_query(&project);
    commit(&project);
    project
}

#[test]
fn an_edit_committed_after_a_lock_of_format_1_is_refused() {
    let project = with_a_committed_edit();
    assert!(generate(&project).unwrap_err().contains("KV_STORE_INFO_KEY_COUNT"));
    git(&project, "mv spec api");
    commit(&project);
    assert!(generate_with(&project, "api", &[]).unwrap_err().contains("KV_STORE_INFO_KEY_COUNT"));
}

#[test]
fn a_shallow_clone_without_the_commit_of_a_lock_of_format_1_says_what_goes_unseen() {
    let project = with_a_committed_edit();
    git(&project, "clone --depth=1 --no-local . shallow");
    assert!(generate_with(&project, "shallow/spec", &[]).unwrap().contains(UNSEEN));
    project.edit("shallow/spec/store.yml", "value: 0, type: u32", "value: 0, type: u8");
    generate_with(&project, "shallow/spec", &[]).unwrap_err();
}
