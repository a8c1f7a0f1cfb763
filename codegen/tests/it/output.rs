//! What `generate` does to the output folder.

use crate::project::Project;
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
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
