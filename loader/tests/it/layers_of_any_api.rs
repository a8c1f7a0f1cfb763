//! Layers of the example API, built against its spec and against others before and after it.

use crate::support::run;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::TempDir;
use tenon_codegen::Generator;
use tenon_testing::{Tree, c_compiler, output, root, stage};

fn example(path: &str) -> PathBuf {
    root().join("examples/kv").join(path)
}

fn tree() -> Tree {
    stage(&["kv-loader", "kv-adapter-memory", "kv-layer-panicking"])
}

/// The example's program, built in `folder`, with one layer on.
fn program(folder: &Path, layer: &str) -> Command {
    let (tree, mut cc) = (tree(), c_compiler());
    cc.arg("-I").arg(example("generated/include")).arg(example("example.c"));
    output(cc.arg(tree.library("kv_loader")).arg("-o").arg(folder.join("example"))).unwrap();
    let mut program = Command::new(folder.join("example"));
    program.env("LD_LIBRARY_PATH", tree.lib());
    program.env("KV_LAYERS_SEARCH_PATH", folder).env("KV_ENABLE_LAYERS", layer);
    program
}

/// Runs the example under its layer in C, which is built for the spec with `from` changed to `to`.
fn under_layer_of_other_spec(from: &str, to: &str) -> (String, String) {
    let folder = TempDir::new().unwrap();
    let path = |name: &str| folder.path().join(name);
    fs::create_dir(path("spec")).unwrap();
    for name in ["api.yml", "backend.yml", "common.yml"] {
        fs::copy(example("spec").join(name), path("spec").join(name)).unwrap();
    }
    let store = fs::read_to_string(example("spec/store.yml")).unwrap();
    assert!(store.contains(from));
    fs::write(path("spec/store.yml"), store.replace(from, to)).unwrap();
    Generator::new(path("spec")).check().unwrap().write(path("generated")).unwrap();

    let mut cc = c_compiler();
    cc.args(["-shared", "-fPIC", "-I"]).arg(path("generated/include")).arg(example("layer.c"));
    output(cc.arg("-o").arg(path("libkv_layer_puts.so"))).unwrap();
    run(&mut program(folder.path(), "puts"))
}

#[test]
fn a_layer_works_with_a_loader_that_has_more_functions_or_fewer() {
    let query = "  StoreGetInfo:\n    doc: Answers one query about a store.\n    \
                 params: { hStore: store, info: store_info }\n    with: [query]\n";
    let clear = "  StoreClear:\n    doc: Removes every key.\n    params: { hStore: store }\n";
    for instead in [String::new(), format!("{clear}{query}")] {
        let (printed, said) = under_layer_of_other_spec(query, &instead);
        assert!(printed.contains("put: greeting\ngreeting: hello\n") && said.is_empty(), "{printed}{said}");
    }
}

#[test]
fn a_layer_for_which_a_function_has_other_parameters_is_refused() {
    let (printed, said) =
        under_layer_of_other_spec("      hBackend: backend\n", "      hBackend: backend\n      n: u32\n");
    assert!(!printed.contains("put: "), "{printed}");
    assert!(said.contains(
        "another kvStoreCreate, whose sizes in bytes are (8, 4, 8, 8) -> 4 and not (8, 8, 8) -> 4"
    ));
}

/// Whether the example has ended by itself with the internal error, and what it has said.
fn under_rust_layer(panic_in: &str) -> (bool, String) {
    let folder = TempDir::new().unwrap();
    let Output { status, stderr, .. } =
        program(folder.path(), "panicking").env("PANIC_IN", panic_in).output().unwrap();
    let said = String::from_utf8(stderr).unwrap();
    assert!(status.code().is_some(), "{status}: {said}");
    let internal = format!("\"hello\") failed with {}\n", kv_sys::kv_result_t::ERROR_INTERNAL.0);
    (said.ends_with(&internal), said)
}

#[test]
fn a_panic_in_a_rust_layer_becomes_an_error_code() {
    let (has_failed, said) = under_rust_layer("put");
    assert!(
        has_failed && said.contains("Panicking panicked in kvStorePut: as asked, with 5 bytes"),
        "{said}"
    );
    let (has_failed, said) = under_rust_layer("start");
    assert!(
        !has_failed && said.contains("the layer panicking cannot start: it panicked: as asked"),
        "{said}"
    );
}

#[test]
fn safe_code_cannot_refuse_a_call_with_success() {
    let (has_failed, said) = under_rust_layer("nothing");
    assert!(has_failed && !said.contains("panicked"), "{said}");
}
