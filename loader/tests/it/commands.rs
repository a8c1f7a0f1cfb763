use crate::support::{program, run, tree};
use serde_json::Value;
use std::fs;
use std::path::Path;
use std::process::Command;
use tempfile::tempdir;
use tenon_testing::{Trace, saxpy};

pub fn urtrace(folder: &Path, options: &[&str]) -> Command {
    let mut command = Command::new(tree().bin("urtrace"));
    command.current_dir(folder).args(options).arg("--");
    command
}

#[test]
fn urinfo_lists_the_device_and_every_query_in_text_and_json() {
    let urinfo = |options: &[&str]| run(Command::new(tree().bin("urinfo")).args(options)).0;
    assert!(urinfo(&[]).contains("native_cpu:0"));
    assert!(urinfo(&["--verbose"]).contains("UR_DEVICE_INFO_MAX_WORK_ITEM_DIMENSIONS: 3"));
    let json = serde_json::from_str::<Value>(&urinfo(&["--json", "--verbose"])).unwrap().to_string();
    assert!(json.contains("\"UR_DEVICE_INFO_MAX_WORK_ITEM_DIMENSIONS\":3"), "{json}");
}

#[test]
fn urtrace_traces_the_example_and_sums_it_up() {
    let folder = tempdir().unwrap();
    let example = saxpy(&tree(), folder.path()).unwrap();
    fs::write(folder.path().join("trace.json"), "an earlier trace").unwrap();
    let (_, summary) = run(urtrace(folder.path(), &["--validate"]).args([example.program, example.kernels]));
    assert!(summary.contains("ms of device time") && summary.contains("  saxpy\n"), "{summary}");
    assert!(!summary.contains("VALIDATION"), "{summary}");
    let trace = Trace::read(&folder.path().join("trace.json"));
    assert_eq!(trace.arrows().iter().filter(|(_, work)| work["name"] == "saxpy").count(), 1);
}

#[test]
fn urtrace_filters_and_writes_text() {
    let folder = tempdir().unwrap();
    let options = ["--text", "-o", "a log.txt", "--filter", "urEnqueue*", "--exclude", "*2D"];
    run(urtrace(folder.path(), &options).arg(program("tracing")).arg("transfers"));
    let log = fs::read_to_string(folder.path().join("a log.txt")).unwrap();
    let entered: Vec<_> = log.lines().filter_map(|line| line.strip_prefix("   ---> ")).collect();
    assert_eq!(entered, ["urEnqueueUSMFill", "urEnqueueUSMMemcpy"]);
}

#[test]
fn urtrace_passes_the_status_on_and_keeps_the_earlier_trace_if_no_call_came() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("trace.json"), "an earlier trace").unwrap();
    for (program, status, said) in [
        (&["sh", "-c", "exit 7"][..], 7, "no call came through"),
        (&["sh", "-c", "kill -9 $$"], 137, "SIGKILL"),
        (&["./missing"], 127, "cannot run ./missing"),
    ] {
        let output = urtrace(folder.path(), &[]).args(program).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(said), "{output:?}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("trace.json")).unwrap(), "an earlier trace");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn urtrace_mends_a_trace_that_was_cut_in_a_write() {
    let folder = tempdir().unwrap();
    let script = ["sh", "-c", "\"$0\" threads && truncate --size 100000 trace.json"];
    run(urtrace(folder.path(), &[]).args(script).arg(program("tracing")));
    assert!(Trace::read(&folder.path().join("trace.json")).named("urQueueFlush").count() > 100);
}
