//! Headers that others wrote, with no edit to the imported spec.

use super::{compile_rust, import_and_judge, printed};
use crate::project::Project;
use std::path::Path;

/// Nothing of these headers is left out.
fn passes(header: &Path, own: &[&Path]) -> Project {
    let project = Project::empty();
    import_and_judge(&project, header, own);
    assert!(!project.path("spec/left-out.txt").exists());
    compile_rust(&project);
    project
}

fn function(project: &Project, c_name: &str) -> (bool, tenon_codegen::model::Function) {
    let checked = project.check().unwrap();
    let function = checked.api().functions.iter().find(|it| it.item.c_name == c_name).unwrap();
    (function.is_unfinished(checked.api()), function.clone())
}

#[test]
#[ignore = "needs headers"]
fn opencl() {
    let project = passes(Path::new("/usr/include/CL/cl.h"), &[Path::new("/usr/include/CL")]);
    let (is_unfinished, release) = function(&project, "clReleaseMemObject");
    assert!(!is_unfinished && release.params[0].owns == tenon_codegen::model::Ownership::Release);
    assert!(function(&project, "clGetDeviceInfo").0);
}

#[test]
#[ignore = "needs headers"]
fn sqlite() {
    let header = Path::new("/usr/include/sqlite3.h");
    let project = passes(header, &[header]);
    // These free their handle, and take text with a length.
    assert!(function(&project, "sqlite3_finalize").0 && function(&project, "sqlite3_bind_text").0);
    assert!(!function(&project, "sqlite3_column_count").0);
}

#[test]
#[ignore = "needs headers"]
fn the_library_is_found_by_what_it_exports() {
    let project = Project::empty();
    printed(project.tenon(&["import", "/usr/include/sqlite3.h", "--out", "spec"]), 0);
    assert!(project.read("spec/api.yml").contains("library: libsqlite3.so.0\n"));
}

#[test]
#[ignore = "needs headers"]
fn vulkan() {
    let own = ["/usr/include/vulkan", "/usr/include/vk_video"].map(Path::new);
    passes(Path::new("/usr/include/vulkan/vulkan_core.h"), &own);
}

#[test]
#[ignore = "needs headers"]
fn webgpu() {
    let header = tenon_testing::cache().join("wgpu/wgpu/resources/webgpu.h");
    passes(&header, &[&header]);
}
