//! A released name keeps its meaning in Rust, in Python and in the adapter traits, whatever is added.

use super::surface::Surface;
use super::{Release, Verdict};
use crate::project::Project;

/// Adds a file to the store of keys and values, once with a lock of each format, and gives the later surface.
fn store_with(addition: &str) -> Surface {
    let upgraded = Release::of(Project::of_format_1()).unwrap();
    let as_released = Release::of(Project::of_format_1()).unwrap();
    as_released.project.write("spec/abi.lock", Project::of_format_1().read("spec/abi.lock"));
    add(&as_released, addition);
    add(&upgraded, addition)
}

fn add(release: &Release, addition: &str) -> Surface {
    // The first file in order, whose items would choose their names first.
    release.project.write("spec/added.yml", addition);
    assert_eq!(release.verdict().unwrap_or_else(|fault| panic!("{fault}")), Verdict::Safe);
    // The names must also outlast the lock that records them.
    let checked = release.project.check().unwrap();
    release.project.write("spec/abi.lock", checked.abi().to_text());
    let next = Surface::of(&checked);
    assert!(next.lost_in(&Surface::of(&release.project.check().unwrap())).is_empty());
    next
}

#[test]
fn a_new_function_does_not_take_a_querys_name() {
    for id in ["", "id: 0,"] {
        let count = "pCount: { type: usize, dir: out }";
        let surface = store_with(&format!(
            "functions: {{ StoreKeyCount: {{ {id} params: {{ hStore: store, {count} }} }} }}"
        ));
        assert!(surface.has(&["Store: fn key_count (", "KV_STORE_INFO_KEY_COUNT"]));
        assert!(surface.has(&["Store: fn store_key_count (", "kvStoreKeyCount"]));
    }
}

#[test]
fn a_new_query_does_not_take_a_functions_name() {
    // With numbers of their own, the query and its function look older than `StorePut`.
    let project = Project::of_format_1();
    project.edit("spec/store.yml", "  StoreGetInfo:\n", "  StoreGetInfo:\n    id: 1\n");
    std::fs::remove_file(project.path("spec/abi.lock")).unwrap();
    let query = "enums: { store_info: { extend: true, values: { PUT: { value: 2, type: u32 } } } }";
    let surface = add(&Release::of(project).unwrap(), query);
    assert!(surface.has(&["Store: fn store_get_info_put (", "KV_STORE_INFO_PUT"]));
}

#[test]
fn the_name_that_a_newcomer_gets_is_told() {
    let project = Project::of_format_1();
    project.write("spec/added.yml", "functions: { StoreKeyCount: { params: { hStore: store } } }");
    let told =
        "`kvStoreKeyCount` is `Store.store_key_count` in Rust and Python, since `Store.key_count` is taken";
    assert!(include_str!("../../../../docs/compatibility.md").contains(told));
    let diff = project.tenon(&["diff", "spec/abi.lock", "spec"]);
    assert!(diff.status.success() && String::from_utf8(diff.stdout).unwrap().contains(told));
    let generate = project.tenon(&["generate", "spec", "--out", "generated"]);
    assert!(generate.status.success() && String::from_utf8(generate.stderr).unwrap().contains(told));
}

#[test]
fn a_newcomer_keeps_its_second_choice_when_the_next_one_comes() {
    let release = Release::of(Project::of_format_1()).unwrap();
    let function = |name: &str, id: u32| format!("  {name}: {{ id: {id}, params: {{ hStore: store }} }}\n");
    add(&release, &format!("functions:\n{}", function("StoreKeyCount", 50)));
    let release = Release::of(release.project).unwrap();
    let both = format!("functions:\n{}{}", function("StoreStoreKeyCount", 40), function("StoreKeyCount", 50));
    assert!(add(&release, &both).has(&["Store: fn store_key_count (", "\"kvStoreKeyCount\""]));
}

#[test]
fn a_new_method_does_not_hide_that_of_a_trait() {
    let surface = store_with(
        "functions: { StoreHash: { params: { hStore: store } } }\n\
         enums: { store_info: { extend: true, values: { ADDRESS: { type: u64 } } } }",
    );
    assert!(!surface.has(&["api: Store: fn hash ("]) && !surface.has(&["api: Store: fn address ("]));
    assert!(surface.has(&["api: Store: fn store_hash ("]));
}

#[test]
fn a_second_function_that_releases_does_not_become_drop() {
    let surface = store_with(
        "functions: { StoreErase: { id: 0, params: { hStore: { type: store, owns: release } } } }",
    );
    assert!(surface.has(&["counted by kvStoreRetain and kvStoreRelease"]));
}

#[test]
fn a_new_kind_of_handle_does_not_take_a_method() {
    assert!(store_with("handles: { backend_get: {} }").has(&["api: Backend: fn get_last_error ("]));
}

#[test]
fn a_new_class_does_not_take_a_method_out_of_its_trait() {
    let release = Release::of(Project::of_format_1()).unwrap();
    release.project.edit("spec/api.yml", "[Backend, Store]", "[Backend, BackendGet, Store]");
    let surface = add(&release, "functions: { BackendGetAll: {} }");
    assert!(
        surface.has(&["adapter: Backend: fn get_info ("]) && surface.has(&["adapter: BackendGet: fn all ("])
    );
}

#[test]
fn a_new_case_of_a_union_does_not_take_a_getters_name() {
    let release = Release::of(Project::with_topic(
        "enums: { kind: { values: { NUMBER: {} } } }\n\
         unions: { mark: { fields: { number: { type: u64, when: NUMBER } } } }\n\
         structs: { marking: { fields: { kind: kind, depth: u32, mark: { type: mark, tagged_by: kind } } } }",
    ));
    let surface = add(&release.unwrap(), "enums: { kind: { extend: true, values: { DEPTH: {} } } }");
    assert!(
        surface.has(&["api: Marking: fn depth (& self)"]) && surface.has(&["api: Marking: fn of_depth ("])
    );
}

#[test]
fn a_new_constant_or_type_does_not_take_the_name_of_a_released_one() {
    let release =
        || Release::of(Project::with_topic("constants: { V2: { value: 2 } }\nhandles: { h2: {} }")).unwrap();
    assert!(add(&release(), "handles: { v2: {} }").has(&["api: struct V2_ "]));
    assert!(add(&release(), "constants: { H2: { value: 1 } }").has(&["python:  H2_2"]));
}
