//! What the loader adds to a call with no layer on.

use super::against::Trial;
use super::build::Build;
use super::calls::{Harness, combine, print};
use anyhow::Result;

pub fn run() -> Result<()> {
    let harness = Harness::build(&Build::today())?;
    let by_handle = harness.intel().env("UR_ENABLE_LOADER_INTERCEPT", "1");
    let [direct, ours, single, by_handle] =
        harness.measure([harness.direct(), harness.ours(), harness.intel(), by_handle])?;
    let added = |row| combine(row, direct, |with, without| with - without);
    let share_of = |row| combine(added(ours), added(row), |ours, theirs| ours / theirs);
    let rows = [
        ("Direct, through the table", direct),
        ("Tenon", ours),
        ("Intel's, one adapter", single),
        ("Intel's, by handle", by_handle),
        ("Added time, as a share of Intel's with one adapter", share_of(single)),
        ("Added time, as a share of Intel's by handle", share_of(by_handle)),
    ];
    print("ns a call", &rows);
    Ok(())
}

pub fn prepare(build: &Build) -> Result<Trial> {
    let harness = Harness::build(build)?;
    let paths = vec![("No layer", harness.ours())];
    Ok(harness.into_trial(paths))
}
