//! Edits whose verdict depends on more than their key.

use super::Verdict::{Breaks, Safe, Same};
use super::{Release, Verdict};
use crate::project::Project;

const POTS: &str = "\
constants:
  MOST: { value: 9 }
handles: { pot: {}, shelf: {}, wheel: {} }
enums:
  function: { extend: true, values: { SPARE: { value: 77 } } }
  pot_info:
    values: { WEIGHT: { value: 0, type: u32 }, NAME: { value: 1, type: string }, MASS: { of: WEIGHT } }
  mark_kind:
    values: { NUMBER: { value: 0 }, NONE: { value: 1 } }
flags:
  pot_flags:
    reserved_bits: [4]
    values: { LID: { bit: 0 } }
unions:
  mark:
    fields: { number: { type: u64, when: NUMBER } }
structs:
  marking:
    fields: { kind: mark_kind, mark: { type: mark, tagged_by: kind } }
  pot_desc: { base: base_desc, tag: 1 }
  rim_desc: { base: base_desc, tag: 2, extends: [pot_desc] }
  kiln_desc: { base: base_desc, tag: 3 }
groups:
  timing: { bundle: true, params: { minutes: u32 } }
functions:
  ShelfGet: { params: { phShelf: { type: shelf, dir: out, owns: permanent } } }
  PotGetInfo:
    params:
      hPot: pot
      query: pot_info
      size: usize
      pValue: { type: bytes, dir: out, len: size, optional: true, typed_by: query }
      pSize: { type: usize, dir: out, optional: true, total_of: pValue }
  PotFire:
    params: { hPot: pot, heat: u32, flags: pot_flags, isSlow: u8, pMarking: ref marking, timing: group }
    rules: { INVALID_SIZE: [heat > MOST, heat == 0] }
";

/// The verdict on replacing each first text by the second, in [`POTS`] or in `api.yml`.
fn verdict(edits: &[(&str, &str)]) -> Verdict {
    let release = Release::of(Project::with_topic(POTS)).unwrap();
    for (from, to) in edits {
        let file = if POTS.contains(from) { "spec/topic.yml" } else { "spec/api.yml" };
        release.project.edit(file, from, to);
    }
    release.verdict().unwrap_or_else(|fault| panic!("{fault}"))
}

#[test]
fn a_query_of_another_type_is_refused_by_name_and_place() {
    let project = Project::with_topic(POTS);
    project.generate().unwrap();
    project.edit("spec/topic.yml", "type: u32", "type: u64");
    let before = project.files("");
    let output = project.tenon(&["generate", "spec", "--out", "generated"]);
    let printed = String::from_utf8(output.stderr).unwrap();
    let message = "the `type` of `KN_POT_INFO_WEIGHT` was `u32`, and is now `u64`";
    assert!(printed.contains(message) && printed.contains("spec/topic.yml:7:15"), "{printed}");
    assert_eq!((output.status.code(), project.files("")), (Some(1), before));
    assert_eq!(project.tenon(&["diff", "spec/abi.lock", "spec"]).status.code(), Some(1));
}

#[test]
fn a_type_that_only_c_cannot_tell_apart_breaks() {
    assert_eq!(verdict(&[("isSlow: u8", "isSlow: bool8")]), Breaks);
    assert_eq!(verdict(&[("type: string", "type: list u8")]), Breaks);
}

#[test]
fn a_rule_breaks_only_if_it_may_refuse_a_call_that_was_right() {
    assert_eq!(verdict(&[("heat > MOST", "heat > 8")]), Breaks);
    assert_eq!(verdict(&[("heat > MOST", "heat > 10")]), Safe);
    assert_eq!(verdict(&[("heat == 0", "heat == 0 and minutes > 5")]), Safe);
    assert_eq!(verdict(&[("heat == 0", "heat == 0 or minutes > 5")]), Breaks);
    assert_eq!(verdict(&[("INVALID_SIZE:", "UNKNOWN:")]), Breaks);
    assert_eq!(verdict(&[("[heat > MOST, heat == 0]", "9 < heat or 0 == heat")]), Same);
}

#[test]
fn a_rule_about_a_new_flag_is_safe_unless_its_bit_was_accepted() {
    let rule = ("heat == 0", "heat == 0, flags has RIM and minutes == 0");
    assert_eq!(verdict(&[rule, ("LID: { bit: 0 }", "LID: { bit: 0 }, RIM: { bit: 1 }")]), Safe);
    let named = ("LID: { bit: 0 }", "LID: { bit: 0 }, RIM: { bit: 4 }");
    assert_eq!(verdict(&[named, ("[4]", "[]")]), Safe);
    assert_eq!(verdict(&[named, ("[4]", "[]"), rule]), Breaks);
}

#[test]
fn a_repeated_query_may_not_come_to_repeat_another() {
    assert_eq!(verdict(&[("of: WEIGHT", "of: NAME")]), Breaks);
}

#[test]
fn an_id_that_no_function_has_is_frozen_too() {
    assert_eq!(verdict(&[("value: 77", "value: 78")]), Breaks);
    assert_eq!(verdict(&[("SPARE", "EXTRA")]), Breaks);
    assert_eq!(verdict(&[("value: 77", "")]), Same);
}

#[test]
fn a_version_may_rise_within_its_major() {
    assert_eq!(verdict(&[("1.17", "1.20")]), Safe);
    assert_eq!(verdict(&[("1.17", "1.9")]), Breaks);
    assert_eq!(verdict(&[("1.17", "2.0")]), Breaks);
}

#[test]
fn a_rename_that_c_does_not_see_breaks_rust_and_python() {
    assert_eq!(verdict(&[("kiln_desc: {", "oven_desc: { c_name: kn_kiln_desc_t,")]), Breaks);
    assert_eq!(verdict(&[("LID: {", "COVER: { c_name: KN_POT_FLAG_LID,")]), Breaks);
    assert_eq!(verdict(&[("timing: {", "clock: {"), ("timing: group", "clock: group")]), Breaks);
}

#[test]
fn an_addition_that_reshapes_what_is_released_breaks() {
    let function = |text: &str| verdict(&[("functions:\n", &format!("functions:\n  {text}\n"))]);
    assert_eq!(function("WheelStop: { params: { hWheel: { type: wheel, owns: release } } }"), Breaks);
    assert_eq!(function("PotGetShelf: { params: { phShelf: { type: shelf, dir: out } } }"), Breaks);
    assert_eq!(verdict(&[("MASS:", "SHELF: { type: shelf }, MASS:")]), Breaks);
    assert_eq!(verdict(&[("MASS:", "HEIGHT: { type: f32 }, MASS:")]), Safe);
    assert_eq!(verdict(&[("tag: 1", "tag: 1, extends: [kiln_desc]")]), Breaks);
}

#[test]
fn a_union_may_gain_a_member_that_fits_for_a_new_case() {
    let with = |member: &str| {
        let case = ("NONE: { value: 1 }", "NONE: { value: 1 }, MORE: { value: 2 }");
        verdict(&[case, ("when: NUMBER }", &format!("when: NUMBER }}, more: {member}"))])
    };
    assert_eq!(with("{ type: f32, when: MORE }"), Safe);
    assert_eq!(with("{ type: f32, when: NONE }"), Breaks);
    assert_eq!(with("{ type: array 9 u8, when: MORE }"), Breaks);
    assert_eq!(with("{ type: string, when: MORE }"), Breaks);
    assert_eq!(with("{ type: wheel, when: MORE }"), Breaks);
}

#[test]
fn moving_items_to_another_file_changes_nothing() {
    let release = Release::of(Project::with_topic(POTS)).unwrap();
    let (types, functions) = POTS.split_at(POTS.find("functions:").unwrap());
    release.project.write("spec/topic.yml", types);
    release.project.write("spec/a/calls.yml", functions);
    assert_eq!(release.verdict().unwrap(), Same);
}
