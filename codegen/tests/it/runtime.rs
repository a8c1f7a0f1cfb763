//! Which runtime the generated packages use.

use crate::project::Project;
use std::fs;
use tenon_testing::{cargo_outside, output, pin_dependencies};

/// The names of the packages that Cargo finds from `folder` without a registry's help.
fn local_packages(project: &Project, folder: &str) -> Vec<String> {
    pin_dependencies(&project.path(folder)).unwrap();
    let mut tree = cargo_outside(&project.path(folder));
    let tree = output(tree.args(["tree", "--offline", "--workspace", "--prefix=none"])).unwrap();
    let local = tree.lines().filter(|line| line.contains(" (/"));
    let mut names: Vec<_> = local.filter_map(|line| Some(line.split_once(' ')?.0.to_owned())).collect();
    names.sort();
    names.dedup();
    names
}

#[test]
fn the_output_builds_with_nothing_round_it() {
    let project = Project::new();
    project.generate().unwrap();
    assert!(local_packages(&project, "generated").contains(&"kn-runtime".to_owned()));
    output(cargo_outside(&project.path("generated")).args(["check", "--offline", "-p", "kn-layers"]))
        .unwrap();
}

#[test]
fn a_stale_runtime_fails_the_check_and_is_written_again() {
    let project = Project::new();
    project.generate().unwrap();
    let (path, fresh) = ("generated/runtime/src/env.rs", project.files(""));
    assert!(project.read(path).ends_with(include_str!("../../runtime/src/env.rs")));
    project.edit(path, "pub fn ", "pub fn older_");
    let error = project.check().unwrap().verify(project.path("generated")).unwrap_err();
    assert!(error.to_string().ends_with(path), "{error}");
    project.generate().unwrap();
    assert!(project.files("") == fresh);
}

#[test]
fn a_workspace_made_later_can_hold_two_apis() {
    let project = Project::new();
    project.generate().unwrap();
    fs::remove_file(project.path("spec/abi.lock")).unwrap();
    project.edit("spec/api.yml", "prefix: kn", "prefix: other");
    project.check().unwrap().write(project.path("second")).unwrap();
    project.write(
        "Cargo.toml",
        "[workspace]\nresolver = '3'\nmembers = ['generated/adapter', 'second/adapter']",
    );
    let packages = ["kn-adapter", "kn-runtime", "kn-sys", "other-adapter", "other-runtime", "other-sys"];
    assert_eq!(local_packages(&project, ""), packages);
}

#[test]
fn a_runtime_that_the_workspace_names_is_used_instead() {
    let project = Project::new();
    let has_own = |workspace: &str| {
        project.write("Cargo.toml", workspace);
        project.generate().unwrap();
        let has_own = project.path("generated/runtime").exists();
        assert_eq!(project.read("generated/adapter/Cargo.toml").contains("workspace = true"), !has_own);
        has_own
    };
    assert!(has_own("\u{feff}[workspace]\r\n"));
    assert!(!has_own("[workspace.dependencies]\ntenon-runtime.git = 'https://example.invalid/tenon'"));
    assert!(has_own("[workspace.dependencies.tenon-runtime]\npath = './spec/../generated/runtime'"));
    assert!(!has_own("[workspace.dependencies.tenon-runtime]\npath = 'tenon/codegen/runtime'"));
    assert!(has_own("[workspace]\nexclude = ['generated']\ndependencies.tenon-runtime.path = 'elsewhere'"));

    project.write("Cargo.toml", "[workspace]\n<<<<<<< HEAD\n");
    let error = project.generate().unwrap_err().to_string();
    assert!(error.contains("Cargo.toml`: TOML parse error at line 2"), "{error}");
}
