//! dpnp's time for small operations, through our loader and through Intel's.

use anyhow::Result;
use tenon_testing::{Profile, Tree, oneapi, oneapi_python, output, root, target, through};

const RELEASES: [&str; 2] = ["2026.1.2", "2026.2.1"];
const PASSES: usize = 20;

pub fn run() -> Result<()> {
    let tree = Tree::build(target().join("bench/dpnp"), &["ur-loader"], Profile::Release)?;
    println!(
        "| µs an operation | Intel's loader | Ours | Intel's again | Ours / Intel's |\n|---|---|---|---|---|"
    );
    for release in RELEASES {
        if !oneapi(release).exists() {
            println!("| {release} | skipped: `cargo xtask compare {release}` installs it | | | |");
            continue;
        }
        let script = || {
            let mut python = oneapi_python(release);
            python.arg(root().join("xtask/src/bench/small_operations.py"));
            python
        };
        // Intel's runs twice, to show how much of a difference is noise.
        let mut paths =
            [script(), through(&tree, &["--off"], &script()), script()].map(|it| (it, f64::INFINITY));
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
