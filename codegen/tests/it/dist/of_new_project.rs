//! In a project from `tenon new` that has since gained two functions.

use super::{built_once, command, tenon};
use crate::project::{Project, fixture};
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use tenon_testing::{c_compiler, output, pin_dependencies};
use tenon_tree::Linkage;

/// The tree, after it has been moved.
static TREE: LazyLock<PathBuf> = LazyLock::new(|| built_once("dist-of-new", build).join("moved"));

fn build(home: &Path) {
    let project = home.join("my shop");
    output(tenon(home).args(["new", "my shop", "--prefix", "shop"])).unwrap();
    fs::write(project.join("spec/later.yml"), include_str!("../../new_project/later.yml")).unwrap();
    fs::write(project.join("LICENSE"), "Do as you like.").unwrap();
    pin_dependencies(&project).unwrap();
    output(tenon(&project).args(["dist", "--debug", "--out", "release"])).unwrap();
    fs::rename(project.join("release"), home.join("moved")).unwrap();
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

mod needs_cmake {
    use super::*;
    use crate::dist::build_both_ways;

    #[test]
    #[ignore = "needs CMake and pkg-config"]
    fn a_program_builds_both_ways() {
        let folder = Project::new();
        folder.write("caller.c", fs::read(fixture("new_project/caller.c")).unwrap());
        let target = "key-value-store::shop_loader";
        let printed = build_both_ways(command("sh", &folder), &folder, &TREE, target, "libshop_loader");
        assert_eq!(printed, FROM_MEMORY.repeat(2));
    }
}

mod needs_python {
    use super::*;
    use crate::dist::install_wheel;

    #[test]
    #[ignore = "needs Python"]
    fn the_wheel_is_for_manylinux_and_carries_the_libraries() {
        let folder = install_wheel(&TREE);
        let program = "import importlib.metadata, shop_api as shop
print(importlib.metadata.version('shop-api'), shop.Backend.get()[0].name())";
        assert_eq!(output(command("python3", &folder).args(["-c", program])).unwrap(), "1.0.0 memory\n");
    }
}
