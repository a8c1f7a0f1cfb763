//! The Python package, over libraries in C.

use crate::binding_forms::released_project;
use crate::project::{Project, fixture};
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, OnceLock};
use tenon_testing::{cargo_outside, output, pin_dependencies, python_tool, root, target};

/// Builds the package of `project`, and `library.c` of the fixture `name`, into a folder that outlasts the project.
fn install(project: &Project, prefix: &str, name: &str) -> PathBuf {
    // Packages with one prefix are built to one file.
    static BUILDING: Mutex<()> = Mutex::new(());
    let _building = BUILDING.lock();
    let manifest = format!(
        "[workspace]\nresolver = \"3\"\nmembers = [\"generated/python\"]\ndependencies.tenon-runtime.path = {:?}\n",
        fixture("../runtime"),
    );
    project.write("Cargo.toml", manifest);
    project.generate().unwrap();
    pin_dependencies(&project.path("")).unwrap();
    output(cargo_outside(&project.path("")).args(["build", "--quiet"])).unwrap();

    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("python-{name}"));
    let package = folder.join(format!("{prefix}_api"));
    if folder.exists() {
        fs::remove_dir_all(&folder).unwrap();
    }
    fs::create_dir_all(&package).unwrap();
    for (name, text) in project.files(&format!("generated/python/{prefix}_api")) {
        fs::write(package.join(name), text).unwrap();
    }
    fs::copy(target().join(format!("debug/lib{prefix}_python.so")), package.join("_native.abi3.so")).unwrap();

    let mut cc = Command::new("cc");
    cc.args(["-shared", "-fPIC", "-pthread", "-Igenerated/include", "-o"]).arg(folder.join("library.so"));
    output(cc.arg(fixture(name).join("library.c")).current_dir(project.path(""))).unwrap();
    folder
}

fn python(folder: &Path, program: &str) -> Command {
    let mut python = python_tool("python");
    python.args(["-B", "-W", "error"]).arg(fixture(program)).env("PYTHONPATH", folder);
    python
}

/// Holds the package in `folder`, and the program that calls it, to ruff and mypy.
fn lint(folder: &Path, prefix: &str, program: &str) {
    let paths = [folder.join(format!("{prefix}_api")), fixture(program)];
    let mut ruff = python_tool("ruff");
    output(ruff.args(["check", "--no-cache", "--config"]).arg(root().join("pyproject.toml")).args(&paths))
        .unwrap();
    let mut mypy = python_tool("mypy");
    output(mypy.arg("--strict").args(&paths).current_dir(folder)).unwrap();
}

fn pottery() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| install(&Project::of_fixture("pottery/spec"), "pot", "pottery"))
}

/// Runs one check of `pottery/caller.py`.
fn holds(check: &str) {
    let mut caller = python(pottery(), "pottery/caller.py");
    output(caller.arg(check).env("POT_LIBRARY", pottery().join("library.so"))).unwrap();
}

/// An API with adapters, of which most was released with the former forms.
fn released() -> &'static Path {
    static FOLDER: OnceLock<PathBuf> = OnceLock::new();
    FOLDER.get_or_init(|| {
        let project = released_project();
        project.write("spec/later.yml", fs::read(fixture("released_forms/later.yml")).unwrap());
        install(&project, "kn", "released_forms")
    })
}

/// Runs one check of `released_forms/caller.py`.
fn holds_with_adapters(check: &str) {
    let mut caller = python(released(), "released_forms/caller.py");
    output(caller.arg(check).env("KN_LOADER_LIBRARY", released().join("library.so"))).unwrap();
}

fn shares_counts() {
    let project = Project::with_topic(fs::read(fixture("shared_counts/topic.yml")).unwrap());
    let folder = install(&project, "kn", "shared_counts");
    output(python(&folder, "shared_counts/caller.py").env("KN_LOADER_LIBRARY", folder.join("library.so")))
        .unwrap();
}

mod needs_python {
    use super::*;

    macro_rules! checks {
        ($($name:ident: $check:expr;)*) => {$(
            #[test]
            #[ignore = "needs Python"]
            fn $name() {
                $check
            }
        )*};
    }

    checks! {
        a_parent_is_released_after_its_last_child: holds("lifetimes");
        a_handle_is_used_only_by_the_threads_that_the_spec_allows: holds("threads");
        each_way_to_fail_raises_an_error_with_the_message: holds("failures");
        text_goes_in_and_comes_out_in_each_form: holds("text");
        arrays_lists_and_queries_need_no_count: holds("arrays");
        a_form_of_a_function_is_a_method_of_its_own: holds("forms");
        a_struct_refuses_what_does_not_fit_and_is_received_as_a_copy: holds("structs");
        a_function_lasts_as_long_as_the_library_needs_it: holds("closures");
        a_result_that_arrives_by_callback_can_be_waited_for: holds("futures");
        a_package_for_a_library_passes_ruff_and_mypy: lint(pottery(), "pot", "pottery/caller.py");

        a_callback_may_be_null_and_may_be_given_a_new_handle: holds_with_adapters("callbacks");
        an_array_of_characters_and_a_struct_of_strings_are_text: holds_with_adapters("text");
        a_function_may_return_a_handle_or_a_string: holds_with_adapters("returned");
        a_release_that_returns_nothing_is_called_on_collection: holds_with_adapters("release");
        a_count_is_taken_from_whichever_array_is_given: shares_counts();
        a_union_a_bare_callback_and_a_todo_stay_as_c_has_them: holds_with_adapters("raw");
        names_are_what_a_person_would_write: holds_with_adapters("names");
        released_forms_and_names_still_work_and_warn: holds_with_adapters("released");
        a_package_with_released_forms_passes_ruff_and_mypy: lint(released(), "kn", "released_forms/caller.py");
    }
}
