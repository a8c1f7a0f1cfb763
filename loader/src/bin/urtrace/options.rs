//! The command line.

use clap::{Parser, ValueEnum};
use tenon_runtime::command;

/// Traces a program's Unified Runtime calls and its device work. The program needs no change: it can be SYCL
/// from any current oneAPI release, Python, or linked to a loader. Its exit status is passed on.
#[derive(Parser)]
#[command(name = "urtrace", version)]
pub struct Options {
    #[command(flatten)]
    pub common: command::Options,
    /// The oneAPI release that the program was built with [default: each process finds its own].
    #[arg(long, alias = "oneapi", value_name = "VERSION")]
    pub release: Option<Release>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Release {
    #[value(name = "2025.3", aliases = ["2025", "2025.3.0", "2025.3.1", "2025.3.2", "oneapi-2025.3"])]
    Of2025,
    #[value(name = "2026", aliases = ["2026.0", "2026.1", "2026.1.0", "2026.1.2", "2026.2", "2026.2.1"])]
    Of2026,
}
