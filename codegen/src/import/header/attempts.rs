//! Tries an import in a scratch folder until it is sound, and then writes it.

use super::convert::{self, Converted, Edit, Reason};
use super::existing::Existing;
use super::naming::Naming;
use super::setbacks::Setbacks;
use super::survey::Survey;
use super::{Imported, RECORD, blame, failure, fresh, merge};
use crate::abi::verify::{Change, Difference};
use crate::diagnostic::{Diagnostics, Report, Severity};
use crate::emit::File;
use crate::import::{left_out, verify};
use crate::read::c_header::{Form, Header, Keyword, Options, Tagged};
use crate::{Checked, Error, Generator, output};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

const RECORD_HEAD: &str = "\
# What `tenon import` has added so far. It adds none of these again once you have removed it from the spec.
# To get one back, remove its line here and import again.
";

pub struct Import<'a> {
    pub path: &'a Path,
    pub out: &'a Path,
    pub options: &'a Options,
    pub identity: fresh::Identity<'a>,
    pub header: &'a Header,
    pub survey: Survey<'a>,
    pub naming: Naming,
    pub before: Option<Checked>,
    pub existing: Existing,
    pub recorded: BTreeSet<String>,
    pub setbacks: Setbacks,
}

/// An attempt that gave a sound spec.
pub struct Passed {
    converted: Converted,
    /// Those that are new or have changed.
    files: Vec<File>,
    checked: Checked,
    differences: Vec<Difference>,
}

impl Import<'_> {
    /// `None` if it met with a setback, which the next will avoid.
    pub fn attempt(&mut self) -> Result<Option<Passed>, Error> {
        let converted =
            convert::convert(self.header, &self.survey, &self.naming, &self.existing, &self.setbacks);
        if self.learn(&converted.faults) {
            return Ok(None);
        }
        let files = match &self.before {
            Some(before) => merge::files(&converted, self.header, before, self.out)?,
            None if converted.items.is_empty() => {
                let message = format!("`{}` declares nothing that a spec can have", self.path.display());
                return Err(failure(
                    message,
                    "if the API is in headers that it includes, name them with `--own`",
                ));
            }
            None => fresh::files(&converted, self.header, &self.naming, &self.identity),
        };
        let checked = match self.check(&files) {
            Err(Error::Spec(report))
                if self.doubt_or_learn(blame::in_spec(&report, &converted), &converted) =>
            {
                return Ok(None);
            }
            checked => checked?,
        };
        let differences = match verify::differences(checked.api(), self.header, self.path, self.options) {
            Err(Error::Spec(report)) if self.learn_from_compiler(&report, &converted) => {
                return Ok(None);
            }
            differences => differences?,
        };
        let is_new = |name: &str| {
            !self.existing.declared.contains(name) && converted.items.iter().any(|it| it.id == name)
        };
        let wrong = differences.iter().filter(|it| match it.change {
            Change::Differs => is_new(&it.name) && (it.is_abi || self.can_be_reduced(&it.name)),
            Change::Fields => is_new(&it.name) && !self.setbacks.is_reduced(&it.name),
            Change::Missing | Change::Extra => false,
        });
        let faults: Vec<_> = wrong
            .map(|it| (it.name.clone(), format!("a spec cannot say it exactly ({})", it.message)))
            .collect();
        Ok((!self.learn(&faults)).then_some(Passed { converted, files, checked, differences }))
    }

    /// Whether the errors in the generated header tell anything new.
    fn learn_from_compiler(&mut self, report: &Report, converted: &Converted) -> bool {
        let known = self.setbacks.unincludable.len();
        self.setbacks.unincludable.extend(blame::includes(report, self.header));
        self.setbacks.unincludable.len() > known || self.learn(blame::in_header(report, converted).as_slice())
    }

    /// As [`Self::learn`], but an item that has members is first tried with nothing inferred of them.
    fn doubt_or_learn(&mut self, mut faults: Vec<(String, Reason)>, converted: &Converted) -> bool {
        let with_members =
            converted.items.iter().filter(|it| it.body.get("params").or(it.body.get("fields")).is_some());
        let faulty = with_members.filter(|item| faults.iter().any(|(id, _)| *id == item.id));
        let doubted: Vec<_> =
            faulty.filter(|item| self.setbacks.doubt(&item.id)).map(|item| &item.id).collect();
        faults.retain(|(id, _)| !doubted.contains(&id));
        self.learn(&faults) || !doubted.is_empty()
    }

    /// Whether any of `faults` is news.
    fn learn(&mut self, faults: &[(String, Reason)]) -> bool {
        let mut seen = BTreeSet::new();
        let mut is_news = false;
        for (id, reason) in faults.iter().filter(|(id, _)| seen.insert(id)) {
            let can_be_reduced = self.can_be_reduced(id);
            is_news |= self.setbacks.add(id, reason, can_be_reduced);
        }
        is_news
    }

    /// Whether `id` is a struct, a union or a constant that a macro defines.
    fn can_be_reduced(&self, id: &str) -> bool {
        let header = self.header;
        if let Some(constant) = header.constants.get(id) {
            return matches!(constant.form, Form::Define { .. }) && !self.existing.declared.contains(id);
        }
        let mut records = header
            .tagged
            .iter()
            .enumerate()
            .filter(|(_, it)| it.keyword != Keyword::Enum && it.layout.is_some());
        records.any(|(index, record)| convert::tagged_id(record, index) == id)
    }

    /// Checks the spec as it would be with `changed`.
    fn check(&self, changed: &[File]) -> Result<Checked, Error> {
        let scratch =
            tempfile::tempdir().map_err(|cause| Error::Write { path: std::env::temp_dir(), cause })?;
        let mut files = changed.to_vec();
        for source in self.before.iter().flat_map(|before| before.warnings().sources().iter()) {
            let Ok(path) = source.path.strip_prefix(self.out) else { continue };
            if files.iter().all(|file| file.path != path) {
                files.push(File { path: path.to_owned(), text: source.text.clone() });
            }
        }
        output::fresh::create(scratch.path(), files)?;
        Generator::new(scratch.path()).allow_breaking(true).check()
    }

    pub fn finish(
        self,
        Passed { converted, mut files, checked, mut differences }: Passed,
    ) -> Result<Imported, Error> {
        differences.retain(|difference| !verify::is_accepted(difference, &self.setbacks.listed));
        let is_lack = |difference: &Difference| matches!(difference.change, Change::Missing | Change::Fields);
        let removed = differences
            .extract_if(.., |it| it.change == Change::Missing && self.setbacks.removed.contains(&it.name));
        let removed: Vec<_> = removed.map(|difference| difference.name).collect();
        let mut left_out: Vec<(String, String)> = Vec::new();
        for Difference { name, .. } in
            differences.extract_if(.., |it| is_lack(it) && self.explain(&it.name).is_some())
        {
            if left_out.iter().all(|(other, _)| *other != name) {
                left_out.extend(self.explain(&name).map(|reason| (name, reason)));
            }
        }
        if !files.is_empty() {
            let names = verify::items(checked.api()).into_iter().map(|(name, _)| name);
            let names: BTreeSet<_> = names.chain(self.recorded.iter().cloned()).collect();
            let text = names.iter().fold(RECORD_HEAD.to_owned(), |text, name| text + name + "\n");
            files.push(File { path: RECORD.into(), text });
        }
        if !left_out.is_empty() {
            files.push(File {
                path: left_out::FILE_NAME.into(),
                text: self.setbacks.listed.extended(&left_out),
            });
        }
        match self.before {
            Some(_) => output::fresh::edit(self.out, files)?,
            None => output::fresh::create(self.out, files)?,
        }

        // Read again, so that places are in the spec's own folder.
        let checked = Generator::new(self.out).allow_breaking(true).check()?;
        let (mut sources, mut diagnostics) = (checked.warnings().sources().clone(), Diagnostics::default());
        verify::report(&differences, checked.api(), self.header, &mut sources, &mut diagnostics);
        diagnostics.0.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Warning);
        diagnostics.0.extend_from_slice(checked.warnings().diagnostics());
        let (added, updated) = changes(&converted, &differences);
        Ok(Imported {
            is_new: self.before.is_none(),
            checked,
            headers: self
                .header
                .files
                .iter()
                .filter(|file| file.is_own)
                .map(|file| file.path.clone())
                .collect(),
            added,
            updated,
            left_out,
            removed,
            warnings: Report::new(sources, diagnostics),
        })
    }

    /// Why the spec lacks `name`, or its fields.
    fn explain(&self, name: &str) -> Option<String> {
        if let Some(unlinkable) = self.header.unlinkable.get(name) {
            return Some(unlinkable.reason.clone());
        }
        let is_its =
            |tagged: &&Tagged| tagged.keyword == Keyword::Enum && tagged.tag_name().as_deref() == Some(name);
        if let Some(integer) = self.header.tagged.iter().find(is_its).and_then(|tagged| tagged.integer) {
            return Some(format!("the spec has the enum as `{integer}`, without its tag"));
        }
        self.setbacks.explain(name)
    }
}

/// What was added, by section, and what was updated. An update that could not be made is still a difference.
fn changes(
    converted: &Converted,
    differences: &[Difference],
) -> (BTreeMap<&'static str, Vec<String>>, Vec<String>) {
    let (mut added, mut updated) = (BTreeMap::<_, Vec<_>>::new(), Vec::new());
    for item in &converted.items {
        added.entry(item.section).or_default().push(item.name.clone());
    }
    for update in &converted.updates {
        let is_macro = matches!(update.change, Edit::Set { key: "cases", .. });
        match update.change {
            _ if differences.iter().any(|it| it.name == update.id && (it.is_abi || is_macro)) => {}
            Edit::Add { key, .. } => added.entry(key).or_default().push(update.id.clone()),
            Edit::Set { .. } => updated.push(update.id.clone()),
        }
    }
    (added, updated)
}
