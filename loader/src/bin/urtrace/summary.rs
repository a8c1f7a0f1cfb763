//! What a trace adds up to.

use anyhow::Result;
use serde::Deserialize;
use std::borrow::Cow;
use std::collections::HashMap;
use std::fmt::Write;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::os::unix::fs::FileExt;
use std::path::Path;
use tenon_runtime::trace::END_OF_EVENTS;

const ROWS: usize = 12;
const NAME_WIDTH: usize = 96;

#[derive(Deserialize)]
struct Event<'a> {
    #[serde(borrow, default)]
    cat: Cow<'a, str>,
    #[serde(borrow)]
    name: Cow<'a, str>,
    dur: Option<f64>,
}

/// The count and the microseconds of each name.
#[derive(Default)]
struct Totals(HashMap<String, (u64, f64)>);

/// Reads the trace, and mends it if its process was killed in the middle of a write.
pub fn of(path: &Path) -> Result<String> {
    let file = File::options().read(true).write(true).open(path)?;
    let (mut lines, mut line) = (BufReader::with_capacity(1 << 20, &file), Vec::new());
    let (mut calls, mut driver, mut device) = <(Totals, Totals, Totals)>::default();
    let mut offset = lines.read_until(b'\n', &mut line)?;
    let (mut events_end, mut is_whole) = (offset, false);
    while {
        line.clear();
        lines.read_until(b'\n', &mut line)? > 0
    } {
        let text = line.trim_ascii_end();
        let text = text.strip_suffix(b",").unwrap_or(text);
        let Ok(event) = serde_json::from_slice::<Event<'_>>(text) else {
            is_whole = line.starts_with(b"]") && line.ends_with(b"]}\n");
            break;
        };
        (events_end, offset) = (offset + text.len(), offset + line.len());
        match &*event.cat {
            "xpu_runtime" => calls.add(&event),
            "kernel" | "gpu_memcpy" | "gpu_memset" => device.add(&event),
            _ => driver.add(&event),
        }
    }
    if !is_whole && !calls.0.is_empty() {
        file.set_len(events_end as u64)?;
        file.write_all_at(
            format!("{END_OF_EVENTS}, \"deviceProperties\": []}}\n").as_bytes(),
            events_end as u64,
        )?;
    }
    let ((call_count, _), (commands, device_time)) = (calls.sum(), device.sum());
    let headline =
        format!("{call_count} calls; {commands} commands, {:.3} ms of device time\n", device_time / 1e3);
    Ok(headline + &calls.table("Call") + &driver.table("Driver call") + &device.table("Device work"))
}

impl Totals {
    fn add(&mut self, event: &Event<'_>) {
        let Some(time) = event.dur else { return };
        match self.0.get_mut(&*event.name) {
            Some(total) => *total = (total.0 + 1, total.1 + time),
            None => _ = self.0.insert(event.name.to_string(), (1, time)),
        }
    }

    fn sum(&self) -> (u64, f64) {
        self.0.values().fold((0, 0.0), |sum, total| (sum.0 + total.0, sum.1 + total.1))
    }

    /// The names that took longest.
    fn table(&self, title: &str) -> String {
        let mut rows: Vec<_> = self.0.iter().collect();
        if rows.is_empty() {
            return String::new();
        }
        rows.sort_by(|left, right| right.1.1.total_cmp(&left.1.1));
        let mut table = format!("\n{:>12} {:>10} {:>12}  {title}\n", "Total ms", "Count", "Mean us");
        for (name, (count, time)) in rows.iter().take(ROWS) {
            let shown: String = name.escape_debug().take(NAME_WIDTH).collect();
            let _ =
                writeln!(table, "{:>12.3} {count:>10} {:>12.3}  {shown}", time / 1e3, time / *count as f64);
        }
        if rows.len() > ROWS {
            let _ = writeln!(table, "{:>38}and {} more", "", rows.len() - ROWS);
        }
        table
    }
}
