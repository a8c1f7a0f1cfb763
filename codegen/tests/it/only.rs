//! `generate --only`

use crate::project::Project;
use std::fs;

const POTS: &str = "doc: Pots.\nhandles: { pot: A thing of clay. }";

fn generate(project: &Project, more: &[&str]) -> Option<i32> {
    project.tenon(&[&["generate", "spec", "--out", "out"], more].concat()).status.code()
}

fn folders(project: &Project) -> Vec<String> {
    let entries = project.path("out").read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut folders: Vec<_> = entries
        .filter(|path| path.is_dir())
        .map(|path| path.file_name().unwrap().display().to_string())
        .collect();
    folders.sort();
    folders
}

#[test]
fn an_output_comes_with_what_it_depends_on() {
    for (only, expected) in [
        ("c", &["include", "package"][..]),
        ("rust", &["api", "sys"]),
        ("python,reference", &["api", "python", "reference", "runtime", "sys"]),
        ("loader", &["dispatch", "layers", "print", "runtime", "sys"]),
    ] {
        let project = Project::new();
        assert_eq!(generate(&project, &["--only", only]), Some(0));
        assert_eq!(folders(&project), expected, "{only}");
        assert_eq!(project.path("out/Cargo.toml").exists(), only != "c");
    }
}

#[test]
fn the_files_of_the_others_are_neither_changed_nor_forgotten() {
    let project = Project::with_topic(POTS);
    assert_eq!(generate(&project, &[]), Some(0));
    fs::rename(project.path("spec/topic.yml"), project.path("spec/pots.yml")).unwrap();
    let reference = project.files("out/reference");

    assert_eq!(generate(&project, &["--only", "c,rust"]), Some(0));
    assert_eq!(project.files("out/reference"), reference);
    assert!(project.read("out/Cargo.toml").contains("kn-python"));
    assert_eq!(generate(&project, &["--only", "c,rust", "--check"]), Some(0));
    assert_eq!(generate(&project, &["--check"]), Some(1));

    assert!(project.path("out/reference/topic.md").exists());
    assert_eq!(generate(&project, &["--only", "reference"]), Some(0));
    assert!(!project.path("out/reference/topic.md").exists());
}

#[test]
fn an_output_that_is_unknown_or_that_the_api_lacks_is_a_wrong_call() {
    let project = Project::new();
    assert_eq!(generate(&project, &["--only", "c,cobol"]), Some(2));
    assert_eq!(generate(&project, &["--only", "c,trace"]), Some(2));
    assert!(!project.path("out").exists());
}
