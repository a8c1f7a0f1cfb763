//! `--against`: today's figures beside an earlier commit's, from one run.

use super::build::Build;
use anyhow::{Context, Result, ensure};

/// Each figure's name and value. Less is better.
pub type Figures = Vec<(String, f64)>;

/// A benchmark that has been built, and can be run any number of times.
pub struct Trial {
    pub passes: usize,
    /// Picks the value that counts from a figure's values, which are in ascending order.
    pub pick: fn(&[f64]) -> f64,
    pub run: Box<dyn FnMut() -> Result<Figures>>,
}

pub fn best(values: &[f64]) -> f64 {
    values[0]
}

pub fn median(values: &[f64]) -> f64 {
    values[values.len() / 2]
}

/// The earlier build runs twice, to show how much of a difference is noise.
pub fn compare(earlier: &Build, prepare: fn(&Build) -> Result<Trial>) -> Result<()> {
    let (mut before, mut today) = (prepare(earlier)?, prepare(&Build::today())?);
    let (mut first, mut todays, mut second) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..today.passes {
        first.push((before.run)()?);
        todays.push((today.run)()?);
        second.push((before.run)()?);
    }

    let name = &earlier.name;
    println!("| Figure | {name} | Today | Today / {name} | {name} again / {name} |\n|---|---|---|---|---|");
    for (figure, _) in &todays[0] {
        let value = |passes| value_of(figure, passes, today.pick);
        let now = value(&todays).with_context(|| format!("some runs have no figure for {figure}"))?;
        match (value(&first), value(&second)) {
            (Some(then), Some(again)) => {
                println!("| {figure} | {then:.2} | {now:.2} | {:.2} | {:.2} |", now / then, again / then)
            }
            _ => println!("| {figure} | none | {now:.2} | | |"),
        }
    }
    Ok(())
}

/// `None` unless every pass has the figure.
fn value_of(figure: &str, passes: &[Figures], pick: fn(&[f64]) -> f64) -> Option<f64> {
    let mut values = Vec::new();
    for pass in passes {
        values.push(pass.iter().find(|(name, _)| name == figure)?.1);
    }
    values.sort_by(f64::total_cmp);
    Some(pick(&values))
}

/// The numbers of the Markdown table that a program has printed, each named by its row and its column.
pub fn cells(printed: &str, is_wanted: impl Fn(&str, &str) -> bool) -> Result<Figures> {
    let split = |line| str::trim_matches(line, '|').split('|').map(str::trim).collect::<Vec<_>>();
    let mut rows = printed.lines().filter(|line| line.starts_with("| ")).map(split);
    let headings = rows.next().with_context(|| format!("there is no table in:\n{printed}"))?;
    let mut figures = Figures::new();
    for row in rows {
        for (column, cell) in headings.iter().zip(&row).skip(1) {
            if is_wanted(row[0], column) {
                let value = cell.parse().with_context(|| format!("`{cell}` is no number in:\n{printed}"))?;
                figures.push((format!("{}: {}, {column}", headings[0], row[0]), value));
            }
        }
    }
    ensure!(!figures.is_empty(), "the figures are missing from:\n{printed}");
    Ok(figures)
}
