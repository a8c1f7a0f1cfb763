//! `clinfo`, over Debian's OpenCL loader and PoCL.

use super::fixture::{Run, imported, opens_in_perfetto, reports, tenon_trace};
use std::path::Path;
use std::process::Command;
use tenon_testing::{output, root};

/// The lines that do not depend on the moment.
fn steady(printed: &str) -> Vec<&str> {
    printed.lines().filter(|line| !line.contains("clock frequency")).collect()
}

fn clinfo_is_unchanged(spec: &Path) -> Run {
    let folder = tempfile::tempdir().unwrap();
    let expected = output(&mut Command::new("clinfo")).unwrap();
    let traced = tenon_trace(spec, folder.path()).args(["--validate", "clinfo"]).output().unwrap();
    let [stdout, stderr] = [traced.stdout, traced.stderr].map(|text| String::from_utf8(text).unwrap());
    assert!(traced.status.success() && expected.contains("Portable Computing Language"), "{stderr}");
    assert!(!stderr.contains("[ERROR]"), "{stderr}");
    assert_eq!(steady(&stdout), steady(&expected));
    let run = Run { folder, stdout, stderr };
    assert!(run.arguments("clGetDeviceInfo").len() > 50 && !run.arguments("clBuildProgram").is_empty());
    run
}

#[test]
#[ignore = "needs PoCL and clinfo"]
fn clinfo_runs_under_the_example_spec() {
    let run = clinfo_is_unchanged(&root().join("examples/opencl/spec"));
    assert_eq!(reports(&run.stderr), [""; 0]);
    let answers = serde_json::to_string(&run.arguments("clGetPlatformInfo")).unwrap();
    assert!(answers.contains("CL_PLATFORM_NAME") && answers.contains("(Portable Computing Language)"));
}

mod needs_libclang {
    use super::*;

    #[test]
    #[ignore = "needs PoCL, clinfo and libclang"]
    fn clinfo_runs_under_an_imported_spec() {
        let folder = tempfile::tempdir().unwrap();
        clinfo_is_unchanged(&imported("/usr/include/CL/cl.h", "libOpenCL.so.1", folder.path()));
    }
}

mod needs_viewers {
    use super::*;

    #[test]
    #[ignore = "needs PoCL, clinfo and Perfetto"]
    fn perfetto_opens_the_trace_of_clinfo() {
        let run = clinfo_is_unchanged(&root().join("examples/opencl/spec"));
        opens_in_perfetto(&run.folder.path().join("trace.json"));
    }
}
