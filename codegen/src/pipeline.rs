//! From a spec's folder to files on disk.

use crate::diagnostic::{Diagnostics, Report, Severity};
use crate::emit::{self, File};
use crate::lock::{self, Lock};
use crate::model::Api;
use crate::output::Plan;
use crate::source::Sources;
use crate::{Error, check, read};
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
    abi: Lock,
    /// Upstream's dialect has no lock.
    lock_path: Option<PathBuf>,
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
        self.check_after(None)
    }

    /// A spec that has no lock of its own is numbered as if `earlier` were its lock.
    pub(crate) fn check_after(&self, earlier: Option<&Lock>) -> Result<Checked, Error> {
        let (mut sources, mut diagnostics) = (Sources::default(), Diagnostics::default());
        let lock_path = (!read::upstream::is_spec(&self.spec)).then(|| self.spec.join(lock::FILE_NAME));
        let analysed = self.analyse(lock_path.as_deref(), earlier, &mut sources, &mut diagnostics);
        if self.deny_warnings {
            diagnostics.0.iter_mut().for_each(|diagnostic| diagnostic.severity = Severity::Error);
        }
        match analysed.filter(|_| !diagnostics.has_errors()) {
            Some((api, abi)) => {
                Ok(Checked { api, abi, lock_path, warnings: Report::new(sources, diagnostics) })
            }
            None => Err(Error::Spec(Report::new(sources, diagnostics))),
        }
    }

    fn analyse(
        &self,
        lock_path: Option<&Path>,
        earlier: Option<&Lock>,
        sources: &mut Sources,
        diagnostics: &mut Diagnostics,
    ) -> Option<(Api, Lock)> {
        let mut spec = read::spec(&self.spec, sources, diagnostics)?;
        let unread = diagnostics.faulty_files();
        let frozen = match lock_path.filter(|path| path.symlink_metadata().is_ok()) {
            Some(path) => Some(Lock::read(path, sources, diagnostics)?),
            None => None,
        };
        if let Some(lock) = frozen.as_ref().map(|(lock, _)| lock).or(lock_path.and(earlier)) {
            spec.assigned = lock.assigned();
        }
        let api = crate::model::resolve(&spec, diagnostics);
        diagnostics.drop_echoes(&unread, sources);
        let mut api = api?;
        check::run(&api, diagnostics);
        // What a fault has taken out of the model would look like a break.
        if diagnostics.has_errors() {
            return None;
        }
        let mut abi = Lock::of(&api);
        abi.retire(&spec.assigned);
        if let Some((frozen, file)) = frozen.filter(|_| !self.allow_breaking) {
            check::abi::enforce(&api, &abi, &frozen, file, &sources[file].text, diagnostics);
        }
        api.releases = crate::model::release::read_all(&self.spec, &api, sources, diagnostics);
        check::lint(&spec, &api, diagnostics);
        Some((api, abi))
    }
}

impl Checked {
    pub fn api(&self) -> &Api {
        &self.api
    }

    /// What `abi.lock` should now hold.
    pub fn abi(&self) -> &Lock {
        &self.abi
    }

    pub fn warnings(&self) -> &Report {
        &self.warnings
    }

    /// Every output, with its path below the output folder.
    pub fn render(&self) -> Vec<File> {
        emit::render(&self.api)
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
        let (files, lock) = rayon::join(|| self.render(), || self.abi.to_text());
        let mut plan = Plan::new(out, files)?;
        if let Some(path) = self.lock_path.clone() {
            plan.add(File { path, text: lock })?;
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
