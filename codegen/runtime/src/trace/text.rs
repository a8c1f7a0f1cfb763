//! The text log. Its lines are written at once, so that they keep their place among the program's own.

use super::function::Function;
use super::tracer::Tracer;
use crate::log::Level;
use crate::print::{Live, Outcome, Printer, Style};
use std::cell::Cell;
use std::ffi::c_void;

thread_local! {
    static LINE: Cell<Vec<u8>> = const { Cell::new(Vec::new()) };
}

fn log(tracer: &Tracer, arrow: &[u8], function: &Function, rest: impl FnOnce(&mut Vec<u8>)) {
    let mut line = LINE.try_with(Cell::take).unwrap_or_default();
    line.clear();
    line.extend_from_slice(arrow);
    line.extend_from_slice(function.name.to_bytes());
    rest(&mut line);
    line.push(b'\n');
    tracer.log.write_raw(Level::Info, &line);
    let _ = LINE.try_with(|kept| kept.set(line));
}

#[inline(never)]
pub fn entered(tracer: &Tracer, function: &Function) {
    log(tracer, b"   ---> ", function, |_| {});
}

/// # Safety
/// `block` must point to each argument, and `returned` to what the call has returned.
pub unsafe fn left(
    tracer: &Tracer,
    function: &Function,
    block: &[*mut c_void],
    returned: *const u8,
    outcome: Outcome,
) {
    log(tracer, b"   <--- ", function, |line| {
        let mut printer = Printer::new(line, Live, Style::Plain);
        // SAFETY: the caller's promise.
        unsafe { printer.call(function.params, block.as_ptr().cast(), returned, outcome) };
        line.push(b';');
    });
}
