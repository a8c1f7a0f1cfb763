//! What `tenon trace` costs the thread that calls an existing library.

use super::against::{Figures, Trial, best};
use super::build::Build;
use anyhow::{Result, anyhow};
use std::array;
use std::process::Command;
use tenon_testing::{Profile, Tree, c_compiler, output, root};

const CASES: [&str; 3] = ["One scalar", "Six scalars", "A string"];
/// Each path is run this often, in turn with the others, and its best time counts.
const PASSES: usize = 9;
/// Each way to run the program under `tenon trace`, with its options.
const PATHS: [(&str, &[&str]); 3] = [
    ("Left out of the trace", &["--exclude", "idle*"]),
    ("Traced", &[]),
    ("Traced and validated", &["--validate"]),
];

type Row = [f64; CASES.len()];

/// A tree with the command, the library and the program that calls it.
struct Harness(Tree);

impl Harness {
    fn build(build: &Build) -> Result<Self> {
        // The command builds the same optimised tracer, however it was built itself.
        let tree = Tree { dir: build.folder("library") };
        tree.add_packages(build.cargo(), &["tenon-codegen"], Profile::Debug)?;
        let compile = |source: &str, product: &str, options: &[&str]| {
            let mut cc = c_compiler();
            cc.args(["-std=gnu11", "-Wno-unused-parameter"])
                .arg(root().join("xtask/src/bench/library").join(source));
            output(cc.current_dir(&tree.dir).args(["-o", product]).args(options))
        };
        compile("idle.c", "libidle.so", &["-shared", "-fPIC"])?;
        compile("calls.c", "calls", &["-falign-loops=64", "-L.", "-lidle", "-Wl,-rpath,$ORIGIN"])?;
        Ok(Self(tree))
    }

    fn alone(&self) -> Result<Row> {
        self.times(&mut Command::new(self.0.dir.join("calls")))
    }

    fn under_tenon(&self, options: &[&str]) -> Result<Row> {
        let mut tenon = Command::new(self.0.bin("tenon"));
        self.times(
            tenon.arg("trace").arg(root().join("xtask/src/bench/library/spec")).args(options).arg("./calls"),
        )
    }

    fn times(&self, command: &mut Command) -> Result<Row> {
        let printed = output(command.current_dir(&self.0.dir))?;
        let figures: Vec<f64> = printed.lines().map(str::parse).collect::<Result<_, _>>()?;
        figures.try_into().map_err(|_| anyhow!("not one figure a case: {printed}"))
    }
}

pub fn run() -> Result<()> {
    let harness = Harness::build(&Build::today())?;
    let least = |left: Row, right: Row| array::from_fn(|case| left[case].min(right[case]));
    let mut alone = [f64::INFINITY; CASES.len()];
    let mut rows = [alone; PATHS.len()];
    for _ in 0..PASSES {
        alone = least(alone, harness.alone()?);
        for ((_, options), row) in PATHS.iter().zip(&mut rows) {
            *row = least(*row, harness.under_tenon(options)?);
        }
    }

    println!("| ns a call | {} |\n|---|{}", CASES.join(" | "), "---|".repeat(CASES.len()));
    print_row("Without Tenon", alone);
    for ((label, _), row) in PATHS.iter().zip(rows) {
        print_row(label, row);
    }
    let [left_out, traced, _] = rows;
    print_row("Left out / without Tenon", array::from_fn(|case| left_out[case] / alone[case]));
    print_row("Added by tracing / 100 ns", array::from_fn(|case| (traced[case] - alone[case]) / 100.0));
    Ok(())
}

pub fn prepare(build: &Build) -> Result<Trial> {
    let harness = Harness::build(build)?;
    // A commit from before the command has no figures.
    let has_command = build.sources.join("codegen/src/bin/tenon/trace").exists();
    let run = move || {
        let mut figures = Figures::new();
        for (label, options) in PATHS.iter().filter(|_| has_command) {
            for (case, time) in CASES.iter().zip(harness.under_tenon(options)?) {
                figures.push((format!("ns a call: {label}, {case}"), time));
            }
        }
        Ok(figures)
    };
    Ok(Trial { passes: PASSES, pick: best, run: Box::new(run) })
}

fn print_row(label: &str, row: Row) {
    println!("| {label} | {} |", row.map(|figure| format!("{figure:.2}")).join(" | "));
}
