//! A count that an optional array shares with other memory, through the Rust bindings over a library in C.

use crate::project::{Project, fixture};
use std::fs;
use std::process::Command;
use tenon_testing::{cargo_outside, output, pin_dependencies};

/// A workspace with the generated packages and the program `caller`, beside the library `libkn.so`.
fn built_project() -> Project {
    let project = Project::with_topic(fs::read(fixture("shared_counts/topic.yml")).unwrap());
    let manifest = format!(
        "[package]\nname = \"kn-caller\"\nedition = \"2024\"\n\n[dependencies]\nkn-api.path = \"generated/api\"\n\n\
         [workspace]\ndependencies.tenon-runtime.path = {:?}\n",
        fixture("../runtime"),
    );
    project.write("Cargo.toml", manifest);
    project.generate().unwrap();
    project.write("src/main.rs", fs::read(fixture("shared_counts/caller.rs")).unwrap());
    pin_dependencies(&project.path("")).unwrap();

    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-Igenerated/include", "-o", "libkn.so"]);
    output(cc.arg(fixture("shared_counts/library.c")).current_dir(project.path(""))).unwrap();
    project
}

#[test]
fn rust_takes_the_count_where_an_optional_array_cannot_tell_it() {
    let project = built_project();
    let mut cargo = cargo_outside(&project.path(""));
    output(cargo.args(["run", "--quiet"]).env("KN_LOADER_LIBRARY", project.path("libkn.so"))).unwrap();
}

#[test]
fn a_later_function_leaves_the_counted_method_its_name() {
    let topic = fs::read_to_string(fixture("shared_counts/topic.yml")).unwrap();
    let project = Project::with_topic(&topic);
    project.generate().unwrap();
    project.write(
        "spec/topic.yml",
        topic + "  KilnMakeCounted: { doc: Came later., params: { hKiln: kiln } }\n",
    );
    project.generate().unwrap();
    let methods = project.read("generated/api/src/topics/topic.rs");
    assert!(methods.contains("fn make_counted(count: u32, heats: &[u32])"), "{methods}");
}
