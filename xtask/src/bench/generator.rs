//! The generator's time and memory, and how long a spec author waits.

use super::against::{Trial, best};
use super::build::Build;
use anyhow::{Context, Result, ensure};
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use tenon_testing::{Tree, copy_checkout, output, root, target};

const RUNS: usize = 7;
const COPIES: usize = 10;
const NEW_FUNCTION: &str =
    "functions:\n  QueuePause: { doc: Holds a queue's commands back., params: { hQueue: queue } }\n";

pub fn run() -> Result<()> {
    let tree = Build::today().tree("generator", &["tenon-codegen"])?;
    let scratch = tempfile::tempdir()?;
    let [once, tenfold] = [1, COPIES].map(|copies| {
        let spec = scratch.path().join(format!("spec-{copies}"));
        write_copies(&spec, copies)?;
        best_run(&tree, &spec)
    });
    let (once, tenfold) = (once?, tenfold?);
    println!("| `tenon generate` | Seconds | MB |\n|---|---|---|");
    println!("| Unified Runtime | {:.2} | {:.0} |", once.0, once.1);
    println!("| Ten times its size | {:.2} | {:.0} |", tenfold.0, tenfold.1);
    println!("| Ratio | {:.1} | {:.1} |", tenfold.0 / once.0, tenfold.1 / once.1);
    println!(
        "\nFrom a new function in the spec to a debug build of the loader and an adapter: {:.1} s",
        edit_to_build()?
    );
    Ok(())
}

/// Each build generates from its own spec.
pub fn prepare(build: &Build) -> Result<Trial> {
    let (tree, spec) = (build.tree("generator", &["tenon-codegen"])?, build.sources.join("spec"));
    let run = move || {
        let (seconds, megabytes) = one_run(&tree, &spec)?;
        Ok(vec![("Milliseconds".into(), seconds * 1e3), ("MB".into(), megabytes)])
    };
    Ok(Trial { passes: RUNS, pick: best, run: Box::new(run) })
}

/// The spec, with each further copy of its topics in a namespace of its own.
fn write_copies(spec: &Path, copies: usize) -> Result<()> {
    fs::create_dir_all(spec)?;
    for entry in root().join("spec").read_dir()? {
        let path = entry?.path();
        let Some(name) = path.file_name().and_then(|name| name.to_str()).filter(|_| path.is_file()) else {
            continue;
        };
        // The copies add checks, which UR's lock refuses. The first run writes a lock for this spec.
        if name == "abi.lock" {
            continue;
        }
        let text = fs::read_to_string(&path)?;
        fs::write(spec.join(name), &text)?;
        for copy in (1..copies).filter(|_| name.ends_with(".yml") && name != "api.yml") {
            let prefix = format!("u{}", char::from(b'a' + copy as u8));
            let own = text.replace("c_name: ur", &format!("c_name: {prefix}"));
            let own = own.replace("c_name: UR", &format!("c_name: {}", prefix.to_uppercase()));
            let own = own.replace("role: last_error", "since: \"0.12\"");
            let own: String =
                own.split_inclusive('\n').filter(|line| !line.starts_with("    id: ")).collect();
            fs::write(spec.join(format!("{prefix}-{name}")), format!("namespace: {prefix}\n{own}"))?;
        }
    }
    Ok(())
}

fn best_run(tree: &Tree, spec: &Path) -> Result<(f64, f64)> {
    let mut best = (f64::INFINITY, 0.0);
    for _ in 0..RUNS {
        let run = one_run(tree, spec)?;
        if run.0 < best.0 {
            best = run;
        }
    }
    Ok(best)
}

/// The seconds and the megabytes of a run into an empty folder.
fn one_run(tree: &Tree, spec: &Path) -> Result<(f64, f64)> {
    let (out, start) = (tempfile::tempdir()?, Instant::now());
    let mut tenon = Command::new(tree.bin("tenon"));
    tenon.arg("generate").arg(spec).arg("--out").arg(out.path()).stderr(Stdio::null());
    let process = tenon.spawn().context("cannot start tenon")?.id();
    // SAFETY: the usage is plain data, and the process is our child.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
        libc::wait4(process.cast_signed(), &raw mut status, 0, &raw mut usage);
        (status, usage)
    };
    ensure!(status == 0, "{tenon:?} failed");
    Ok((start.elapsed().as_secs_f64(), usage.ru_maxrss as f64 * 1024e-6))
}

fn edit_to_build() -> Result<f64> {
    let copy = copy_checkout(&target().join("bench/edit"))?;
    let build = || {
        let cargo = |args: &[&str]| {
            output(Command::new("cargo").args(args).current_dir(&copy).env_remove("CARGO_TARGET_DIR"))
        };
        cargo(&["xtask", "generate"])?;
        cargo(&["build", "-p", "ur-loader", "-p", "ur-adapter-native-cpu"])
    };
    eprintln!("building a copy of the checkout");
    build()?;
    let queue = copy.join("spec/queue.yml");
    fs::write(&queue, fs::read_to_string(&queue)?.replace("functions:\n", NEW_FUNCTION))?;
    let start = Instant::now();
    build()?;
    Ok(start.elapsed().as_secs_f64())
}
