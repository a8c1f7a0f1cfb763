//! `cargo xtask test`

use crate::needs::{NEEDS, Need};
use crate::{generate, step};
use anyhow::Result;
use tenon_testing::{cargo, python_tool, run as execute};

#[derive(clap::Args)]
pub struct Options {
    /// Install what tests need and this machine lacks (Debian packages, Python environments).
    #[arg(long)]
    install_deps: bool,
    /// Add the suites that need Intel's oneAPI runtime (several GB).
    #[arg(long)]
    oneapi: bool,
}

pub fn run(options: &Options) -> Result<()> {
    let wanted = |need: &Need| options.oneapi || !need.oneapi;
    for need in NEEDS.iter().filter(|need| options.install_deps && wanted(need) && !(need.is_met)()) {
        if let Some(install) = need.install {
            step(&format!("installing {}", need.what), install)?;
        }
    }
    let (met, unmet): (Vec<_>, Vec<_>) = NEEDS.iter().partition(|need| wanted(need) && (need.is_met)());

    step("generated files", || generate::run(&generate::Options { check: true, ..Default::default() }))?;
    step("rustfmt", || execute(cargo().args(["fmt", "--all", "--check"])))?;
    step("clippy", || {
        execute(cargo().args(["clippy", "--workspace", "--all-targets", "--locked", "--", "-D", "warnings"]))
    })?;
    if met.iter().any(|need| need.name == "python") {
        step("ruff", || execute(python_tool("ruff").args(["check", "--no-cache"])))?;
        step("mypy", || execute(&mut python_tool("mypy")))?;
    }
    step("tests", || execute(cargo().args(["test", "--workspace", "--locked", "--no-fail-fast"])))?;
    if !met.is_empty() {
        step("tests with further needs", || {
            let mut tests = cargo();
            tests.args(["test", "--workspace", "--locked", "--no-fail-fast", "--tests", "--", "--ignored"]);
            tests.args(met.iter().map(|need| format!("needs_{}::", need.name)));
            execute(tests.args(unmet.iter().map(|need| format!("--skip=needs_{}::", need.name))))
        })?;
    }
    for need in unmet {
        let remedy = match need {
            Need { oneapi: true, .. } => " (add --install-deps --oneapi)",
            Need { install: Some(_), .. } => " (add --install-deps)",
            _ => "",
        };
        println!("skipped: the tests that need {}{remedy}", need.what);
    }
    Ok(())
}
