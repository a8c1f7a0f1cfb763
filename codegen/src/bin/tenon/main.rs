//! The `tenon` command. Exit status: 0 for success, 1 for a fault or a break, 2 for a wrong call.

mod check;
mod diff;
mod dist;
mod generate;
mod header;
mod import;
mod new;
mod record;
mod shared;
mod trace;
mod upgrade;
mod verify;

use clap::Parser;
use std::process::ExitCode;

/// Generating is mostly making and dropping small tokens, which the system's allocator is slower at.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// Turns a YAML description of a C API into headers, bindings, a loader and adapter traits.
#[derive(Parser)]
#[command(name = "tenon", version)]
enum Command {
    /// Report every fault in a spec, and write nothing.
    Check(check::Args),
    /// Write everything that follows from a spec.
    Generate(generate::Args),
    /// Write a spec from a C header, add what a newer header has, or convert a spec from upstream's dialect.
    Import(import::Args),
    /// Name each difference between a spec and a C header. One in their ABIs exits 1.
    Verify(verify::Args),
    /// Sort the changes between two ABIs into breaking and compatible. A break exits 1.
    Diff(diff::Args),
    /// Run a program of an existing library under tracing and validation.
    Trace(trace::Args),
    /// Start a working project for a new API.
    New(new::Args),
    /// Build a project's release tree: libraries, headers, info and trace commands, and a wheel.
    Dist(dist::Args),
    /// Move a project that an earlier release made to this release's layout, and generate.
    Upgrade(upgrade::Args),
    /// Record another release's ABI from its headers, so that the loader can serve it.
    Record(record::Args),
}

fn main() -> ExitCode {
    match Command::parse() {
        Command::Check(args) => check::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Import(args) => import::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Diff(args) => diff::run(&args),
        Command::Trace(args) => trace::run(&args),
        Command::New(args) => new::run(&args),
        Command::Dist(args) => dist::run(&args),
        Command::Upgrade(args) => upgrade::run(&args),
        Command::Record(args) => record::run(&args),
    }
}
