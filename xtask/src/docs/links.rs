//! The links of the built site, which mdBook does not check.

use anyhow::Result;
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// Copies in the pictures and source files that pages link to, and returns the links that still lead nowhere.
pub fn resolve(site: &Path, checkout: &Path) -> Result<Vec<String>> {
    let mut pages = BTreeMap::new();
    for page in files(site)?.into_iter().filter(|path| path.extension().is_some_and(|end| end == "html")) {
        pages.insert(page.strip_prefix(site)?.to_owned(), fs::read_to_string(&page)?);
    }
    let ids: BTreeMap<_, HashSet<_>> =
        pages.iter().map(|(page, html)| (page, values(html, " id=\"").collect())).collect();
    let mut broken = Vec::new();
    // The other pages are mdBook's own.
    for (page, html) in pages.iter().filter(|(page, _)| checkout.join(page).with_extension("md").exists()) {
        for link in values(html, " href=\"").chain(values(html, " src=\"")).filter(|link| !link.contains(':'))
        {
            let (path, id) = link.split_once('#').unwrap_or((link, ""));
            let leads_somewhere = match follow(page, path) {
                Some(to) if ids.contains_key(&to) => id.is_empty() || ids[&to].contains(id),
                Some(to) => site.join(&to).is_file() || copy_in(&to, checkout, site)?,
                None => false,
            };
            if !leads_somewhere {
                broken.push(format!(
                    "{}: {}",
                    page.with_extension("md").display(),
                    link.replace(".html", ".md")
                ));
            }
        }
    }
    Ok(broken)
}

/// The values of an attribute. mdBook always quotes them so, and never leaves a `<` in text.
fn values<'a>(html: &'a str, opening: &'a str) -> impl Iterator<Item = &'a str> {
    let tags = html.split('<').filter_map(|rest| Some(rest.split_once('>')?.0));
    tags.filter_map(move |tag| Some(tag.split_once(opening)?.1.split_once('"')?.0))
}

/// Where `link` leads from `page`, unless that is out of the site.
fn follow(page: &Path, link: &str) -> Option<PathBuf> {
    let mut to = if link.is_empty() { page } else { page.parent()? }.to_owned();
    for part in Path::new(link).components() {
        match part {
            Component::Normal(name) => to.push(name),
            Component::ParentDir if to.pop() => {}
            Component::CurDir => {}
            _ => return None,
        }
    }
    Some(to)
}

/// Whether the checkout has this file or folder.
fn copy_in(path: &Path, checkout: &Path, site: &Path) -> Result<bool> {
    // The whole checkout holds the site itself.
    if path.as_os_str().is_empty() || !checkout.join(path).exists() {
        return Ok(false);
    }
    for file in files(&checkout.join(path))? {
        let copy = site.join(file.strip_prefix(checkout)?);
        fs::create_dir_all(copy.parent().unwrap_or(site))?;
        fs::copy(file, copy)?;
    }
    Ok(true)
}

fn files(below: &Path) -> Result<Vec<PathBuf>> {
    let entries = WalkDir::new(below).into_iter().collect::<Result<Vec<_>, _>>()?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.file_type().is_file())
        .map(|entry| entry.into_path())
        .collect())
}
