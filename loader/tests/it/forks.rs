//! A child of `fork` waits for none of its parent's threads, and writes nothing of its parent's.

use crate::support::{run, scenario};
use std::fs;
use std::process::Command;

/// What a scenario prints and logs, with the text log in a file or on the standard output.
fn logged(name: &str, is_to_file: bool) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("log");
    let output = if is_to_file { format!("file,{}", file.display()) } else { "stdout".to_owned() };
    let mut program = scenario("forks", name);
    program.env("UR_ENABLE_LAYERS", "UR_LAYER_TRACING");
    let (printed, _) = run(program.env("UR_LOG_TRACING", format!("level:info;output:{output}")));
    printed + &fs::read_to_string(file).unwrap_or_default()
}

fn validated(name: &str) -> Command {
    let mut program = scenario("forks", name);
    program.env("UR_ENABLE_LAYERS", "UR_LAYER_FULL_VALIDATION");
    program
}

#[test]
fn a_child_exits_at_once_and_repeats_no_line_of_the_text_log() {
    for is_to_file in [true, false] {
        let text = logged("children_exit", is_to_file);
        let rounds = text.lines().find_map(|line| line.strip_prefix("rounds: ")).unwrap();
        assert_eq!(text.matches("---> urUSMFree\n").count().to_string(), rounds);
    }
}

#[test]
fn a_childs_own_calls_are_logged() {
    let text = logged("children_call", true);
    let rounds: usize = text.lines().find_map(|line| line.strip_prefix("rounds: ")).unwrap().parse().unwrap();
    assert_eq!(text.matches("---> urUSMFree\n").count(), rounds + 60);
}

#[test]
fn lines_from_before_a_fork_are_kept_though_the_parent_never_flushes() {
    for is_to_file in [true, false] {
        assert_eq!(logged("parent_vanishes", is_to_file).matches("---> urQueueFlush\n").count(), 1);
    }
}

#[test]
fn a_child_waits_for_no_lock_of_validation() {
    for name in ["children_exit", "children_call"] {
        assert_eq!(run(&mut validated(name)).1, "");
    }
    assert_eq!(run(validated("children_call").env("UR_VALIDATION_BACKTRACES", "1")).1, "");
}

#[test]
fn a_child_waits_for_no_lock_of_tracing() {
    let folder = tempfile::tempdir().unwrap();
    run(scenario("forks", "children_call").env("UR_TRACE", folder.path().join("trace.json")));
    assert_eq!(folder.path().read_dir().unwrap().count(), 61);
}

#[test]
fn each_process_reports_only_its_own_leaks() {
    let (_, said) = run(&mut validated("both_leak"));
    let counts = ["Leaked 24 ", "Leaked 48 ", "a ur_queue_handle_t"].map(|leak| said.matches(leak).count());
    assert_eq!(counts, [1, 1, 1], "{said}");
}
