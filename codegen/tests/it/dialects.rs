//! Small specs in upstream's dialect, each with a C file of what its headers must say.

use crate::project::{Project, fixture};
use std::path::Path;
use std::process::Command;
use tenon_testing::output;

/// Generates from `spec` into `direct`, and from its import into `imported`, which must give the same ABI.
pub fn generate_both_ways(spec: &Path) -> Project {
    let (project, spec) = (Project::new(), spec.to_str().unwrap());
    for args in [
        &["generate", spec, "--out", "direct"][..],
        &["import", spec, "--out", "ours"],
        &["generate", "ours", "--out", "imported"],
    ] {
        let output = project.tenon(args);
        assert!(output.status.success(), "{args:?}: {}", String::from_utf8_lossy(&output.stderr));
    }
    let abi = |spec: &Path| tenon_codegen::Generator::new(spec).check().unwrap().abi().clone();
    assert!(abi(spec.as_ref()) == abi(&project.path("ours")), "{:?}", project.tenon(&["diff", spec, "ours"]));
    project
}

#[test]
fn both_forms_give_the_c_that_upstream_would() {
    for form in ["unified", "zero"].map(|form| fixture("dialects").join(form)) {
        let project = generate_both_ways(&form);
        for out in ["direct", "imported"] {
            let mut cc = Command::new("cc");
            cc.args(["-fsyntax-only", "-Wall", "-Werror", "-I"]).arg(project.path(out).join("include"));
            output(cc.arg(form.join("expected.c"))).unwrap();
        }
    }
}

#[test]
fn an_import_keeps_descriptions_only_on_request() {
    let (project, spec) = (Project::new(), fixture("dialects/unified"));
    let has_docs = |out: &str, options: &[&str]| {
        assert!(
            project
                .tenon(&[&["import", spec.to_str().unwrap(), "--out", out], options].concat())
                .status
                .success()
        );
        project.files(out).values().any(|text| text.contains("doc:"))
    };
    assert_eq!((has_docs("bare", &[]), has_docs("kept", &["--with-docs"])), (false, true));
}
