//! What `generate` does to the output folder.

use crate::project::{Project, fixture};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::path::PathBuf;
use std::process::Command;
use tenon_codegen::Error;
use tenon_codegen::emit::BANNER;

const POTS: &str = "doc: Pots.\nhandles: { pot: A thing of clay. }\n";

/// A project that has been generated with a topic that it no longer has, and that topic's Rust file.
fn with_stale_file() -> (Project, &'static str) {
    let project = Project::with_topic("doc: Pots.");
    project.generate().unwrap();
    fs::remove_file(project.path("spec/topic.yml")).unwrap();
    let stale = "generated/sys/src/topics/topic.rs";
    assert!(project.path(stale).exists());
    (project, stale)
}

#[test]
fn a_second_run_writes_nothing() {
    let project = Project::with_topic(POTS);
    assert!(!project.generate().unwrap().written.is_empty());
    let changes = project.generate().unwrap();
    assert_eq!((changes.written, changes.removed), (vec![], vec![]));
}

#[test]
fn output_does_not_depend_on_the_run_or_the_place() {
    let projects = [Project::with_topic(POTS), Project::with_topic(POTS)];
    projects.iter().for_each(|project| drop(project.generate().unwrap()));
    assert_eq!(projects[0].files(""), projects[1].files(""));
}

#[test]
fn every_file_says_that_it_is_generated() {
    for file in Project::with_topic(POTS).check().unwrap().render() {
        assert!(file.text.contains(BANNER), "{}", file.path.display());
    }
}

#[test]
fn files_get_the_usual_permissions() {
    let project = Project::new();
    project.generate().unwrap();
    let mode = |path| project.path(path).metadata().unwrap().permissions().mode();
    assert_eq!(mode("generated/rustfmt.toml"), mode("spec/api.yml"));
}

#[test]
fn a_stale_file_goes_and_a_users_copy_of_it_stays() {
    let (project, stale) = with_stale_file();
    project.write("generated/sys/src/copy.rs", project.read(stale));
    assert!(project.generate().unwrap().removed.contains(&project.path(stale)));
    assert!(!project.path(stale).exists());
    assert!(project.path("generated/sys/src/copy.rs").exists());
}

#[test]
fn a_users_file_in_the_place_of_a_stale_one_stays() {
    let (project, stale) = with_stale_file();
    project.write(stale, "mine");
    project.generate().unwrap();
    assert_eq!(project.read(stale), "mine");
}

#[test]
fn the_list_of_files_cannot_remove_one_outside_the_folder() {
    let project = Project::new();
    project.generate().unwrap();
    project.write("other/file", BANNER);
    symlink("../other", project.path("generated/link")).unwrap();
    let absolute = project.path("other/file");
    let list = project.read("generated/.tenon-files");
    project
        .write("generated/.tenon-files", format!("{list}../other/file\nlink/file\n{}\n", absolute.display()));
    project.generate().unwrap();
    assert!(absolute.exists());
}

#[test]
fn a_users_file_is_never_overwritten() {
    let project = Project::new();
    project.write("generated/rustfmt.toml", "mine");
    let before = project.files("");
    assert!(matches!(project.generate(), Err(Error::InTheWay { .. })));
    assert_eq!(project.files(""), before);
}

#[test]
fn a_faulty_spec_changes_nothing() {
    let project = Project::new();
    project.generate().unwrap();
    project.write("spec/topic.yml", "aliases: { weight: { type: gram } }");
    let before = project.files("");
    assert!(matches!(project.generate(), Err(Error::Spec(_))));
    assert_eq!(project.files(""), before);
}

#[test]
fn a_file_that_cannot_be_written_leaves_all_the_others_as_they_were() {
    let project = Project::new();
    project.generate().unwrap();
    project.write("spec/topic.yml", POTS);
    fs::remove_dir_all(project.path("generated/adapter")).unwrap();
    fs::remove_dir_all(project.path("generated/sys")).unwrap();
    symlink("nowhere", project.path("generated/sys")).unwrap();
    let before = project.files("");
    assert!(matches!(project.generate(), Err(Error::Write { .. })));
    assert_eq!(project.files(""), before);
    assert!(!project.path("generated/adapter").exists());
}

#[test]
fn a_checkout_with_carriage_returns_is_up_to_date() {
    let project = Project::new();
    project.generate().unwrap();
    for (path, text) in project.files("") {
        project.write(path.to_str().unwrap(), text.replace('\n', "\r\n"));
    }
    project.check().unwrap().verify(project.path("generated")).unwrap();
}

/// The temporary files below the project's folder.
fn leftovers(project: &Project) -> Vec<PathBuf> {
    let is_leftover = |path: &PathBuf| {
        let name = path.file_name().unwrap().to_string_lossy();
        name.starts_with(".tenon") && name != ".tenon-files"
    };
    project.files("").into_keys().filter(is_leftover).collect()
}

/// Runs `tenon` under a limit on the size of files, so that a signal ends it in the middle of its writing.
fn interrupt(project: &Project, args: &str) {
    let script = format!("ulimit -c 0; ulimit -f 2; exec \"$0\" {args}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_tenon")]).current_dir(project.path(""));
    assert!(shell.output().unwrap().status.signal().is_some());
    assert!(!leftovers(project).is_empty());
}

#[test]
fn the_next_run_removes_what_an_interrupted_one_has_left() {
    let (project, undisturbed) = (Project::with_topic(POTS), Project::with_topic(POTS));
    interrupt(&project, "generate spec --out generated");
    project.generate().unwrap();
    undisturbed.generate().unwrap();
    assert!(leftovers(&project).is_empty());
    assert!(project.files("") == undisturbed.files(""));
}

#[test]
fn an_interrupted_import_can_be_run_again() {
    let project = Project::new();
    symlink(fixture("dialects/zero"), project.path("theirs")).unwrap();
    interrupt(&project, "import theirs --out ours");
    let output = project.tenon(&["import", "theirs", "--out", "ours"]);
    assert!(output.status.success(), "{output:?}");
    assert!(leftovers(&project).is_empty());
}

#[test]
fn leftovers_of_the_first_release_go_though_nothing_else_changes_and_a_users_files_stay() {
    let project = Project::new();
    project.generate().unwrap();
    let before = project.files("");
    project.write("generated/include/.tenonAb3xYz", project.read("generated/include/kn_api.h"));
    project.write("generated/sys/src/.tenon000000", "");
    project.write("spec/.tenonQq1Qq1", project.read("spec/abi.lock"));
    project.write("generated/.tenonconfig", "mine");
    assert_eq!(project.generate().unwrap().removed.len(), 3);
    fs::remove_file(project.path("generated/.tenonconfig")).unwrap();
    assert!(project.files("") == before);
}

#[test]
fn the_temporary_files_of_a_run_that_is_still_going_stay() {
    let project = Project::new();
    project.generate().unwrap();
    project.write("generated/include/.tenon-abcdef.tmp", "");
    let other_run = fs::File::open(project.path("generated/include")).unwrap();
    other_run.lock_shared().unwrap();
    project.generate().unwrap();
    assert_eq!(leftovers(&project).len(), 1);
    other_run.unlock().unwrap();
    assert!(project.tenon(&["generate", "spec", "--out", "generated"]).status.success());
    assert!(leftovers(&project).is_empty());
}

#[test]
fn a_linked_lock_or_output_stays_a_link_and_the_real_file_is_brought_up_to_date() {
    for (link, target) in [
        ("spec/abi.lock", "../kept/file"),
        ("generated/include/kn_api.h", "../../kept/file"),
        ("generated/.tenon-files", "../kept/file"),
    ] {
        let (project, undisturbed) = (Project::new(), Project::new());
        project.generate().unwrap();
        project.write("kept/real", project.read(link));
        symlink("real", project.path("kept/file")).unwrap();
        fs::remove_file(project.path(link)).unwrap();
        symlink(target, project.path(link)).unwrap();
        undisturbed.generate().unwrap();
        for each in [&project, &undisturbed] {
            each.write("spec/topic.yml", POTS);
            each.generate().unwrap();
        }
        assert!(project.path(link).is_symlink() && project.path("kept/file").is_symlink(), "{link}");
        assert_eq!(project.read("kept/real"), undisturbed.read(link));
    }
}

#[test]
fn a_stale_file_in_a_linked_folder_goes() {
    let (project, stale) = with_stale_file();
    fs::rename(project.path("generated/sys"), project.path("sys")).unwrap();
    symlink("../sys", project.path("generated/sys")).unwrap();
    project.generate().unwrap();
    assert!(!project.path(stale).exists() && project.path("generated/sys").is_symlink());
}

#[test]
fn a_rewritten_file_keeps_its_permissions() {
    let project = Project::new();
    project.generate().unwrap();
    fs::set_permissions(project.path("spec/abi.lock"), fs::Permissions::from_mode(0o660)).unwrap();
    project.write("spec/topic.yml", POTS);
    assert!(project.generate().unwrap().written.contains(&project.path("spec/abi.lock")));
    assert_eq!(project.path("spec/abi.lock").metadata().unwrap().permissions().mode() & 0o777, 0o660);
}
