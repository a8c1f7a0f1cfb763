//! Each file or folder in `tests/faults` is laid over the base spec, and its report is pinned beside it.
//! A folder in upstream's dialect stands alone.
//! `INSTA_UPDATE=always cargo test` accepts new reports.

use crate::project::{Project, fixture};
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    folder.read_dir().unwrap().map(|entry| entry.unwrap().path())
}

fn files(below: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = walkdir::WalkDir::new(below).into_iter();
    entries.map(|entry| entry.unwrap().into_path()).filter(|path| path.is_file())
}

#[test]
fn every_fault_is_reported_in_one_run_with_its_place_and_its_fix() {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(fixture("faults"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for case in entries(&fixture("faults")).filter(|path| path.is_dir() || path.extension().unwrap() == "yml")
    {
        let project = Project::new();
        if case.join("config.ini").exists() {
            fs::remove_dir_all(project.path("spec")).unwrap();
        }
        let folder = if case.is_dir() { &case } else { case.parent().unwrap() };
        for file in files(&case) {
            let path = format!("spec/{}", file.strip_prefix(folder).unwrap().display());
            project.write(&path, fs::read(&file).unwrap());
        }
        insta::assert_snapshot!(case.file_stem().unwrap().to_str().unwrap(), project.report_text());
    }
}

#[test]
fn the_base_spec_has_no_fault() {
    assert_eq!(Project::new().report_text(), "");
}

#[test]
fn a_folder_that_is_no_spec_and_a_file_that_cannot_be_read_are_named() {
    let project = Project::new();
    std::os::unix::fs::symlink("nowhere", project.path("spec/pots.yml")).unwrap();
    let report = project.report_text();
    assert!(report.starts_with("error[unreadable]: cannot read `spec/pots.yml`: No such file"), "{report}");
    fs::remove_file(project.path("spec/api.yml")).unwrap();
    let report = project.report_text();
    assert!(
        report.starts_with("error[not-a-spec]: `spec` has neither `api.yml` nor `config.ini`"),
        "{report}"
    );
}

/// The text of the files below `folder` that have one of these extensions.
fn texts(folder: &Path, extensions: &[&str]) -> String {
    let wanted = files(folder)
        .filter(|path| extensions.iter().any(|wanted| path.extension() == Some(wanted.as_ref())));
    wanted.map(|path| fs::read_to_string(path).unwrap()).collect()
}

#[test]
fn every_code_has_a_pinned_report() {
    let source = texts(&fixture("../src"), &["rs"]).replace([' ', '\n'], "");
    let calls =
        [".error(\"", ".warning(\"", ".slip(\""].into_iter().flat_map(|call| source.split(call).skip(1));
    let codes: BTreeSet<_> = calls.filter_map(|rest| rest.split('"').next()).collect();
    assert!(codes.contains("unknown-key"));
    let pinned = texts(&fixture(""), &["snap", "rs"]);
    let unpinned: Vec<_> = codes.iter().filter(|code| !pinned.contains(&format!("[{code}]"))).collect();
    assert!(unpinned.is_empty(), "no test pins {unpinned:?}");
}
