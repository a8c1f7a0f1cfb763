use crate::support::{run, scenario, stub, tree};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::tempdir;
use tenon_runtime::env::join_list;

fn selected(folder: &Path, selector: &str) -> String {
    let mut devices = scenario("loader", "devices");
    run(devices.env("UR_ADAPTERS_SEARCH_PATH", folder).env("ONEAPI_DEVICE_SELECTOR", selector)).0
}

fn forced(libraries: &[PathBuf]) -> String {
    run(scenario("loader", "devices").env("UR_ADAPTERS_FORCE_LOAD", join_list(libraries))).0
}

#[test]
fn the_selector_picks_and_discards_by_backend_kind_and_number() {
    let folder = tempdir().unwrap();
    for (name, backend, kind) in [
        ("level_zero", "LEVEL_ZERO", "GPU"),
        ("native_cpu", "NATIVE_CPU", "CPU"),
        ("opencl", "OPENCL", "CPU"),
    ] {
        stub(folder.path(), name, backend, kind, &[]);
    }
    for (selector, expected) in [
        ("!*:cpu", "3: level_zero0 level_zero1"),
        ("!opencl:fpga", "3: level_zero0 level_zero1 native_cpu0 native_cpu1 opencl0 opencl1"),
        ("native_cpu:*;level_zero:*", "2: level_zero0 level_zero1 native_cpu0 native_cpu1"),
        ("OpenCL:1,0,1", "1: opencl1 opencl0"),
        ("*:cpu;!opencl:0", "3: native_cpu0 native_cpu1 opencl1"),
        ("opencl:7", "1:"),
    ] {
        assert_eq!(selected(folder.path(), selector), expected, "{selector}");
    }
    for selector in
        ["opencl", "opencl:", "vulkan:*", "opencl:0;opencl:1", "opencl:*.1", "opencl:0.0.0.0", "*:gnu"]
    {
        assert_eq!(selected(folder.path(), selector), "3: malformed malformed malformed", "{selector}");
    }
}

#[test]
fn an_adapter_that_fails_to_start_leaves_the_others_and_the_array_alone() {
    let folder = tempdir().unwrap();
    let fails = stub(folder.path(), "a", "HIP", "GPU", &["-DGET_RESULT=UR_RESULT_ERROR_UNKNOWN"]);
    let refuses =
        stub(folder.path(), "b", "HIP", "GPU", &["-DGETTER_RESULT=UR_RESULT_ERROR_UNSUPPORTED_VERSION"]);
    let works = stub(folder.path(), "c", "HIP", "GPU", &[]);
    assert_eq!(forced(&[fails.clone(), refuses, folder.path().join("missing"), works]), "1: c0 c1");
    assert_eq!(forced(&[fails]), "0:");
}

#[test]
fn any_name_is_found_the_first_of_each_wins_and_the_mock_stays_out() {
    let (first, second) = (tempdir().unwrap(), tempdir().unwrap());
    stub(first.path(), "toy", "UNKNOWN", "GPU", &[]);
    stub(second.path(), "toy", "UNKNOWN", "GPU", &["-DGET_RESULT=UR_RESULT_ERROR_UNKNOWN"]);
    let mut devices = scenario("loader", "devices");
    let (found, _) = run(devices.env("UR_ADAPTERS_SEARCH_PATH", join_list([first.path(), second.path()])));
    assert!(found.starts_with("2: ") && found.ends_with(" toy0 toy1"), "{found}");
    assert!(selected(first.path(), "toy:1").ends_with(": toy1"));
}

#[test]
fn urinfo_says_why_each_absent_backend_is_absent() {
    let folder = tempdir().unwrap();
    let library = |name: &str| folder.path().join(format!("libur_adapter_{name}.so.0"));
    fs::write(library("text"), "not a library").unwrap();
    let whole = fs::read(stub(folder.path(), "cut", "HIP", "GPU", &[])).unwrap();
    fs::write(library("cut"), &whole[..whole.len() / 2]).unwrap();
    stub(folder.path(), "old", "HIP", "GPU", &["-DGETTER_RESULT=UR_RESULT_ERROR_UNSUPPORTED_VERSION"]);
    let gone = stub(folder.path(), "gone", "HIP", "GPU", &[]);
    stub(folder.path(), "needy", "HIP", "GPU", &["-Wl,--no-as-needed", gone.to_str().unwrap()]);
    fs::remove_file(gone).unwrap();
    let (report, _) = run(Command::new(tree().bin("urinfo")).env("UR_ADAPTERS_SEARCH_PATH", folder.path()));
    for (name, reason) in [
        ("text", "too short"),
        ("cut", "cut short"),
        ("old", "refuses version 0.12"),
        ("needy", "libur_adapter_gone.so.0: cannot open"),
        ("hip", "there is no libur_adapter_hip.so.0"),
    ] {
        assert!(report.lines().any(|line| line.contains(name) && line.contains(reason)), "{name}: {report}");
    }
}
