use crate::support::{run, tree};
use std::process::Command;
use tenon_testing::shared;

#[test]
#[ignore = "needs ../shared"]
fn the_headers_and_the_exports_are_those_of_the_released_loaders() {
    for facts in ["oneapi-2026.2.json", "retired.json", "print.json"] {
        let mut check = Command::new(shared().join("abi/check"));
        // The printers' exports are listed with the release's.
        let library = (facts != "print.json").then(|| tree().library("ur_loader"));
        run(check.arg(shared().join("abi").join(facts)).arg(tree().include()).args(library));
    }
}
