//! An item is frozen once a commit holds it in the lock. Outside Git, it is frozen at once.

use crate::project::Project;
use std::fs;
use std::os::unix::fs::symlink;
use std::process::{Command, Output};

const FIRE: &str = "functions: { PotFire: { params: { heat: u32 } } }";

fn try_git(project: &Project, args: &str) -> Output {
    let mut git = Command::new("git");
    git.current_dir(project.path("")).env_clear().env("PATH", std::env::var_os("PATH").unwrap());
    git.args(["-c", "user.name=Potter", "-c", "user.email=potter@example.com"]);
    git.args(args.split(' ')).output().unwrap()
}

pub fn git(project: &Project, args: &str) {
    let output = try_git(project, args);
    assert!(output.status.success(), "git {args}: {output:?}");
}

pub fn init(project: &Project) {
    git(project, "init --initial-branch=main");
    project.write(".gitattributes", "abi.lock merge=union\n");
    project.write(".gitignore", "/out\n");
}

pub fn commit(project: &Project) {
    git(project, "add --all");
    git(project, "commit --message=Work");
}

/// What `generate` prints, as an error if it refuses the spec for a break.
pub fn generate_with(project: &Project, spec: &str, options: &[&str]) -> Result<String, String> {
    let output = project.tenon(&[&["generate", spec, "--out", "out"], options].concat());
    let printed = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() || printed.contains("error[breaking-change]"), "{printed}");
    if output.status.success() { Ok(printed) } else { Err(printed) }
}

pub fn generate(project: &Project) -> Result<String, String> {
    generate_with(project, "spec", &[])
}

/// A repository whose one commit has [`FIRE`] and its lock.
fn committed() -> Project {
    let project = Project::with_topic(FIRE);
    init(&project);
    generate(&project).unwrap();
    commit(&project);
    project
}

fn add_function(project: &Project, spec: &str, file: &str, name: &str) -> Result<String, String> {
    project.write(&format!("{spec}/{file}.yml"), format!("functions: {{ {name}: {{}} }}"));
    generate_with(project, spec, &[])
}

/// Whether a function that was added and generated can be renamed.
fn typo_can_be_corrected(project: &Project, spec: &str) -> bool {
    add_function(project, spec, "added", "PotGlaez").unwrap();
    let is_accepted = add_function(project, spec, "added", "PotGlaze").is_ok();
    assert_eq!(project.read(&format!("{spec}/abi.lock")).contains("Glaez"), !is_accepted);
    is_accepted
}

fn fire_is_frozen(project: &Project, spec: &str) -> bool {
    project.write(&format!("{spec}/topic.yml"), FIRE.replace("u32", "u64"));
    generate_with(project, spec, &[]).is_err_and(|printed| printed.contains("`heat` of `knPotFire`"))
}

fn only_the_commit_is_frozen(project: &Project, spec: &str) {
    assert!(typo_can_be_corrected(project, spec));
    assert!(fire_is_frozen(project, spec));
}

#[test]
fn a_typo_can_be_corrected_until_it_is_committed() {
    let project = committed();
    assert!(typo_can_be_corrected(&project, "spec"));
    git(&project, "add --all");
    add_function(&project, "spec", "added", "PotPaint").unwrap();
    commit(&project);
    add_function(&project, "spec", "added", "PotGlaze").unwrap_err();
}

#[test]
fn an_addition_that_is_taken_back_leaves_no_trace() {
    let project = committed();
    let before = project.read("spec/abi.lock");
    project.write(
        "spec/added.yml",
        "functions: { PotGlaze: {} }\nflags: { pot_flags: { values: { LID: {} } } }",
    );
    generate(&project).unwrap();
    fs::remove_file(project.path("spec/added.yml")).unwrap();
    generate(&project).unwrap();
    assert_eq!(project.read("spec/abi.lock"), before);
}

#[test]
fn a_lock_that_no_commit_holds_freezes_nothing_and_says_so() {
    for has_other_commit in [false, true] {
        let project = Project::with_topic(FIRE);
        init(&project);
        if has_other_commit {
            commit(&project);
        }
        add_function(&project, "spec", "added", "PotGlaez").unwrap();
        let printed = add_function(&project, "spec", "added", "PotGlaze").unwrap();
        let note =
            "no commit holds `spec/abi.lock`, so this is accepted: the function `knPotGlaez` is removed";
        assert!(printed.contains(note), "{printed}");

        let corrected = project.read("spec/abi.lock");
        fs::remove_file(project.path("spec/abi.lock")).unwrap();
        generate(&project).unwrap();
        assert_eq!(corrected, project.read("spec/abi.lock"));
    }
}

#[test]
fn a_copy_that_no_commit_holds_keeps_its_tables_and_names() {
    let project = Project::of_format_1();
    project.write(
        "spec/added.yml",
        "functions: { StoreKeyCount: { params: { hStore: store } }, StoreHash: {} }",
    );
    generate(&project).unwrap();
    init(&project);
    generate_with(&project, "spec", &["--check"]).unwrap();
}

#[test]
fn diff_takes_a_lock_that_no_commit_holds_as_it_stands() {
    let project = Project::with_topic(FIRE);
    init(&project);
    generate(&project).unwrap();
    project.write("spec/added.yml", "functions: { PotGlaze: {} }");
    assert!(project.tenon(&["diff", "spec/abi.lock", "spec"]).status.success());
}

#[test]
fn a_lock_outside_git_or_ignored_by_it_is_frozen_at_once() {
    assert!(!typo_can_be_corrected(&Project::new(), "spec"));
    let project = Project::new();
    init(&project);
    project.write(".gitignore", "abi.lock\n");
    commit(&project);
    assert!(!typo_can_be_corrected(&project, "spec"));
}

#[test]
fn without_git_the_lock_on_disk_is_frozen_and_a_note_says_so() {
    let project = committed();
    add_function(&project, "spec", "added", "PotGlaez").unwrap();
    let check = || {
        let mut tenon = Command::new(env!("CARGO_BIN_EXE_tenon"));
        tenon
            .args(["check", "spec"])
            .current_dir(project.path(""))
            .env("PATH", project.path("out"))
            .output()
            .unwrap()
    };
    let printed = String::from_utf8(check().stderr).unwrap();
    assert!(printed.contains("note: `git` cannot tell if `spec/abi.lock` is committed"), "{printed}");
    project.edit("spec/added.yml", "Glaez", "Glaze");
    assert_eq!(check().status.code(), Some(1));
}

#[test]
fn a_committed_lock_holds_though_it_is_edited_or_deleted() {
    let project = committed();
    project.edit("spec/abi.lock", "heat: uint32_t", "heat: uint64_t");
    assert!(fire_is_frozen(&project, "spec"));
    fs::remove_file(project.path("spec/abi.lock")).unwrap();
    assert!(fire_is_frozen(&project, "spec"));
    commit(&project);
    generate(&project).unwrap();
}

#[test]
fn a_break_is_allowed_once_and_allows_no_other() {
    let project = committed();
    assert!(fire_is_frozen(&project, "spec"));
    generate_with(&project, "spec", &["--allow-breaking"]).unwrap();
    generate_with(&project, "spec", &["--check"]).unwrap();
    project.edit("spec/topic.yml", "u64", "f32");
    generate(&project).unwrap_err();
    project.edit("spec/topic.yml", "f32", "u64");
    commit(&project);
    generate_with(&project, "spec", &["--check"]).unwrap();

    project.write("spec/topic.yml", FIRE);
    generate_with(&project, "spec", &["--allow-breaking"]).unwrap();
    commit(&project);
    assert!(fire_is_frozen(&project, "spec"));
}

#[test]
fn a_worktree_and_a_shallow_clone_follow_their_own_commit() {
    let project = committed();
    git(&project, "worktree add tree");
    only_the_commit_is_frozen(&project, "tree/spec");
    git(&project, "commit --allow-empty --message=Later");
    git(&project, "clone --depth=1 --no-local . shallow");
    only_the_commit_is_frozen(&project, "shallow/spec");
}

#[test]
fn a_spec_that_has_moved_is_held_to_its_committed_lock() {
    for moves_with_git in [false, true] {
        let project = committed();
        fs::create_dir(project.path("deep")).unwrap();
        if moves_with_git {
            git(&project, "mv spec deep/api");
        } else {
            fs::rename(project.path("spec"), project.path("deep/api")).unwrap();
        }
        only_the_commit_is_frozen(&project, "deep/api");
        commit(&project);
        assert!(fire_is_frozen(&project, "deep/api"));
    }
}

#[test]
fn a_linked_lock_is_held_to_the_commit_of_the_real_one() {
    for is_link_committed in [false, true] {
        let project = committed();
        fs::rename(project.path("spec/abi.lock"), project.path("real.lock")).unwrap();
        commit(&project);
        symlink("../real.lock", project.path("spec/abi.lock")).unwrap();
        if is_link_committed {
            commit(&project);
        }
        only_the_commit_is_frozen(&project, "spec");
    }
}

#[test]
fn a_hooks_variables_do_not_mislead() {
    let project = committed();
    add_function(&project, "spec", "added", "PotGlaez").unwrap();
    project.edit("spec/added.yml", "Glaez", "Glaze");
    let mut tenon = Command::new(env!("CARGO_BIN_EXE_tenon"));
    tenon.args(["check", "spec"]).current_dir(project.path("")).env("GIT_DIR", ".git");
    assert!(tenon.env("GIT_INDEX_FILE", ".git/index").output().unwrap().status.success());
}

/// The branches `main` and `other` have each added a function, and have a conflict elsewhere.
fn with_two_branches() -> Project {
    let project = committed();
    git(&project, "branch other");
    for (branch, function) in [("other", "PotSell"), ("main", "PotSend")] {
        git(&project, &format!("switch {branch}"));
        add_function(&project, "spec", branch, function).unwrap();
        project.write("notes", branch);
        commit(&project);
    }
    project
}

#[test]
fn both_sides_are_frozen_while_a_merge_or_a_rebase_has_stopped() {
    for command in ["merge other", "rebase other", "cherry-pick other"] {
        let project = with_two_branches();
        assert!(!try_git(&project, command).status.success());
        generate(&project).unwrap();
        for (branch, function) in [("other", "PotSell"), ("main", "PotSend")] {
            assert!(add_function(&project, "spec", branch, "PotKeep").is_err(), "{command}: {function}");
            add_function(&project, "spec", branch, function).unwrap();
        }
        git(&project, "add --all");
        git(&project, &format!("-c core.editor=true {} --continue", command.split(' ').next().unwrap()));
        assert!(typo_can_be_corrected(&project, "spec"));
    }
}

#[test]
fn two_branches_that_edit_the_facts_of_one_item_merge() {
    let project = Project::with_topic("functions:\n  PotFire:\n    class: Pot\n    params: {}\n    id: 7\n");
    init(&project);
    generate(&project).unwrap();
    commit(&project);
    git(&project, "branch other");
    let edits = [
        ("other", "    class:", "    deprecated: Bake it.\n    class:"),
        ("main", "7\n", "7\n    errors: { UNKNOWN: Cold. }\n"),
    ];
    for (branch, from, to) in edits {
        git(&project, &format!("switch {branch}"));
        project.edit("spec/topic.yml", from, to);
        generate(&project).unwrap();
        commit(&project);
    }
    git(&project, "merge other");
    let lines = |project: &Project| project.read("spec/abi.lock").matches("  knPotFire: { class").count();
    assert_eq!(lines(&project), 2);
    generate(&project).unwrap();
    assert_eq!(lines(&project), 1);
}
