//! `cargo xtask docs`

mod book;
mod links;
pub mod mdbook;

use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::PathBuf;
use tenon_testing::{output, root, target};

#[derive(clap::Args)]
pub struct Options {
    /// The checkout whose pages to use [default: this one].
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
}

pub fn run(options: &Options) -> Result<()> {
    let (checkout, site) = match &options.from {
        Some(checkout) => (checkout.as_path(), checkout.join("target/docs")),
        None => (root(), target().join("docs")),
    };
    if mdbook::find().is_none() {
        eprintln!("installing mdBook");
        mdbook::install()?;
    }
    let book = tempfile::tempdir()?;
    book::write(checkout, book.path())?;
    fs::create_dir_all(&site)?;
    let mut mdbook = mdbook::find().context("mdBook does not start")?;
    output(mdbook.arg("build").arg(book.path()).arg("--dest-dir").arg(site.canonicalize()?))?;
    let broken = links::resolve(&site, checkout)?;
    ensure!(broken.is_empty(), "these links lead nowhere:\n{}", broken.join("\n"));
    println!("{}", site.join("index.html").display());
    Ok(())
}
