use crate::commands::urtrace;
use crate::support::{run, scenario, tree};
use serde_json::Value;
use std::path::Path;
use std::process::Command;
use tenon_testing::{Trace, cache, root, saxpy};

/// Perfetto must find every slice and flow, and Holistic Trace Analysis the work of this name.
fn is_shown_whole(trace: &Path, work: &str) {
    let mut viewers = Command::new(cache().join("viewers/bin/python"));
    let (seen, _) = run(viewers.arg(root().join("loader/tests/view_trace.py")).arg(trace));
    let seen: Value = serde_json::from_str(seen.lines().last().unwrap()).unwrap();
    let trace = Trace::read(trace);
    assert_eq!(seen["errors"], serde_json::json!([]));
    assert_eq!(
        (&seen["flows"], &seen["slices"]),
        (&trace.arrows().len().into(), &trace.slices().count().into())
    );
    assert!(seen["kernels"].as_array().unwrap().contains(&work.into()), "{seen}");
}

#[test]
#[ignore = "needs Chromium, Perfetto and Holistic Trace Analysis"]
fn the_viewers_open_the_examples_trace() {
    let (build, traces) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let example = saxpy(&tree(), build.path()).unwrap();
    run(urtrace(traces.path(), &[]).args([example.program, example.kernels]));
    is_shown_whole(&traces.path().join("trace.json"), "saxpy");
}

#[test]
#[ignore = "needs Chromium, Perfetto and Holistic Trace Analysis"]
fn the_viewers_open_a_trace_of_many_calls_and_little_work() {
    let folder = tempfile::tempdir().unwrap();
    let trace = folder.path().join("trace.json");
    run(scenario("tracing", "late_work").env("UR_TRACE", &trace));
    is_shown_whole(&trace, "Memset");
}
