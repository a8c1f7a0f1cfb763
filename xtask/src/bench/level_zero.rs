//! A launch through our Level Zero adapter and through Intel's two, on the software driver.

use anyhow::{Result, ensure};
use std::env::join_paths;
use tenon_testing::{Profile, Tree, cache, oneapi, output, over_software_driver, root, target};

const PASSES: usize = 7;

pub fn run() -> Result<()> {
    let (intel, loader) = (oneapi("2026.2.1").join("lib"), cache().join("level-zero/lib"));
    ensure!(intel.exists() && loader.exists(), "run `cargo xtask test --install-deps --oneapi` first");
    let packages = ["ur-loader", "ur-adapter-level-zero", "ze-software-driver"];
    let tree = Tree::build(target().join("bench/level-zero"), &packages, Profile::Release)?;
    let program = tree.bin("launches");
    tree.compile_scenarios(&root().join("xtask/src/bench/level_zero.c"), &program)?;

    // For each case, the calls and then the nanoseconds.
    let mut adapters = [
        ("Tenon's", tree.library("ur_adapter_level_zero")),
        ("Intel's", intel.join("libur_adapter_level_zero.so.0")),
        ("Intel's v2", intel.join("libur_adapter_level_zero_v2.so.0")),
    ]
    .map(|(name, library)| (name, library, [f64::INFINITY; 6]));
    for _ in 0..PASSES {
        for (_, library, best) in &mut adapters {
            // Intel's adapters take only GPUs. All three run under Intel's loader, which is first on the path.
            let mut launches = over_software_driver(&tree, &program, "gpu=1");
            launches
                .env("LD_LIBRARY_PATH", join_paths([&loader, &intel])?)
                .env("UR_ADAPTERS_FORCE_LOAD", library);
            let printed =
                output(launches.arg(root().join("adapters/conformance/kernels/built/globals.spv")))?;
            for (best, figure) in best.iter_mut().zip(printed.split_whitespace()) {
                *best = best.min(figure.parse()?);
            }
        }
    }
    println!("| Driver calls, and host ns, a launch | In order | With an event | Out of order, chained |");
    println!("|---|---|---|---|");
    for (name, _, best) in adapters {
        let cells: Vec<_> = best.chunks(2).map(|case| format!("{:.1}, {:.0}", case[0], case[1])).collect();
        println!("| {name} | {} |", cells.join(" | "));
    }
    Ok(())
}
