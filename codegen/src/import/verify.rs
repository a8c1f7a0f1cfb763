//! `tenon verify`: a spec against a header.

use super::left_out::{self, LeftOutList};
use crate::abi::verify::{Change, Difference, compare, compare_foreign};
use crate::diagnostic::{Diagnostics, Report, Severity};
use crate::emit::manifest::Runtime;
use crate::emit::{self, Output};
use crate::model::{Api, Item, c_text};
use crate::read::c_header::{self, Header, Options};
use crate::source::{Sources, Span};
use crate::{Checked, Error};
use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

/// A spec that declares the same ABI as a header.
#[derive(Debug)]
pub struct Verified {
    /// Differences that leave the ABI the same.
    pub warnings: Report,
    /// How many of the header's declarations the spec lacks, and `left-out.txt` names.
    pub left_out: usize,
}

/// Holds the spec that was `checked` in `folder` against `header`. Each difference in their ABIs is an error.
pub fn verify(checked: &Checked, folder: &Path, header: &Path, options: &Options) -> Result<Verified, Error> {
    let (mut sources, mut diagnostics) = (checked.warnings().sources().clone(), Diagnostics::default());
    let list = LeftOutList::read(folder)?;
    let Some(real) = c_header::read(header, options, &mut sources, &mut diagnostics) else {
        return Err(Error::Spec(Report::new(sources, diagnostics)));
    };
    let mut found = differences(checked.api(), &real, header, options)?;
    let accepted = found.extract_if(.., |difference| is_accepted(difference, &list));
    let left_out = accepted.map(|difference| difference.name).collect::<HashSet<_>>().len();
    report(&found, checked.api(), &real, &mut sources, &mut diagnostics);
    let has_errors = diagnostics.has_errors();
    let warnings = Report::new(sources, diagnostics);
    if has_errors { Err(Error::Spec(warnings)) } else { Ok(Verified { warnings, left_out }) }
}

pub(super) fn is_accepted(difference: &Difference, list: &LeftOutList) -> bool {
    matches!(difference.change, Change::Missing | Change::Fields) && list.has(&difference.name)
}

/// Fails with the compiler's errors if the header that is generated from `api` has any.
pub(super) fn differences(
    api: &Api,
    real: &Header,
    path: &Path,
    options: &Options,
) -> Result<Vec<Difference>, Error> {
    let spec = own_header(api, path, options)?;
    // A header may be that of only some of the API's namespaces.
    let is_in_header = |item: &Item| real.declares(&item.c_name);
    let items = items(api);
    let namespaces: HashSet<_> =
        items.iter().filter(|(_, it)| is_in_header(it)).map(|(_, it)| &api[it.topic].namespace).collect();
    let is_meant = |item: &Item| namespaces.is_empty() || namespaces.contains(&api[item.topic].namespace);
    let written = items.iter().filter(|(_, item)| is_meant(item)).map(|(name, _)| name.as_str()).collect();
    Ok([compare(&spec, real, &written), compare_foreign(api, real)].concat())
}

/// What the API's generated headers declare. They include other headers from where `real` does.
fn own_header(api: &Api, real: &Path, options: &Options) -> Result<Header, Error> {
    let cannot_write = |cause| Error::Write { path: std::env::temp_dir(), cause };
    let folder = tempfile::tempdir().map_err(cannot_write)?;
    let mut all = String::new();
    for file in emit::render_for(api, Runtime::OfWorkspace, Some(&[Output::C])).files {
        let Some(name) = file.path.strip_prefix("include").ok().and_then(Path::to_str) else { continue };
        if name.ends_with(".h") && !name.ends_with("_layer.h") && !name.contains('/') {
            fs::write(folder.path().join(name), file.text).map_err(cannot_write)?;
            all += &format!("#include \"{name}\"\n");
        }
    }
    let main = folder.path().join("all-of-the-spec.h");
    fs::write(&main, all).map_err(cannot_write)?;
    let clang_arguments = [options.clang_arguments.clone(), c_header::neighbourhood(real)].concat();
    let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
    let read = c_header::read(
        &main,
        &Options { clang_arguments, ..Options::default() },
        &mut sources,
        &mut diagnostics,
    );
    read.ok_or_else(|| {
        diagnostics.error(
            "c-header",
            Span::NOWHERE,
            "the header that is generated from the spec does not compile",
        );
        Error::Spec(Report::new(sources, diagnostics))
    })
}

/// Each name that C has for something of the spec's, with that item.
pub(super) fn items(api: &Api) -> Vec<(String, &Item)> {
    let mut items: Vec<&Item> = api.functions.iter().map(|function| &function.item).collect();
    items.extend(api.variables.iter().map(|variable| &variable.item));
    items.extend(api.constants.iter().map(|constant| &constant.item));
    items.extend(api.macros.iter().map(|definition| &definition.item));
    let mut of_types = Vec::new();
    for definition in api.types.iter().filter(|definition| !definition.spelling.is_internal) {
        let names =
            [definition.spelling.typedef.clone(), c_text::tagged(definition), c_text::own_struct(definition)];
        of_types.extend(names.into_iter().flatten().map(|name| (name, &definition.item)));
        items.extend(definition.as_enum().iter().flat_map(|it| &it.values).map(|value| &value.item));
    }
    items.into_iter().map(|item| (item.c_name.clone(), item)).chain(of_types).collect()
}

/// Adds `differences`, each with its place in the spec and in the header. `sources` start with the spec's.
pub(super) fn report(
    differences: &[Difference],
    api: &Api,
    real: &Header,
    sources: &mut Sources,
    diagnostics: &mut Diagnostics,
) {
    let spans: HashMap<_, _> = items(api).into_iter().map(|(name, item)| (name, item.span)).collect();
    for Difference { change, name, message, place, is_abi } in differences {
        let in_header = place.map(|place| real.span(place, sources));
        let in_spec = spans.get(name).copied().filter(|span| sources.file(*span).is_some());
        let code = match change {
            Change::Missing => "not-in-spec",
            Change::Extra => "not-in-header",
            Change::Differs | Change::Fields => "differs",
        };
        let diagnostic = diagnostics.error(code, in_spec.or(in_header).unwrap_or(Span::NOWHERE), message);
        if !is_abi {
            diagnostic.severity = Severity::Warning;
        }
        if let (Some(_), Some(in_header)) = (in_spec, in_header) {
            diagnostic.related(in_header, "in the header");
        }
        if *change == Change::Missing && api.library.is_some() {
            diagnostic
                .help(format!("import the header again, or name `{name}` in `{}`", left_out::FILE_NAME));
        }
    }
}
