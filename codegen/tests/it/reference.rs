//! `docs/spec-language.md` and `docs/library-specs.md` are the whole reference, and what the first shows is true.

use crate::project::Project;
use serde_json::Value;
use std::collections::BTreeSet;

/// Every key of the language, as the schemas list them.
pub fn keys() -> BTreeSet<String> {
    fn collect(schema: &Value, keys: &mut BTreeSet<String>) {
        keys.extend(schema["properties"].as_object().into_iter().flat_map(|keys| keys.keys().cloned()));
        match schema {
            Value::Object(parts) => parts.values().for_each(|part| collect(part, keys)),
            Value::Array(parts) => parts.iter().for_each(|part| collect(part, keys)),
            _ => {}
        }
    }
    let mut keys = BTreeSet::new();
    for file in Project::new().check().unwrap().render().iter().filter(|file| file.path.starts_with("schema"))
    {
        collect(&serde_json::from_str(&file.text).unwrap(), &mut keys);
    }
    assert!(keys.contains("prefix") && keys.contains("typed_by"));
    keys.retain(|key| key != "<<");
    keys
}

const PAGE: &str = include_str!("../../../docs/spec-language.md");
pub const LIBRARY_PAGE: &str = include_str!("../../../docs/library-specs.md");

/// The text of each fenced block whose first line is `start`.
pub fn blocks(page: &'static str, start: &str) -> impl Iterator<Item = &'static str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(start)?.strip_prefix('\n'))
}

fn examples() -> impl Iterator<Item = &'static str> {
    blocks(PAGE, "yaml")
}

pub fn example_api() -> String {
    examples().next().unwrap().to_owned()
}

/// All the other examples, as the sections of one file.
pub fn example_topic() -> String {
    let mut sections = indexmap::IndexMap::<&str, String>::new();
    let mut current = "";
    for line in examples().skip(1).flat_map(str::lines).filter(|line| !line.starts_with('#')) {
        if line.starts_with(|c: char| c != ' ') {
            current = line;
            sections.entry(line).or_insert(format!("{line}\n"));
        } else {
            sections[current] += &format!("{line}\n");
        }
    }
    sections.into_values().collect()
}

/// The examples are the files of one spec.
fn example_project() -> Project {
    let project = Project::new();
    project.write("spec/api.yml", example_api());
    project.write("spec/base.yml", "");
    for (index, example) in examples().enumerate().skip(1) {
        project.write(&format!("spec/example_{index}.yml"), example);
    }
    project
}

#[test]
fn the_examples_make_a_spec_without_a_fault() {
    assert_eq!(example_project().report_text(), "");
}

#[test]
fn the_examples_give_the_c_that_is_shown() {
    let project = example_project();
    project.generate().unwrap();
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let header = project.read("generated/include/gpu_api.h");
    let code = squeezed(&header);
    let shown: Vec<_> = blocks(PAGE, "c").flat_map(|block| block.split_inclusive(';')).collect();
    let names = PAGE.split('`').filter(|word| word.starts_with("gpu") || word.starts_with("GPU_"));
    let names: Vec<_> = names.filter(|word| !word.contains(['.', ' ', '*'])).collect();
    assert!(!shown.is_empty() && names.len() > 8);
    for part in shown.into_iter().chain(names) {
        assert!(code.contains(&squeezed(part)), "the header lacks {part}");
    }
}

#[test]
fn the_faulty_example_gives_the_report_that_is_shown() {
    let project = example_project();
    project.write("spec/faulty.yml", blocks(PAGE, "yaml faulty").next().unwrap());
    assert_eq!(project.report_text() + "\n", blocks(PAGE, "text").next().unwrap());
}

#[test]
fn every_key_is_explained() {
    let is_explained =
        |key: &String| [PAGE, LIBRARY_PAGE].iter().any(|page| page.contains(&format!("`{key}`")));
    let missing: Vec<_> = keys().into_iter().filter(|key| !is_explained(key)).collect();
    assert!(missing.is_empty(), "the page lacks {missing:?}");
}
