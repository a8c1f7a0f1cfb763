//! What a call costs through this crate, beside the same call through `ur::sys`.
//!
//! `cargo xtask bench bindings` runs it over an adapter that does nothing.

use std::hint::black_box;
use std::time::Instant;
use std::{array, ptr, slice};
use ur::{Argument, Code, Context, DeviceInfo, Kernel, Program, Queue};

const CALLS: u32 = 1_000_000;
const PASSES: usize = 25;

#[inline(never)]
fn nanoseconds(mut call: impl FnMut() -> bool) -> f64 {
    let start = Instant::now();
    for _ in 0..CALLS {
        assert!(call());
    }
    start.elapsed().as_secs_f64() * 1e9 / f64::from(CALLS)
}

fn compare(case: &str, mut safe: impl FnMut() -> bool, mut raw: impl FnMut() -> Code) {
    let (mut best_safe, mut best_raw) = (f64::INFINITY, f64::INFINITY);
    for _ in 0..PASSES {
        best_safe = best_safe.min(nanoseconds(&mut safe));
        best_raw = best_raw.min(nanoseconds(|| raw() == Code::SUCCESS));
    }
    println!("| {case} | {best_safe:.2} | {best_raw:.2} | {:.2} |", best_safe / best_raw);
}

fn main() -> ur::Result<()> {
    let (device, raw) = (ur::devices()?.remove(0), ur::functions()?);
    let context = Context::create(slice::from_ref(&device), None)?;
    let queue = Queue::create(&context, &device, None)?;
    // SAFETY: here and below, the adapter reads nothing that it is given.
    let kernel = Kernel::create(&unsafe { Program::create_with_il(&context, &[0], None) }?, c"idle")?;
    let args: [_; 8] = array::from_fn(|index| Argument::value(&[0; 4]).with_index(index as u32));
    let (size, none) = ([1024], ptr::null());

    println!("| Rust, ns a call | `ur` | Raw | Ratio |\n|---|---|---|---|");
    // SAFETY: as above.
    unsafe {
        compare("Flush", || queue.flush().is_ok(), || (raw.urQueueFlush)(queue.as_raw()));
        compare(
            "Query",
            || device.max_compute_units().map(black_box).is_ok(),
            || {
                let (mut units, query) = (0_u32, DeviceInfo::MAX_COMPUTE_UNITS);
                let code = (raw.urDeviceGetInfo)(
                    device.as_raw(),
                    query,
                    4,
                    (&raw mut units).cast(),
                    ptr::null_mut(),
                );
                black_box(units);
                code
            },
        );
        compare(
            "Launch, 8 arguments",
            || {
                queue
                    .enqueue_kernel_launch_with_args_exp(&kernel, &[], &size, &[], &args, None, &[], None)
                    .is_ok()
            },
            || {
                let (queue, kernel, args) = (queue.as_raw(), kernel.as_raw(), args.as_ptr().cast());
                let launch = raw.urEnqueueKernelLaunchWithArgsExp;
                launch(
                    queue,
                    kernel,
                    1,
                    none,
                    size.as_ptr(),
                    none,
                    8,
                    args,
                    ptr::null(),
                    0,
                    ptr::null(),
                    ptr::null_mut(),
                )
            },
        );
    }
    Ok(())
}
