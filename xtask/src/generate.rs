//! `cargo xtask generate`

use anyhow::{Result, bail};

#[derive(clap::Args, Default)]
pub struct Options {
    /// Change nothing, and fail if anything is out of date.
    #[arg(long)]
    pub check: bool,
}

pub fn run(_options: &Options) -> Result<()> {
    bail!("the generator cannot read a spec yet")
}
