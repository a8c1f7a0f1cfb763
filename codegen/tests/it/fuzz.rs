//! No input makes the generator panic. `TENON_SEEDS=0..9000 cargo test -p tenon-codegen fuzz` runs for longer.

use crate::project::{Project, fixture};
use crate::random::seeds;
use fastrand::Rng;
use std::fs;
use std::panic::{AssertUnwindSafe, catch_unwind};
use tenon_codegen::Error;

const NOISE: &str =
    "( ) [ ] , . * - + 0 1 0x 0x10 99999999999999999999 18446744073709551615 é 陶 ` $ \\ \" \t";
const RULE: &str = "count pItems pSize sides width heat LOW heat.LOW hKiln null true MOST not and or if then else \
                    has is_power_of_two == != < >= & | / % && ! -> ( ( ) ) [0] .width";
const TYPE: &str =
    "ref mut array list const address opaque bytes string void group u32 size heat MOST kn.size 3";
const ANNOTATION: &str = "[in] [out] [in,out] [optional] [range( [range(0, [bounds( [typename( [tagged_by( )] )] \
                          count pItems *pCount -> [ ] [] sizeof( [uint32_t] [char[]]";
const C: &str = "count pItems pDesc -> NULL nullptr == != && || ! ? : ( ) $X_BIT $X_RESULT_SUCCESS << | & sizeof \
                 const void* uint32_t $x_result_t struct * [ ] [3] $x ${x}";

/// Some of `words`, and a little noise.
fn phrase(rng: &mut Rng, words: &str) -> String {
    let (words, noise): (Vec<_>, Vec<_>) = (words.split(' ').collect(), NOISE.split(' ').collect());
    let count = rng.usize(..9);
    let word = |_| {
        let list = if rng.usize(..8) == 0 { &noise } else { &words };
        format!("{}{}", rng.choice(list).unwrap(), if rng.usize(..4) == 0 { "" } else { " " })
    };
    (0..count).map(word).collect()
}

fn quoted(text: &str) -> String {
    serde_json::to_string(text).unwrap()
}

/// Checks the project's spec, and renders the faults or the output.
fn survives(project: &Project, seed: u64) {
    let outcome = catch_unwind(AssertUnwindSafe(|| match project.check() {
        Ok(checked) => drop(checked.render()),
        Err(Error::Spec(report)) => {
            assert!(report.to_text(false).starts_with(['e', 'w']) && !report.to_json().is_empty())
        }
        Err(error) => panic!("{error}"),
    }));
    assert!(outcome.is_ok(), "seed {seed}: {:#?}", project.files("spec"));
}

#[test]
fn any_rule_or_type_is_read_or_refused() {
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let mut topic = "\
constants: { MOST: { value: 4 } }
enums: { heat: { values: { LOW: Warm. } } }
structs: { size: { fields: { width: u32, sides: array 2 u32 } } }
functions:
"
        .to_owned();
        for index in 0..60 {
            let [ty, len, rule] = [TYPE, RULE, RULE].map(|words| quoted(&phrase(&mut rng, words)));
            topic += &format!(
                "  KilnFire{index}:\n    rules: {{ UNKNOWN: {rule} }}\n    params: {{ hKiln: kiln, count: u32, \
                 heat: heat, pSize: ref size, pItems: {{ type: u8, len: {len} }}, other: {ty} }}\n"
            );
        }
        survives(&Project::with_topic(topic), seed);
    }
}

#[test]
fn any_annotation_condition_or_declarator_of_upstreams_is_read_or_refused() {
    for seed in seeds(4) {
        let mut rng = Rng::with_seed(seed);
        let mut file = "\
type: enum
desc: How a call went.
name: $x_result_t
etors: [{ name: SUCCESS, desc: It worked. }, { name: ERROR_UNKNOWN, desc: It failed. }]
"
        .to_owned();
        for index in 0..40 {
            let [note, answer, ty, value] =
                [ANNOTATION, ANNOTATION, C, C].map(|words| quoted(&phrase(&mut rng, words)));
            let condition = quoted(&format!("`{}`", phrase(&mut rng, C)));
            file += &format!(
                "---\ntype: function\ndesc: Heats.\nname: Fire{index}\n\
                 returns: [$X_RESULT_ERROR_UNKNOWN: [{condition}]]\nparams:\n\
                 - {{ type: uint32_t, name: count, desc: '[in]' }}\n- {{ type: 'void*', name: pItems, desc: {note} }}\n"
            );
            // Only a spec without an error reaches the emitters, and these are mostly errors.
            if seed % 2 == 0 {
                file += &format!(
                    "- {{ type: {ty}, name: other, desc: '[in]' }}\n---\ntype: enum\ndesc: Queries.\n\
                     name: $x_info{index}_t\ntyped_etors: true\netors: [{{ name: A, value: {value}, desc: {answer} }}]\n"
                );
            }
        }
        let project = Project::new();
        project.write("spec/config.ini", fs::read(fixture("faults/upstream/config.ini")).unwrap());
        project.write("spec/core/common.yml", file);
        survives(&project, seed);
    }
}

#[test]
fn any_damage_to_a_file_is_read_or_refused() {
    let pieces = [
        "\n", " ", "  ", "\t", ":", ": ", "- ", "? ", "{", "}", "[", "]", ",", "&a ", "*a", "<<: ", "!", "|",
        ">", "'", "\"", "\\", "#", "---\n", "...\n", "%", "é", "\u{85}", "\u{2028}", "\u{feff}", "_", "0",
        "-1", "\"\"", "\\u",
    ];
    let originals = [crate::reference::example_api(), crate::reference::example_topic()];
    for seed in seeds(24) {
        let (mut rng, mut texts) = (Rng::with_seed(seed), originals.clone());
        let text = &mut texts[usize::from(seed % 8 != 0)];
        for _ in 0..rng.usize(1..4) {
            let [start, other] = [(); 2].map(|()| text.floor_char_boundary(rng.usize(..text.len())));
            let end = text.floor_char_boundary(start + rng.choice([0, 0, 1, 3, 12]).unwrap());
            let copied = text[other..text.floor_char_boundary(other + rng.usize(..30))].to_owned();
            text.replace_range(start..end, if rng.bool() { rng.choice(pieces).unwrap() } else { &copied });
        }
        let project = Project::new();
        for (name, text) in ["spec/api.yml", "spec/base.yml"].into_iter().zip(texts) {
            project.write(name, text);
        }
        survives(&project, seed);
    }
}
