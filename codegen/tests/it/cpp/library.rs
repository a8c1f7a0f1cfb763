//! The wrapper of an API that one library serves, over such a library in C.

use super::compiler;
use crate::project::{Project, fixture};
use std::process::Command;
use tenon_testing::output;

/// Builds `pottery/caller.cpp` with `flags`, and runs it.
pub fn run_caller(compiler_name: &str, flags: &[&str]) {
    let project = Project::of_fixture("pottery/spec");
    project.check().unwrap().only(&[tenon_codegen::Output::Cpp]).write(project.path("generated")).unwrap();
    let run = |command: &mut Command| {
        output(command.current_dir(project.path(""))).unwrap_or_else(|error| panic!("{error}"))
    };
    run(Command::new("cc").args(["-c", "-Igenerated/include"]).args(flags).arg(fixture("pottery/library.c")));
    let mut build = compiler(compiler_name, &project.path("generated"));
    run(build.args(flags).args(["-pthread", "-o", "caller", "library.o"]).arg(fixture("pottery/caller.cpp")));
    assert_eq!(run(&mut Command::new(project.path("caller"))), "all hold\n");
}

#[test]
fn each_form_holds_and_no_memory_is_misused_or_lost() {
    run_caller("c++", &["-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
}
