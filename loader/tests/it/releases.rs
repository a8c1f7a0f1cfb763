//! Programs of other oneAPI releases.

use crate::support::{run, scratch, source};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_testing::{Trace, Tree, c_compiler, oneapi_python, output, root, saxpy, stage, through};

fn tree() -> Tree {
    stage(&["ur-loader", "ur-loader-oneapi-2025-3", "ur-adapter-native-cpu"])
}

#[test]
fn a_program_of_2025_runs_over_its_own_library() {
    let (tree, program, mut cc) = (tree(), scratch("oneapi_2025"), c_compiler());
    let (example, lib) = (saxpy(&tree, &scratch("saxpy_2025")).unwrap(), tree.lib().join("oneapi-2025.3"));
    cc.arg("-I").arg(tree.include().join("oneapi-2025.3")).arg("-I").arg(root().join("xtask/testing/c"));
    output(cc.arg(source("oneapi_2025.c")).arg(lib.join("libur_loader.so.0")).arg("-o").arg(&program))
        .unwrap();
    let (printed, _) =
        run(Command::new(program).arg(example.kernels.join("saxpy.so")).env("LD_LIBRARY_PATH", lib));
    assert_eq!(printed, "7 9");
}

/// A program of 2025.3 in `folder`, and its one argument. It links a stand-in for each of `libraries`.
fn program_of_2025(folder: &Path, libraries: &[&str]) -> [PathBuf; 2] {
    let (tree, program, mut cc) = (tree(), folder.join("bin/program"), c_compiler());
    let (example, lib) = (saxpy(&tree, &folder.join("bin")).unwrap(), tree.lib().join("oneapi-2025.3"));
    cc.arg("-I").arg(tree.include().join("oneapi-2025.3")).arg("-I").arg(root().join("xtask/testing/c"));
    cc.arg(source("oneapi_2025.c")).arg(lib.join("libur_loader.so.0")).arg("-Wl,--no-as-needed");
    for name in libraries {
        let soname = format!("-Wl,-soname,{name}");
        output(c_compiler().args(["-shared", &soname, "-lc", "-o"]).arg(folder.join(name))).unwrap();
        cc.arg(folder.join(name)).arg("-Wl,-rpath,$ORIGIN/..");
    }
    output(cc.arg("-o").arg(&program)).unwrap();
    [program, example.kernels.join("saxpy.so")]
}

fn urtrace(folder: &Path, options: &[&str]) -> Command {
    let mut urtrace = Command::new(tree().bin("urtrace"));
    urtrace.current_dir(folder).env("ONEAPI_DEVICE_SELECTOR", "native_cpu:*").args(options).arg("--");
    urtrace
}

#[test]
fn urtrace_finds_a_program_of_2025_behind_any_wrapper() {
    let folder = tempfile::tempdir().unwrap();
    let program = program_of_2025(folder.path(), &["libsycl.so.8"]);
    fs::write(folder.path().join("job.sh"), "cd bin && ./program ./saxpy.so").unwrap();
    for wrapper in [&[][..], &["timeout", "60"], &["sh", "-c", "\"$0\" \"$1\""], &["env", "sh", "job.sh"]] {
        assert_eq!(run(urtrace(folder.path(), &[]).args(wrapper).args(&program)).0, "7 9", "{wrapper:?}");
        assert!(Trace::read(&folder.path().join("trace.json")).named("urEnqueueKernelLaunch").count() > 0);
    }
}

#[test]
fn urtrace_goes_by_an_environment_of_2025_and_leaves_its_children_their_own_release() {
    let folder = tempfile::tempdir().unwrap();
    let program = program_of_2025(folder.path(), &[]);
    fs::create_dir(folder.path().join("lib")).unwrap();
    fs::write(folder.path().join("lib/libsycl.so.8"), "").unwrap();
    assert_eq!(run(urtrace(folder.path(), &[]).args(["timeout", "60"]).args(&program)).0, "7 9");
    let shell = folder.path().join("bin/sh");
    std::os::unix::fs::symlink("/bin/sh", &shell).unwrap();
    let script = "grep -qF oneapi-2025.3 /proc/$$/maps && ! grep -qF oneapi-2025.3 /proc/self/maps && true";
    run(urtrace(folder.path(), &[]).arg(shell).args(["-c", script]));
}

#[test]
fn a_flag_names_the_release_of_a_program_that_does_not_show_it() {
    let folder = tempfile::tempdir().unwrap();
    let program = program_of_2025(folder.path(), &[]);
    let mut named = urtrace(folder.path(), &["--release", "2025.3"]);
    assert_eq!(run(named.args(["timeout", "60"]).args(&program)).0, "7 9");
}

mod needs_shared {
    #[test]
    #[ignore = "needs ../shared"]
    fn the_library_and_header_of_2025_have_its_abi() {
        let (tree, abi) = (super::tree(), tenon_testing::shared().join("abi"));
        let mut check = super::Command::new(abi.join("check"));
        check.arg(abi.join("oneapi-2025.3.json")).arg(tree.include().join("oneapi-2025.3"));
        super::output(check.arg(tree.lib().join("oneapi-2025.3/libur_loader.so.0"))).unwrap();
    }
}

mod needs_oneapi {
    use super::*;

    /// What Python prints under `urtrace --validate`, which must find nothing to refuse, and the trace.
    fn traced(arguments: &[&str]) -> (String, Trace) {
        let folder = tempfile::tempdir().unwrap();
        let mut urtrace = through(&tree(), &["--validate"], oneapi_python("2026.2.1").args(arguments));
        let (printed, said) = run(urtrace.current_dir(&folder));
        assert!(!said.contains("<VALIDATION>[ERROR]: ur"), "{said}");
        // libsycl releases its adapters last of all, so they show whether leaks are counted too early.
        assert!(!said.contains("ur_adapter_handle_t"), "{said}");
        (printed, Trace::read(&folder.path().join("trace.json")))
    }

    #[test]
    #[ignore = "needs oneAPI"]
    fn a_dpnp_script_gives_kernels_by_name_with_their_arrows() {
        let (printed, trace) = traced(&["-c", "import dpnp; print(int(dpnp.sum(dpnp.arange(1000) * 2)))"]);
        assert_eq!(printed, "999000\n");
        assert!(trace.arrows().iter().any(|(_, work)| work["name"].as_str().unwrap().contains("multiply")));
    }

    #[test]
    #[ignore = "needs oneAPI"]
    fn dpctl_passes_its_own_tests() {
        let tests =
            ["dpctl.tests.test_sycl_queue", "dpctl.tests.test_sycl_usm", "dpctl.tests.test_sycl_event"];
        let options =
            ["-m", "pytest", "-q", "-p", "no:cacheprovider", "-k", "not test_cython_api", "--pyargs"];
        let (printed, trace) = traced(&[&options[..], &tests].concat());
        assert!(printed.contains(" passed") && trace.named("urQueueCreate").count() > 50, "{printed}");
    }
}
