//! `cargo xtask record`

use anyhow::Result;
use tenon_codegen::abi::releases::record;
use tenon_testing::root;

pub use tenon_codegen::abi::releases::Recording as Options;

pub fn run(release: &Options) -> Result<()> {
    println!("{}", record(&root().join("spec"), release)?.display());
    Ok(())
}
