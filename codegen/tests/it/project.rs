//! A scratch copy of the spec in `tests/base`, to which a test adds topics.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;
use tenon_codegen::{Changes, Checked, Error, Generator, Report};

pub struct Project {
    folder: TempDir,
}

/// A path below `codegen/tests`.
pub fn fixture(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(path)
}

impl Project {
    /// With no spec.
    pub fn empty() -> Self {
        Self { folder: TempDir::new().unwrap() }
    }

    pub fn new() -> Self {
        let project = Self::empty();
        for name in ["api.yml", "base.yml"] {
            project.write(&format!("spec/{name}"), fs::read(fixture("base").join(name)).unwrap());
        }
        project
    }

    /// With `text` as `spec/topic.yml`.
    pub fn with_topic(text: impl AsRef<[u8]>) -> Self {
        let project = Self::new();
        project.write("spec/topic.yml", text);
        project
    }

    /// A store of keys and values, with the lock that was written for it in format 1.
    pub fn of_format_1() -> Self {
        Self::of_fixture("format-1")
    }

    /// With a copy of the spec in this folder below `codegen/tests`.
    pub fn of_fixture(spec: &str) -> Self {
        let project = Self { folder: TempDir::new().unwrap() };
        for entry in fixture(spec).read_dir().unwrap().map(Result::unwrap) {
            project.write(&format!("spec/{}", entry.file_name().display()), fs::read(entry.path()).unwrap());
        }
        project
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub fn write(&self, path: &str, text: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first `from` in a file.
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} has no `{from}`");
        self.write(path, text.replacen(from, to, 1));
    }

    pub fn check(&self) -> Result<Checked, Error> {
        Generator::new(self.path("spec")).check()
    }

    /// Writes the folder `generated`.
    pub fn generate(&self) -> Result<Changes, Error> {
        self.check()?.write(self.path("generated"))
    }

    /// The errors and warnings, if any.
    pub fn report(&self) -> Report {
        match self.check() {
            Ok(checked) => checked.warnings().clone(),
            Err(Error::Spec(report)) => report,
            Err(error) => panic!("{error}"),
        }
    }

    /// The report as a user in the project's folder sees it.
    pub fn report_text(&self) -> String {
        self.report().to_string().replace(&self.path("").display().to_string(), "")
    }

    /// Runs `tenon` in the project's folder.
    pub fn tenon(&self, args: &[&str]) -> Output {
        Command::new(env!("CARGO_BIN_EXE_tenon")).args(args).current_dir(self.path("")).output().unwrap()
    }

    /// The text of every file below `folder`, by its path from there.
    pub fn files(&self, folder: &str) -> BTreeMap<PathBuf, String> {
        let folder = self.path(folder);
        let entries = walkdir::WalkDir::new(&folder).into_iter().map(Result::unwrap);
        let files = entries.filter(|entry| entry.file_type().is_file()).map(|entry| entry.into_path());
        files
            .map(|path| (path.strip_prefix(&folder).unwrap().to_owned(), fs::read_to_string(&path).unwrap()))
            .collect()
    }
}
