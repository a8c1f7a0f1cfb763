//! From a spec's folder to files on disk.

use crate::diagnostic::{Diagnostics, Report, Severity};
use crate::emit::{self, File, Job};
use crate::model::Api;
use crate::output::Plan;
use crate::source::Sources;
use crate::{Error, read};
use rayon::prelude::*;
use std::fmt;
use std::path::{Path, PathBuf};

/// Reads and checks a spec. In a build script:
///
/// ```no_run
/// # fn main() -> Result<(), Box<dyn std::error::Error>> {
/// println!("cargo::rerun-if-changed=spec");
/// tenon_codegen::Generator::new("spec").check()?.write(std::env::var("OUT_DIR")?)?;
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
pub struct Generator {
    spec: PathBuf,
    deny_warnings: bool,
    allow_breaking: bool,
}

/// A spec without errors, from which files can be written.
#[derive(Debug)]
pub struct Checked {
    api: Api,
    /// `abi.lock` as it should now be, with its own path. Upstream's dialect has none.
    lock: Option<File>,
    warnings: Report,
}

/// What [`Checked::write`] did. A file that was right already is in neither list.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Changes {
    pub written: Vec<PathBuf>,
    pub removed: Vec<PathBuf>,
}

impl Generator {
    /// `spec` is a folder in either dialect.
    pub fn new(spec: impl Into<PathBuf>) -> Self {
        Self { spec: spec.into(), deny_warnings: false, allow_breaking: false }
    }

    /// Makes every warning an error.
    pub fn deny_warnings(self, deny_warnings: bool) -> Self {
        Self { deny_warnings, ..self }
    }

    /// Accepts changes that break what `abi.lock` has frozen.
    pub fn allow_breaking(self, allow_breaking: bool) -> Self {
        Self { allow_breaking, ..self }
    }

    /// Finds every fault, and writes nothing.
    pub fn check(&self) -> Result<Checked, Error> {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let analysed = self.analyse(&mut sources, &mut diagnostics);
        if self.deny_warnings {
            diagnostics.0.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Error);
        }
        match analysed.filter(|_| !diagnostics.has_errors()) {
            Some((api, lock)) => Ok(Checked { api, lock, warnings: Report::new(sources, diagnostics) }),
            None => Err(Error::Spec(Report::new(sources, diagnostics))),
        }
    }

    fn analyse(&self, sources: &mut Sources, diagnostics: &mut Diagnostics) -> Option<(Api, Option<File>)> {
        let mut spec = read::spec(&self.spec, sources, diagnostics)?;
        let unread = diagnostics.faulty_files();
        let lock = self.spec.join(crate::lock::FILE_NAME);
        if lock.exists() {
            spec.assigned = crate::lock::Lock::read(&lock, sources, diagnostics)?.0.assigned();
        }
        let api = crate::model::resolve(&spec, diagnostics);
        diagnostics.drop_echoes(&unread, sources);
        let api = api?;
        Some((api, None))
    }
}

impl Checked {
    pub fn api(&self) -> &Api {
        &self.api
    }

    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// Every output, with its path below the output folder.
    pub fn render(&self) -> Vec<File> {
        // One job at a time to each thread, because their sizes differ a hundredfold.
        emit::jobs(&self.api).into_par_iter().with_max_len(1).map(Job::run).collect()
    }

    /// Brings the folder `out` and the spec's `abi.lock` up to date. A failure changes nothing.
    pub fn write(&self, out: impl AsRef<Path>) -> Result<Changes, Error> {
        let plan = self.plan(out.as_ref())?;
        plan.apply()?;
        Ok(Changes { written: plan.written(), removed: plan.removed() })
    }

    /// Fails with [`Error::OutOfDate`] if [`Self::write`] would change anything.
    pub fn verify(&self, out: impl AsRef<Path>) -> Result<(), Error> {
        let plan = self.plan(out.as_ref())?;
        let paths = [plan.written(), plan.removed()].concat();
        if paths.is_empty() { Ok(()) } else { Err(Error::OutOfDate { paths }) }
    }

    fn plan(&self, out: &Path) -> Result<Plan, Error> {
        let mut plan = Plan::new(out, self.render())?;
        if let Some(lock) = &self.lock {
            plan.add(lock.clone())?;
        }
        Ok(plan)
    }
}

impl fmt::Display for Changes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.written.len(), self.removed.len()) {
            (0, 0) => formatter.write_str("up to date"),
            (written, 0) => write!(formatter, "{written} written"),
            (written, removed) => write!(formatter, "{written} written, {removed} removed"),
        }
    }
}
