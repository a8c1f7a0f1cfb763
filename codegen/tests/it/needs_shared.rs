use crate::dialects::generate_both_ways;
use crate::project::Project;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;
use tenon_testing::{output, shared};

/// `differences` are the facts that a release has and its public spec does not.
fn holds_its_facts(spec: &Path, facts: &str, differences: &[&str]) -> Project {
    let project = generate_both_ways(spec);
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
    project
}

/// The runtime section, and the names with digits that upstream's header derives.
const USES_LEVEL_ZERO: &str = "#include <assert.h>
#include <zer_api.h>
ze_device_get_p2_p_properties_params_t peers;
ze_mem_get_pitch_for2d_image_params_t pitch;
int main(void) {
    const ze_command_queue_desc_t *queue = &zeDefaultGPUImmediateCommandQueueDesc;
    assert(queue->stype == ZE_STRUCTURE_TYPE_COMMAND_QUEUE_DESC && !queue->pNext);
    assert(queue->flags == (ZE_COMMAND_QUEUE_FLAG_IN_ORDER | ZE_COMMAND_QUEUE_FLAG_COPY_OFFLOAD_HINT));
    assert(queue->mode == ZE_COMMAND_QUEUE_MODE_ASYNCHRONOUS);
    assert(zeDefaultGPUDeviceMemAllocDesc.flags == ZE_DEVICE_MEM_ALLOC_FLAG_BIAS_CACHED);
    assert(sizeof zerGetDefaultContext() == 8 && sizeof zerTranslateDeviceHandleToIdentifier(0) == 4);
}
";

#[test]
#[ignore = "needs ../shared"]
fn level_zeros_own_spec_gives_its_released_abi_and_rust_that_compiles() {
    let (whole, upstream) = (tempfile::tempdir().unwrap(), shared().join("upstream"));
    for (name, part) in [
        ("config.ini", "level-zero/config.ini"),
        ("core", "level-zero/core"),
        ("runtime", "level-zero-runtime"),
    ] {
        symlink(upstream.join(part), whole.path().join(name)).unwrap();
    }
    let project = holds_its_facts(whole.path(), "level-zero-1.17.json", &[]);
    project.write("use.c", USES_LEVEL_ZERO);
    for out in ["direct", "imported"] {
        let flags = ["-Wall", "-Werror", "use.c", "-ouse", &format!("-I{out}/include")];
        output(Command::new("cc").args(flags).current_dir(project.path(""))).unwrap();
        output(&mut Command::new(project.path("use"))).unwrap();
    }
}

#[test]
#[ignore = "needs ../shared"]
fn unified_runtimes_own_spec_gives_its_released_abi_and_rust_that_compiles() {
    let spec = shared().join("upstream/unified-runtime");
    holds_its_facts(&spec, "oneapi-2026.2.json", &["UR_KERNEL_LAUNCH_PROPERTIES_FLAGS_MASK"]);
}

#[test]
#[ignore = "needs ../shared"]
fn each_function_of_upstreams_specs_is_in_a_binding_or_in_the_list() {
    for spec in ["level-zero", "unified-runtime"] {
        crate::left_out::is_accounted_for(&shared().join("upstream").join(spec));
    }
}
