//! Faults that other generators have shipped.

use crate::project::Project;
use std::process::Command;

/// Generates `topic`, and compiles `code` after the headers, each included twice, as C99 and as C++.
fn compile(topic: &str, code: &str) -> Project {
    let project = Project::with_topic(topic);
    project.generate().unwrap();
    let includes = "#include <kn_api.h>\n#include <kn_ddi.h>\n#include <kn_print.h>\n".repeat(2);
    project.write("use.c", includes + code);
    for (compiler, language) in [("cc", ["-xc", "-std=c99"]), ("c++", ["-xc++", "-std=c++17"])] {
        let flags = ["-fsyntax-only", "-pedantic-errors", "-Wall", "-Wextra", "-Igenerated/include", "use.c"];
        let output =
            Command::new(compiler).args(language).args(flags).current_dir(project.path("")).output().unwrap();
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert!(output.status.success());
    }
    project
}

#[test]
fn slots_follow_versions_as_pairs_of_numbers_and_never_move() {
    let function =
        |name, since| format!("  Pot{name}: {{ since: \"{since}\", params: {{ hKiln: kiln }} }}\n");
    let topic = [("Glaze", "1.17"), ("Throw", "1.4"), ("Trim", "1.10"), ("Wedge", "1.1")];
    let topic = "functions:\n".to_owned() + &topic.map(|(name, since)| function(name, since)).concat();
    let slots = |project: &Project| project.check().unwrap().abi().tables["Pot"].clone();
    let project = Project::with_topic(&topic);
    project.generate().unwrap();
    assert_eq!(slots(&project), ["knPotWedge", "knPotThrow", "knPotTrim", "knPotGlaze"]);
    project.write("spec/more.yml", "functions:\n".to_owned() + &function("Dry", "1.9"));
    assert_eq!(slots(&project), ["knPotWedge", "knPotThrow", "knPotTrim", "knPotGlaze"]);
}

#[test]
fn a_dimension_is_one_word_of_a_name_and_an_id_does_not_change_unannounced() {
    let topic =
        "functions:\n  KilnUSMFill2D: { id: 36, params: { hKiln: kiln } }\n  KilnUSMMemcpy2D: { id: 37 }";
    let project = compile(
        topic,
        "typedef char ids[KN_FUNCTION_KILN_USM_FILL_2D == 36 && KN_FUNCTION_KILN_USM_MEMCPY_2D == 37 ? 1 : -1];\n\
         kn_kiln_usm_fill_2d_params_t params;\n",
    );
    project.write("spec/topic.yml", topic.replace("36", "151"));
    let report = project.generate().unwrap_err().to_string();
    assert!(report.contains("knKilnUSMFill2D") && report.contains("151"), "{report}");
}

#[test]
fn an_undefined_result_and_a_missing_tag_are_errors_with_their_lines() {
    let project = Project::with_topic(
        "structs:\n  pot_desc: { base: base_desc, fields: { width: u32 } }\n\
         functions:\n  KilnFire: { errors: { TOO_HOT: It melts. } }\n",
    );
    assert!(project.generate().is_err() && !project.path("generated").exists());
    let report = project.report_text();
    assert!(
        report.contains(
            "error[missing-tag]: the chained struct `pot_desc` has no tag\n --> spec/topic.yml:2:3"
        )
    );
    assert!(
        report.contains("error[unknown-result]: unknown result code `TOO_HOT`\n --> spec/topic.yml:4:25")
    );
}

#[test]
fn a_struct_may_be_used_before_its_definition_and_no_name_starts_with_an_underscore() {
    let topic = "structs:\n  shelf: { fields: { first: pot, pLast: ref pot } }\n  pot: { fields: { pShelf: ref shelf } }";
    let project = compile(topic, "kn_shelf_t shelf;\n");
    let headers = project.files("generated/include");
    let headers = headers.iter().filter(|(path, _)| path.extension().unwrap() == "h");
    let words = headers.flat_map(|(_, text)| text.split(|c: char| !c.is_ascii_alphanumeric() && c != '_'));
    let ours: Vec<_> =
        words.filter(|word| word.starts_with('_') && word.to_lowercase().contains("kn")).collect();
    assert!(ours.is_empty(), "{ours:?}");
}

#[test]
fn combined_flags_are_constant_expressions() {
    compile(
        "flags: { vent_flags: { values: { A: { bit: 0 }, B: { bit: 1 }, ALL: { of: [A, B] } } } }",
        "kn_vent_flags_t all = KN_VENT_FLAG_ALL;\ntypedef char value[KN_VENT_FLAG_ALL == 3 ? 1 : -1];\n\
         int is_all(kn_vent_flags_t flags) { switch (flags) { case KN_VENT_FLAG_ALL: return 1; } return 0; }\n",
    );
}

#[test]
fn a_member_named_like_a_keyword_gains_an_underscore() {
    let project = compile(
        "structs: { pot: { fields: { class: u32, match: u32 } } }",
        "uint32_t sum(kn_pot_t pot) { return pot.class_ + pot.match; }\n",
    );
    let rust = project.read("generated/sys/src/topics/topic.rs");
    assert!(rust.contains("pub class: u32") && rust.contains("pub match_: u32"), "{rust}");
}
