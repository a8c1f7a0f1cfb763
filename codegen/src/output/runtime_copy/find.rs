//! Which runtime the generated packages are built with.

use super::MARK;
use std::fs;
use std::path::{Path, PathBuf};

/// The folder of the runtime that the workspace around `out` names, if that is a copy.
pub fn copy_used_by(out: &Path) -> Option<PathBuf> {
    let out = std::path::absolute(out).ok()?;
    let existing = out.ancestors().find_map(|folder| folder.canonicalize().ok())?;
    let (workspace, manifest) = existing.ancestors().find_map(|folder| {
        let manifest = manifest_in(folder)?;
        let is_workspace = manifest.lines().any(|line| line.trim_start().starts_with("[workspace"));
        is_workspace.then_some((folder, manifest))
    })?;
    let folder = workspace.join(runtime_path(&manifest)?);
    let is_copy = manifest_in(&folder)?.lines().any(|line| line.starts_with(MARK));
    is_copy.then(|| shortened(folder))
}

fn manifest_in(folder: &Path) -> Option<String> {
    fs::read_to_string(folder.join("Cargo.toml")).ok()
}

/// The `path` of the workspace's dependency `tenon-runtime`: in its line, or in a table of its own.
fn runtime_path(manifest: &str) -> Option<&str> {
    let mut table = "";
    for line in manifest.lines() {
        let line = line.split('#').next()?.trim();
        if line.starts_with('[') {
            table = line;
        }
        let keys = match table {
            "[workspace.dependencies]" => line.strip_prefix("tenon-runtime"),
            "[workspace.dependencies.tenon-runtime]" => Some(line),
            _ => None,
        };
        let mut pairs = keys.unwrap_or_default().split(['{', ',', '}']).filter_map(|key| key.split_once('='));
        if let Some((_, path)) = pairs.find(|(key, _)| matches!(key.trim(), "path" | ".path")) {
            return Some(path.trim().trim_matches(['"', '\'']));
        }
    }
    None
}

/// As seen from the current folder, where it is below that.
fn shortened(path: PathBuf) -> PathBuf {
    let below = std::env::current_dir().ok().and_then(|here| Some(path.strip_prefix(here).ok()?.to_owned()));
    below.filter(|below| below != Path::new("")).unwrap_or(path)
}
