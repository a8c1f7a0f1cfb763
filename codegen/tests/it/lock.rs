//! `abi.lock`: what `generate` adds to it, and what it refuses.

use crate::project::Project;
use std::process::Command;
use tenon_codegen::Generator;
use tenon_codegen::lock::Lock;

pub const POTS: &str = "\
handles:
  pot: A vessel.
constants:
  MAX_NAME: { value: 16 }
aliases:
  heat: { type: u32 }
enums:
  clay:
    values: { RED: { value: 0 }, WHITE: { value: 1 }, BLUE: {}, USUAL: { of: RED } }
flags:
  pot_flags:
    values: { LID: { bit: 0 }, SPOUT: { bit: 1 }, ALL: { of: [LID, SPOUT] } }
structs:
  shape:
    fields: { width: u8, height: u32, name: array MAX_NAME char }
unions:
  mark:
    fields: { number: u64 }
callbacks:
  done:
    params: { code: u32 }
functions:
  PotFire: { id: 7, params: { hPot: pot, heat: u32, minutes: u32 } }
  PotGlaze: { params: { hPot: pot } }
";

/// A project whose lock has frozen [`POTS`].
pub fn frozen() -> Project {
    let project = Project::with_topic(POTS);
    project.generate().unwrap();
    project
}

pub fn edit(project: &Project, from: &str, to: &str) {
    project.edit("spec/topic.yml", from, to);
}

fn lock(project: &Project) -> Lock {
    serde_yaml::from_str(&project.read("spec/abi.lock")).unwrap()
}

fn generate_breaking(project: &Project) {
    let generator = Generator::new(project.path("spec")).allow_breaking(true);
    generator.check().unwrap().write(project.path("generated")).unwrap();
}

/// Released locks must stay readable, so a change to this text needs a new `format`.
#[test]
fn the_lock_has_ids_values_layouts_signatures_and_slots() {
    insta::assert_snapshot!(frozen().read("spec/abi.lock"));
}

#[test]
fn a_new_function_is_locked_outside_the_frozen_tables() {
    let project = frozen();
    let before = lock(&project);
    edit(&project, "functions:\n", "functions:\n  PotBreak: { params: { hPot: pot } }\n");
    project.generate().unwrap();
    let after = lock(&project);
    assert_eq!(after.tables["Pot"], ["knPotFire", "knPotGlaze"]);
    assert_eq!(after.function_ids["knPotGlaze"], before.function_ids["knPotGlaze"]);
    assert!((0x1000..=0xffff).contains(&after.function_ids["knPotBreak"]));
}

#[test]
fn a_number_that_was_given_out_survives_a_new_private_range() {
    let project = frozen();
    let before = project.read("spec/abi.lock");
    project.write("spec/api.yml", project.read("spec/api.yml").replace("0x1000", "0xff00"));
    project.generate().unwrap();
    assert_eq!(project.read("spec/abi.lock"), before.replace("\"0x1000 to", "\"0xff00 to"));
}

#[test]
fn a_break_is_shown_in_the_spec_and_in_the_lock_and_changes_no_file() {
    let project = frozen();
    edit(&project, "heat: u32, minutes", "heat: u64, minutes");
    edit(&project, "WHITE: { value: 1 }, ", "");
    let before = project.files("");
    assert_eq!(project.tenon(&["generate", "spec", "--out", "generated"]).status.code(), Some(1));
    assert_eq!(project.files(""), before);
    insta::assert_snapshot!(project.report_text());

    let forced = project.tenon(&["generate", "spec", "--out", "generated", "--allow-breaking"]);
    assert!(forced.status.success());
    assert_eq!(lock(&project).functions["knPotFire"].params["heat"], "uint64_t");
    project.check().unwrap();
}

#[test]
fn an_id_never_changes_unannounced() {
    let project = frozen();
    edit(&project, "id: 7", "id: 151");
    assert!(project.report_text().contains("the id of `knPotFire` was 7, and is now 151"));
    generate_breaking(&project);
    assert_eq!(lock(&project).retired_ids[&7], "knPotFire");
}

#[test]
fn a_retired_id_is_never_used_again() {
    let project = frozen();
    let (line, id) = ("  PotGlaze: { params: { hPot: pot } }\n", lock(&project).function_ids["knPotGlaze"]);
    edit(&project, line, "");
    generate_breaking(&project);

    // The same name would come to the same number, if that were free.
    edit(&project, "functions:\n", &format!("functions:\n{line}"));
    project.generate().unwrap();
    assert_ne!(lock(&project).function_ids["knPotGlaze"], id);
    assert_eq!(lock(&project).retired_ids[&id], "knPotGlaze");

    edit(
        &project,
        "functions:\n",
        &format!("functions:\n  PotSell: {{ id: {id}, params: {{ hPot: pot }} }}\n"),
    );
    let refused = Generator::new(project.path("spec")).allow_breaking(true).check().unwrap_err().to_string();
    let message = format!("error[retired-id]: the id {id} was that of `knPotGlaze`, and is never used again");
    assert!(refused.starts_with(&message), "{refused}");
}

#[test]
fn another_fault_is_not_echoed_as_a_break() {
    let project = frozen();
    edit(&project, "heat: u32, minutes", "heat: u23, minutes");
    assert_eq!(project.report().diagnostics().len(), 1, "{}", project.report_text());
}

#[test]
fn a_lock_that_has_lost_its_tables_is_refused() {
    let project = frozen();
    project.write("spec/abi.lock", "format: 1\n");
    assert!(project.report_text().starts_with("error[bad-lock]: this lock has no `tables`"));
    project.write("spec/abi.lock", "format: 1\ntables: { \"*/\": [knPotFire] }\n");
    assert!(project.report_text().starts_with("error[bad-lock]: `*/` cannot name a table"));
}

/// A project in which Git has merged two branches, each of which added a topic and generated.
fn merged(ours: &str, theirs: &str) -> Project {
    let project = frozen();
    project.write("base.lock", project.read("spec/abi.lock"));
    for (name, topic) in [("ours", ours), ("theirs", theirs)] {
        let branch = frozen();
        branch.write("spec/added.yml", topic);
        branch.generate().unwrap();
        project.write(&format!("spec/{name}.yml"), topic);
        project.write(&format!("{name}.lock"), branch.read("spec/abi.lock"));
    }
    // What `abi.lock merge=union` in `.gitattributes` makes Git do.
    let arguments = ["merge-file", "--union", "--stdout", "ours.lock", "base.lock", "theirs.lock"];
    let merge = Command::new("git").args(arguments).current_dir(project.path("")).output().unwrap();
    assert!(merge.status.success());
    project.write("spec/abi.lock", merge.stdout);
    project
}

#[test]
fn two_branches_that_each_add_a_function_merge_and_keep_their_ids() {
    let topic = |name: &str| format!("functions:\n  {name}: {{ params: {{ hPot: pot }} }}\n");
    let project = merged(&topic("PotSell"), &topic("PotSend"));
    let before = lock(&project).function_ids;
    project.generate().unwrap();
    assert_eq!(lock(&project).function_ids, before);
    assert_ne!(before["knPotSell"], before["knPotSend"]);
}

#[test]
fn two_branches_that_take_one_number_are_told_so_after_the_merge() {
    let function = |name: &str| format!("functions:\n  {name}: {{ id: 8, params: {{ hPot: pot }} }}\n");
    let report = merged(&function("PotSell"), &function("PotSend")).report_text();
    assert!(report.starts_with("error[duplicate-id]"), "{report}");

    let flag = |name: &str| format!("flags:\n  pot_flags: {{ extend: true, values: {{ {name}: {{}} }} }}\n");
    let report = merged(&flag("FOOT"), &flag("RIM")).report_text();
    assert!(report.starts_with("error[duplicate-value]"), "{report}");
}
