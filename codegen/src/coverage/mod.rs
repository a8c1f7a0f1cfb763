//! Which adapter implements which function and query, read from the adapters' sources.

mod scan;

pub use crate::emit::adapter::surface::signature;
pub use scan::Source;

use crate::emit::adapter::surface::{self, Requirement};
use crate::model::{Api, Function};
use std::fmt::Write;

/// A function or a query, and whether each adapter has it.
pub struct Row<'a> {
    /// The function's topic, or the query's enum.
    pub group: &'a str,
    pub name: &'a str,
    pub has: Vec<bool>,
}

pub fn implements(api: &Api, source: &Source, function: &Function) -> bool {
    match surface::requirement(api, function) {
        Requirement::Nothing => true,
        Requirement::Object(kind) => source.objects.contains(&kind),
        Requirement::Method { of_trait, name } => source.methods.contains(&(of_trait, name)),
    }
}

pub fn functions<'a>(api: &'a Api, sources: &[Source]) -> Vec<Row<'a>> {
    let row = |function: &'a Function| Row {
        group: &api[function.item.topic].name,
        name: &function.item.c_name,
        has: sources.iter().map(|source| implements(api, source, function)).collect(),
    };
    api.functions.iter().filter(|function| function.reaches_adapters()).map(row).collect()
}

pub fn queries<'a>(api: &'a Api, sources: &[Source]) -> Vec<Row<'a>> {
    let rows = surface::answers(api).into_iter().map(|(enumeration, query, variant)| Row {
        group: &enumeration.item.name,
        name: &query.item.c_name,
        has: sources.iter().map(|source| source.variants.contains(&variant)).collect(),
    });
    rows.collect()
}

/// A Markdown table with a line for each row.
pub fn table(title: &str, adapters: &[&str], rows: &[Row<'_>]) -> String {
    let mut table = heading(title, adapters);
    for row in rows {
        let marks: Vec<_> = row.has.iter().map(|has| if *has { "yes" } else { "-" }).collect();
        let _ = writeln!(table, "| `{}` | {} |", row.name, marks.join(" | "));
    }
    table + &count("All", rows)
}

/// A Markdown table that counts the rows of each group.
pub fn summary(title: &str, adapters: &[&str], rows: &[Row<'_>]) -> String {
    let groups = rows.chunk_by(|left, right| left.group == right.group);
    let lines: String = groups.map(|group| count(group[0].group, group)).collect();
    heading(title, adapters) + &lines + &count("All", rows)
}

fn heading(title: &str, adapters: &[&str]) -> String {
    format!("| {title} | {} |\n|---|{}\n", adapters.join(" | "), "---|".repeat(adapters.len()))
}

fn count(label: &str, rows: &[Row<'_>]) -> String {
    let adapters = 0..rows.first().map_or(0, |row| row.has.len());
    let counts: Vec<_> =
        adapters.map(|index| rows.iter().filter(|row| row.has[index]).count().to_string()).collect();
    format!("| {label} ({}) | {} |\n", rows.len(), counts.join(" | "))
}
