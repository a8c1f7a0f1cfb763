//! dpnp's time for small operations, through our loader and through Intel's.

use anyhow::Result;
use tenon_testing::{Profile, Tree, oneapi, oneapi_python, output, root, target, through};

const RELEASES: [&str; 2] = ["2026.1.2", "2026.2.1"];
const PASSES: usize = 15;

pub fn run() -> Result<()> {
    let tree = Tree::build(target().join("bench/dpnp"), &["ur-loader"], Profile::Release)?;
    println!("| µs an operation | Intel's loader | Ours | Ours / Intel's |\n|---|---|---|---|");
    for release in RELEASES {
        if !oneapi(release).exists() {
            println!("| {release} | skipped: `cargo xtask compare {release}` installs it | | |");
            continue;
        }
        let mut script = oneapi_python(release);
        script.arg(root().join("xtask/src/bench/small_operations.py"));
        let mut paths = [(through(&tree, &["--off"], &script), Vec::new()), (script, Vec::new())];
        for _ in 0..PASSES {
            for (command, times) in &mut paths {
                times.push(output(command)?.trim().parse::<f64>()?);
            }
        }
        let [ours, theirs] = paths.map(|(_, mut times)| {
            times.sort_by(f64::total_cmp);
            times[PASSES / 2]
        });
        println!("| {release} | {theirs:.1} | {ours:.1} | {:.3} |", ours / theirs);
    }
    Ok(())
}
