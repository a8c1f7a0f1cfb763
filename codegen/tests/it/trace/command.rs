//! The command itself.

use super::fixture::{BUILT, run, sources, tenon_trace};
use std::process::Output;
use tenon_testing::root;

fn finished(command: &mut std::process::Command) -> (Option<i32>, String, String) {
    let Output { status, stdout, stderr } = command.output().unwrap();
    (status.code(), String::from_utf8(stdout).unwrap(), String::from_utf8(stderr).unwrap())
}

fn shelf(options: &[&str], program: &str, case: &str) -> (Option<i32>, String, String) {
    let folder = tempfile::tempdir().unwrap();
    finished(
        tenon_trace(&sources().join("spec"), folder.path()).args(options).arg(BUILT.join(program)).arg(case),
    )
}

#[test]
fn a_function_that_no_layer_needs_is_bound_to_the_library() {
    assert_eq!(shelf(&[], "program", "bindings").1, "layer\nlayer\nlibrary\n");
    assert_eq!(shelf(&["--exclude", "*_sum"], "program", "bindings").1, "library\nlayer\nlibrary\n");
    assert_eq!(shelf(&["--off"], "program", "bindings").1, "library\nlibrary\nlibrary\n");
}

#[test]
fn a_filter_leaves_calls_out_of_the_trace_and_not_out_of_validation() {
    let run = run(&["--validate", "--filter", "*_turn", "--filter", "nothing"], &["program", "wrong"]);
    assert_eq!(run.calls(), ["turn", "turn"]);
    assert!(run.stderr.contains("name is null") && run.stderr.contains("\"nothing\" matches no function"));
}

#[test]
fn the_programs_end_is_passed_on() {
    let (status, _, said) = shelf(&[], "program", "no such case");
    assert_eq!(status, Some(3));
    assert!(said.contains("no call came through libshelf.so.1") && said.contains("statically"), "{said}");
    let (status, _, said) = shelf(&[], "program", "dies");
    assert_eq!(status, Some(128 + 15), "{said}");
    assert_eq!(shelf(&[], "no such program", "").0, Some(127));
}

#[test]
fn a_tracer_is_built_once() {
    shelf(&[], "program", "errors");
    let (status, _, said) = shelf(&[], "program", "errors");
    assert!(status == Some(0) && !said.contains("building"), "{said}");
}

#[test]
fn a_missing_compiler_and_an_api_with_adapters_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut without_rust = tenon_trace(&sources().join("spec"), folder.path());
    let (status, _, said) = finished(without_rust.env("PATH", "").env_remove("RUSTC").arg("true"));
    assert!(status == Some(2) && said.contains("cannot run rustc"), "{said}");
    let (status, _, said) =
        finished(tenon_trace(&root().join("examples/kv/spec"), folder.path()).arg("true"));
    assert!(status == Some(2) && said.contains("names no `library`"), "{said}");
}

#[test]
fn mending_needs_no_spec() {
    let run = run(&[], &["program", "errors"]);
    let mut tenon = std::process::Command::new(env!("CARGO_BIN_EXE_tenon"));
    let (status, _, said) =
        finished(tenon.args(["trace", "--mend"]).arg(run.folder.path().join("trace.json")));
    assert!(status == Some(0) && said.contains("3 calls"), "{said}");
}
