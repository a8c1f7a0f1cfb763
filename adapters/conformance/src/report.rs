//! What is printed for one device.

use crate::worker::Verdict;
use std::collections::BTreeMap;
use std::io::{Result, Write, stdout};
use std::time::Duration;

#[derive(Default)]
pub struct Report {
    verbose: bool,
    seed: u64,
    passed: usize,
    failed: usize,
    skipped_by_reason: BTreeMap<String, usize>,
}

impl Report {
    pub fn start(device: &str, verbose: bool, seed: u64) -> Result<Self> {
        writeln!(stdout(), "{device}")?;
        Ok(Self { verbose, seed, ..Self::default() })
    }

    /// Prints a failure at once, so that a run that is cut short has still said what it found.
    pub fn add(&mut self, case: &str, verdict: Verdict, time: Duration) -> Result<()> {
        match verdict {
            Verdict::Passed => {
                self.passed += 1;
                self.detail(&format!("passed  {case} ({} ms)", time.as_millis()))
            }
            Verdict::Skipped(reason) => {
                self.detail(&format!("skipped {case} ({reason})"))?;
                *self.skipped_by_reason.entry(reason).or_default() += 1;
                Ok(())
            }
            Verdict::Failed(why) => {
                self.failed += 1;
                let why = format!("{why}\n(with --seed {})", self.seed);
                writeln!(stdout(), "  FAILED  {case}\n          {}", why.replace('\n', "\n          "))
            }
        }
    }

    /// Whether no case failed.
    pub fn finish(self) -> Result<bool> {
        for (reason, count) in &self.skipped_by_reason {
            writeln!(stdout(), "  {count:>4} skipped: {reason}")?;
        }
        let skipped: usize = self.skipped_by_reason.values().sum();
        writeln!(stdout(), "{} passed, {} failed, {skipped} skipped", self.passed, self.failed)?;
        Ok(self.failed == 0)
    }

    fn detail(&self, line: &str) -> Result<()> {
        if self.verbose { writeln!(stdout(), "  {line}") } else { Ok(()) }
    }
}
