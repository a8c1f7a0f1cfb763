//! dpnp's time for small operations, through our loader and through Intel's.

use super::against::{Figures, Trial, best};
use super::build::Build;
use anyhow::Result;
use std::process::Command;
use tenon_testing::{oneapi, oneapi_python, output, root, through};

const RELEASES: [&str; 2] = ["2026.1.2", "2026.2.1"];
const PASSES: usize = 20;

pub fn run() -> Result<()> {
    let tree = Build::today().tree("dpnp", &["ur-loader"])?;
    println!(
        "| µs an operation | Intel's loader | Ours | Intel's again | Ours / Intel's |\n|---|---|---|---|---|"
    );
    for release in RELEASES {
        if !oneapi(release).exists() {
            println!("| {release} | skipped: `cargo xtask compare {release}` installs it | | | |");
            continue;
        }
        // Intel's runs twice, to show how much of a difference is noise.
        let mut paths = [script(release), through(&tree, &["--off"], &script(release)), script(release)]
            .map(|it| (it, f64::INFINITY));
        for _ in 0..PASSES {
            for (command, best) in &mut paths {
                *best = best.min(output(command)?.trim().parse()?);
            }
        }
        let [theirs, ours, again] = paths.map(|(_, best)| best);
        println!("| {release} | {theirs:.1} | {ours:.1} | {again:.1} | {:.2} |", ours / theirs);
    }
    Ok(())
}

pub fn prepare(build: &Build) -> Result<Trial> {
    let tree = build.tree("dpnp", &["ur-loader"])?;
    let run = move || {
        let mut figures = Figures::new();
        for release in RELEASES.into_iter().filter(|release| oneapi(release).exists()) {
            let printed = output(&mut through(&tree, &["--off"], &script(release)))?;
            figures.push((format!("µs an operation, on {release}"), printed.trim().parse()?));
        }
        Ok(figures)
    };
    Ok(Trial { passes: PASSES, pick: best, run: Box::new(run) })
}

fn script(release: &str) -> Command {
    let mut python = oneapi_python(release);
    python.arg(root().join("xtask/src/bench/small_operations.py"));
    python
}
