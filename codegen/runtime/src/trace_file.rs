//! What the writer of a trace and its readers agree on: its name, and how it ends.

use std::path::{Path, PathBuf};

/// Closes the array of events, on the file's last line.
pub const END_OF_EVENTS: &str = "\n]";

/// The variables in which launchers give a process its rank.
const RANK_VARIABLES: [&str; 5] = ["OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK", "RANK", "SLURM_PROCID"];

pub fn rank() -> Option<u32> {
    RANK_VARIABLES.iter().find_map(|variable| std::env::var(variable).ok()?.parse().ok())
}

/// `trace.json`, or `trace.rank3.json` in a process that has a rank.
pub fn ranked(path: &Path) -> PathBuf {
    match rank() {
        Some(rank) => marked(path, &format!("rank{rank}")),
        None => path.to_owned(),
    }
}

pub(crate) fn marked(path: &Path, mark: &str) -> PathBuf {
    let extension = path.extension().unwrap_or_default();
    path.with_extension(Path::new(mark).with_extension(extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mark_goes_before_the_last_extension() {
        let marked = ["a/t.json", "t", "w.pt.trace.json"].map(|path| marked(Path::new(path), "7"));
        assert_eq!(marked, ["a/t.7.json", "t.7", "w.pt.trace.7.json"].map(PathBuf::from));
    }
}
