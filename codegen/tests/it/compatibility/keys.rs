//! Every key of the language has a row in the table of `docs/compatibility.md`, and every row is true.

use super::{Release, Verdict};
use crate::project::{Project, fixture};
use indexmap::IndexMap;
use rayon::prelude::*;
use serde_json::Value;
use std::collections::{BTreeMap, BTreeSet};
use tenon_codegen::model::names::snake;

const PAGE: &str = include_str!("../../../../docs/compatibility.md");
/// In the table, for an edit that cannot be made.
const IMPOSSIBLE: &str = "-";

/// The kind of thing that has a key, and the key.
type Key = (String, String);

/// Every key, as the schemas list them.
fn language() -> BTreeSet<Key> {
    let mut keys = BTreeSet::new();
    for file in Project::new().check().unwrap().render().iter().filter(|file| file.path.starts_with("schema"))
    {
        let schema: Value = serde_json::from_str(&file.text).unwrap();
        let mut records = vec![(schema["title"].as_str().unwrap(), &schema)];
        records
            .extend(schema["definitions"].as_object().unwrap().iter().map(|(name, it)| (name.as_str(), it)));
        for (name, record) in records {
            let kind = if name == "ApiFile" { "api.yml".to_owned() } else { snake(name) };
            let own = record["properties"].as_object().into_iter().flat_map(|keys| keys.keys());
            keys.extend(own.map(|key| (kind.clone(), key.clone())));
        }
    }
    assert!(keys.contains(&("member".into(), "owns".into())));
    keys
}

/// What the manual says of adding, changing and removing each key.
fn decisions() -> BTreeMap<Key, [&'static str; 3]> {
    let (language, mut decisions) = (language(), BTreeMap::new());
    let section = PAGE.split("\n## ").find(|section| section.starts_with("Every key")).unwrap();
    for row in section.lines().filter(|line| line.starts_with("| `")) {
        let cells: Vec<_> = row.split('|').map(str::trim).collect();
        let ["", keys, kinds, added, changed, removed, _why, ""] = cells[..] else { panic!("{row}") };
        for key in keys.split(", ").map(|key| key.trim_matches('`')) {
            let is_meant =
                |kind: &str| kinds == "any" || kinds.replace(' ', "_").split(",_").any(|it| it == kind);
            let meant: Vec<_> = language.iter().filter(|it| it.1 == key && is_meant(&it.0)).collect();
            assert!(!meant.is_empty(), "the language has no `{key}` on {kinds}");
            for key in meant {
                assert!(
                    decisions.insert(key.clone(), [added, changed, removed]).is_none(),
                    "{key:?} has two rows"
                );
            }
        }
    }
    decisions
}

fn read<T: serde::de::DeserializeOwned>(name: &str) -> T {
    serde_yaml::from_str(&std::fs::read_to_string(fixture("compatibility").join(name)).unwrap()).unwrap()
}

/// Each key with its place in the spec, and its values.
fn cases() -> BTreeMap<Key, (String, Vec<Value>)> {
    let mut cases = BTreeMap::new();
    for (kind, places) in read::<IndexMap<String, IndexMap<String, Vec<Value>>>>("keys.yml") {
        for (place, values) in places {
            cases.insert((kind.clone(), place.rsplit('.').next().unwrap().to_owned()), (place, values));
        }
    }
    cases
}

/// Writes the spec with `value` at `place`, or with nothing there.
fn write_spec(project: &Project, place: &str, value: Option<&Value>) {
    let (file, place) = place.split_once('/').unwrap_or(("spec", place));
    let mut spec: serde_yaml::Value = read(&format!("{file}.yml"));
    let (holder, key) = place.rsplit_once('.').unwrap();
    let mut mapping = &mut spec;
    for step in holder.split('.') {
        mapping = match step.parse::<usize>() {
            Ok(index) => &mut mapping[index],
            Err(_) => mapping.get_mut(step).unwrap_or_else(|| panic!("the spec has no {place}")),
        };
    }
    let mapping = mapping.as_mapping_mut().unwrap();
    match value {
        Some(value) => _ = mapping.insert(key.into(), serde_yaml::to_value(value).unwrap()),
        None => _ = mapping.shift_remove(key),
    }
    project.write("spec/base.yml", "");
    for (name, file) in spec.as_mapping().unwrap() {
        project.write(&format!("spec/{}.yml", name.as_str().unwrap()), serde_yaml::to_string(file).unwrap());
    }
}

/// What becomes of adding the key, of changing it, and of removing it.
fn verdicts(place: &str, values: &[Value]) -> [&'static str; 3] {
    let release = |value| {
        let project = Project::new();
        write_spec(&project, place, value);
        Release::of(project)
    };
    let word = |release: &Release, value| {
        write_spec(&release.project, place, value);
        match release.verdict() {
            Ok(Verdict::Breaks) => "breaks",
            Ok(Verdict::Safe) => "safe",
            Ok(Verdict::Same) => "same",
            Err(fault) if value.is_some() => panic!("{place}: {fault}"),
            Err(_) => IMPOSSIBLE,
        }
    };
    let with = release(values.first()).unwrap_or_else(|fault| panic!("{place}: {fault}"));
    [
        release(None).map_or(IMPOSSIBLE, |without| word(&without, values.first())),
        values.get(1).map_or(IMPOSSIBLE, |other| word(&with, Some(other))),
        word(&with, None),
    ]
}

#[test]
fn every_key_has_a_decision_and_a_case() {
    let (decisions, cases) = (decisions(), cases());
    for key in language() {
        assert!(
            decisions.contains_key(&key),
            "decide what an edit to {key:?} does, in docs/compatibility.md"
        );
        assert!(cases.contains_key(&key), "show an edit to {key:?}, in codegen/tests/compatibility/keys.yml");
    }
}

#[test]
fn adding_changing_and_removing_each_key_does_what_the_manual_says() {
    let decisions = decisions();
    let disagreement = |(key, (place, values)): (Key, (String, Vec<Value>))| {
        let (said, found) = (decisions.get(&key), verdicts(&place, &values));
        (said != Some(&found)).then(|| format!("{key:?}: the manual has {said:?}, and Tenon finds {found:?}"))
    };
    let untrue: Vec<_> = cases().into_par_iter().filter_map(disagreement).collect();
    assert!(untrue.is_empty(), "{}", untrue.join("\n"));
}
