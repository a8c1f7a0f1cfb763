//! `tenon new`: a copy of `examples/kv` under another prefix.
//!
//! The copy is part of the command and not of the library, so that a change to it rebuilds no build script.

use crate::shared::{Format, note};
use include_dir::{Dir, include_dir};
use std::fs;
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Command, ExitCode};
use tenon_codegen::emit::File;

const EXAMPLE_PREFIX: &str = "kv";
const EXAMPLE_FOLDERS: [(&str, Dir); 3] = [
    ("adapter", include_dir!("$CARGO_MANIFEST_DIR/../examples/kv/adapter")),
    ("loader", include_dir!("$CARGO_MANIFEST_DIR/../examples/kv/loader")),
    ("spec", include_dir!("$CARGO_MANIFEST_DIR/../examples/kv/spec")),
];
const LOOSE_FILES: [(&str, &str); 6] = [
    ("README.md", include_str!("../../../../examples/kv/README.md")),
    ("example.c", include_str!("../../../../examples/kv/example.c")),
    ("layer.c", include_str!("../../../../examples/kv/layer.c")),
    (".gitattributes", include_str!("../../../../.gitattributes")),
    ("rustfmt.toml", include_str!("../../../../rustfmt.toml")),
    (".gitignore", "/target/\n"),
];

#[derive(clap::Args)]
pub struct Args {
    /// The folder to make, which must be missing or empty.
    dir: PathBuf,
    /// What every C name starts with [default: the letters and digits of the folder's name].
    #[arg(long, value_parser = prefix)]
    prefix: Option<String>,
}

pub fn run(Args { dir, prefix }: &Args) -> ExitCode {
    let prefix = prefix.clone().or_else(|| prefix_of(dir)).unwrap_or_else(|| EXAMPLE_PREFIX.to_owned());
    let mut files = example(&prefix);
    if let Err(cause) = run_rustfmt(&mut files) {
        note(format_args!("the Rust files may need `cargo fmt`, since rustfmt could not be run: {cause}"));
    }
    // A repository that was made first keeps its own settings.
    files.retain(|file| !(file.path.to_string_lossy().starts_with('.') && dir.join(&file.path).exists()));
    match tenon_codegen::create_project(dir, files, |packages| workspace(&prefix, packages)) {
        Ok(()) => {
            eprintln!("{}: a new API with the prefix `{prefix}`; run `cargo test` there", dir.display());
            ExitCode::SUCCESS
        }
        Err(error) => Format::Text.fail(&error, None),
    }
}

fn prefix(text: &str) -> Result<String, &'static str> {
    let is_valid = text.starts_with(|c: char| c.is_ascii_lowercase())
        && text.chars().all(|c| c.is_ascii_lowercase() || c.is_ascii_digit());
    is_valid.then(|| text.to_owned()).ok_or("a prefix is a small letter, and then small letters and digits")
}

fn prefix_of(dir: &Path) -> Option<String> {
    let name = std::path::absolute(dir).ok()?.file_name()?.to_string_lossy().to_ascii_lowercase();
    prefix(&name.replace(|c: char| !c.is_ascii_alphanumeric(), "")).ok()
}

fn example(prefix: &str) -> Vec<File> {
    let mut files =
        LOOSE_FILES.map(|(path, text)| File { path: path.into(), text: text.to_owned() }).to_vec();
    files.extend(EXAMPLE_FOLDERS.iter().flat_map(|(name, folder)| contents(folder, name)));
    files.retain(|file| !file.path.ends_with(tenon_codegen::lock::FILE_NAME));
    for File { text, .. } in &mut files {
        *text = text.replace(EXAMPLE_PREFIX, prefix);
        *text = text.replace(&EXAMPLE_PREFIX.to_uppercase(), &prefix.to_uppercase());
    }
    files
}

/// Another prefix changes where lines break and how imports sort, and only rustfmt knows how.
fn run_rustfmt(files: &mut [File]) -> io::Result<()> {
    let scratch = tempfile::tempdir()?;
    for File { path, text } in files.iter() {
        let copy = scratch.path().join(path);
        fs::create_dir_all(copy.parent().unwrap_or(&copy))?;
        fs::write(copy, text)?;
    }
    let sources: Vec<_> =
        files.iter_mut().filter(|file| file.path.extension().is_some_and(|end| end == "rs")).collect();
    let mut rustfmt = Command::new("rustfmt");
    rustfmt.arg("--edition=2024").args(sources.iter().map(|file| scratch.path().join(&file.path)));
    let ran = rustfmt.output()?;
    if !ran.status.success() {
        return Err(io::Error::other(String::from_utf8_lossy(&ran.stderr).trim_end().to_owned()));
    }
    for file in sources {
        file.text = fs::read_to_string(scratch.path().join(&file.path))?;
    }
    Ok(())
}

fn workspace(prefix: &str, packages: &[&Path]) -> String {
    let members: String = packages.iter().map(|folder| format!("    \"{}\",\n", folder.display())).collect();
    format!(
        "[workspace]\nresolver = \"3\"\nmembers = [\n{members}]\n\n\
         [workspace.package]\nversion = \"0.1.0\"\nedition = \"2024\"\npublish = false\n\n\
         [workspace.dependencies]\n\
         tenon-runtime = {{ package = \"{prefix}-runtime\", path = \"generated/runtime\", default-features = false }}\n"
    )
}

/// The text files of `folder`, with their paths below `to`.
fn contents(folder: &Dir, to: &str) -> Vec<File> {
    let own = folder.files().filter_map(|file| {
        Some(File { path: Path::new(to).join(file.path()), text: file.contents_utf8()?.to_owned() })
    });
    own.chain(folder.dirs().flat_map(|below| contents(below, to))).collect()
}
