//! Each call is seen, however the program makes it, and nothing changes for the program.

use super::fixture::{BUILT, names, reports, right, run, without_addresses};
use serde_json::json;
use std::collections::BTreeSet;
use tenon_testing::Trace;

#[test]
fn a_trace_has_the_arguments_and_what_was_returned() {
    let run = right("values");
    assert_eq!(run.stdout, "0 -2 1 -2 1 1 -2 2 nothing for part\n");
    assert_eq!(
        run.arguments("shelf_open"),
        [
            json!({"name": "0x (a \"b\")", "mode": "SHELF_READ | SHELF_HIGH", "opened": "0x (0x)", "return": "SHELF_OK"}),
            json!({"name": "0x ()", "mode": "SHELF_READ", "opened": "0x", "return": "SHELF_BAD"}),
        ]
    );
    let label = |colour, title, rest| {
        format!(
            "0x ((struct shelf_label){{.colour = {colour}, .title = (struct shelf_view){{{title}}}, {rest}}})"
        )
    };
    let first = label(
        "SHELF_BLUE",
        ".data = 0x (Emma), .length = 4",
        ".shelf = 5, .lean = -200, .margin = (struct shelf_margin){.note = 0x8, .ink = unknown enumerator 9}",
    );
    let ended = ".data = 0x (ended), .length = 18446744073709551615";
    let second = label(
        "SHELF_RED",
        ended,
        ".shelf = 0, .lean = 0, .margin = (struct shelf_margin){.note = nullptr, .ink = SHELF_RED}",
    );
    assert_eq!(
        run.arguments("shelf_add"),
        [
            json!({"to": "0x", "label": first, "code": "nullptr", "return": "0x"}),
            json!({"to": "0x", "label": second, "code": "0x (SHELF_BAD)", "return": "nullptr"}),
        ]
    );
    assert_eq!(run.arguments("shelf_count"), [json!({"of": "0x", "return": 1})]);
    assert_eq!(
        run.arguments("shelf_list"),
        [json!({"count": "0x (2)", "numbers": "0x {-1, -2}", "return": "SHELF_OK"})]
    );
    assert_eq!(
        run.arguments("shelf_configure"),
        [
            json!({"pairs": "0x {1, 0, 2, -5}", "text": "0x (all of it)", "bytes": -1, "message": "0x (nullptr)"}),
            json!({"pairs": "0x {}", "text": "0x (part)", "bytes": 4, "message": "0x (0x (nothing for part))"}),
        ]
    );
    assert!(run.stderr.contains("trace.json: 16 calls"), "{}", run.stderr);
}

#[test]
fn the_text_log_has_the_same() {
    let run = run(&["--text"], &["program", "errors"]);
    let log = without_addresses(&run.stderr);
    assert!(log.contains("   ---> shelf_sum\n   <--- shelf_sum(.left = 1, .right = 2) -> 3;\n"), "{log}");
    assert!(log.contains(".call = (struct Call){.number = 0}) -> (struct Call){.number = 0};\n"), "{log}");
}

#[test]
fn versions_data_variadic_and_missing_functions_stay_as_they_are() {
    for program in ["program", "program-bound-now", "program-fixed"] {
        let run = run(&["--validate"], &[program, "symbols"]);
        assert!(run.stdout.starts_with("1 2.5 three, 42 7 2 1 1 1 from the program"), "{}", run.stdout);
        assert_eq!(
            BTreeSet::from_iter(run.calls()),
            ["chosen", "edition", "free", "greet"].map(String::from).into()
        );
        assert_eq!((run.calls().len(), reports(&run.stderr).len()), (4, 0), "{program}");
    }
}

#[test]
fn errno_is_the_librarys() {
    assert_eq!(right("errors").stdout, "1 34 5\n");
}

#[test]
fn memory_that_is_gone_or_unfinished_is_not_read_and_a_web_of_structs_ends() {
    let run = right("pointers");
    assert_eq!(
        run.arguments("shelf_unmap"),
        [json!({"text": "0x", "unknown": "0x"}), json!({"text": "nullptr", "unknown": "0x8"})]
    );
    assert!((10_000..100_000).contains(&run.arguments("shelf_walk")[0]["first"].as_str().unwrap().len()));
}

#[test]
fn a_library_is_found_through_dlsym_and_through_a_module() {
    let [library, module] = ["libshelf.so.1", "module.so"].map(|name| BUILT.join(name).display().to_string());
    assert_eq!(run(&["--validate"], &["opener", &library, "shelf_sum"]).calls(), ["sum", "sum"]);
    let run = run(&["--validate"], &["opener", &module, "module_sum"]);
    assert_eq!(run.calls(), ["open", "sum", "close", "open", "sum", "close"]);
    assert_eq!(reports(&run.stderr), [""; 0]);
}

#[test]
fn calls_before_and_after_main_are_seen() {
    let run = run(&["--validate"], &["opener-with-module"]);
    assert_eq!((run.calls(), reports(&run.stderr)), (vec!["open".to_owned(), "close".to_owned()], vec![]));
}

#[test]
fn a_callback_may_call_jump_throw_or_exit() {
    assert_eq!(right("nested").calls(), ["twice", "visit", "twice", "sum"]);
    assert_eq!(run(&["--validate"], &["thrower"]).calls(), ["sum"]);
}

#[test]
fn the_librarys_own_calls_are_traced_on_request() {
    let run = run(&["--validate", "--inner-calls"], &["program", "nested"]);
    assert_eq!(run.calls(), ["sum", "sum", "twice", "visit", "sum", "sum", "twice", "sum"]);
}

#[test]
fn every_threads_calls_are_written() {
    let trace = right("threads").trace();
    let threads: BTreeSet<_> = trace.slices().map(|slice| slice["tid"].as_u64()).collect();
    assert_eq!((threads.len(), trace.slices().count()), (4, 20_000));
}

#[test]
fn each_child_of_fork_has_its_own_trace_however_it_exits() {
    let run = right("forks");
    let files = run.folder.path().read_dir().unwrap();
    let mut calls: Vec<_> = files.map(|file| names(&Trace::read(&file.unwrap().path())).join(" ")).collect();
    calls.sort();
    assert_eq!(calls, ["count sum", "count sum", "open close"]);
}

#[test]
fn a_signal_handler_may_call_the_library() {
    assert!(right("interrupted").calls().contains(&"twice".to_owned()));
}

#[test]
fn a_file_that_takes_the_traces_descriptor_is_left_alone() {
    let run = right("closes_descriptors");
    assert_eq!(std::fs::read(run.folder.path().join("own.txt")).unwrap(), b"mine");
    assert_eq!(run.calls(), ["sum", "sum"]);
}
