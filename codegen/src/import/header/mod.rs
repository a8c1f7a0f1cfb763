//! A C header as a spec: a new one, or additions to one that is there.
//!
//! Nothing is written before it has passed `check` and been held against the header in a scratch folder. A declaration
//! that fails there is tried again in a simpler form, or else left out and listed.

mod attempts;
mod blame;
mod convert;
mod existing;
mod fresh;
mod groups;
mod library;
mod merge;
mod naming;
mod setbacks;
mod survey;
mod topics;
mod words;
mod yaml_edit;

use super::left_out::{self, LeftOutList};
use crate::diagnostic::{Diagnostics, Report};
use crate::model::Primitive;
use crate::read::c_header::{self, Header, Kind, Options, Type};
use crate::source::{Sources, Span};
use crate::{Checked, Error, Generator};
use attempts::Import;
use existing::Existing;
use naming::Naming;
use setbacks::Setbacks;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use survey::Survey;

/// The names that imports have put in the spec, so that the next can tell what is new from what was removed.
const RECORD: &str = "import.lock";

/// What an import did.
#[derive(Debug)]
pub struct Imported {
    /// Whether there was no spec before.
    pub is_new: bool,
    /// The spec as it now is.
    pub checked: Checked,
    /// The headers that were taken to be the API's.
    pub headers: Vec<PathBuf>,
    /// The names of the new items, values and fields, by their section.
    pub added: BTreeMap<&'static str, Vec<String>>,
    /// The constants whose values were changed.
    pub updated: Vec<String>,
    /// What was added to `left-out.txt`: names, each with the reason.
    pub left_out: Vec<(String, String)>,
    /// What the header has, and the author has removed from the spec.
    pub removed: Vec<String>,
    /// How the spec still differs from the header.
    pub warnings: Report,
}

/// Imports `path` into the spec in `out`, or makes one there. Without `library`, a new one gets a guess.
pub fn import_header(
    path: &Path,
    out: &Path,
    library: Option<&str>,
    options: &Options,
) -> Result<Imported, Error> {
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let Some(header) = c_header::read(path, options, &mut sources, &mut diagnostics) else {
        return Err(Error::Spec(Report::new(sources, diagnostics)));
    };
    let has_spec = ["api.yml", "api.yaml"].iter().any(|name| out.join(name).exists());
    let before = has_spec.then(|| Generator::new(out).allow_breaking(true).check()).transpose()?;
    if let Some(before) = &before {
        check_library(before, library)?;
    }
    let survey = Survey::of(&header);
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let library = match library {
        None if before.is_none() => library::guess(&header, path),
        _ => library.unwrap_or_default().to_owned(),
    };
    let existing = before.as_ref().map(|before| Existing::of(before.api())).unwrap_or_default();
    let recorded = left_out::read_if_there(&out.join(RECORD))?;
    let recorded: BTreeSet<_> = left_out::entries(&recorded).map(str::to_owned).collect();
    let removed = recorded.iter().filter(|name| !existing.declared.contains(*name)).cloned().collect();
    let mut import = Import {
        path,
        out,
        options,
        identity: fresh::Identity { name: &stem, library: &library },
        naming: before
            .as_ref()
            .map_or_else(|| Naming::infer(&survey.samples(), &stem), |it| existing::naming(it.api())),
        setbacks: Setbacks::new(LeftOutList::read(out)?, removed),
        header: &header,
        survey,
        before,
        existing,
        recorded,
    };
    loop {
        if let Some(passed) = import.attempt()? {
            return import.finish(passed);
        }
    }
}

fn check_library(spec: &Checked, wanted: Option<&str>) -> Result<(), Error> {
    match (&spec.api().library, wanted) {
        (None, _) => Err(failure(
            "this spec has no `library`, so it is not that of an existing header",
            "import into a new folder",
        )),
        (Some(library), Some(wanted)) if library != wanted => Err(failure(
            format!("this spec is that of `{library}`, and not of `{wanted}`"),
            "change `library` in `api.yml`",
        )),
        _ => Ok(()),
    }
}

fn failure(message: impl Into<String>, help: &str) -> Error {
    let mut diagnostics = Diagnostics::default();
    diagnostics.error("import", Span::NOWHERE, message).help(help);
    Error::Spec(Report::new(Sources::default(), diagnostics))
}

/// The primitive that `ty` is, below its typedefs.
fn primitive(header: &Header, ty: &Type) -> Option<Primitive> {
    let Kind::Scalar(name) = header.kind(ty) else { return None };
    Primitive::all().find(|primitive| primitive.c_name() == *name)
}
