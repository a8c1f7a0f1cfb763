//! Prints the bytes of some values, as bytes.c does.

use std::mem::MaybeUninit;
use sys::*;

/// Shows the `T` that starts as zeros, padding and all, and that `fill` then changes.
fn show<T>(name: &str, fill: impl FnOnce(&mut T)) -> T {
    let mut value = MaybeUninit::<T>::zeroed();
    // SAFETY: zero is a value of each of these types.
    fill(unsafe { value.assume_init_mut() });
    // SAFETY: every byte is initialised, since `fill` writes fields and no padding.
    let bytes = unsafe { std::slice::from_raw_parts(value.as_ptr().cast::<u8>(), size_of::<T>()) };
    let bytes: String = bytes.iter().map(|byte| format!(" {byte:02x}")).collect();
    println!("{name}: {}/{}{bytes}", size_of::<T>(), align_of::<T>());
    // SAFETY: as above.
    unsafe { value.assume_init() }
}

fn show_constant<T>(name: &str, constant: T) {
    show(name, |value| *value = constant);
}

fn main() {
    let header = show("header", |it: &mut PixHeader| {
        it.set_depth(5);
        it.set_shift(-3);
        it.colour.palette = 7;
    });
    let straddle = show("straddle", |it: &mut PixStraddle| {
        (it.first, it.last) = (1, -2);
        it.set_low(0x155);
        it.set_wide(0xab12345678);
        it.set_tilt(PixTilt::LEFT);
        it.set_is_set(true);
    });
    println!("{} {:x} {} {}", straddle.low(), straddle.wide(), straddle.tilt().0, header.shift());
    show("tight", |it: &mut PixTight| {
        (it.first, it.last) = (1, 9);
        it.set_across(0x7edcba98);
        it.set_more(-64);
    });
    show("padded", |it: &mut PixPadded| it.last = 2);
    show("roomy", |it: &mut PixRoomy| it.only = 3);
    // SAFETY: its bytes are zeros.
    show("either", |it: &mut PixEither| unsafe { it.set_few(21) });
    show_constant("right", PixTilt::RIGHT);
    show_constant("far", PixReach::FAR);
    show_constant("shared", PixUsage::SHARED);
    show_constant("lowest", PIX_LOWEST);
    show_constant("below", PIX_BELOW);
    show_constant("third", PIX_THIRD);
    show_constant("gamma", PIX_GAMMA);
    show_constant("whole", PIX_WHOLE);
    show_constant("no_file", PIX_NO_FILE);
}
