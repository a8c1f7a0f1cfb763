//! The forms and the names that an API with adapters gets in Rust, and those that a released one keeps.

use crate::project::{Project, fixture};
use std::fs;
use tenon_testing::{cargo_outside, output, pin_dependencies};

const TOPIC: &str = "\
handles:
  tray: A tray.
  option: Is named like a type of Rust's.
structs:
  label: { fields: { text: array 8 char } }
  report: { fields: { pAuthor: string } }
callbacks:
  made: { once: true, params: { hTray: { type: tray, optional: true }, pData: opaque } }
functions:
  TrayRelease: { params: { hTray: { type: tray, owns: release } }, returns: void }
  GetPlatformIDs: { implemented_by: loader }
  Open: { implemented_by: loader }
  KilnOpen: { params: { hKiln: kiln } }
  KilnName: { params: { hKiln: kiln }, returns: string }
  KilnReport: { params: { hKiln: kiln, pReport: { type: report, dir: out } } }
  KilnLabel: { params: { hKiln: kiln, pLabel: ref label } }
  KilnOrder:
    params: { hKiln: kiln, pfnMade: { type: made, optional: true }, pData: { type: opaque, data_of: pfnMade } }
";

/// The generated Rust of the topic, on one line.
fn code(project: &Project) -> String {
    project.generate().unwrap();
    let code = project.read("generated/api/src/topics/topic.rs");
    code.split_whitespace().collect::<Vec<_>>().join(" ").replace("( ", "(").replace(", )", ")")
}

/// [`TOPIC`], with a lock of format 1 that has all of it.
pub fn released_project() -> Project {
    let project = Project::with_topic(TOPIC);
    project.write("spec/abi.lock", fs::read(fixture("released_forms/abi.lock")).unwrap());
    project
}

#[test]
fn a_new_spec_has_only_the_forms_and_names_that_a_person_would_write() {
    let project = Project::with_topic(TOPIC);
    let first = code(&project);
    for expected in [
        "handle!(Tray : sys::kn_tray_handle_t, owned until knTrayRelease)",
        "pub struct KnOption(",
        "pub fn get_platform_ids()",
        "pub fn kn_open()",
        "fn open(&self)",
        "pub fn new(text: &str) -> Result<Self>",
        "pub fn text(&self) -> String",
        "fn name(&self) -> Result<String>",
        "fn report(&self) -> Result<OwnedReport>",
    ] {
        assert!(first.contains(expected), "{expected} is not in {first}");
    }
    assert!(!first.contains("deprecated"), "{first}");
    assert_eq!(code(&project), first, "the lock changes nothing");
}

#[test]
fn a_nullable_callback_that_is_given_a_new_handle_is_a_closure() {
    let code =
        code(&Project::with_topic(TOPIC.replace("tray, optional: true", "tray, optional: true, owns: new")));
    assert!(code.contains("made: Option<Box<dyn FnOnce(Option<Tray>) + Send + 'static>>"), "{code}");
    assert!(code.contains("fn order_future(&self) -> Result<future::Pending<Option<Tray>>>"), "{code}");
}

#[test]
fn the_key_name_renames_and_the_released_name_stays() {
    let project = Project::with_topic(TOPIC);
    project.generate().unwrap();
    project.edit("spec/topic.yml", "KilnLabel: {", "KilnLabel: { name: put_label,");
    project.edit("spec/topic.yml", "label: { fields", "label: { name: Sticker, fields");
    let code = code(&project);
    assert!(
        code.contains("fn put_label(&self") && code.contains("pub use self::Label as Sticker;"),
        "{code}"
    );
    let deprecated = code.split_once("#[deprecated = \"Use `put_label`.\"]").unwrap().1;
    assert!(deprecated.split_once("fn ").unwrap().1.starts_with("label(&self"), "{code}");
}

#[test]
fn a_program_for_the_released_forms_compiles_beside_one_for_the_new() {
    let project = released_project();
    let manifest = format!(
        "[package]\nname = \"kn-forms\"\nedition = \"2024\"\n\n[dependencies]\nkn-api.path = \"generated/api\"\n\n\
         [workspace]\ndependencies.tenon-runtime.path = {:?}\n",
        fixture("../runtime"),
    );
    project.write("Cargo.toml", manifest);
    project.write("src/lib.rs", fs::read(fixture("released_forms/caller.rs")).unwrap());
    let first = code(&project);
    assert_eq!(code(&project), first, "the new lock changes nothing");
    pin_dependencies(&project.path("")).unwrap();
    output(cargo_outside(&project.path("")).args(["check", "--quiet"])).unwrap();
}
