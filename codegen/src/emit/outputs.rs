//! The outputs by name, and which files it takes to have some of them.

use super::bindings::Language;
use super::manifest::Manifest;
use std::collections::BTreeSet;
use std::fmt;
use std::path::Path;

/// A part of what is generated.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum)]
#[non_exhaustive]
pub enum Output {
    /// The C headers, and the files for pkg-config and CMake.
    C,
    /// The C++ wrapper.
    #[value(alias = "c++")]
    Cpp,
    /// The safe Rust API.
    Rust,
    /// The Python package.
    Python,
    /// The raw Rust FFI.
    Sys,
    /// The resolved model, for other generators.
    Json,
    /// The reference in Markdown.
    Reference,
    /// The schemas of the spec's files, for editors.
    Schema,
    /// The traits that an adapter implements.
    Adapter,
    /// What a loader is made of: dispatch, validation and tracing.
    Loader,
    /// The trait for a layer of your own.
    Layer,
    /// The mock adapter.
    Mock,
    /// The layers in front of an existing library, which `tenon trace` runs.
    Trace,
}

impl Output {
    /// The output that a file is part of. Some files are only there for the sake of others.
    pub fn of(path: &Path) -> Option<Self> {
        Some(match folder_of(path)? {
            "include" if path.extension().is_some_and(|end| end == "hpp") => Self::Cpp,
            "include" | "package" => Self::C,
            "api" => Self::Rust,
            "python" => Self::Python,
            "sys" => Self::Sys,
            "model" => Self::Json,
            "reference" => Self::Reference,
            "schema" => Self::Schema,
            "adapter" => Self::Adapter,
            "dispatch" | "layers" => Self::Loader,
            folder if folder.starts_with("release-") => Self::Loader,
            "layer" => Self::Layer,
            "mock" => Self::Mock,
            "trace" => Self::Trace,
            _ => return None,
        })
    }
}

impl Language {
    pub fn output(self) -> Output {
        match self {
            Self::Rust => Output::Rust,
            Self::Python => Output::Python,
            Self::Cpp => Output::Cpp,
        }
    }
}

impl fmt::Display for Output {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let value = clap::ValueEnum::to_possible_value(self).expect("each has a name");
        formatter.write_str(value.get_name())
    }
}

/// The files that a run is about.
#[derive(Debug)]
pub enum Selection {
    All,
    Only {
        outputs: BTreeSet<Output>,
        /// The folders of their packages, and of all that those depend on.
        packages: BTreeSet<String>,
    },
}

impl Selection {
    pub(super) fn of(chosen: &[Output], manifests: &[&Manifest]) -> Self {
        let mut outputs: BTreeSet<_> = chosen.iter().copied().collect();
        if outputs.contains(&Output::Cpp) {
            outputs.insert(Output::C);
        }
        let mut pending = Vec::new();
        for manifest in manifests {
            let output = Output::of(&Path::new(&manifest.folder).join("Cargo.toml"));
            if output.is_some_and(|output| outputs.contains(&output)) {
                pending.push(manifest.folder.as_str());
            }
        }
        let mut packages = BTreeSet::new();
        while let Some(folder) = pending.pop() {
            if packages.insert(folder.to_owned())
                && let Some(manifest) = manifests.iter().find(|manifest| manifest.folder == folder)
            {
                manifest.needs().for_each(|needed| pending.push(needed));
            }
        }
        Self::Only { outputs, packages }
    }

    pub fn covers(&self, path: &Path) -> bool {
        let Self::Only { outputs, packages } = self else { return true };
        match folder_of(path) {
            Some(folder) => {
                packages.contains(folder) || Output::of(path).is_some_and(|it| outputs.contains(&it))
            }
            // The files at the top are for Cargo and rustfmt.
            None => !packages.is_empty(),
        }
    }
}

/// The first folder of a path below the output folder.
fn folder_of(path: &Path) -> Option<&str> {
    Some(path.to_str()?.split_once('/')?.0)
}
