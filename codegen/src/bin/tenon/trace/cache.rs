//! The tracers that cargo has built, each under a hash of all that went into it.
//!
//! They are built one at a time in one workspace, so that the runtime and its dependencies are compiled only once.

use std::env;
use std::fs::{self, File, TryLockError};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, SystemTime};
use tenon_codegen::emit::{self, interposer};
use tenon_codegen::model::Api;
use tenon_runtime::command::Runner;
use tenon_runtime::command::anyhow::{Context, Result, ensure};

const TARGET: &str = "x86_64-unknown-linux-gnu";
/// So that the dependencies are those that Tenon was tested with, and that building it has fetched.
const LOCKED_DEPENDENCIES: &str = include_str!("../../../../../Cargo.lock");
/// A tracer that has not been used for this long is removed when another is built.
const LIFE: Duration = Duration::from_secs(30 * 24 * 3600);

/// The shared library that has the layers of `api`.
pub fn tracer(runner: Runner<'_>, api: &Api) -> Result<PathBuf> {
    let folder = folder()?;
    fs::create_dir_all(&folder).with_context(|| format!("cannot make {}", folder.display()))?;
    let mut files = interposer::workspace(api);
    files.push(emit::File { path: "Cargo.lock".into(), text: LOCKED_DEPENDENCIES.to_owned() });
    files.sort_by(|left, right| left.path.cmp(&right.path));
    let tracer = folder.join(format!("{}-{:016x}.so", api.prefix, key(&folder, &files)?));
    if !tracer.exists() {
        let _lock = lock(runner, &folder)?;
        if !tracer.exists() {
            runner.say(format_args!(
                "building the tracer for {}, which later runs will find in {}",
                api.name,
                folder.display()
            ));
            build(api, &folder.join("build"), &files, &tracer)?;
            remove_unused(&folder);
        }
    }
    // If this fails, the tracer is only built again sooner.
    let _ = File::open(&tracer).and_then(|file| file.set_modified(SystemTime::now()));
    Ok(tracer)
}

fn folder() -> Result<PathBuf> {
    let named = env::var_os("XDG_CACHE_HOME").map(PathBuf::from).filter(|folder| folder.is_absolute());
    let cache = named.or_else(|| Some(env::home_dir()?.join(".cache")));
    Ok(cache.context("there is no folder to keep the tracer in: set XDG_CACHE_HOME")?.join("tenon/tracers"))
}

fn key(folder: &Path, files: &[emit::File]) -> Result<u64> {
    let mut rustc = Command::new(env::var_os("RUSTC").unwrap_or_else(|| "rustc".into()));
    // The folder decides which toolchain rustup runs.
    let version = rustc.arg("-vV").current_dir(folder).stdin(Stdio::null()).stderr(Stdio::inherit()).output();
    let version =
        version.context("cannot run rustc, which builds the tracer: install Rust from https://rustup.rs")?;
    ensure!(version.status.success(), "rustc, which builds the tracer, has failed");
    let mut hasher = DefaultHasher::new();
    (version.stdout, ["RUSTFLAGS", "CARGO_ENCODED_RUSTFLAGS"].map(env::var_os)).hash(&mut hasher);
    for file in files {
        (&file.path, &file.text).hash(&mut hasher);
    }
    Ok(hasher.finish())
}

fn lock(runner: Runner<'_>, folder: &Path) -> Result<File> {
    let path = folder.join("build.lock");
    let cannot_lock = || format!("cannot lock {}", path.display());
    let file = File::create(&path).with_context(cannot_lock)?;
    match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            runner.say("waiting for another run to build its tracer");
            file.lock().with_context(cannot_lock)?;
        }
        locked => locked.with_context(cannot_lock)?,
    }
    Ok(file)
}

fn build(api: &Api, workspace: &Path, files: &[emit::File], tracer: &Path) -> Result<()> {
    write(workspace, files).with_context(|| format!("cannot write {}", workspace.display()))?;
    let cargo = |action: &str| {
        let mut cargo = Command::new(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
        cargo.args([action, "--release", "--target", TARGET, "--target-dir", "target"]);
        // The standard input and output are the program's.
        cargo.current_dir(workspace).stdin(Stdio::null()).stdout(std::io::stderr());
        cargo
    };
    let status = cargo("build").status().context("cannot run cargo, which builds the tracer")?;
    ensure!(status.success(), "cargo could not build the tracer in {}", workspace.display());
    let built = workspace.join(format!("target/{TARGET}/release/lib{}.so", api.crate_name("trace")));
    // No other run can find it half written.
    fs::rename(&built, tracer).with_context(|| format!("cannot move {}", built.display()))?;

    // What is left only takes room, so a failure is no reason to stop.
    let packages = ["sys", "print", "trace"].map(|part| format!("--package={}", api.package_name(part)));
    let _ = cargo("clean").arg("--quiet").args(packages).status();
    Ok(())
}

/// A file that is right already keeps its time, by which cargo knows that it need not compile it.
fn write(workspace: &Path, files: &[emit::File]) -> std::io::Result<()> {
    for file in files {
        let path = workspace.join(&file.path);
        if fs::read(&path).is_ok_and(|text| text == file.text.as_bytes()) {
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(workspace))?;
        fs::write(path, &file.text)?;
    }
    Ok(())
}

fn remove_unused(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let used = entry.metadata().and_then(|found| found.modified());
        let is_old = used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > LIFE));
        if is_old && entry.path().extension().is_some_and(|end| end == "so") {
            let _ = fs::remove_file(entry.path());
        }
    }
}
