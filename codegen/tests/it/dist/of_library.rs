//! In a project that has only the spec of an existing library, as `tenon import` leaves it.

use super::{built_once, command, tenon};
use crate::project::{Project, fixture};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tenon_testing::{c_compiler, output, pin_dependencies};

/// The project, with the library in `system` and the tree in `release`.
static PROJECT: LazyLock<PathBuf> = LazyLock::new(|| built_once("dist-of-library", build));

fn build(project: &Path) {
    for folder in ["spec", "system"] {
        fs::create_dir(project.join(folder)).unwrap();
    }
    fs::write(project.join("spec/api.yml"), include_str!("../../dist_library/api.yml")).unwrap();
    fs::write(project.join("spec/jars.yml"), include_str!("../../dist_library/jars.yml")).unwrap();
    fs::write(project.join("library.c"), include_str!("../../dist_library/library.c")).unwrap();
    // The checkout's workspace is round this folder, and would otherwise be the project's.
    fs::write(project.join("Cargo.toml"), "[workspace]\nexclude = ['generated']").unwrap();
    pin_dependencies(project).unwrap();
    output(tenon(project).args(["dist", "--debug", "--out", "release", "--wheel-name", "Glaze.Shop"]))
        .unwrap();

    let mut cc = c_compiler();
    cc.current_dir(project).args(["-shared", "-fPIC", "-Irelease/include", "-Wl,-soname,libglaze.so.1"]);
    output(cc.args(["library.c", "-o", "system/libglaze.so.1"])).unwrap();
}

fn with_library(program: impl AsRef<Path>, folder: &Project) -> Command {
    let mut command = command(program, folder);
    command.env("LD_LIBRARY_PATH", PROJECT.join("system")).env("LIBRARY_PATH", PROJECT.join("system"));
    command
}

#[test]
fn the_info_command_names_what_the_library_lacks_and_walks_its_listings() {
    let (folder, info) = (Project::new(), PROJECT.join("release/bin/glinfo"));
    let printed = output(&mut with_library(&info, &folder)).unwrap();
    insta::assert_snapshot!(printed.replace(PROJECT.to_str().unwrap(), ""));

    let said = output(&mut command(&info, &folder)).unwrap_err().to_string();
    assert!(said.contains("glinfo: libglaze.so.1: cannot open shared object file"), "{said}");
}

#[test]
fn the_trace_command_needs_no_cargo() {
    let (folder, mut cc) = (Project::new(), c_compiler());
    cc.arg("-I").arg(PROJECT.join("release/include")).arg(fixture("dist_library/caller.c"));
    output(cc.arg(PROJECT.join("system/libglaze.so.1")).arg("-o").arg(folder.path("caller"))).unwrap();
    let mut trace = with_library(PROJECT.join("release/bin/gltrace"), &folder);
    trace.env("PATH", "").env_remove("CARGO").args(["--validate", "--", "./caller"]);
    assert_eq!(output(&mut trace).unwrap(), "shelves: 1\n");
    assert!(folder.read("trace.json").contains("\"glGetShelves\""));
}

mod needs_cmake {
    use super::*;
    use crate::dist::build_both_ways;

    #[test]
    #[ignore = "needs CMake and pkg-config"]
    fn a_program_builds_both_ways() {
        let folder = Project::new();
        folder.write("caller.c", fs::read(fixture("dist_library/caller.c")).unwrap());
        let (shell, tree) = (with_library("sh", &folder), PROJECT.join("release"));
        let printed = build_both_ways(shell, &folder, &tree, "glaze-shop::gl_library", "gl_api");
        assert_eq!(printed, "shelves: 1\n".repeat(2));
    }
}

mod needs_python {
    use super::*;
    use crate::dist::install_wheel;

    #[test]
    #[ignore = "needs Python"]
    fn the_wheel_is_for_manylinux_and_opens_the_systems_library() {
        let folder = install_wheel(&PROJECT.join("release"));
        let program = "import importlib.metadata, gl_api as gl
print(importlib.metadata.version('glaze-shop'), len(gl.get_shelves()))";
        assert_eq!(output(with_library("python3", &folder).args(["-c", program])).unwrap(), "2.3.0 1\n");
    }
}
