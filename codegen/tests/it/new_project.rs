use crate::project::{Project, fixture};
use std::path::Path;
use std::process::Command;
use tenon_testing::output;

#[test]
fn a_new_project_passes_its_tests_at_once_and_is_never_made_over_another() {
    let project = Project::new();
    assert!(project.tenon(&["new", "my déjà api", "--prefix", "deja"]).status.success());
    assert!(!project.tenon(&["new", "my déjà api"]).status.success());
    let folder = project.path("my déjà api");
    std::fs::copy(fixture("../../Cargo.lock"), folder.join("Cargo.lock")).unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["test", "--workspace", "--offline"]).current_dir(&folder);
    let passed =
        output(cargo.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).join("new"))).unwrap();
    assert!(passed.contains("a_c_program_reads_back_what_it_has_put ... ok"), "{passed}");
    let loader = Path::new(env!("CARGO_TARGET_TMPDIR")).join("new/debug/libdeja_loader.so");
    assert_eq!(tenon_tree::Linkage::of(&loader).unwrap().soname.unwrap(), "libdeja_loader.so.0");
}

#[test]
fn a_new_project_is_laid_out_as_rustfmt_wants_whatever_its_prefix() {
    let project = Project::new();
    for prefix in ["a", "unusuallylongprefix"] {
        assert!(project.tenon(&["new", prefix]).status.success());
        output(Command::new(env!("CARGO")).args(["fmt", "--check"]).current_dir(project.path(prefix)))
            .unwrap();
    }
}
