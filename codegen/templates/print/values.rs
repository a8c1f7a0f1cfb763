//! The printers, as Rust calls them.

use std::ffi::c_void;
use tenon_runtime::print::{Live, Outcome, Printer, Shape, Style};

/// An enum, a set of flags or a struct of this API.
///
/// # Safety
/// The shape must be that of the type.
pub unsafe trait Described: Copy {
    #[doc(hidden)]
    fn shape() -> Shape;
}

/// An enum or a set of flags.
///
/// # Safety
/// It must hold no pointer.
pub unsafe trait Enumerated: Described {
    #[doc(hidden)]
    fn bits(self) -> u32;
}

macro_rules! described {
    ($type:ident, Struct($table:ident)) => {
        described!($type as Struct($table));
    };
    ($type:ident, $kind:ident($table:ident)) => {
        described!($type as $kind($table));

        #[allow(clippy::unnecessary_cast)]
        // SAFETY: it is a number.
        unsafe impl crate::Enumerated for sys::$type {
            fn bits(self) -> u32 {
                self.0 as u32
            }
        }
    };
    ($type:ident as $kind:ident($table:ident)) => {
        // SAFETY: the type and its table come from one definition.
        unsafe impl crate::Described for sys::$type {
            fn shape() -> tenon_runtime::print::Shape {
                $kind(&$table)
            }
        }
    };
}

/// An enumerator's name, or the names of the flags that are set.
pub fn enumeration<T: Enumerated>(enumerator: T) -> String {
    // SAFETY: it holds no pointer.
    unsafe { value(&enumerator) }
}

/// A value, with what it points to.
///
/// # Safety
/// Each pointer in it must be null or valid, as a call that takes it would require.
pub unsafe fn value<T: Described>(value: &T) -> String {
    // SAFETY: the caller's promise.
    unsafe { of_shape(T::shape(), std::ptr::from_ref(value).cast()) }
}

unsafe fn of_shape(shape: Shape, place: *const u8) -> String {
    // SAFETY: the caller's promise.
    written(Style::Plain, |printer| unsafe { printer.value(shape, place) })
}

/// What `query` was answered with. Pointers in the answer are shown, not followed.
pub fn answer<Q: Enumerated>(query: Q, bytes: &[u8]) -> String {
    written(Style::Plain, |printer| printer.answer(Q::shape().answer(query.bits()), bytes))
}

/// As [`answer`], in JSON: a whole number, a boolean, an array, or a string that holds the text.
pub fn answer_json<Q: Enumerated>(query: Q, bytes: &[u8]) -> String {
    written(Style::Json, |printer| printer.answer(Q::shape().answer(query.bits()), bytes))
}

/// The arguments of a call, whether or not it has been made. `None` for an unknown function.
///
/// # Safety
/// `block` must be the function's parameter block, with arguments that the function would accept.
pub unsafe fn params(function: crate::Function, block: *const c_void) -> Option<String> {
    let function = crate::tables::function(function.0)?;
    // SAFETY: the caller's promise.
    Some(written(Style::Plain, |printer| unsafe { printer.arguments(function, block.cast(), Outcome::Unknown) }))
}

fn written(style: Style, print: impl FnOnce(&mut Printer<'_, Live>)) -> String {
    let mut text = Vec::new();
    print(&mut Printer::new(&mut text, Live, style));
    String::from_utf8_lossy(&text).into_owned()
}
