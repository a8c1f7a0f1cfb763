use crate::commands::urtrace;
use crate::support::{run, tree};
use serde_json::Value;
use std::process::Command;
use tenon_testing::{Trace, cache, root, saxpy};

#[test]
#[ignore = "needs Chromium, Perfetto and Holistic Trace Analysis"]
fn perfetto_finds_every_flow_and_holistic_trace_analysis_finds_the_kernel() {
    let (build, traces) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let example = saxpy(&tree(), build.path()).unwrap();
    run(urtrace(traces.path(), &[]).args([example.program, example.kernels]));
    let trace = traces.path().join("trace.json");
    let mut viewers = Command::new(cache().join("viewers/bin/python"));
    let (seen, _) = run(viewers.arg(root().join("loader/tests/view_trace.py")).arg(&trace));
    let seen: Value = serde_json::from_str(seen.lines().last().unwrap()).unwrap();
    let trace = Trace::read(&trace);
    assert_eq!(seen["errors"], serde_json::json!([]));
    assert_eq!(
        (&seen["flows"], &seen["slices"]),
        (&trace.arrows().len().into(), &trace.slices().count().into())
    );
    assert!(seen["kernels"].as_array().unwrap().contains(&"saxpy".into()), "{seen}");
}
