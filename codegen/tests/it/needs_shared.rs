use crate::dialects::generate_both_ways;
use std::process::Command;
use tenon_testing::{output, shared};

/// `differences` are the facts that a release has and its public spec does not.
fn holds_its_facts(spec: &str, facts: &str, differences: &[&str]) {
    let project = generate_both_ways(&shared().join("upstream").join(spec));
    for out in ["direct", "imported"] {
        let mut check = Command::new(shared().join("abi/check"));
        check.arg(shared().join("abi").join(facts)).arg(project.path(out).join("include"));
        let report = String::from_utf8(check.output().unwrap().stdout).unwrap();
        let untrue = report.lines().filter_map(|line| line.strip_prefix("not so: ")?.split(' ').next());
        assert!(report.contains("ABI facts hold") && untrue.eq(differences.iter().copied()), "{report}");
    }
    let mut rustc = Command::new("rustc");
    rustc.args(["--edition=2024", "--crate-type=lib", "--emit=metadata", "--out-dir"]).arg(project.path(""));
    output(rustc.arg(project.path("direct/sys/src/lib.rs"))).unwrap();
}

#[test]
#[ignore = "needs ../shared"]
fn level_zeros_own_spec_gives_its_released_abi_and_rust_that_compiles() {
    holds_its_facts("level-zero", "level-zero-1.17.json", &[]);
}

#[test]
#[ignore = "needs ../shared"]
fn unified_runtimes_own_spec_gives_its_released_abi_and_rust_that_compiles() {
    holds_its_facts("unified-runtime", "oneapi-2026.2.json", &["UR_KERNEL_LAUNCH_PROPERTIES_FLAGS_MASK"]);
}
