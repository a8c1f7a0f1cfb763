//! Reading a trace back, and listening through XPTI.

use crate::{oneapi, output, root};
use anyhow::Result;
use serde_json::Value;
use std::ffi::OsString;
use std::path::Path;
use std::process::Command;

/// Its methods panic if the trace is not sound: this is for tests.
pub struct Trace {
    pub json: Value,
}

impl Trace {
    pub fn read(path: &Path) -> Self {
        let bytes = std::fs::read(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        Self { json: serde_json::from_slice(&bytes).expect("a trace is strict JSON") }
    }

    pub fn slices(&self) -> impl Iterator<Item = &Value> {
        self.of_phase("X")
    }

    pub fn named(&self, name: &str) -> impl Iterator<Item = &Value> {
        self.slices().filter(move |slice| slice["name"] == name)
    }

    /// Each call with its device work. Exactly one arrow must join the two, and point forward.
    pub fn arrows(&self) -> Vec<(&Value, &Value)> {
        let correlated = self.slices().filter(|slice| slice["args"].get("correlation").is_some());
        let (mut calls, mut work): (Vec<_>, Vec<_>) =
            correlated.partition(|slice| slice["cat"] == "xpu_runtime");
        for (slices, phase) in [(&mut calls, "s"), (&mut work, "f")] {
            slices.sort_by_key(|slice| slice["args"]["correlation"].as_u64());
            let mut ends: Vec<_> = self.of_phase(phase).collect();
            ends.sort_by_key(|end| end["id"].as_u64());
            let place = |event: &Value, id: &Value| {
                [id, &event["pid"], &event["tid"], &event["ts"]].map(Value::clone)
            };
            let of_slices: Vec<_> =
                slices.iter().map(|slice| place(slice, &slice["args"]["correlation"])).collect();
            assert_eq!(ends.iter().map(|end| place(end, &end["id"])).collect::<Vec<_>>(), of_slices);
        }
        assert_eq!(calls.len(), work.len());
        let pairs: Vec<_> = calls.into_iter().zip(work).collect();
        assert!(pairs.iter().all(|(call, work)| call["ts"].as_f64() < work["ts"].as_f64()));
        pairs
    }

    fn of_phase(&self, phase: &str) -> impl Iterator<Item = &Value> {
        let events = self.json["traceEvents"].as_array().expect("a trace has events");
        events.iter().filter(move |event| event["ph"] == phase)
    }
}

/// Builds `subscriber.cpp` in `folder`, and gives the variables that make it listen.
pub fn xpti_subscriber(folder: &Path) -> Result<[(&'static str, OsString); 3]> {
    let (runtime, subscriber) = (oneapi("2026.2.1"), folder.join("subscriber.so"));
    let dispatcher = runtime.join("lib/libxptifw.so");
    let mut cxx = Command::new("c++");
    cxx.args(["-std=c++17", "-shared", "-fPIC", "-I"]).arg(runtime.join("include"));
    cxx.arg("-I").arg(root().join("generated/include")).arg(root().join("xtask/testing/c/subscriber.cpp"));
    output(cxx.arg(&dispatcher).arg("-o").arg(&subscriber))?;
    Ok([
        ("XPTI_TRACE_ENABLE", "1".into()),
        ("XPTI_FRAMEWORK_DISPATCHER", dispatcher.into()),
        ("XPTI_SUBSCRIBERS", subscriber.into()),
    ])
}
