//! The reference pages, as a Markdown reader sees them.

use crate::project::{Project, fixture};
use proptest::prelude::*;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use std::collections::BTreeSet;
use std::path::Path;
use tenon_codegen::Generator;

/// The page of `topic`.
fn page(topic: &str) -> String {
    let files = Project::with_topic(topic).check().unwrap_or_else(|error| panic!("{error}")).render();
    files.into_iter().find(|file| file.path == Path::new("reference/topic.md")).unwrap().text
}

fn events(page: &str) -> Parser<'_> {
    let mut extensions = Options::all() - Options::ENABLE_SMART_PUNCTUATION - Options::ENABLE_OLD_FOOTNOTES;
    extensions.insert(Options::ENABLE_FOOTNOTES);
    Parser::new_ext(page, extensions)
}

/// The text of each paragraph and cell, without backquotes. Any markup in one but code is a failure.
fn shown(page: &str) -> Vec<String> {
    let (mut all, mut open) = (Vec::new(), None);
    for event in events(page) {
        match (event, &mut open) {
            (Event::Start(Tag::Paragraph | Tag::TableCell), _) => open = Some(String::new()),
            (Event::End(TagEnd::Paragraph | TagEnd::TableCell), _) => all.extend(open.take()),
            (Event::Text(text) | Event::Code(text), Some(open)) => open.push_str(&text.replace('`', "")),
            (Event::InlineHtml(tag), Some(_)) if ["<code>", "</code>"].contains(&&*tag) => {}
            (event, Some(_)) => panic!("{event:?} in\n{page}"),
            (_, None) => {}
        }
    }
    all
}

fn assert_stays_text(doc: &str) {
    let quoted = serde_json::to_string(doc).unwrap();
    let page = page(&format!(
        "doc: {quoted}\nenums:\n  clay: {{ doc: Earth., values: {{ RED: {{ value: 1, doc: {quoted} }} }} }}"
    ));
    let text = doc.split_whitespace().collect::<Vec<_>>().join(" ").replace('`', "");
    assert_eq!(
        shown(&page),
        [&text, "Earth.", "Name", "Value", "Description", "KN_CLAY_RED", "1", &text],
        "{page}"
    );
    assert!(!page.contains("{{"), "{page}");
}

#[test]
fn a_description_stays_text() {
    for doc in [
        "<script>alert(1)</script> &amp; <!-- `<b>` -->",
        "{{#include /etc/hostname}} `{{#include x}}` {{ x }} {% raw %}",
        r"a | b \| c \\| `d | e` `f \| g` C:\dir\ `\`",
        "# *a* __b__ [c](d) ![e](f) ~~g~~ $h$ [^i] snake_case_name",
        "1. one\n2. two",
        "- one\n===",
        "``` `a``b` ` c ` `",
    ] {
        assert_stays_text(doc);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_punctuation_stays_text(doc in "[!-@][ -@\\[-b{-~é`]{0,200}z") {
        assert_stays_text(&doc);
    }
}

#[test]
fn code_cannot_end_its_block_or_give_a_command() {
    let page = page("doc: Notes.\nconstants:\n  NOTE: { doc: A note., text: '``` {{#include x}} </pre>' }");
    let block = "#define KN_NOTE \"``` &#123;&#123;#include x}} &#60;/pre>\"</code></pre>\n";
    assert!(page.ends_with(block), "{page}");
}

#[test]
fn a_page_has_signatures_members_results_and_links() {
    insta::assert_snapshot!(page(
        r#"doc: Firing, which `knKilnCool` ends.
constants:
  HOTTEST: { value: 1300, doc: In degrees. }
macros:
  TWICE: { params: [x], cases: (2 * (x)), doc: Doubles `x`. }
handles:
  pot: { doc: A thing of clay., keeps: [kiln] }
flags:
  fire_flags: { doc: How to fire., values: { SLOW: { bit: 4, doc: Overnight. } } }
enums:
  pot_info:
    doc: What can be asked of a pot.
    values:
      KILNS: { value: 0, type: list kiln, optional: true, doc: Where it has been. }
structs:
  fire_desc:
    doc: A firing.
    base: base_desc
    tag: 1
    fields: { flags: fire_flags, heat: u32 }
    rules: { INVALID_SIZE: heat > HOTTEST }
  glaze_desc: { doc: Adds a glaze., base: base_desc, tag: 2, extends: [fire_desc], fields: { coats: u8 } }
callbacks:
  done: { doc: Says that it is over., once: true, params: { hPot: pot } }
functions:
  PotFire:
    doc: Fires a pot.
    id: 7
    since: "1.4"
    deprecated: Use the sun.
    params:
      count: u32
      phKilns: { type: kiln, len: count, on_null: UNKNOWN }
      pDesc: ref fire_desc
      phPot: { type: pot, dir: out, owns: new }
    rules: { INVALID_SIZE: [count == 0, (count | 1) > 9] }
    errors: { UNKNOWN: It cracked. }"#
    ));
}

#[test]
fn every_item_has_an_entry_and_every_link_leads_to_one() {
    for spec in ["../../spec", "../../examples/kv/spec"] {
        let checked = Generator::new(fixture(spec)).check().unwrap();
        let (mut places, mut links) = (BTreeSet::new(), BTreeSet::new());
        for entry in fixture(spec).join("../generated/reference").read_dir().unwrap().map(Result::unwrap) {
            let (name, page) =
                (entry.file_name().into_string().unwrap(), std::fs::read_to_string(entry.path()).unwrap());
            let headings = page.lines().filter_map(|line| line.strip_prefix("### "));
            places.extend(headings.map(|heading| format!("{name}#{}", heading.to_lowercase())));
            links.extend(events(&page).filter_map(|event| match event {
                Event::Start(Tag::Link { dest_url: to, .. }) if to.starts_with('#') => {
                    Some(format!("{name}{to}"))
                }
                Event::Start(Tag::Link { dest_url: to, .. }) if to.contains('#') => Some(to.to_string()),
                _ => None,
            }));
        }
        let api = checked.api();
        assert_eq!(
            places.len(),
            api.functions.len() + api.types.len() + api.constants.len() + api.macros.len()
        );
        assert_eq!(links, places);
    }
}
