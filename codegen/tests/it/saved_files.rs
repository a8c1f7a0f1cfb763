//! A spec as people save it gives the same output as a clean one, and one past a limit is refused.

use crate::project::Project;
use std::fs;
use std::path::PathBuf;
use tenon_codegen::Generator;

const CLEAN: &str = "\
doc: |
  Töpfe, 陶器.
  And more.
structs:
  pot:
    doc: A thing of clay.
    fields:
      width: { type: u32, doc: In millimetres. }
      height: { type: u32, doc: In millimetres. }
      depth: { type: u64, doc: In millimetres. }
constants:
  MOST_POTS: { value: 16, doc: What a kiln holds. }
";

fn rendered(spec: PathBuf) -> Vec<(PathBuf, String)> {
    let checked = Generator::new(spec).deny_warnings(true).check().unwrap();
    checked.render().into_iter().map(|file| (file.path, file.text)).collect()
}

fn codes(project: &Project) -> Vec<&'static str> {
    project.report().diagnostics().iter().map(|diagnostic| diagnostic.code).collect()
}

#[test]
fn the_way_that_text_is_saved_or_typed_changes_nothing() {
    let expected = rendered(Project::with_topic(CLEAN).path("spec"));
    let anchored = CLEAN
        .replace("width: {", "width: &length {")
        .replace("height: { type: u32, doc: In millimetres. }", "height: *length")
        .replace("depth: { type: u64, doc: In millimetres. }", "depth: { <<: *length, type: u64 }");
    let variants = [
        ("byte-order mark", format!("\u{feff}{CLEAN}")),
        ("CRLF", CLEAN.replace('\n', "\r\n")),
        ("CR", CLEAN.replace('\n', "\r")),
        ("no last line feed", CLEAN.trim_end().to_owned()),
        ("empty documents", format!("---\n---\n{CLEAN}...\n---\n# The end.\n")),
        ("quoted number", CLEAN.replace("16", "\"16\"")),
        ("hexadecimal", CLEAN.replace("16", "0x10")),
        ("empty section", format!("{CLEAN}functions:\n")),
        ("anchors", anchored),
    ];
    for (name, text) in variants {
        assert!(rendered(Project::with_topic(text).path("spec")) == expected, "{name}");
    }
}

#[test]
fn the_names_of_files_and_what_editors_leave_behind_change_nothing() {
    let project = Project::with_topic(CLEAN);
    let expected = rendered(project.path("spec"));
    fs::rename(project.path("spec/api.yml"), project.path("spec/api.yaml")).unwrap();
    fs::rename(project.path("spec/topic.yml"), project.path("spec/topic.YAML")).unwrap();
    project.write("spec/._topic.yml", b"\0\x05\x16\x07");
    project.write("spec/topic.yml~", "[");
    project.write("spec/empty.yml", "# Nothing yet.");
    std::os::unix::fs::symlink("nowhere", project.path("spec/.#topic.yml")).unwrap();
    fs::rename(project.path("spec"), project.path("ma spécification")).unwrap();
    assert!(rendered(project.path("ma spécification")) == expected);
}

#[test]
fn input_past_a_limit_is_refused() {
    let doubling = |level: usize| format!("a{}: &a{0} [*a{level}, *a{level}]\n", level + 1);
    let deepening = |level: usize| format!("a{}: &a{0} [[*a{level}]]\n", level + 1);
    let inputs = [
        ("size", "#".repeat(9 << 20)),
        ("nesting", "[".repeat(1 << 20)),
        ("nesting before a tag", "[".repeat(1 << 20) + " !a,"),
        ("nesting by aliases", format!("a0: &a0 x\n{}", (0..40).map(deepening).collect::<String>())),
        ("doubling aliases", format!("a0: &a0 x\n{}", (0..40).map(doubling).collect::<String>())),
        ("aliases of long text", format!("a: &a {}\nb: [{}]", "x".repeat(1 << 16), "*a, ".repeat(1000))),
    ];
    for (name, text) in inputs {
        assert_eq!(codes(&Project::with_topic(text)), ["limit"], "{name}");
    }
}

#[test]
fn another_encoding_is_named_as_the_cause() {
    let utf16: Vec<u8> = "\u{feff}doc: Pots.".encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [&utf16[..], &utf16[2..], b"doc: T\xf6pfe"] {
        assert_eq!(codes(&Project::with_topic(bytes)), ["encoding"]);
    }
}
