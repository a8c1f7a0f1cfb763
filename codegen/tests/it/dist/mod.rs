//! `tenon dist`

mod of_library;
mod of_new_project;

use crate::project::Project;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use tenon_testing::{output, python_tool, target};

/// `tenon` in `folder`. It builds in the checkout's target folder, so as not to compile third-party crates again.
fn tenon(folder: &Path) -> Command {
    let mut tenon = Command::new(env!("CARGO_BIN_EXE_tenon"));
    tenon.current_dir(folder).env("CARGO_TARGET_DIR", target()).env("CARGO_PROFILE_DEV_DEBUG", "false");
    tenon
}

/// A folder that `build` has filled. The ignored tests run in another process, which takes it as it is unless
/// `tenon` or the tests have been built again.
fn built_once(name: &str, build: impl FnOnce(&Path)) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    let programs = [std::env::current_exe().unwrap(), env!("CARGO_BIN_EXE_tenon").into()];
    let stamp = format!("{:?}", programs.map(|program| program.metadata().unwrap().modified().unwrap()));
    if !fs::read_to_string(folder.join(".built")).is_ok_and(|built| built == stamp) {
        if folder.exists() {
            fs::remove_dir_all(&folder).unwrap();
        }
        fs::create_dir_all(&folder).unwrap();
        build(&folder);
        fs::write(folder.join(".built"), stamp).unwrap();
    }
    folder
}

/// A command that finds no library by way of the test run's `LD_LIBRARY_PATH`.
fn command(program: impl AsRef<Path>, folder: &Project) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_remove("LD_LIBRARY_PATH").current_dir(folder.path(""));
    command
}

/// What `caller.c` in `folder` prints when `shell` has built it with the CMake target `target`, and then with the
/// module of pkg-config.
fn build_both_ways(mut shell: Command, folder: &Project, tree: &Path, target: &str, module: &str) -> String {
    let (package, _) = target.split_once("::").unwrap();
    let build = format!(
        "cmake_minimum_required(VERSION 3.16)\nproject(caller C)\nfind_package({package} REQUIRED)\n\
         add_executable(caller caller.c)\ntarget_link_libraries(caller {target})"
    );
    folder.write("CMakeLists.txt", build);
    let script = format!(
        "cmake -B build >&2 && cmake --build build >&2 && build/caller &&
         cc caller.c $(pkg-config --cflags --libs {module}) -Wl,-rpath,$CMAKE_PREFIX_PATH/lib && ./a.out"
    );
    shell.env("CMAKE_PREFIX_PATH", tree).env("PKG_CONFIG_PATH", tree.join("lib/pkgconfig"));
    output(shell.args(["-c", &script])).unwrap()
}

/// A folder in which Python finds the wheel of `tree`, whose tag auditwheel must agree with.
fn install_wheel(tree: &Path) -> Project {
    let mut files = tree.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let wheel = files.find(|path| path.extension().is_some_and(|end| end == "whl")).unwrap();
    let (_, platform) = wheel.file_stem().unwrap().to_str().unwrap().rsplit_once("-cp311-abi3-").unwrap();
    let audit = output(python_tool("auditwheel").arg("show").arg(&wheel)).unwrap();
    let audit = audit.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(platform.starts_with("manylinux_"), "{platform}");
    assert!(
        audit.contains(&format!("consistent with the following platform tag: \"{platform}\"")),
        "{audit}"
    );

    let (folder, mut pip) = (Project::new(), python_tool("pip"));
    output(pip.args(["install", "--no-index", "--target"]).arg(folder.path("")).arg(&wheel)).unwrap();
    folder
}

#[test]
fn a_folder_of_the_users_is_never_replaced() {
    let project = Project::new();
    project.write("mine/notes.txt", "Keep this.");
    let refused = project.tenon(&["dist", "--out", "mine"]);
    assert!(String::from_utf8_lossy(&refused.stderr).contains("`mine` is in the way"), "{refused:?}");
    assert_eq!(project.files("mine").len(), 1);
    assert_eq!(project.tenon(&["dist", "mine"]).status.code(), Some(2));
}

#[test]
fn a_failed_build_leaves_the_earlier_tree_whole() {
    let project = Project::new();
    project.write("Cargo.toml", "[package]\nname = 'kn-broken'\nedition = '2024'\n[workspace]");
    project.write("src/main.rs", "not Rust");
    project.write("release/.tenon-dist", "");
    project.write("release/lib/earlier", "It worked.");
    let failed = tenon(&project.path("")).args(["dist", "--debug", "--out", "release"]).output().unwrap();
    assert!(String::from_utf8_lossy(&failed.stderr).contains("`cargo` has failed"), "{failed:?}");
    assert_eq!(
        (failed.status.code(), project.read("release/lib/earlier")),
        (Some(1), "It worked.".to_owned())
    );
}
