//! The lock of an API that one existing library serves.

use super::{Release, Verdict};
use crate::project::Project;

const API: &str = "{ format: 1, name: Kiln, prefix: kn, version: '1.0', library: libkiln.so.1 }";

const POTS: &str = "
constants:
  RATIO: { float: '0.1', type: f32 }
handles:
  pot: { c_tag: pot, threads: movable }
flags:
  glazes: { type: u64, style: constants, values: { MATT: {}, GOLD: { bit: 63 } } }
structs:
  state: { fields: { heat: u8, fired: { type: u32, bits: 1 }, shelf: { type: u32, bits: 7 } } }
unions:
  mark: { fields: { small: u32, letters: array 8 char } }
variables:
  maker: { type: string, const: true }
functions:
  PotOpen: { returns: { type: pot, owns: new, optional: true } }
  PotClose: { params: { hPot: { type: pot, owns: release } }, returns: void }
  PotName: { params: { hPot: pot }, returns: { type: string, c_type: ref c_uchar, free_with: libc } }
  PotPrint: { params: { pFormat: string }, variadic: true, returns: int }
";

fn release(topic: &str) -> Release {
    let project = Project::with_topic(topic);
    project.write("spec/api.yml", API);
    project.write("spec/base.yml", "");
    Release::of(project).unwrap()
}

/// The changes that `diff` calls breaking.
fn breaks(release: &Release) -> String {
    let text = release.diff().unwrap().to_text();
    text.strip_prefix("Breaking:\n").map_or("", |rest| rest.split("\n\n").next().unwrap().trim()).to_owned()
}

#[test]
fn it_has_bits_wide_flags_floats_and_variables_and_no_tables_or_ids() {
    let release = release(POTS);
    insta::assert_snapshot!(release.project.read("spec/abi.lock"));
    assert_eq!(release.verdict().unwrap(), Verdict::Same);
}

#[test]
fn what_only_such_an_api_has_is_frozen_too() {
    let release = release(POTS);
    for (from, to, told) in [
        ("bit: 63", "bit: 62", "`KN_GLAZES_GOLD` was 0x8000000000000000, and is now 0x4000000000000000"),
        ("MATT: {}", "PLAIN: {}, MATT: {}", "`KN_GLAZES_MATT` was 1, and is now 2"),
        ("bits: 1", "bits: 2", "`shelf` of `kn_state_t` was `7 from bit 9`, and is now `7 from bit 10`"),
        ("small: u32,", "small: u32, wide: glazes,", "the alignment of `kn_mark_t` was 4, and is now 8"),
        ("'0.1'", "'0.10000000000000002'", "the value of `KN_RATIO` has changed"),
        ("maker:", "potter:", "the variable `kn_maker` is removed"),
        (", free_with: libc", "", "the result of `knPotName` loses `free_with: free`"),
        (", optional: true", "", "the result of `knPotOpen` loses `optional`"),
        ("PotPrint", "PotShow", "the function `knPotPrint` is removed"),
        ("pFormat: string", "pFormat: { type: string, optional: true }", "`knPotPrint` gains `optional`"),
    ] {
        assert!(POTS.contains(from), "{from}");
        release.project.write("spec/topic.yml", POTS.replace(from, to));
        assert!(breaks(&release).contains(told), "{from} -> {to}\n{}", breaks(&release));
    }
}

/// As `import` leaves it.
const UNFINISHED: &str = "
handles:
  pot: {}
functions:
  PotOpen: { params: { arg0: { type: mut pot, todo: Who owns it? } }, returns: int }
  PotClose: { params: { hPot: { type: pot, todo: Is it released? } }, returns: void }
  PotFill: { params: { count: u32, pItems: { type: ref u32, todo: How many? } }, returns: void }
";

const FINISHED: &str = "
handles:
  pot: {}
functions:
  PotOpen: { params: { phPot: { type: pot, dir: out, owns: new } }, returns: int }
  PotClose: { params: { hPot: { type: pot, owns: release } }, returns: void }
  PotFill: { params: { count: u32, pItems: { type: u32, len: count } }, returns: void }
";

#[test]
fn a_todo_can_be_seen_to_while_the_declaration_stays_and_is_then_frozen() {
    let release = release(UNFINISHED);
    let project = &release.project;
    project.write("spec/topic.yml", FINISHED.replace("type: u32, len", "type: u64, len"));
    assert!(breaks(&release).contains("was `const uint32_t *`, and is now `const uint64_t *`"));

    project.write("spec/topic.yml", FINISHED);
    assert_eq!(breaks(&release), "");
    project.generate().unwrap();
    project.edit("spec/topic.yml", "type: u32, len: count", "type: ref u32");
    assert!(project.report_text().contains("`pItems` of `knPotFill` loses `len: count`"));
}
