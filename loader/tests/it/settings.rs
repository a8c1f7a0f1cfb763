//! No setting is ignored in silence, and no report is lost.

use crate::support::{run, scenario};
use std::fs;

/// What a program that leaks says with these variables set.
fn said(variables: &[(&str, &str)]) -> String {
    run(scenario("validation", "leaks").envs(variables.iter().copied())).1
}

#[test]
fn whoever_asks_for_a_check_sees_its_report_unless_they_ask_for_quiet() {
    for layer in ["UR_LAYER_LEAK_CHECKING", "ur_layer_leak_checking", "UR_Layer_Full_Validation"] {
        assert!(said(&[("UR_ENABLE_LAYERS", layer)]).contains("Leaked 24 byte(s)"), "{layer}");
        assert_eq!(said(&[("UR_ENABLE_LAYERS", layer), ("UR_LOG_VALIDATION", "level:quiet")]), "");
    }
}

#[test]
fn a_setting_that_has_no_effect_is_named() {
    let tracing = ("UR_ENABLE_LAYERS", "UR_LAYER_TRACING");
    let to_nothing = ("UR_LOG_TRACING", "level:info;output:file,/dev/null");
    let mut missed = Vec::new();
    for (variables, expected) in [
        (
            &[("UR_ENABLE_LAYERS", "UR_LAYER_LEAK")][..],
            "no layer UR_LAYER_LEAK; the layers are UR_LAYER_FULL_",
        ),
        (&[tracing], "tracing is on, but goes nowhere"),
        (
            &[tracing, to_nothing, ("UR_TRACE_FILTER", "urQueue*,!urQeue*")],
            "\"!urQeue*\" matches no function",
        ),
        (&[tracing, to_nothing, ("XPTI_TRACE_ENABLE", "1")], "XPTI_FRAMEWORK_DISPATCHER is not"),
        (&[("UR_TRACE_FILTER", "urQueue*")], "UR_TRACE_FILTER is ignored: tracing is off"),
        (&[("UR_VALIDATION_BACKTRACES", "1")], "UR_VALIDATION_BACKTRACES is ignored"),
        (
            &[("UR_VALIDATION_BACKTRACES", "1"), ("UR_ENABLE_LAYERS", "UR_LAYER_PARAMETER_VALIDATION")],
            "UR_VALIDATION_BACKTRACES is ignored: leak checking is off",
        ),
        (&[("UR_LOG_TRACING", "level:info")], "UR_LOG_TRACING is ignored: tracing is off"),
        (&[("UR_ADAPTERS_DEEP_BIND", "ture")], "UR_ADAPTERS_DEEP_BIND is taken as false: `ture`"),
        (&[("UR_LOG_LOADER", "fileline:ture")], "UR_LOG_LOADER is ignored: `ture`"),
        (&[("UR_ADAPTERS_SEARCH_PATH", "/no/such")], "SEARCH_PATH: cannot read the folder /no/such"),
        (&[("UR_TENON_ONEAPI", "/no/such")], "UR_TENON_ONEAPI: cannot read the folder /no/such"),
        (&[("UR_ADAPTERS_FORCE_LOAD", "/no/such.so")], "(/no/such.so): No such file"),
        (&[("ONEAPI_DEVICE_SELECTOR", "cuda")], "it rules out no adapter"),
    ] {
        let (_, said) = run(scenario("loader", "devices").envs(variables.iter().copied()));
        if said.matches(expected).count() != 1 {
            missed.push(format!("{variables:?}: {said}"));
        }
    }
    assert!(missed.is_empty(), "{missed:#?}");
}

#[test]
fn a_layer_that_only_a_later_init_asks_for_is_named() {
    let (_, said) = run(&mut scenario("loader", "second_init"));
    assert!(said.contains("started already, without UR_LAYER_LEAK_CHECKING"), "{said}");
    let (_, said) =
        run(scenario("loader", "second_init").env("UR_ENABLE_LAYERS", "UR_LAYER_FULL_VALIDATION"));
    assert_eq!(said, "");
}

#[test]
fn a_log_on_a_full_disk_gives_one_message() {
    for (log, layer) in
        [("TRACING", "TRACING"), ("VALIDATION", "LEAK_CHECKING"), ("LOADER", "BOUNDS_CHECKING")]
    {
        let (variable, layer) = (format!("UR_LOG_{log}"), format!("UR_LAYER_{layer}"));
        let said = said(&[(&variable, "level:info;output:file,/dev/full"), ("UR_ENABLE_LAYERS", &layer)]);
        let expected = format!("<{log}>[ERROR]: the log lacks lines: cannot write /dev/full: No space left");
        assert!(said.lines().count() == 1 && said.starts_with(&expected), "{log}: {said}");
    }
}

#[test]
fn logs_that_share_a_file_keep_each_others_lines_but_not_an_earlier_runs() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("log");
    fs::write(&file, "an earlier run").unwrap();
    let log = format!("level:info;flush:info;output:file,{}", file.display());
    said(&[
        ("UR_LOG_LOADER", &log),
        ("UR_LOG_VALIDATION", &log),
        ("UR_ENABLE_LAYERS", "UR_LAYER_LEAK_CHECKING"),
    ]);
    let text = fs::read_to_string(file).unwrap();
    assert!(text.starts_with("<LOADER>[INFO]: loaded adapter mock") && text.contains("Leaked 24"), "{text}");
}

#[test]
fn a_trace_is_refused_where_its_name_is_no_regular_file() {
    let folder = tempfile::tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    run(std::process::Command::new("mkfifo").arg(&pipe));
    let (_, said) = run(scenario("tracing", "transfers").env("UR_TRACE", &pipe));
    assert!(said.contains("no trace is written") && said.contains("is not a regular file"), "{said}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}
