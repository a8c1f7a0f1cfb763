//! The examples of `docs/library-specs.md` declare in C what the page shows, and Rust lays them out alike.

use crate::project::{Project, fixture};
use crate::reference::{LIBRARY_PAGE, blocks};
use std::fs;
use std::process::Command;
use tenon_testing::output;

fn example_project() -> Project {
    let project = Project::new();
    project.write("spec/base.yml", "");
    for (index, example) in blocks(LIBRARY_PAGE, "yaml").enumerate() {
        project.write(
            &if index == 0 { "spec/api.yml".to_owned() } else { format!("spec/example_{index}.yml") },
            example,
        );
    }
    assert_eq!(project.report_text(), "");
    project
}

#[test]
fn the_examples_give_the_c_that_is_shown() {
    let project = example_project();
    let files = project.check().unwrap().render();
    let header = &files.iter().find(|file| file.path.ends_with("include/pix_api.h")).unwrap().text;
    let uncommented = header.split("/*").map(|part| part.split_once("*/").map_or(part, |(_, code)| code));
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let code = squeezed(&uncommented.collect::<String>());
    let shown: Vec<_> = blocks(LIBRARY_PAGE, "c").flat_map(str::lines).collect();
    assert!(shown.len() > 20);
    for line in shown {
        assert!(code.contains(&squeezed(line)), "the header lacks `{line}`:\n{header}");
    }
}

#[test]
fn c_and_rust_agree_on_every_layout_and_value() {
    let project = example_project();
    project.write("spec/awkward.yml", fs::read(fixture("declarations/awkward.yml")).unwrap());
    project
        .check()
        .unwrap()
        .only(&[tenon_codegen::Output::C, tenon_codegen::Output::Sys])
        .write(project.path("out"))
        .unwrap();
    let run = |program: &str, args: &[&str]| {
        output(Command::new(program).args(args).current_dir(project.path(""))).unwrap()
    };
    let [in_c, in_rust] =
        ["bytes.c", "bytes.rs"].map(|name| fixture("declarations").join(name).display().to_string());
    run("cc", &["-Wall", "-Wextra", "-pedantic", "-Werror", "-Iout/include", "-o", "in_c", &in_c]);
    run(
        "c++",
        &["-Wall", "-Wextra", "-pedantic", "-Werror", "-fsyntax-only", "-xc++", "out/include/pix_api.h"],
    );
    run(
        "rustc",
        &["--edition=2024", "-Dwarnings", "--crate-type=lib", "--crate-name=sys", "out/sys/src/lib.rs"],
    );
    run("rustc", &["--edition=2024", "--extern=sys=libsys.rlib", "-o", "in_rust", &in_rust]);
    let [from_c, from_rust] = ["in_c", "in_rust"].map(|name| run(project.path(name).to_str().unwrap(), &[]));
    assert!(from_c.starts_with("header: 8/4 ed 00 00 00 07 00 00 00\n"), "{from_c}");
    assert_eq!(from_rust, from_c);
}
