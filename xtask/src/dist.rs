//! `cargo xtask dist`

use crate::needs;
use anyhow::Result;
use std::fs;
use tenon_testing::{Profile, Tree, root, target, wheel};

/// The packages whose libraries and commands are released.
const SHIPPED: &[&str] = &[
    // One a line, in the order of the map.
    "tenon-codegen",
    "ur-adapter-cuda",
    "ur-adapter-level-zero",
    "ur-adapter-mock",
    "ur-adapter-native-cpu",
    "ur-conformance",
    "ur-loader",
    "ur-loader-oneapi-2025-3",
];

pub fn run() -> Result<()> {
    let tree = build()?;
    println!("{}", tree.dir.display());
    if needs::has_pip() {
        eprintln!("building the wheel");
        println!("{}", wheel(&tree.dir, Profile::Release)?.display());
    } else {
        println!("skipped: the wheel, which needs Python with pip");
    }
    Ok(())
}

pub fn build() -> Result<Tree> {
    // Built aside, so that a failure leaves the earlier tree whole and a success leaves nothing stale.
    let (dir, aside) = (target().join("dist"), target().join("dist.partial"));
    if aside.exists() {
        fs::remove_dir_all(&aside)?;
    }
    let tree = Tree::build(aside, SHIPPED, Profile::Release)?;
    fs::copy(root().join("LICENSE"), tree.dir.join("LICENSE"))?;
    if dir.exists() {
        fs::remove_dir_all(&dir)?;
    }
    fs::rename(tree.dir, &dir)?;
    Ok(Tree { dir })
}
