//! Finding and installing mdBook. It is a program of its own, so that `xtask` does not wait for it to compile.

use anyhow::Result;
use std::process::Command;
use tenon_testing::{cache, cargo, output, run};

const SERIES: &str = "0.5";

/// Ours, or else the user's.
pub fn find() -> Option<Command> {
    let is_usable = |program: &_| {
        output(Command::new(program).arg("--version"))
            .is_ok_and(|version| version.contains(&format!("v{SERIES}.")))
    };
    [cache().join("mdbook/bin/mdbook"), "mdbook".into()].into_iter().find(is_usable).map(Command::new)
}

/// From conda-forge where there is micromamba, which takes seconds; else from source.
pub fn install() -> Result<()> {
    let folder = cache().join("mdbook");
    if output(Command::new("micromamba").arg("--version")).is_err() {
        return run(cargo()
            .args(["install", "--locked", &format!("mdbook@^{SERIES}"), "--root"])
            .arg(folder));
    }
    let mut create = Command::new("micromamba");
    create.args(["create", "--yes", "--channel", "conda-forge", &format!("mdbook={SERIES}"), "--prefix"]);
    run(create.arg(folder))
}
