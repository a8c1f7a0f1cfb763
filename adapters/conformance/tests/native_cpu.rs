//! The suite over the native CPU adapter.

use std::process::Command;
use tenon_testing::{output, stage};

fn suite() -> Command {
    let tree = stage(&["ur-loader", "ur-adapter-native-cpu", "ur-adapter-mock", "ur-conformance"]);
    let mut suite = Command::new(tree.bin("ur-conformance"));
    suite.args(["--timeout", "120"]);
    suite
}

fn passed(report: &str) -> usize {
    report.lines().last().and_then(|counts| counts.split(' ').next()?.parse().ok()).unwrap()
}

#[test]
fn it_conforms() {
    assert!(passed(&output(&mut suite()).unwrap()) > 850);
}

#[test]
fn it_conforms_under_full_validation() {
    let report = output(suite().args(["--seed", "1"]).env("UR_ENABLE_LAYERS", "UR_LAYER_FULL_VALIDATION"));
    assert!(passed(&report.unwrap()) > 850);
}

#[test]
fn a_filter_that_matches_nothing_is_an_error() {
    let error = output(suite().arg("no such case")).unwrap_err().to_string();
    assert!(error.contains("no case's name contains \"no such case\""), "{error}");
}
