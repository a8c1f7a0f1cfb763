use crate::support::{run, scenario, tree};
use std::process::Command;
use tempfile::tempdir;
use tenon_testing::{oneapi, saxpy, xpti_subscriber};

#[test]
#[ignore = "needs oneAPI"]
fn intels_loader_runs_the_example_over_our_adapter() {
    let folder = tempdir().unwrap();
    let example = saxpy(&tree(), folder.path()).unwrap();
    for intercept in ["0", "1"] {
        let mut command = Command::new(&example.program);
        command.arg(&example.kernels).env("LD_LIBRARY_PATH", oneapi("2026.2.1").join("lib"));
        command.env("UR_ADAPTERS_FORCE_LOAD", tree().library("ur_adapter_native_cpu"));
        let (out, log) =
            run(command.env("UR_ENABLE_LOADER_INTERCEPT", intercept).env("UR_LOG_LOADER", "level:info"));
        assert!(log.contains("loaded adapter 0x") && !log.contains("Tenon"), "{log}");
        assert!(out.contains("results are right"), "{out}");
    }
}

#[test]
#[ignore = "needs oneAPI"]
fn an_xpti_subscriber_hears_each_call_on_both_streams() {
    let folder = tempdir().unwrap();
    let mut command = scenario("tracing", "located");
    command.envs(xpti_subscriber(folder.path()).unwrap()).env("UR_ENABLE_LAYERS", "UR_LAYER_TRACING");
    let expected = [
        "stream ur.call 0.12",
        "stream ur.call.debug 0.12",
        "28 urEnqueueUSMFill size 24 result -1 paired in Unified Runtime call:0",
        "28 urEnqueueUSMFill size 24 result -1 paired in caller:12",
        "29 urEnqueueUSMFill size 24 result 0 paired in Unified Runtime call:0",
        "29 urEnqueueUSMFill size 24 result 0 paired in caller:12",
        "end ur.call",
        "end ur.call.debug",
    ];
    let (heard, _) = run(&mut command);
    assert_eq!(heard.lines().filter(|line| !line.contains("xpti.framework")).collect::<Vec<_>>(), expected);
}
