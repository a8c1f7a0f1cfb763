//! Python's own tests of its `sqlite3` module.

use super::fixture::{Run, imported, opens_in_perfetto, reports, tenon_trace};
use std::path::Path;
use std::process::Command;
use tenon_testing::{output, root};

const TESTS: [&str; 4] = ["-m", "test", "--verbose", "test_sqlite3"];

/// Each test with its verdict.
fn verdicts(printed: &str) -> Vec<&str> {
    printed.lines().filter(|line| line.contains(" ... ")).collect()
}

fn pythons_tests_are_unchanged(spec: &Path) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let expected = output(Command::new("python3").args(TESTS).current_dir(folder.path())).unwrap();
    let traced =
        tenon_trace(spec, folder.path()).args(["--validate", "python3"]).args(TESTS).output().unwrap();
    let [stdout, stderr] = [traced.stdout, traced.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(traced.status.success() && verdicts(&expected).len() > 400, "{stdout}{stderr}");
    assert_eq!(verdicts(&stdout), verdicts(&expected));
    // The tests pass wrong arguments on purpose, but Python keeps track of its handles.
    for report in reports(&stderr) {
        assert!(
            ["is null", "does not have", "is wrong because"].iter().any(|it| report.contains(it)),
            "{report}"
        );
    }
    let run = Run { folder, stdout, stderr };
    assert!(run.trace().named("sqlite3_step").count() > 1000);
    run
}

#[test]
#[ignore = "needs Python's test suite and SQLite"]
fn pythons_tests_run_under_the_example_spec() {
    let run = pythons_tests_are_unchanged(&root().join("examples/sqlite/spec"));
    assert!(serde_json::to_string(&run.arguments("sqlite3_prepare_v2")).unwrap().contains("(select 1)"));
}

mod needs_libclang {
    use super::*;

    #[test]
    #[ignore = "needs Python's test suite, SQLite and libclang"]
    fn pythons_tests_run_under_an_imported_spec() {
        let folder = tempfile::tempdir().unwrap();
        pythons_tests_are_unchanged(&imported("/usr/include/sqlite3.h", "libsqlite3.so.0", folder.path()));
    }
}

mod needs_viewers {
    use super::*;

    #[test]
    #[ignore = "needs Python's test suite, SQLite and Perfetto"]
    fn perfetto_opens_the_trace_of_pythons_tests() {
        let run = pythons_tests_are_unchanged(&root().join("examples/sqlite/spec"));
        opens_in_perfetto(&run.folder.path().join("trace.json"));
    }
}
