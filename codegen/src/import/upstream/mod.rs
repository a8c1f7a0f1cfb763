//! A spec in upstream's dialect, written out in ours.

mod prune;

use crate::diagnostic::{Diagnostics, Report};
use crate::emit::File;
use crate::lock::Lock;
use crate::read::syntax::Spec;
use crate::read::upstream::{self, Prose};
use crate::source::Sources;
use crate::yaml_text::Style;
use crate::{Error, Generator, lock, output};
use serde::Serialize;
use std::path::Path;

/// Converts the spec in `folder`, and gives its warnings. `out` must be missing or empty, since an
/// imported spec is then edited by hand.
pub fn import(folder: &Path, out: &Path, prose: Prose) -> Result<Report, Error> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let Some(mut spec) = upstream::read(folder, prose, &mut sources, &mut diagnostics) else {
        return Err(Error::Spec(Report::new(sources, diagnostics)));
    };
    let checked = Generator::new(folder).check()?;
    prune::prune(&mut spec, checked.api());
    output::fresh::create(out, files(&spec, checked.abi()))?;
    Ok(checked.warnings().clone())
}

fn files(spec: &Spec, lock: &Lock) -> Vec<File> {
    let mut files = vec![file("api", &spec.api), File { path: lock::FILE_NAME.into(), text: lock.to_text() }];
    files.extend(spec.topics.0.iter().map(|(name, topic)| file(name, topic)));
    files
}

fn file(name: &str, content: &impl Serialize) -> File {
    super::spec_file(name, &serde_yaml::to_value(content).expect("syntax is plain data"), &style)
}

fn style(path: &[&str]) -> Style {
    match path {
        [
            "format" | "name" | "doc" | "prefix" | "version" | "version_enum" | "digits" | "classes"
            | "namespace",
        ] => Style::Line,
        [_] | ["enums" | "flags" | "structs" | "unions" | "presets" | "callbacks" | "functions", _] => {
            Style::Paragraph
        }
        [_, _, "values" | "fields" | "rules"] => Style::Block,
        [_, _, "fields" | "params", _] => Style::Line,
        _ => Style::Fit,
    }
}
