//! Cargo, in a project.

use super::{failed, loader_file_name};
use crate::model::Api;
use crate::output::workspace::{self, Workspace};
use crate::{Error, output, program};
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_tree::{Artifact, Linkage};

#[derive(Clone)]
pub struct Cargo {
    root: PathBuf,
    /// The root of the workspace to build in, which for a project without one has no manifest.
    pub workspace: PathBuf,
    pub target: PathBuf,
    is_debug: bool,
}

/// A package of a workspace.
#[derive(Deserialize)]
pub struct Member {
    pub name: String,
    #[serde(rename = "manifest_path")]
    pub manifest: PathBuf,
    targets: Vec<Target>,
}

#[derive(Deserialize)]
struct Target {
    name: String,
    kind: Vec<String>,
}

#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Member>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
}

impl Member {
    fn target(&self, kind: &str) -> Option<&Target> {
        self.targets.iter().find(|target| target.kind.iter().any(|each| each == kind))
    }
}

impl Cargo {
    /// With the members of the project's workspace that have a shared library or a command.
    pub fn of_project(root: &Path, is_debug: bool) -> Result<(Self, Vec<Member>), Error> {
        let target = std::env::var_os("CARGO_TARGET_DIR").map_or_else(|| root.join("target"), PathBuf::from);
        let mut cargo = Self {
            root: root.to_owned(),
            workspace: root.to_owned(),
            target: workspace::resolved(&target),
            is_debug,
        };
        if !root.join("Cargo.toml").exists() {
            match Workspace::round(root)? {
                Some(workspace) => cargo.workspace = workspace.root,
                None => return Ok((cargo, Vec::new())),
            }
        }
        let printed = program::output(cargo.command("metadata").args(["--no-deps", "--format-version=1"]))?;
        let Metadata { mut packages, workspace_root, target_directory } = serde_json::from_str(&printed)
            .map_err(|fault| {
                Error::Failed(format!("cannot read what `cargo metadata` has printed: {fault}"))
            })?;
        packages.retain(|member| member.target("cdylib").is_some() || member.target("bin").is_some());
        Ok((Self { workspace: workspace_root, target: target_directory, ..cargo }, packages))
    }

    /// The same, for another workspace.
    pub fn in_workspace(&self, workspace: &Path) -> Self {
        Self { workspace: workspace.to_owned(), ..self.clone() }
    }

    /// A workspace may hold several projects, and `dist` is that of the one at its root.
    pub fn default_tree(&self, api: &Api) -> PathBuf {
        self.target.join(if self.workspace == self.root {
            "dist".to_owned()
        } else {
            format!("dist-{}", api.prefix)
        })
    }

    fn command(&self, subcommand: &str) -> Command {
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        // Its settings and its toolchain are found from the current folder.
        cargo
            .current_dir(&self.root)
            .arg(subcommand)
            .arg("--manifest-path")
            .arg(self.workspace.join("Cargo.toml"));
        cargo
    }

    fn compiler(&self, subcommand: &str, packages: &[&str]) -> Command {
        let mut cargo = self.command(subcommand);
        cargo
            .arg("--target-dir")
            .arg(&self.target)
            .args(["--profile", if self.is_debug { "dev" } else { "release" }]);
        cargo.args(packages.iter().flat_map(|package| ["--package", package]));
        cargo
    }

    pub fn build(&self, packages: &[&str]) -> Result<Vec<Artifact>, Error> {
        if packages.is_empty() {
            return Ok(Vec::new());
        }
        tenon_tree::build(&mut self.compiler("build", packages), &[]).map_err(failed)
    }

    /// Their commands, and their shared libraries, each with a soname.
    pub fn build_members(&self, api: &Api, members: &[Member]) -> Result<Vec<Artifact>, Error> {
        // Only a build script can give a library a soname of its own accord.
        let is_bare =
            |member: &Member| member.target("custom-build").is_none() && member.target("bin").is_none();
        let together: Vec<_> = members.iter().filter(|it| !is_bare(it)).map(|it| it.name.as_str()).collect();
        let built = self.build(&together)?;

        let mut artifacts = Vec::new();
        for member in members {
            let own = built.iter().filter(|artifact| artifact.manifest == member.manifest);
            let (libraries, commands): (Vec<_>, Vec<_>) =
                own.cloned().partition(|artifact| artifact.is_library);
            artifacts.extend(commands);
            let Some(target) = member.target("cdylib") else { continue };
            match libraries.into_iter().next() {
                Some(library) if Linkage::of(&library.path).map_err(failed)?.soname.is_some() => {
                    artifacts.push(library)
                }
                _ => artifacts.push(self.build_with_soname(api, &member.name, &target.name)?),
            }
        }
        Ok(artifacts)
    }

    /// Builds the shared library `lib{name}.so` of `package`.
    pub fn build_with_soname(&self, api: &Api, package: &str, name: &str) -> Result<Artifact, Error> {
        let file = format!("lib{name}.so");
        let mut options = vec![format!("-soname={file}.0")];
        if file == loader_file_name(api)
            && let Some(version) = &api.symbol_version
        {
            let path = self.target.join(format!("{name}-{version}.map"));
            options.push(format!("--version-script={}", path.display()));
            output::write_file(crate::emit::File { path, text: format!("{version} {{}};\n") })?;
        }
        let for_rustc: Vec<_> = options
            .iter()
            .flat_map(|option| ["-Clink-arg=-Xlinker".to_owned(), format!("-Clink-arg={option}")])
            .collect();
        let built =
            tenon_tree::build(self.compiler("rustc", &[package]).arg("--lib"), &for_rustc).map_err(failed)?;
        library_among(built, &file)
    }
}

pub fn library_among(built: Vec<Artifact>, file: &str) -> Result<Artifact, Error> {
    let library = built.into_iter().find(|artifact| artifact.name() == file);
    library.ok_or_else(|| Error::Failed(format!("`cargo` has built no `{file}`")))
}
