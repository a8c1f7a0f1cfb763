//! Finding and installing mdBook. It is a program of its own, so that `xtask` does not wait for it to compile.

use crate::needs::conda_install;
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
    match conda_install(&format!("mdbook={SERIES}"), &folder) {
        Some(mut install) => run(&mut install),
        None => {
            run(cargo().args(["install", "--locked", &format!("mdbook@^{SERIES}"), "--root"]).arg(folder))
        }
    }
}
