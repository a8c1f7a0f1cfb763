//! `tenon diff`

use crate::lock::{POTS, edit, frozen};
use crate::project::Project;
use tenon_codegen::diff::Diff;

/// The text to replace in [`POTS`], and what replaces it.
type Edit = (&'static str, &'static str);

const BREAKING: &[Edit] = &[
    ("  PotFire: { id: 7, params: { hPot: pot, heat: u32, minutes: u32 } }\n", ""),
    ("PotFire", "PotBake"),
    ("id: 7", "id: 8"),
    ("id: 7", "id: 7, since: \"1.10\""),
    ("id: 7", "id: 7, returns: u32"),
    ("heat: u32, minutes: u32", "minutes: u32, heat: u32"),
    ("heat: u32, minutes: u32", "heat: u32"),
    ("minutes: u32", "minutes: u32, fuel: u32"),
    ("minutes: u32", "minutes: { type: u32, dir: out }"),
    ("value: 16", "value: 32"),
    ("heat: { type: u32 }", "heat: { type: f32 }"),
    ("WHITE: { value: 1 }", "WHITE: { value: 2 }"),
    ("WHITE", "GREY"),
    ("SPOUT: { bit: 1 }", "SPOUT: { bit: 2 }"),
    ("width: u8, height: u32", "height: u32, width: u8"),
    ("width: u8", "width: u8, depth: u8"),
    ("width: u8, ", ""),
    ("number: u64", "number: u64, text: array 9 char"),
    ("code: u32", "code: i32"),
    ("minutes: u32", "time: u32"),
    ("of: [LID, SPOUT]", "of: [LID]"),
];

const COMPATIBLE: &[Edit] = &[
    ("functions:\n", "functions:\n  PotBreak: { params: { hPot: pot } }\n"),
    ("code: u32", "status: u32"),
    ("heat: u32, minutes", "heat: heat, minutes"),
    ("BLUE: {}", "BLUE: {}, GREY: { value: 2 }"),
    ("of: RED", "of: WHITE"),
    ("ALL: { of: [LID, SPOUT] }", "RIM: { bit: 2 }, ALL: { of: [LID, SPOUT, RIM] }"),
    ("number: u64", "number: u64, letter: char"),
    ("structs:\n", "structs:\n  lid: { fields: { width: u32 } }\n"),
    ("pot: A vessel.", "pot: A vessel.\n  wheel: It turns."),
];

/// Neither side has a lock, so the new one must be numbered after the old.
fn report(edits: &[Edit], is_breaking: bool) -> String {
    let old = Project::with_topic(POTS);
    let describe = |(from, to): &Edit| {
        let new = Project::with_topic(POTS);
        edit(&new, from, to);
        let diff = Diff::new(&old.path("spec"), &new.path("spec")).unwrap();
        assert_eq!(diff.is_breaking(), is_breaking, "{from} -> {to}\n{}", diff.to_text());
        format!("# {from:?} -> {to:?}\n{}\n\n", diff.to_text().replace("\n\n", "\n"))
    };
    edits.iter().map(describe).collect()
}

#[test]
fn each_breaking_change_has_its_reason() {
    insta::assert_snapshot!(report(BREAKING, true));
}

#[test]
fn each_compatible_change_has_its_reason() {
    insta::assert_snapshot!(report(COMPATIBLE, false));
}

#[test]
fn a_break_exits_with_one_in_every_format() {
    let project = frozen();
    let diff = |format: &str| {
        let output = project.tenon(&["diff", "spec/abi.lock", "spec", "--format", format]);
        (output.status.code().unwrap(), String::from_utf8(output.stdout).unwrap())
    };
    assert_eq!(diff("text"), (0, "The ABI is unchanged.\n".to_owned()));
    edit(&project, "minutes: u32", "time: u64");
    let outputs = ["text", "markdown", "json"].map(diff);
    assert!(outputs.iter().all(|(status, _)| *status == 1));
    insta::assert_snapshot!(outputs.map(|(_, text)| text).join("\n"));
}

#[test]
fn a_missing_side_is_a_wrong_call_and_a_faulty_one_is_reported() {
    let project = frozen();
    assert_eq!(project.tenon(&["diff", "spec", "nowhere"]).status.code(), Some(2));
    let output = project.tenon(&["diff", "spec", "spec/topic.yml"]);
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8(output.stderr).unwrap().starts_with("error[bad-lock]: this is not a lock"));
}

#[test]
fn a_table_may_grow_only_at_its_end_and_in_a_later_version() {
    let diff = |tables: &str, since: &str| {
        let project = Project::new();
        let lock = |tables: &str, added: &str| {
            let signature = |since: &str| format!("{{ since: \"{since}\", returns: void, params: {{}} }}");
            let ids = "function_ids: { a: 1, b: 2, c: 3 }";
            format!(
                "format: 1\ntables: {tables}\n{ids}\nfunctions: {{ a: {}, c: {} }}",
                signature("1.4"),
                signature(added)
            )
        };
        project.write("old.lock", lock("{ A: [a], B: [b] }", "1.0"));
        project.write("new.lock", lock(tables, since));
        let diff = Diff::new(&project.path("old.lock"), &project.path("new.lock")).unwrap();
        (diff.is_breaking(), diff.changes()[0].change.clone())
    };
    let gains = "the table `A` gains a slot for `c`";
    assert_eq!(diff("{ A: [a, c], B: [b] }", "1.10"), (false, gains.into()));
    assert_eq!(diff("{ A: [a, c], B: [b] }", "1.4"), (true, gains.into()));
    assert_eq!(diff("{ A: [c, a], B: [b] }", "1.10"), (true, "`a` has left slot 0 of the table `A`".into()));
    assert_eq!(diff("{ B: [b], A: [a] }", "1.4"), (true, "the table `B` now comes before `A`".into()));
    assert_eq!(diff("{ A: [a], B: [b], C: [c] }", "1.4"), (false, "the table `C` is added".into()));
    assert_eq!(
        diff("{ C: [c], A: [a], B: [b] }", "1.4"),
        (true, "the table `C` is added before others".into())
    );
}
