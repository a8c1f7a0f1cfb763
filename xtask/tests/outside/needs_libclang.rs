//! The tutorial, and the examples that describe an existing library, each as its page tells it.

use crate::reader::Reader;
use std::fs;
use tenon_testing::{Trace, root};
use walkdir::WalkDir;

/// Follows the README of an example, in a copy of its folder.
fn follow_example(name: &str) -> Reader {
    let (mut reader, example) = (Reader::with_tools(), root().join("examples").join(name));
    let ignored = fs::read_to_string(example.join(".gitignore")).unwrap();
    let is_source = |entry: &walkdir::DirEntry| {
        !ignored.lines().any(|line| entry.path() == example.join(line.trim_matches('/')))
    };
    for entry in WalkDir::new(&example).into_iter().filter_entry(is_source).map(Result::unwrap) {
        if entry.file_type().is_file() {
            let path = entry.path().strip_prefix(&example).unwrap();
            reader.write(path.to_str().unwrap(), &fs::read_to_string(entry.path()).unwrap());
        }
    }
    reader.export("POCL_CACHE_DIR=\"$PWD/pocl\"");
    reader.follow(example.join("README.md"), str::to_owned, |_, _| false);
    assert_eq!(reader.expect("tenon check spec --todo | wc -l", ""), "0\n");
    reader
}

mod needs_sqlite {
    use super::*;

    #[test]
    #[ignore = "needs libclang and SQLite's header"]
    fn the_tutorial_goes_from_a_header_to_a_trace() {
        let mut reader = Reader::with_tools();
        reader.follow("docs/tutorial.md", str::to_owned, |_, _| false);

        let trace = Trace::read(&reader.folder().join("trace.json"));
        let calls: Vec<_> = trace.slices().map(|slice| slice["name"].as_str().unwrap()).collect();
        assert_eq!(
            calls,
            ["open", "prepare_v2", "step", "column_int", "close"].map(|it| format!("sqlite3_{it}"))
        );
        let close = trace.named("sqlite3_close").next().unwrap()["args"].to_string();
        assert!(close.contains("SQLITE_BUSY"), "{close}");
    }

    #[test]
    #[ignore = "needs libclang and SQLite's header"]
    fn sqlite_runs_in_each_language() {
        follow_example("sqlite");
    }
}

mod needs_pocl {
    #[test]
    #[ignore = "needs libclang, OpenCL's header and PoCL"]
    fn opencl_adds_two_vectors_in_each_language() {
        super::follow_example("opencl");
    }
}
