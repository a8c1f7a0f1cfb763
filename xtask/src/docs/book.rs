//! mdBook's input: the checkout's pages at the same paths, so that their links hold, and a table of contents.

use anyhow::{Context, Result};
use std::fs;
use std::path::Path;

const FRONT: &str = "README.md";
const MANUAL: &str = "docs";
const REFERENCE: &str = "generated/reference";

pub fn write(checkout: &Path, book: &Path) -> Result<()> {
    let read =
        |page: &str| fs::read_to_string(checkout.join(page)).with_context(|| format!("cannot read {page}"));
    let mut contents = String::new();
    let mut add = |page: &str, indent: &str| -> Result<()> {
        let (text, copy) = (read(page)?, book.join("src").join(page));
        let title = text.lines().find_map(|line| line.strip_prefix("# "));
        contents +=
            &format!("{indent}- [{}]({page})\n", title.with_context(|| format!("{page} has no title"))?);
        fs::create_dir_all(copy.parent().unwrap_or(book))?;
        Ok(fs::write(copy, text)?)
    };

    add(FRONT, "")?;
    let (front, mut manual) = (read(FRONT)?, pages(checkout, MANUAL)?);
    // In the order of the README's last link to each, which is its table's; then those that it leaves out.
    manual.sort_by_key(|page| front.rfind(&format!("]({page})")).unwrap_or(usize::MAX));
    manual.iter().try_for_each(|page| add(page, ""))?;
    let index = format!("{REFERENCE}/{FRONT}");
    add(&index, "")?;
    pages(checkout, REFERENCE)?.iter().filter(|page| **page != index).try_for_each(|page| add(page, "  "))?;

    fs::write(book.join("src/SUMMARY.md"), contents)?;
    fs::write(book.join("site.css"), include_str!("site.css"))?;
    Ok(fs::write(book.join("book.toml"), include_str!("book.toml"))?)
}

/// The Markdown files of `folder`, by name.
fn pages(checkout: &Path, folder: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in checkout.join(folder).read_dir().with_context(|| format!("cannot read {folder}"))? {
        names.extend(entry?.file_name().to_string_lossy().strip_suffix(".md").map(str::to_owned));
    }
    names.sort();
    Ok(names.iter().map(|name| format!("{folder}/{name}.md")).collect())
}
