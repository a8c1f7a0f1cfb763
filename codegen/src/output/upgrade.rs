//! Moves a project's workspace to the layout that `tenon new` now gives.

use super::Plan;
use super::first_release::RuntimeCopy;
use super::workspace::{self, RUNTIME, Workspace};
use crate::Error;
use crate::emit::{File, Package, runtime};
use std::fs;
use std::path::{Path, PathBuf};
use toml_edit::{Array, DocumentMut, Item, TableLike, Value, value};
use walkdir::{DirEntry, WalkDir};

/// Adds to `plan` what makes `packages`, which are below `out`, members of `workspace`, and what takes `copy` away.
pub fn add_to(
    plan: &mut Plan,
    workspace: &Workspace,
    out: &Path,
    packages: &[Package],
    copy: Option<&RuntimeCopy>,
) -> Result<(), Error> {
    let out = workspace::resolved(out);
    let below_root = |folder: &str| out.strip_prefix(&workspace.root).unwrap_or(&out).join(folder);
    let mut manifest = workspace.manifest.clone();

    if let Some(copy) = copy
        && let Some(generated) = packages.iter().find(|package| package.folder == runtime::FOLDER)
    {
        let old = workspace::resolved(&copy.folder);
        let declared = &mut manifest["workspace"]["dependencies"][RUNTIME];
        declared["path"] = value(below_root(runtime::FOLDER).to_string_lossy().as_ref());
        declared["package"] = value(&generated.name);
        declared.as_inline_table_mut().into_iter().for_each(|keys| keys.fmt());
        for list in ["members", "default-members"] {
            if let Some(members) = manifest["workspace"].get_mut(list).and_then(Item::as_array_mut) {
                members
                    .retain(|member| member.as_str().is_none_or(|it| !leads_to(&workspace.root, it, &old)));
            }
        }
        inherit_runtime(&mut manifest, &workspace.root, &old);
        for path in other_manifests(workspace, &old) {
            let Some(mut other) = workspace::read_manifest(&path)? else { continue };
            if inherit_runtime(&mut other, path.parent().unwrap_or(&path), &old) {
                plan.add(edited(&path, &other))?;
            }
        }
        copy.remove(plan)?;
    }

    let listed: Vec<_> = workspace.folders("members").chain(workspace.folders("exclude")).collect();
    let members = manifest["workspace"]["members"].or_insert(value(Array::new()));
    for package in packages.iter().filter(|package| !listed.contains(&out.join(&package.folder))) {
        if let Some(members) = members.as_array_mut() {
            push_alike(members, &below_root(&package.folder).to_string_lossy());
        }
    }
    if manifest.to_string() != workspace.manifest.to_string() {
        plan.add(edited(&workspace.root.join("Cargo.toml"), &manifest))?;
    }
    Ok(())
}

fn leads_to(from: &Path, path: &str, folder: &Path) -> bool {
    workspace::resolved(&from.join(path)) == folder
}

/// Those of the workspace's packages, but for the copy's.
fn other_manifests(workspace: &Workspace, copy: &Path) -> Vec<PathBuf> {
    let is_source = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        !is_hidden && entry.path() != copy && !entry.path().join("CACHEDIR.TAG").exists()
    };
    let entries = WalkDir::new(&workspace.root).min_depth(1).into_iter().filter_entry(is_source).flatten();
    let manifests = entries.filter(|entry| entry.depth() > 1 && entry.file_name() == "Cargo.toml");
    manifests.map(DirEntry::into_path).collect()
}

/// Makes a package in `folder` that names the copy by its path take the workspace's runtime. Says whether it did.
fn inherit_runtime(manifest: &mut DocumentMut, folder: &Path, copy: &Path) -> bool {
    let mut has_changed = false;
    let mut edit = |sections: &mut dyn TableLike| {
        for (_, section) in sections.iter_mut().filter(|(name, _)| name.ends_with("dependencies")) {
            let Some(keys) =
                section.as_table_like_mut().and_then(|it| it.get_mut(RUNTIME)?.as_table_like_mut())
            else {
                continue;
            };
            if keys.get("path").and_then(Item::as_str).is_some_and(|path| leads_to(folder, path, copy)) {
                keys.remove("path");
                keys.remove("version");
                keys.insert("workspace", value(true));
                keys.fmt();
                has_changed = true;
            }
        }
    };
    edit(manifest.as_table_mut());
    if let Some(targets) = manifest.get_mut("target").and_then(Item::as_table_like_mut) {
        for (_, target) in targets.iter_mut() {
            target.as_table_like_mut().into_iter().for_each(&mut edit);
        }
    }
    has_changed
}

/// Adds an entry on a line of its own if the last one has one.
fn push_alike(list: &mut Array, entry: &str) {
    let before_last = list.iter().last().and_then(|last| last.decor().prefix()?.as_str());
    match before_last.and_then(|before| before.rsplit_once('\n')) {
        Some((_, indent)) => list.push_formatted(Value::from(entry).decorated(format!("\n{indent}"), "")),
        None => list.push(entry),
    }
}

/// With the line ends that the file has.
fn edited(path: &Path, manifest: &DocumentMut) -> File {
    let mut text = manifest.to_string().replace("\r\n", "\n");
    if fs::read_to_string(path).is_ok_and(|earlier| earlier.contains("\r\n")) {
        text = text.replace('\n', "\r\n");
    }
    File { path: workspace::shortened(path), text }
}
