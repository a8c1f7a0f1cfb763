//! `cargo xtask bench`

mod bindings;
mod calls;
mod cuda;
mod dispatch;
mod dpnp;
mod generator;
mod layers;
mod level_zero;

use anyhow::{Result, ensure};

/// Measures a set of figures and prints them, each beside its baseline.
type Benchmark = fn() -> Result<()>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    // One a line. Each has a module below this one.
    ("generator", generator::run),
    ("dispatch", dispatch::run),
    ("layers", layers::run),
    ("bindings", bindings::run),
    ("cuda", cuda::run),
    ("level-zero", level_zero::run),
    ("dpnp", dpnp::run),
];

#[derive(clap::Args)]
pub struct Options {
    /// The benchmarks to run; all, if none is named.
    names: Vec<String>,
}

pub fn run(options: &Options) -> Result<()> {
    let known: Vec<_> = BENCHMARKS.iter().map(|(name, _)| *name).collect();
    for name in &options.names {
        ensure!(
            known.contains(&name.as_str()),
            "no benchmark is called `{name}`; there are {}",
            known.join(", ")
        );
    }
    for (name, benchmark) in BENCHMARKS {
        if options.names.is_empty() || options.names.iter().any(|wanted| wanted == name) {
            println!("\n## {name}\n");
            benchmark()?;
        }
    }
    Ok(())
}
