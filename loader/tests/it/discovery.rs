use crate::support::{cc, run, scenario, stub, tree};
use std::fs;
use std::os::unix::fs::symlink;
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
        ("level_zero:1;level_zero:0", "1: level_zero1 level_zero0"),
        ("*:gpu;*:cpu", "3: level_zero0 level_zero1 native_cpu0 native_cpu1 opencl0 opencl1"),
        ("opencl:*;opencl:0;*:gpu", "3: level_zero0 level_zero1 opencl0 opencl1"),
        ("!opencl:0;!opencl:1;!*:gpu;!*:fpga", "3: native_cpu0 native_cpu1"),
        ("opencl:0;!opencl:0;opencl:1", "1: opencl1"),
        (";opencl:,1,,0,;", "1: opencl1 opencl0"),
        ("host:*;opencl:acc,host,1", "1: opencl1"),
    ] {
        assert_eq!(selected(folder.path(), selector), expected, "{selector}");
    }
    for selector in [
        "opencl",
        "opencl:",
        "vulkan:*",
        "opencl:,",
        ":0",
        "opencl:cpu:0",
        "opencl:0.",
        "opencl:*.1",
        "opencl:0.0.0.0",
        "*:gnu",
    ] {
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

fn found(folder: &Path) -> String {
    selected(folder, "!native_cpu:*")
}

fn urinfo(folder: &Path) -> String {
    run(Command::new(tree().bin("urinfo")).env("UR_ADAPTERS_SEARCH_PATH", folder)).0
}

#[test]
fn an_adapter_that_shares_names_with_the_loader_works() {
    let loader = tree().library("ur_loader");
    let links = ["-Wl,--no-as-needed", loader.to_str().unwrap()];
    for options in [
        &["-DEXPORTS_FUNCTIONS"][..],
        &["-DCALLS_OWN_GETTERS"],
        &["-DFEW_GETTERS", links[0], links[1]],
        &["-DSTARTS_THE_LOADER", links[0], links[1]],
    ] {
        let folder = tempdir().unwrap();
        stub(folder.path(), "a", "HIP", "GPU", options);
        stub(folder.path(), "b", "HIP", "GPU", options);
        assert_eq!(found(folder.path()), "2: a0 a1 b0 b1", "{options:?}");
    }
}

#[test]
fn a_library_that_only_leads_back_to_the_loader_is_passed_over_with_the_reason() {
    let (folder, loader) = (tempdir().unwrap(), tree().library("ur_loader"));
    let library = |name: &str| folder.path().join(format!("libur_adapter_{name}.so.0"));
    fs::copy(&loader, library("copy")).unwrap();
    symlink(&loader, library("link")).unwrap();
    let links = ["-Wl,--no-as-needed", loader.to_str().unwrap()];
    run(cc().args(["-shared", "-o"]).arg(library("empty")).args(links));
    stub(folder.path(), "slot", "HIP", "GPU", &["-DADAPTER_GET=urAdapterGet", links[0], links[1]]);
    let asks = ["-DASKS_THE_LOADER", "-DADAPTER_GET=ask_loader", links[0], links[1]];
    stub(folder.path(), "proxy", "HIP", "GPU", &asks);
    stub(folder.path(), "sound", "HIP", "GPU", &[]);
    assert_eq!(found(folder.path()), "1: sound0 sound1");
    let report = urinfo(folder.path());
    for (name, reason) in [
        ("copy", "it is a loader"),
        ("link", "it is a loader"),
        ("empty", "links one and has no table getter"),
        ("slot", "its table has the loader's urAdapterGet"),
        ("proxy", "it answers by asking the loader"),
    ] {
        assert!(report.lines().any(|line| line.contains(name) && line.contains(reason)), "{name}: {report}");
    }
}

#[test]
fn one_adapter_under_several_names_is_loaded_once() {
    let folder = tempdir().unwrap();
    let library = |name: &str| folder.path().join(format!("libur_adapter_{name}.so.0"));
    let hip = stub(folder.path(), "hip", "HIP", "GPU", &[]);
    symlink(&hip, library("cuda")).unwrap();
    fs::hard_link(&hip, library("hard")).unwrap();
    run(cc().args(["-shared", "-Wl,--no-as-needed", "-o"]).arg(library("front")).arg(&hip));
    assert_eq!(found(folder.path()), "1: hip0 hip1");
    assert_eq!(forced(&[hip, library("hard")]), "1: hip0 hip1");
    symlink(tree().library("ur_adapter_native_cpu"), library("cpu")).unwrap();
    let report = urinfo(folder.path());
    assert_eq!(report.matches("it is the adapter hip under another name").count(), 3, "{report}");
    assert!(report.contains("it is the adapter native_cpu under another name"), "{report}");
}
