//! The recorded list of the cases that a device skips, which makes a lost feature a failure.

use crate::suite::Case;
use crate::worker::Verdict;
use anyhow::{Context, Result, bail};
use std::collections::BTreeMap;
use std::fmt::Write;
use std::fs;
use std::path::Path;

const HEADING: &str =
    "# The cases that are skipped, and why. `ur-conformance --write-skips FILE` writes this list.\n";

/// The reason for each skipped case, by the case's name. Only the names are compared.
#[derive(Default)]
pub struct Skips(BTreeMap<String, String>);

impl Skips {
    /// A list to hold a run to. It must name only cases of `all`.
    pub fn expected(path: &Path, all: &[Case]) -> Result<Self> {
        let skips = Self::read(path)?;
        for name in skips.0.keys() {
            if !all.iter().any(|case| case.name == *name) {
                bail!("{} lists {name}, which is no case; --write-skips updates it", path.display());
            }
        }
        Ok(skips)
    }

    /// A list to bring up to date, which need not exist yet. What it says of cases that are not run stays.
    pub fn to_update(path: &Path, all: &[Case]) -> Result<Self> {
        let mut skips = if path.exists() { Self::read(path)? } else { Self::default() };
        skips.0.retain(|name, _| all.iter().any(|case| case.name == *name));
        Ok(skips)
    }

    fn read(path: &Path) -> Result<Self> {
        let text = fs::read_to_string(path)
            .with_context(|| format!("cannot read {}, which --write-skips makes", path.display()))?;
        let mut skips = Self::default();
        for (index, line) in text.lines().enumerate() {
            if line.is_empty() || line.starts_with('#') {
                continue;
            }
            let Some((name, reason)) = line.split_once(": ") else {
                bail!("{}:{}: the line is not of the form `CASE: REASON`", path.display(), index + 1);
            };
            skips.0.insert(name.into(), reason.into());
        }
        Ok(skips)
    }

    /// Turns a verdict that differs from the list into a failure.
    pub fn judge(&self, case: &str, verdict: Verdict) -> Verdict {
        match (verdict, self.0.contains_key(case)) {
            (Verdict::Skipped(reason), false) => {
                Verdict::Failed(format!("it was skipped ({reason}), and is not on the list of skips"))
            }
            (Verdict::Passed, true) => {
                Verdict::Failed("it passed, and is on the list of skips; --write-skips updates that".into())
            }
            (verdict, _) => verdict,
        }
    }

    pub fn record(&mut self, case: &str, verdict: &Verdict) {
        match verdict {
            Verdict::Skipped(reason) => _ = self.0.insert(case.into(), reason.replace('\n', " ")),
            Verdict::Passed => _ = self.0.remove(case),
            // A failure does not tell whether the device has the feature.
            Verdict::Failed(_) => {}
        }
    }

    pub fn write(&self, path: &Path) -> Result<()> {
        let mut text = String::from(HEADING);
        for (name, reason) in &self.0 {
            writeln!(text, "{name}: {reason}")?;
        }
        // It is renamed into place, so that a failure leaves the earlier list whole.
        let partial = path.with_added_extension("partial");
        fs::write(&partial, text)
            .and_then(|()| fs::rename(&partial, path))
            .with_context(|| format!("cannot write {}", path.display()))
    }
}
