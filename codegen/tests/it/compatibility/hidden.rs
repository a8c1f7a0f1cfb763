//! Edits that look harmless, and break through what C or the generated code makes of them.

use super::Verdict::{Breaks, Safe, Same};
use super::{Release, Verdict};
use crate::project::Project;

/// The verdict on `topic` when the second text takes the place of the first at its `@`.
fn verdict(topic: &str, before: &str, now: &str) -> Verdict {
    between(&topic.replace('@', before), &topic.replace('@', now))
}

fn between(before: &str, now: &str) -> Verdict {
    let release = Release::of(Project::with_topic(before)).unwrap_or_else(|fault| panic!("{fault}"));
    release.project.write("spec/topic.yml", now);
    release.verdict().unwrap_or_else(|fault| panic!("{fault}"))
}

const UNION: &str = "unions: { mark: { fields: { @ } } }\n";

#[test]
fn a_union_keeps_its_first_member() {
    assert_eq!(verdict(UNION, "a: u32, b: f32", "b: f32, a: u32"), Breaks);
    assert_eq!(verdict(UNION, "a: u32, b: f32", "z: u8, a: u32, b: f32"), Breaks);
    assert_eq!(verdict(UNION, "a: u32, b: f32", "a: u32, z: u8, b: f32"), Safe);
}

#[test]
fn a_union_keeps_its_alignment() {
    assert_eq!(verdict(UNION, "a: array 8 u8", "a: array 8 u8, b: u64"), Breaks);
}

#[test]
fn a_union_that_is_passed_by_value_keeps_its_registers() {
    let with = |user: &str, member: &str| {
        verdict(&format!("{UNION}{user}"), "a: f64", &format!("a: f64, b: {member}"))
    };
    let passed = "functions: { PotMark: { params: { mark: mark } } }";
    assert_eq!(with(passed, "u64"), Breaks);
    assert_eq!(with(passed, "array 2 f32"), Safe);
    assert_eq!(with("functions: { PotMark: { params: { pMark: ref mark } } }", "u64"), Safe);
    assert_eq!(with("callbacks: { marked: { params: { mark: mark } } }", "u8"), Breaks);
    let inside = |fields: &str| {
        let function = "functions: { PotMark: { params: { seal: seal } } }";
        with(&format!("structs: {{ seal: {{ fields: {{ {fields} }} }} }}\n{function}"), "u64")
    };
    assert_eq!(inside("size: u32, mark: mark"), Breaks);
    assert_eq!(inside("sizes: array 2 u64, mark: mark"), Safe);
}

#[test]
fn a_field_may_not_take_the_place_of_padding_or_of_a_reserved_field() {
    let topic = "structs: { seal: { fields: { a: f64, b: f32@ } } }";
    assert_eq!(verdict(topic, "", ", c: u32"), Breaks);
    assert_eq!(verdict(topic, ", reserved: f32", ", c: u32"), Breaks);
}

#[test]
fn a_call_with_one_fault_keeps_its_code() {
    let topic = "functions: { PotFire: { params: { n: u32, m: u32 }, rules: { @ } } }";
    let before = "INVALID_SIZE: n == 0, UNKNOWN: n < 8";
    assert_eq!(verdict(topic, before, "UNKNOWN: [n == 0, n < 8]"), Breaks);
    assert_eq!(verdict(topic, before, "UNKNOWN: n < 8"), Breaks);
    assert_eq!(verdict(topic, before, "UNKNOWN: n < 8, INVALID_SIZE: n == 0"), Breaks);
    assert_eq!(verdict(topic, before, "INVALID_SIZE: n == 0"), Safe);
    assert_eq!(verdict(topic, "INVALID_SIZE: n > 4, UNKNOWN: n < 8", "UNKNOWN: n < 8"), Breaks);
    assert_eq!(verdict(topic, "INVALID_SIZE: n > 9, UNKNOWN: n < 8", "UNKNOWN: n < 8"), Safe);
    let apart = "INVALID_SIZE: n == 0, UNKNOWN: m == 0";
    assert_eq!(verdict(topic, apart, "UNKNOWN: m == 0, INVALID_SIZE: n == 0"), Safe);
}

#[test]
fn a_rule_on_a_new_enumerator_breaks_where_any_value_was_accepted() {
    let with = |member: &str| {
        let topic = |value: &str, rules: &str| {
            format!(
                "enums: {{ clay: {{ values: {{ RED: {{ value: 0 }}, {value} }} }} }}\n\
                 functions: {{ PotFire: {{ params: {{ clay: {member} }}, {rules} }} }}"
            )
        };
        between(&topic("", ""), &topic("BLUE: { value: 1 }", "rules: { INVALID_SIZE: clay == BLUE }"))
    };
    assert_eq!(with("{ type: clay, unchecked: true }"), Breaks);
    assert_eq!(with("clay"), Safe);
}

#[test]
fn a_macro_has_its_parameters_where_the_preprocessor_finds_them() {
    let renamed = |before: &str, now: &str| {
        let (before, now) = (format!("[a], cases: '{before}'"), format!("[b], cases: '{now}'"));
        verdict("macros: { SAY: { params: @ } }", &before, &now)
    };
    assert_eq!(renamed(r#"puts("a")"#, r#"puts("b")"#), Breaks);
    assert_eq!(renamed("putchar(''a'')", "putchar(''b'')"), Breaks);
    assert_eq!(renamed("pot.a", "pot.a"), Breaks);
    assert_eq!(renamed(r#"printf("\"a", a)"#, r#"printf("\"a", b)"#), Same);
}

#[test]
fn the_checks_that_a_loader_implements_are_frozen() {
    let topic = "handles: { pot: {}, lid: {} }\nfunctions:
  PotFill: { params: { hPot: { type: pot, bounds: { room: [n] } }, n: usize } }
  @";
    let with = |member: &str| format!("PotPour: {{ params: {{ hIt: {{ {member} }}, m: u32 }} }}");
    let deep = with("type: pot, bounds: { depth: [m] }");
    assert_eq!(verdict(topic, "", &deep), Breaks);
    assert_eq!(verdict(topic, &deep, &with("type: pot")), Breaks);
    assert_eq!(verdict(topic, "", &with("type: lid, bounds: { room: [m] }")), Breaks);
    assert_eq!(verdict(topic, "", &with("type: pot, bounds: { room: [m + 1] }")), Safe);
}
