//! The project's tasks. Each is thin: the work is done by a library or by another program.

mod bench;
mod compare;
mod coverage;
mod dist;
mod docs;
mod generate;
mod needs;
mod record;
mod run;
mod test;

use anyhow::Result;
use clap::Parser;
use std::time::Instant;

/// As `tenon` has.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Tenon's tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Generate, build, and run a kernel from C on each device found.
    Run,
    /// Lint, and run every test whose needs are met.
    Test(test::Options),
    /// Write generated/ from spec/, and likewise for each example API.
    Generate(generate::Options),
    /// Show which adapter implements which function and query, or the method that one lacks.
    Coverage(coverage::Options),
    /// Build a relocatable release tree in target/dist, with the Python wheel.
    Dist,
    /// Build the manual and the reference as a searchable site in target/docs.
    Docs(docs::Options),
    /// Record another oneAPI release's ABI in spec/releases.
    Record(record::Options),
    /// Run dpctl's and dpnp's tests on a oneAPI release, without our loader and through it, and compare.
    Compare(compare::Options),
    /// Measure every published figure, each beside its baseline.
    Bench(bench::Options),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Run => run::run(),
        Task::Test(options) => test::run(&options),
        Task::Generate(options) => generate::run(&options),
        Task::Coverage(options) => coverage::run(&options),
        Task::Dist => dist::run(),
        Task::Docs(options) => docs::run(&options),
        Task::Record(options) => record::run(&options),
        Task::Compare(options) => compare::run(&options),
        Task::Bench(options) => bench::run(&options),
    }
}

/// Does one part of a task, and says when it starts and how long it took.
fn step<T>(name: &str, work: impl FnOnce() -> Result<T>) -> Result<T> {
    println!("==> {name}");
    let start = Instant::now();
    let made = work()?;
    println!("==> {name}: done in {} s", start.elapsed().as_secs());
    Ok(made)
}
