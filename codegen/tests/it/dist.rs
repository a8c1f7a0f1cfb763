//! `tenon dist`, in a project from `tenon new` that has since gained two functions.

use crate::project::{Project, fixture};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use tenon_testing::{c_compiler, output, pin_dependencies, target};
use tenon_tree::Linkage;

/// `tenon` in `folder`. It builds in the checkout's target folder, so as not to compile third-party crates again.
pub fn tenon(folder: &Path) -> Command {
    let mut tenon = Command::new(env!("CARGO_BIN_EXE_tenon"));
    tenon.current_dir(folder).env("CARGO_TARGET_DIR", target()).env("CARGO_PROFILE_DEV_DEBUG", "false");
    tenon
}

/// An empty folder that outlasts the tests which share it.
pub fn shared_folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// The tree, after it has been moved.
static TREE: LazyLock<PathBuf> = LazyLock::new(|| {
    let home = shared_folder("dist-of-new");
    let project = home.join("my shop");
    output(tenon(&home).args(["new", "my shop", "--prefix", "shop"])).unwrap();
    fs::copy(fixture("new_project/later.yml"), project.join("spec/later.yml")).unwrap();
    fs::write(project.join("LICENSE"), "Do as you like.").unwrap();
    pin_dependencies(&project).unwrap();
    output(tenon(&project).args(["dist", "--debug", "--out", "release"])).unwrap();
    fs::rename(project.join("release"), home.join("moved")).unwrap();
    home.join("moved")
});

/// A command that finds no library by way of the test run's `LD_LIBRARY_PATH`.
pub fn command(program: impl AsRef<Path>, folder: &Project) -> Command {
    let mut command = Command::new(program.as_ref());
    command.env_remove("LD_LIBRARY_PATH").current_dir(folder.path(""));
    command
}

/// A folder with the program `caller`.
fn with_caller() -> Project {
    let (folder, mut cc) = (Project::new(), c_compiler());
    cc.arg("-I")
        .arg(TREE.join("include"))
        .arg(fixture("new_project/caller.c"))
        .arg("-o")
        .arg(folder.path("caller"));
    cc.arg("-L").arg(TREE.join("lib")).args(["-lshop_loader", "-Xlinker", "-rpath", "-Xlinker"]);
    output(cc.arg(TREE.join("lib"))).unwrap();
    folder
}

pub fn wheel_in(tree: &Path) -> PathBuf {
    let mut files = tree.read_dir().unwrap().map(|entry| entry.unwrap().path());
    files.find(|path| path.extension().is_some_and(|end| end == "whl")).unwrap()
}

const FROM_MEMORY: &str = "count 2: 0, flush 2, create 0\n";

#[test]
fn each_library_goes_by_its_soname() {
    for name in ["loader", "adapter_memory", "adapter_mock"] {
        let soname = format!("libshop_{name}.so.0");
        assert_eq!(Linkage::of(&TREE.join("lib").join(&soname)).unwrap().soname, Some(soname));
    }
    assert!(TREE.join("LICENSE").exists());
}

#[test]
fn the_info_command_shows_each_backends_answers() {
    let (folder, info) = (Project::new(), TREE.join("bin/shopinfo"));
    let expected = format!(
        "Key-Value Store 1.0\nLibrary: {}\nFunctions: 11 of 11\nBackend 0\n  SHOP_BACKEND_INFO_NAME: memory\n  \
         SHOP_BACKEND_INFO_PERSISTENT: false\n",
        TREE.join("lib/libshop_loader.so.0").canonicalize().unwrap().display()
    );
    assert_eq!(output(&mut command(&info, &folder)).unwrap(), expected);
    let json: Value = serde_json::from_str(&output(command(&info, &folder).arg("--json")).unwrap()).unwrap();
    let answers = json!({ "SHOP_BACKEND_INFO_NAME": "memory", "SHOP_BACKEND_INFO_PERSISTENT": false });
    assert_eq!(json["listings"][0]["objects"][0]["info"], answers);
}

#[test]
fn the_trace_and_the_leak_report_of_a_program_outlast_its_exit() {
    let folder = with_caller();
    let traced =
        command(TREE.join("bin/shoptrace"), &folder).args(["--validate", "--", "./caller"]).output().unwrap();
    let said = String::from_utf8(traced.stderr).unwrap();
    assert_eq!(traced.stdout, FROM_MEMORY.as_bytes(), "{said}");
    assert!(
        said.contains("shoptrace: ") && said.lines().any(|line| line.contains("shop_store_handle_t")),
        "{said}"
    );

    let trace: Value = serde_json::from_str(&folder.read("trace.json")).unwrap();
    let calls = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["ph"] == "X");
    let names: Vec<_> = calls.map(|event| event["name"].as_str().unwrap()).collect();
    assert_eq!(names, ["shopBackendGet", "shopBackendCount", "shopBackendFlush", "shopStoreCreate"]);
}

#[test]
fn an_adapter_in_c_supplies_a_function_that_came_after_the_first_lock() {
    let (folder, mut cc) = (with_caller(), c_compiler());
    cc.args(["-shared", "-fPIC", "-I"]).arg(TREE.join("include")).arg(fixture("new_project/adapter.c"));
    output(cc.arg("-o").arg(folder.path("libshop_adapter_c.so"))).unwrap();
    for validate in ["0", "1"] {
        let mut caller = command(folder.path("caller"), &folder);
        caller.env("SHOP_ADAPTERS_SEARCH_PATH", folder.path("")).env("SHOP_VALIDATE", validate);
        assert_eq!(output(&mut caller).unwrap(), format!("count 0: 42, flush 2, create 2\n{FROM_MEMORY}"));
    }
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

mod needs_cmake {
    use super::*;

    const BUILD: &str = "cmake_minimum_required(VERSION 3.16)
project(caller C)
find_package(key-value-store 1.0 REQUIRED)
add_executable(caller caller.c)
target_link_libraries(caller key-value-store::shop_loader)";

    #[test]
    #[ignore = "needs CMake and pkg-config"]
    fn a_program_builds_both_ways() {
        let folder = Project::new();
        folder.write("CMakeLists.txt", BUILD);
        folder.write("caller.c", fs::read(fixture("new_project/caller.c")).unwrap());
        let script = r#"cmake -B build >&2 && cmake --build build >&2 && build/caller &&
            cc caller.c $(pkg-config --cflags --libs libshop_loader) && LD_LIBRARY_PATH=$CMAKE_PREFIX_PATH/lib ./a.out"#;
        let mut shell = command("sh", &folder);
        shell.env("CMAKE_PREFIX_PATH", &*TREE).env("PKG_CONFIG_PATH", TREE.join("lib/pkgconfig"));
        assert_eq!(output(shell.args(["-c", script])).unwrap(), FROM_MEMORY.repeat(2));
    }
}

pub mod needs_python {
    use super::*;
    use tenon_testing::python_tool;

    /// Installs the wheel of `tree`, which auditwheel must agree with, and gives what `program` then prints.
    pub fn run_with_wheel(tree: &Path, program: &str) -> String {
        let (folder, wheel) = (Project::new(), wheel_in(tree));
        let (_, platform) = wheel.file_stem().unwrap().to_str().unwrap().rsplit_once("-cp311-abi3-").unwrap();
        let audit = output(python_tool("auditwheel").arg("show").arg(&wheel)).unwrap();
        let audit = audit.split_whitespace().collect::<Vec<_>>().join(" ");
        assert!(platform.starts_with("manylinux_"), "{platform}");
        assert!(
            audit.contains(&format!("consistent with the following platform tag: \"{platform}\"")),
            "{audit}"
        );

        let mut pip = python_tool("pip");
        output(pip.args(["install", "--no-index", "--target"]).arg(folder.path("site")).arg(&wheel)).unwrap();
        output(command("python3", &folder).env("PYTHONPATH", folder.path("site")).args(["-c", program]))
            .unwrap()
    }

    #[test]
    #[ignore = "needs Python"]
    fn the_wheel_is_for_manylinux_and_carries_the_libraries() {
        let program = "import importlib.metadata, shop_api as shop
print(importlib.metadata.version('shop-api'), shop.Backend.get()[0].name())";
        assert_eq!(run_with_wheel(&TREE, program), "1.0.0 memory\n");
    }
}
