//! `tenon diff`

use crate::history;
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

/// The exit status, and what is printed on each stream.
fn diff(project: &Project, args: &[&str]) -> (i32, String, String) {
    let output = project.tenon(&[&["diff"], args].concat());
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

/// The tag `v1` has [`POTS`], which has since lost a parameter and an enumerator.
fn broken_since_v1() -> Project {
    let project = Project::with_topic(POTS);
    history::init(&project);
    history::generate(&project).unwrap();
    history::commit(&project);
    history::git(&project, "tag v1");
    edit(&project, "heat: u32, minutes: u32", "heat: u32");
    edit(&project, "WHITE", "GREY");
    project
}

#[test]
fn a_side_may_be_a_git_revision() {
    let project = broken_since_v1();
    let (status, changes, _) = diff(&project, &["v1", "spec"]);
    assert!(status == 1 && changes.contains("`knPotFire` loses the parameter `minutes`"), "{changes}");
    assert_eq!(diff(&project, &["HEAD"]).1, changes);
    assert_eq!(diff(&project, &["v1:spec/abi.lock", "spec"]).1, changes);
    assert_eq!(diff(&project, &["v1", "spec/abi.lock"]).1, "The ABI is unchanged.\n");

    history::generate_with(&project, "spec", &["--allow-breaking"]).unwrap();
    history::commit(&project);
    assert_eq!(diff(&project, &["HEAD~1", "main"]).1, changes);
    history::git(&project, "mv spec api");
    assert_eq!(diff(&project, &["v1:./spec/", "api"]).1, changes);

    let (status, _, said) = diff(&project, &["v1", "api"]);
    assert!(status == 2 && said.contains("no spec at `api`: write `v1:PATH`"), "{said}");
    let (status, _, said) = diff(&project, &["v2", "api"]);
    assert!(
        status == 2 && said.contains("`v2` is no file or folder, and Git knows no revision `v2`"),
        "{said}"
    );
}

#[test]
fn accepted_breaks_pass_and_an_entry_that_matches_nothing_is_reported() {
    let project = broken_since_v1();
    let accept = |list: &str, more: &[&str]| {
        project.write("accepted.txt", list);
        diff(&project, &[&["v1", "--accept", "accepted.txt"], more].concat())
    };
    let (status, changes, said) = accept("knPotFire.heat\nknPotFire.minutes # Nobody set it.", &[]);
    assert!(status == 1 && changes.contains("Accepted:\n  `knPotFire` loses"), "{changes}");
    assert_eq!(said, "warning: accepted.txt:1: this matches no break: knPotFire.heat\n");

    let printed = diff(&project, &["v1"]).1;
    let removal = printed.lines().find(|line| line.contains("WHITE")).unwrap();
    let list = format!("\u{feff}# For 2.0\r\n\r\nknPotFire\r\n{removal}\r\n");
    let (status, changes, said) = accept(&list, &["--deny-warnings"]);
    assert!(
        status == 0 && said.is_empty() && changes.contains("0 breaking, 2 accepted, "),
        "{changes}{said}"
    );

    let stale = format!("{list}knPotGlaze\n");
    assert_eq!(accept(&stale, &[]).0, 0);
    let (status, json, _) = accept(&stale, &["--deny-warnings", "--format", "json"]);
    let json: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert_eq!((status, &json["breaking"], &json["unmatched"][0]["line"]), (1, &false.into(), &5.into()));
}
