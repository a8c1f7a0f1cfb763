//! A launch through our Level Zero adapter and through Intel's two, on the software driver.

use super::against::{Figures, Trial, best};
use super::build::Build;
use anyhow::{Result, ensure};
use std::env::join_paths;
use std::path::Path;
use std::process::Command;
use tenon_testing::{Tree, cache, oneapi, output, over_software_driver, root};

const PASSES: usize = 7;
const CASES: [&str; 3] = ["In order", "With an event", "Out of order, chained"];
const PACKAGES: &[&str] = &["ur-loader", "ur-adapter-level-zero", "ze-software-driver"];

pub fn run() -> Result<()> {
    let (tree, intel) = (todays_tree()?, oneapi("2026.2.1").join("lib"));
    // For each case, the calls and then the nanoseconds.
    let mut adapters = [
        ("Tenon's", tree.library("ur_adapter_level_zero")),
        ("Intel's", intel.join("libur_adapter_level_zero.so.0")),
        ("Intel's v2", intel.join("libur_adapter_level_zero_v2.so.0")),
    ]
    .map(|(name, library)| (name, library, [f64::INFINITY; 2 * CASES.len()]));
    for _ in 0..PASSES {
        for (_, library, best) in &mut adapters {
            let printed = output(&mut launches(&tree, library)?)?;
            for (best, figure) in best.iter_mut().zip(printed.split_whitespace()) {
                *best = best.min(figure.parse()?);
            }
        }
    }
    println!("| Driver calls, and host ns, a launch | {} |", CASES.join(" | "));
    println!("|---|---|---|---|");
    for (name, _, best) in adapters {
        let cells: Vec<_> = best.chunks(2).map(|case| format!("{:.1}, {:.0}", case[0], case[1])).collect();
        println!("| {name} | {} |", cells.join(" | "));
    }
    Ok(())
}

/// The driver is today's for every build, since its own time is most of each figure.
pub fn prepare(build: &Build) -> Result<Trial> {
    let adapter = build.tree("level-zero", PACKAGES)?;
    let mut launches = launches(&todays_tree()?, &adapter.library("ur_adapter_level_zero"))?;
    let run = move || {
        let mut figures = Figures::new();
        for (case, line) in CASES.iter().zip(output(&mut launches)?.lines()) {
            for (unit, figure) in ["driver calls", "ns"].iter().zip(line.split_whitespace()) {
                figures.push((format!("{case}: {unit}"), figure.parse()?));
            }
        }
        Ok(figures)
    };
    Ok(Trial { passes: PASSES, pick: best, run: Box::new(run) })
}

fn todays_tree() -> Result<Tree> {
    let tree = Build::today().tree("level-zero", PACKAGES)?;
    tree.compile_scenarios(&root().join("xtask/src/bench/level_zero.c"), &tree.bin("launches"))?;
    Ok(tree)
}

fn launches(tree: &Tree, adapter: &Path) -> Result<Command> {
    let (intel, loader) = (oneapi("2026.2.1").join("lib"), cache().join("level-zero/lib"));
    ensure!(intel.exists() && loader.exists(), "run `cargo xtask test --install-deps --oneapi` first");
    // Intel's adapters take only GPUs. Every adapter runs under Intel's loader, which is first on the path.
    let mut launches = over_software_driver(tree, tree.bin("launches"), "gpu=1");
    launches.env("LD_LIBRARY_PATH", join_paths([loader, intel])?).env("UR_ADAPTERS_FORCE_LOAD", adapter);
    launches.arg(root().join("adapters/conformance/kernels/built/globals.spv"));
    Ok(launches)
}
