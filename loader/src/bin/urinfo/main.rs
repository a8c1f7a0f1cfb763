//! `urinfo`: the devices that the loader finds, and why any backend has none.

mod loader;
mod show;
mod survey;

use anyhow::Result;
use clap::Parser;
use std::io::{self, Write};

/// Lists the devices that ONEAPI_DEVICE_SELECTOR leaves, says why each absent backend is absent, and names the layers.
#[derive(Parser)]
#[command(name = "urinfo", version)]
struct Options {
    /// Show the answer to every query, for each adapter, platform and device.
    #[arg(short, long)]
    verbose: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let report = survey::run(&loader::Loader::start()?, options.verbose)?;
    let text = if options.json { show::json(&report) } else { show::text(&report) };
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}
