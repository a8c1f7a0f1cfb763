//! The released `ur-conformance` over today's loader, first with a released adapter and then with today's.

use super::{Mixed, command, today};
use std::collections::BTreeSet;
use std::process::Command;
use tenon_testing::{Tree, output};

const SUITE: &str = "bin/ur-conformance";

/// The cases that pass. None may fail.
fn passed_cases(mut suite: Command) -> BTreeSet<String> {
    let report = output(suite.args(["--timeout", "120", "--verbose"])).unwrap_or_else(|error| {
        let report = error.to_string();
        let rest: Vec<_> = report.lines().filter(|line| !line.starts_with("  passed  ")).collect();
        panic!("{}", rest.join("\n"))
    });
    let passed = report.lines().filter_map(|line| line.strip_prefix("  passed  ")?.rsplit_once(" ("));
    passed.map(|(case, _time)| case.to_owned()).collect()
}

/// No case fails, and today's adapter skips none that the released one passes.
fn both_adapters_pass(today: &Tree, released_libraries: &[&str], suite: impl Fn(&Tree) -> Command) {
    let with_released = Mixed::new(today, &[&[SUITE], released_libraries].concat());
    let before = passed_cases(suite(&with_released.tree));
    assert!(before.len() > 800, "only {} cases pass with the released adapter", before.len());

    let with_todays = Mixed::new(today, &[SUITE]);
    let after = passed_cases(suite(&with_todays.tree));
    let lost: Vec<_> = before.difference(&after).collect();
    assert!(lost.is_empty(), "today's adapter skips {lost:#?}");
}

fn on_native_cpu(layers: &str) {
    both_adapters_pass(&today(), &["lib/libur_adapter_native_cpu.so.0"], |tree| {
        let mut suite = command(tree.bin("ur-conformance"));
        suite.env("UR_ENABLE_LAYERS", layers);
        suite
    });
}

#[test]
#[ignore = "needs the git history"]
fn it_passes_on_native_cpu() {
    on_native_cpu("");
}

#[test]
#[ignore = "needs the git history"]
fn it_passes_on_native_cpu_under_full_validation() {
    on_native_cpu("UR_LAYER_FULL_VALIDATION");
}

mod needs_gpu {
    use super::both_adapters_pass;
    use crate::needs_history::{command, today_with_cuda};

    #[test]
    #[ignore = "needs the git history and an NVIDIA GPU"]
    fn it_passes_on_cuda() {
        let released = ["lib/libur_adapter_cuda.so.0"];
        both_adapters_pass(&today_with_cuda(), &released, |tree| command(tree.bin("ur-conformance")));
    }
}

mod needs_oneapi {
    mod needs_level_zero {
        use crate::needs_history::suite::both_adapters_pass;
        use tenon_testing::{cache, over_software_driver, stage};

        /// The released adapter gets the released driver, since today's refuses what that adapter got wrong.
        #[test]
        #[ignore = "needs the git history, oneAPI and Level Zero's loaders"]
        fn it_passes_on_the_software_driver() {
            let today =
                stage(&["ur-loader", "ur-adapter-level-zero", "ur-conformance", "ze-software-driver"]);
            let released = ["lib/libur_adapter_level_zero.so.0", "lib/libze_software_driver.so.0"];
            both_adapters_pass(&today, &released, |tree| {
                let mut suite = over_software_driver(tree, tree.bin("ur-conformance"), "seed=2");
                suite.env("LD_LIBRARY_PATH", cache().join("level-zero/lib"));
                suite
            });
        }
    }
}
