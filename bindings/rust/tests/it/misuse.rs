//! Mistakes that must not compile, each for its own reason.

use std::fs;
use std::path::Path;
use tenon_testing::{cargo_outside, pin_dependencies, root};

/// The body of a function that is given these, and the start of the error that it must get.
const GIVEN: &str = "device: Device, context: Context, queue: Queue";
const MISTAKES: [(&str, &str); 7] = [
    ("drop(queue); queue.finish()?;", "error[E0382]: borrow of moved value: `queue`"),
    ("let _: u32 = device.name()?;", "error[E0308]: `?` operator has incompatible types"),
    ("queue.max_compute_units()?;", "error[E0599]: no method named `max_compute_units`"),
    (
        "queue.enqueue_usm_fill(std::ptr::null_mut(), &[0], 1, &[], None)?;",
        "error[E0133]: call to unsafe function",
    ),
    ("QueueProperties::new().chain(&mut UsmHostDesc::new());", "error[E0277]: the trait bound"),
    (
        "let desc = { let mut link = UsmHostDesc::new(); UsmDesc::new().chain(&mut link) }; desc.align();",
        "error[E0597]: `link` does not live long enough",
    ),
    (
        "let memory = Memory::<u8>::zeroed(&queue, 1)?; let arg = memory.argument(); drop(memory); arg.size();",
        "error[E0505]: cannot move out of `memory`",
    ),
];

#[test]
fn each_mistake_is_refused() {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("misuse");
    fs::create_dir_all(folder.join("src/bin")).unwrap();
    let dependency = format!("ur.path = {:?}", root().join("bindings/rust"));
    let manifest = format!(
        "[workspace]\n[package]\nname = \"misuse\"\nedition = \"2024\"\n[dependencies]\n{dependency}\n"
    );
    fs::write(folder.join("Cargo.toml"), manifest).unwrap();
    pin_dependencies(&folder).unwrap();
    for (index, (mistake, _)) in MISTAKES.iter().enumerate() {
        let source = format!(
            "use ur::*;\npub fn mistake({GIVEN}) -> Result<()> {{ {mistake} Ok(()) }}\nfn main() {{}}\n"
        );
        fs::write(folder.join(format!("src/bin/mistake{index}.rs")), source).unwrap();
    }
    let checked =
        cargo_outside(&folder).args(["build", "--keep-going", "--message-format=short"]).output().unwrap();
    let said = String::from_utf8(checked.stderr).unwrap();
    for (index, (mistake, expected)) in MISTAKES.iter().enumerate() {
        let own =
            |line: &&str| line.starts_with(&format!("src/bin/mistake{index}.rs")) && line.contains(": error");
        let errors: Vec<_> = said.lines().filter(own).collect();
        assert!(matches!(errors[..], [only] if only.contains(expected)), "{mistake}\n{said}");
    }
}
