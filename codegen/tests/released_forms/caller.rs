//! It only has to compile.
#![deny(warnings)]

use kn_api::*;
use std::ffi::c_char;
use std::ptr;

/// As it was written when `abi.lock` was of format 1.
#[expect(deprecated)]
pub unsafe fn released(kiln: &Kiln, tray: Tray, _: &Option_) -> Result<()> {
    get_platform_i_ds()?;
    open_2()?;
    // SAFETY: it never runs.
    unsafe {
        kiln.kiln_open()?;
        let _: *const c_char = kiln.name()?;
        kiln.report(ptr::null_mut())?;
        let _: [c_char; 8] = Label::new([0; 8]).text();
        kiln.order(None, ptr::null_mut())?;
        let _copy = tray;
        Tray::tray_release(tray)
    }
}

pub unsafe fn current(kiln: &Kiln, _: &KnOption) -> Result<()> {
    get_platform_ids()?;
    kn_open()?;
    let _: String = Label::new_typed("cups")?.text_typed();
    // SAFETY: it never runs.
    unsafe {
        kiln.open()?;
        let _: [String; 2] = [kiln.name_typed()?, kiln.report_typed()?.author];
        kiln.order_typed(Some(Box::new(|_: Option<Tray>| {})))
    }
}
