//! The C++ wrapper, as compilers see it.

mod library;
mod names;

use crate::project::fixture;
use std::path::Path;
use std::process::Command;
use tenon_testing::output;

/// `compiler`, held to clean C++17, with the headers of the output folder `generated`.
pub fn compiler(compiler: &str, generated: &Path) -> Command {
    let mut command = Command::new(compiler);
    command.args(["-std=c++17", "-pedantic", "-Wall", "-Wextra", "-Werror"]);
    command.arg("-I").arg(generated.join("include")).arg("-I").arg(fixture("../../xtask/testing/c"));
    command
}

/// Compiles `source`, which is written beside `generated`.
pub fn compile(name: &str, generated: &Path, source: &str) -> Result<(), String> {
    let path = generated.with_file_name("use.cpp");
    std::fs::write(&path, source).unwrap();
    output(compiler(name, generated).arg("-fsyntax-only").arg(path))
        .map(drop)
        .map_err(|error| error.to_string())
}

mod needs_clang {
    use super::*;

    #[test]
    #[ignore = "needs clang++"]
    fn clang_accepts_the_wrapper_of_ur() {
        let generated = fixture("../../generated");
        output(
            compiler("clang++", &generated)
                .arg("-fsyntax-only")
                .arg(generated.join("../examples/saxpy/main.cpp")),
        )
        .unwrap();
    }

    #[test]
    #[ignore = "needs clang++"]
    fn each_form_holds_when_clang_builds_it() {
        library::run_caller("pottery", "clang++", &[]);
        library::run_caller("odd_c", "clang++", &[]);
    }

    #[test]
    #[ignore = "needs clang++"]
    fn clang_accepts_any_name() {
        names::compile_with_every_word("clang++");
    }
}
