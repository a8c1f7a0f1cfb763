//! Someone who follows a page of the manual, in an empty folder.

use std::env;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::sync::{Mutex, PoisonError};
use tempfile::TempDir;
use tenon_testing::{cargo_outside, pin_dependencies, root, stage, target};

pub struct Reader {
    folder: TempDir,
    /// The `export` lines so far.
    exports: String,
}

impl Reader {
    pub fn new() -> Self {
        Self { folder: TempDir::new().unwrap(), exports: String::new() }
    }

    /// One who has `tenon` and Cargo. What those build goes where the checkout's tests have built the same.
    pub fn with_tools() -> Self {
        let mut reader = Self::new();
        let mut set = |name: &str, value: &str| {
            reader.export(&format!("{name}='{}'", value.replace('\'', r"'\''")));
        };
        for name in ["HOME", "CARGO_HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "LIBCLANG_PATH"] {
            if let Ok(value) = env::var(name) {
                set(name, &value);
            }
        }
        let tenon = stage(&["tenon-codegen"]).bin("tenon");
        set("PATH", &format!("{}:{}", tenon.parent().unwrap().display(), env::var("PATH").unwrap()));
        set("CARGO_TARGET_DIR", target().to_str().unwrap());
        set("CARGO_PROFILE_DEV_DEBUG", "false");
        set("XDG_CACHE_HOME", concat!(env!("CARGO_TARGET_TMPDIR"), "/a cache"));
        pin_dependencies(reader.folder()).unwrap();
        reader
    }

    pub fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn export(&mut self, assignment: &str) {
        self.exports += &format!("export {assignment}\n");
    }

    /// Writes each block of `page` whose first line is a comment that names a file, after `edit`. Makes the changes
    /// that each `diff` block shows.
    ///
    /// Runs the `$` lines of each `console` block, but for those that `take_over` returns true for. A command must
    /// print the lines below it, in which `...` ends what is compared, and may fail only if they say `FAILED`.
    pub fn follow(
        &mut self,
        page: impl AsRef<Path>,
        edit: impl Fn(&str) -> String,
        take_over: impl Fn(&Path, &str) -> bool,
    ) {
        let page = fs::read_to_string(root().join(page)).unwrap();
        for (language, block) in
            page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            if language == "diff" {
                self.change(block);
                continue;
            }
            if language != "console" {
                if let ["//" | "#", name] | ["/*", name, "*/"] =
                    block.lines().next().unwrap().split(' ').collect::<Vec<_>>()[..]
                {
                    self.write(name, &edit(block));
                }
                continue;
            }
            for step in format!("\n{block}").split("\n$ ").skip(1) {
                let (command, expected) = step.split_once('\n').unwrap_or((step, ""));
                if let Some(assignment) = command.strip_prefix("export ") {
                    self.export(assignment);
                } else if !take_over(self.folder(), command) {
                    self.expect(command, expected);
                }
            }
        }
    }

    pub fn write(&self, name: &str, text: &str) {
        let file = self.folder().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, text).unwrap();
    }

    /// `diff` names its file in a first line `--- NAME`, and has a line `@@` before each part that it changes.
    fn change(&self, diff: &str) {
        let mut parts = diff.split("@@\n");
        let name = parts.next().unwrap().strip_prefix("--- ").unwrap().trim();
        let mut text = fs::read_to_string(self.folder().join(name)).unwrap();
        for part in parts {
            let side = |sign| -> String {
                part.split_inclusive('\n').filter_map(|line| line.strip_prefix([' ', sign])).collect()
            };
            let (before, after) = (side('-'), side('+'));
            assert_eq!(text.matches(&before).count(), 1, "{name} should have this once:\n{before}");
            text = text.replace(&before, &after);
        }
        self.write(name, &text);
    }

    /// Returns all that `command` prints.
    pub fn expect(&self, command: &str, expected: &str) -> String {
        // Without the variables of the test run, whose `LD_LIBRARY_PATH` leads to the checkout's libraries.
        let mut shell = Command::new("sh");
        shell.env_clear().env("PATH", std::env::var_os("PATH").unwrap()).current_dir(self.folder());
        let ran = shell.arg("-c").arg(format!("{}exec 2>&1\n{command}", self.exports)).output().unwrap();
        let printed = String::from_utf8_lossy(&ran.stdout).into_owned();
        assert_eq!(ran.status.success(), !expected.contains("FAILED"), "$ {command}\n{printed}");
        for wanted in expected.lines() {
            let matches = |line: &str| {
                wanted.strip_suffix("...").map_or(line == wanted, |start| line.starts_with(start))
            };
            assert!(printed.lines().any(matches), "no line is {wanted:?}\n$ {command}\n{printed}");
        }
        printed
    }
}

/// As `cargo build` would, but with the crates that the checkout has compiled. The reader's code must give no warning.
pub fn build_library(folder: &Path, library: &str) {
    let log = build_library_despite_warnings(folder, library);
    assert!(!log.contains("--> src/"), "{log}");
}

/// Returns what Cargo says.
pub fn build_library_despite_warnings(folder: &Path, library: &str) -> String {
    // The libraries of a guide and of its released form have one name in the target folder.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    if !folder.join("Cargo.lock").exists() {
        pin_dependencies(folder).unwrap();
    }
    let built = cargo_outside(folder).arg("build").output().unwrap();
    let log = String::from_utf8_lossy(&built.stderr);
    assert!(built.status.success(), "{log}");
    fs::create_dir_all(folder.join("target/debug")).unwrap();
    fs::copy(target().join("debug").join(library), folder.join("target/debug").join(library)).unwrap();
    log.into_owned()
}
